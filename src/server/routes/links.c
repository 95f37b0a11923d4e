/* Links between sources, and the map of related tables. */
#include <time.h>

#include "server/call.h"

enum { USUAL_LIMIT = 100, GREATEST_LIMIT = 10000, LONGEST_WAIT_SECONDS = 2 };

/* In the order of LavLinkState and of LavLinkKind, whose first has no name. */
static const char *const states[] = {"proposed", "accepted", "rejected", NULL};
static const char *const states_or_any[] = {"proposed", "accepted", "rejected", "any", NULL};
static const char *const kinds[] = {"instance", "attribute", NULL};
enum { ANY_KIND = -1 };

typedef LavStatus Work(Exchange *exchange, LavLinks *links, LavError **err);

/* No request here has text to parse, so such a fault is in the workspace's files. */
static LavStatus finish(Exchange *exchange, LavStatus status) {
    if (status == LAV_ERR_SYNTAX) exchange->status = 422;
    return status;
}

static LavStatus work_alone(Exchange *exchange, Work *work, LavError **err) {
    LavLinks *links;
    LavStatus st = lav_links_open(exchange->workspace, &links, err);
    if (st == LAV_OK) st = work(exchange, links, err);
    lav_links_free(links);
    return finish(exchange, st);
}

/* Nobody waits for long behind a slow source, since this wait heeds no time limit. */
static LavStatus work_at_desk(Exchange *exchange, Work *work, LavError **err) {
    Desk *desk = call_of(exchange)->server->desk;
    struct timespec until = {0};
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += LONGEST_WAIT_SECONDS;
    if (pthread_mutex_timedlock(&desk->lock, &until) != 0) return work_alone(exchange, work, err);
    LavStatus st = lav_links_reopen(exchange->workspace, &desk->links, err);
    if (st == LAV_OK) st = work(exchange, desk->links, err);
    pthread_mutex_unlock(&desk->lock);
    return finish(exchange, st);
}

/* Reading */

static void put_counts(LavJsonPen *json, const uint64_t *counts, LavLinkState chosen) {
    uint64_t total = 0;
    lav_json_begin(json, "counts", '{');
    for (LavLinkState state = 0; state < LAV_LINK_ANY_STATE; state++) {
        lav_json_put_count(json, states[state], counts[state]);
        if (chosen == state || chosen == LAV_LINK_ANY_STATE) total += counts[state];
    }
    lav_json_end(json, '}');
    lav_json_put_count(json, "total", total);
}

static LavStatus list(Exchange *exchange, LavLinks *links, LavError **err) {
    const char *concept = exchange_parameter(exchange, "concept"), *source = exchange_parameter(exchange, "source");
    int state = LAV_LINK_PROPOSED, kind = ANY_KIND;
    uint64_t offset = 0, limit = USUAL_LIMIT, counts[LAV_LINK_ANY_STATE];
    LAV_TRY(exchange_choice(exchange, "state", states_or_any, &state, err));
    LAV_TRY(exchange_choice(exchange, "kind", kinds, &kind, err));
    LAV_TRY(exchange_count(exchange, "offset", INT64_MAX, &offset, err));
    LAV_TRY(exchange_count(exchange, "limit", GREATEST_LIMIT, &limit, err));
    LavLinkOptions opts = {.version = 1,
                           .state = (LavLinkState)state,
                           .kind = (LavLinkKind)(kind - ANY_KIND),
                           .concepts = &concept,
                           .concept_count = concept != NULL,
                           .sources = &source,
                           .source_count = source != NULL};
    FILE *file = exchange_file(exchange, err);
    if (!file) return LAV_ERR_NOMEM;
    LAV_TRY(lav_links_list_json(links, &opts, offset, limit, file, counts, err));
    put_counts(exchange->json, counts, opts.state);
    return exchange_put_json(exchange, "links", err);
}

