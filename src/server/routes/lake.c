/* The lake of `serve --lake`. Each request opens it anew, and so sees its files as they are. */
#include "server/call.h"

enum { USUAL_ROWS = 20, USUAL_TABLES = 200, GREATEST_LIMIT = 1000 };

static void free_lake(void *lake) {
    lav_lake_free(lake);
}

/* The exchange owns it. */
static LavStatus open_lake(Exchange *exchange, LavLake **out, LavError **err) {
    const char *folder = call_of(exchange)->server->settings->lake;
    if (!folder)
        return call_refuse(call_of(exchange), MHD_HTTP_NOT_FOUND, err,
                           "Run `lavish index DIR`, and start it with `lavish serve --lake DIR`.",
                           "the server has no lake");
    LAV_TRY(lav_lake_open(exchange->workspace, folder, &(LavLakeOptions){.version = 1, .never_waits = true}, out, err));
    return lav_arena_own(exchange->arena, *out, free_lake) ? LAV_OK : lav_fail_nomem(err);
}

/* Browsing */

static LavStatus get_topic(Exchange *exchange, LavError **err) {
    LavSearch search = {.version = 1, .subject = exchange_parameter(exchange, "words")};
    uint64_t topic = 0, limit = USUAL_TABLES;
    LavLake *lake;
    LAV_TRY(exchange_count(exchange, "id", UINT32_MAX, &topic, err));
    LAV_TRY(exchange_count(exchange, "limit", GREATEST_LIMIT, &limit, err));
    LAV_TRY(open_lake(exchange, &lake, err));
    FILE *file = exchange_file(exchange, err);
    if (!file) return LAV_ERR_NOMEM;
    LAV_TRY(exchange_find(exchange,
                          lav_lake_topic_write_json(lake, search.subject ? &search : NULL, topic, limit, file, err)));
    return exchange_put_json(exchange, "topic", err);
}

static LavStatus get_table(Exchange *exchange, LavError **err) {
    const char *table;
    uint64_t limit = USUAL_ROWS;
    LavLake *lake;
    LAV_TRY(exchange_require(exchange, "table", &table, err));
    LAV_TRY(exchange_count(exchange, "limit", GREATEST_LIMIT, &limit, err));
    LAV_TRY(open_lake(exchange, &lake, err));
    FILE *file = exchange_file(exchange, err);
    if (!file) return LAV_ERR_NOMEM;
    LAV_TRY(exchange_find(exchange, lav_lake_preview_json(lake, table, limit, file, err)));
    return exchange_put_json(exchange, "preview", err);
}

/* Searching */

static LavStatus find(Exchange *exchange, const char *subject, LavSearch search, LavError **err) {
    LavLake *lake;
    LavRows *rows;
    LAV_TRY(exchange_require(exchange, subject, &search.subject, err));
    LAV_TRY(exchange_count(exchange, "limit", GREATEST_LIMIT, &search.limit, err));
    LAV_TRY(open_lake(exchange, &lake, err));
    LAV_TRY(exchange_find(exchange, lav_lake_find(lake, &search, &rows, err)));
    return exchange_put_rows(exchange, "results", rows, err);
}

static LavStatus get_search(Exchange *exchange, LavError **err) {
    return find(exchange, "words", (LavSearch){.version = 1, .kind = LAV_FIND_WORDS}, err);
}

static LavStatus get_joins(Exchange *exchange, LavError **err) {
    static const char *const matches[] = {"equal", "similar", NULL};
    LavSearch search = LAV_SEARCH_INIT;
    int by_similar = false;
    LAV_TRY(exchange_require(exchange, "column", &search.column, err));
    LAV_TRY(exchange_choice(exchange, "values", matches, &by_similar, err));
    search.kind = by_similar ? LAV_FIND_SIMILAR : LAV_FIND_JOINABLE;
    return find(exchange, "table", search, err);
}

static LavStatus get_unions(Exchange *exchange, LavError **err) {
    return find(exchange, "table", (LavSearch){.version = 1, .kind = LAV_FIND_UNIONABLE, .by_column = true}, err);
}

const Route lake_routes[] = {
    {"GET", "/api/lake/topic", ACCESS_READ, get_topic},   {"GET", "/api/lake/table", ACCESS_READ, get_table},
    {"GET", "/api/lake/search", ACCESS_READ, get_search}, {"GET", "/api/lake/joins", ACCESS_READ, get_joins},
    {"GET", "/api/lake/unions", ACCESS_READ, get_unions}, {0},
};