static LavStatus describe(Exchange *exchange, LavLinks *links, LavError **err) {
    FILE *file = exchange_file(exchange, err);
    if (!file) return LAV_ERR_NOMEM;
    LAV_TRY(exchange_find(exchange, lav_links_describe_json(links, exchange->name, file, err)));
    return exchange_put_json(exchange, "comparison", err);
}

/* Changing */

static LavStatus propose(Exchange *exchange, LavLinks *links, LavError **err) {
    LavLinkOptions opts = LAV_LINK_OPTIONS_INIT;
    LavTexts concepts = {0}, sources = {0};
    int kind = ANY_KIND;
    const Member members[] = {{.name = "concepts", .kind = MEMBER_TEXTS, .out = &concepts},
                              {.name = "sources", .kind = MEMBER_TEXTS, .out = &sources},
                              {.name = "kind", .kind = MEMBER_CHOICE, .out = &kind, .choices = kinds},
                              {.name = "many", .kind = MEMBER_FLAG, .out = &opts.many}};
    LAV_TRY(exchange_read(exchange, exchange->body, members, LAV_COUNT(members), err));
    opts.kind = (LavLinkKind)(kind - ANY_KIND);
    opts.concepts = concepts.items;
    opts.concept_count = concepts.count;
    opts.sources = sources.items;
    opts.source_count = sources.count;
    LavRows *rows;
    LAV_TRY(lav_links_propose(links, &opts, &rows, err));
    return exchange_put_rows(exchange, "proposed", rows, err);
}

static LavStatus decide(Exchange *exchange, LavLinks *links, LavError **err) {
    int verdict = 0, was = 0;
    LavTexts ids = {0};
    const Member members[] = {
        {.name = "verdict", .kind = MEMBER_CHOICE, .out = &verdict, .is_required = true, .choices = states},
        {.name = "ids", .kind = MEMBER_TEXTS, .out = &ids, .is_required = true},
        {.name = "was", .kind = MEMBER_CHOICE, .out = &was, .is_required = true, .choices = states}};
    LAV_TRY(exchange_read(exchange, exchange->body, members, LAV_COUNT(members), err));
    if (!ids.count) return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Give the id of each link.", "\"ids\" is empty");
    return lav_links_decide_if(links, (LavLinkState)was, (LavLinkState)verdict, ids.items, ids.count, NULL, err);
}

/* The routes */

static LavStatus get_links(Exchange *exchange, LavError **err) {
    return work_at_desk(exchange, list, err);
}

static LavStatus get_link(Exchange *exchange, LavError **err) {
    return work_at_desk(exchange, describe, err);
}

/* It takes long, and should have the newest rows of remote sources. */
static LavStatus post_proposals(Exchange *exchange, LavError **err) {
    return work_alone(exchange, propose, err);
}

static LavStatus post_decisions(Exchange *exchange, LavError **err) {
    return work_at_desk(exchange, decide, err);
}

static LavStatus get_related(Exchange *exchange, LavError **err) {
    static const char *const releases[] = {"newest", "all", NULL};
    int all_releases = false;
    LavTableMap *map;
    LAV_TRY(exchange_choice(exchange, "releases", releases, &all_releases, err));
    LAV_TRY(lav_relate_wrappers(exchange->workspace, all_releases, NULL, &map, err));
    FILE *file = exchange_file(exchange, err);
    LavStatus st = file ? lav_table_map_write_json(map, file, err) : LAV_ERR_NOMEM;
    lav_table_map_free(map);
    return st == LAV_OK ? exchange_put_json(exchange, "map", err) : st;
}

const Route link_routes[] = {
    {"GET", "/api/links", ACCESS_READ, get_links},
    {"POST", "/api/links/proposals", ACCESS_WRITE, post_proposals},
    {"POST", "/api/links/decisions", ACCESS_WRITE, post_decisions},
    {"GET", "/api/links/{name}", ACCESS_READ, get_link},
    {"GET", "/api/related", ACCESS_READ, get_related},
    {0},
};
