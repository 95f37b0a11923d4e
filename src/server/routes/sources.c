/* Sources, their releases and wrappers, and what those read. */
#include "server/exchange.h"

enum { USUAL_SAMPLE = 20, LARGEST_SAMPLE = 1000 };

/* The catalog */

static LavStatus write_outline(Exchange *exchange, LavCatalogPart part, LavError **err) {
    FILE *out = exchange_file(exchange, err);
    if (!out) return LAV_ERR_NOMEM;
    return exchange_find(exchange, lav_workspace_outline(exchange->workspace, part, exchange->name, out, err));
}

static LavStatus put_outline(Exchange *exchange, const char *member, LavCatalogPart part, LavError **err) {
    LAV_TRY(write_outline(exchange, part, err));
    return exchange_put_json(exchange, member, err);
}

static LavStatus get_sources(Exchange *exchange, LavError **err) {
    return put_outline(exchange, "sources", LAV_OUTLINE_SOURCES, err);
}

static LavStatus get_releases(Exchange *exchange, LavError **err) {
    return put_outline(exchange, "releases", LAV_OUTLINE_RELEASES, err);
}

static LavStatus get_wrappers(Exchange *exchange, LavError **err) {
    return put_outline(exchange, "wrappers", LAV_OUTLINE_WRAPPERS, err);
}

static LavStatus get_wrapper(Exchange *exchange, LavError **err) {
    return put_outline(exchange, "wrapper", LAV_OUTLINE_WRAPPER, err);
}

static LavStatus get_diff(Exchange *exchange, LavError **err) {
    const char *from = exchange_parameter(exchange, "from"), *to = exchange_parameter(exchange, "to");
    LavRows *changes;
    LAV_TRY(exchange_find(exchange, lav_workspace_diff(exchange->workspace, exchange->name, from, to, &changes, err)));
    return exchange_put_rows(exchange, "changes", changes, err);
}

static LavStatus get_mappings(Exchange *exchange, LavError **err) {
    const char *name = exchange_parameter(exchange, "name");
    LavRows *mappings;
    LAV_TRY(exchange_find(exchange, lav_workspace_mappings(exchange->workspace, name, &mappings, err)));
    return exchange_put_rows(exchange, "mappings", mappings, err);
}

/* A wrapper's rows */

static void free_table(void *table) {
    lav_table_free(table);
}

/* The exchange owns it. The outline tells an unknown wrapper from one whose documents are missing. */
static LavStatus open_wrapper(Exchange *exchange, uint64_t limit, LavTable **out, LavError **err) {
    const char *outline, *name = lav_format(exchange->arena, "wrapper:%s", exchange->name);
    LavTableOptions opts = LAV_TABLE_OPTIONS_INIT;
    opts.limit = limit;
    if (!name) return lav_fail_nomem(err);
    LAV_TRY(write_outline(exchange, LAV_OUTLINE_WRAPPER, err));
    LAV_TRY(exchange_written(exchange, &outline, err));
    LAV_TRY(lav_table_open(exchange->workspace, name, &opts, out, err));
    return lav_arena_own(exchange->arena, *out, free_table) ? LAV_OK : lav_fail_nomem(err);
}

static LavStatus put_sample(Exchange *exchange, LavRows *rows, uint64_t limit, LavError **err) {
    LavJsonPen *json = exchange->json;
    exchange_put_columns(exchange, rows);
    lav_json_begin(json, "rows", '[');
    for (bool found = limit > 0; found;) {
        LAV_TRY(lav_rows_next(rows, &found, err));
        if (found) exchange_put_cells(exchange, rows);
    }
    lav_json_end(json, ']');
    return LAV_OK;
}

static LavStatus get_rows(Exchange *exchange, LavError **err) {
    uint64_t limit = USUAL_SAMPLE;
    LavTable *table;
    LavRows *rows;
    LAV_TRY(exchange_count(exchange, "limit", LARGEST_SAMPLE, &limit, err));
    LAV_TRY(open_wrapper(exchange, limit, &table, err));
    LAV_TRY(lav_table_read(table, &rows, err));
    LavStatus st = put_sample(exchange, rows, limit, err);
    lav_rows_free(rows);
    return st;
}

static LavStatus put_view(Exchange *exchange, const char *member, const LavProfile *profile, LavProfileView view,
                          LavError **err) {
    LavRows *rows;
    LAV_TRY(lav_profile_rows(profile, view, &rows, err));
    return exchange_put_rows(exchange, member, rows, err);
}

static LavStatus get_profile(Exchange *exchange, LavError **err) {
    LavTable *table;
    LavProfile *profile;
    LAV_TRY(open_wrapper(exchange, 0, &table, err));
    LAV_TRY(lav_profile_new(&table, 1, NULL, &profile, err));
    LavStatus st = put_view(exchange, "attributes", profile, LAV_PROFILE_ATTRIBUTES, err);
    if (st == LAV_OK) st = put_view(exchange, "values", profile, LAV_PROFILE_VALUES, err);
    if (st == LAV_OK) st = put_view(exchange, "quantiles", profile, LAV_PROFILE_QUANTILES, err);
    lav_profile_free(profile);
    return st;
}

/* The data */

/* Faults are what was asked for, and no failure of the request. */
static LavStatus get_check(Exchange *exchange, LavError **err) {
    LavCheckOptions opts = LAV_CHECK_OPTIONS_INIT;
    opts.leaves_files = true;
    LavRows *findings;
    LavStatus st = lav_workspace_examine(exchange->workspace, &opts, &findings, NULL, err);
    if (!findings) return st;
    lav_error_free(*err);
    *err = NULL;
    lav_json_put_flag(exchange->json, "passed", st == LAV_OK && !exchange->has_old_catalog);
    return exchange_put_findings(exchange, "findings", findings, err);
}

static LavStatus refresh(Exchange *exchange, LavError **err) {
    bool force = false;
    const Member members[] = {{"force", MEMBER_FLAG, .out = &force}};
    LavRows *wrappers;
    LAV_TRY(exchange_read(exchange, exchange->body, members, LAV_COUNT(members), err));
    LAV_TRY(lav_workspace_refresh(exchange->workspace, force, false, &wrappers, err));
    return exchange_put_rows(exchange, "wrappers", wrappers, err);
}

const Route source_routes[] = {{"GET", "/api/sources", ACCESS_READ, get_sources},
                               {"GET", "/api/sources/{name}/releases", ACCESS_READ, get_releases},
                               {"GET", "/api/sources/{name}/diff", ACCESS_READ, get_diff},
                               {"GET", "/api/wrappers", ACCESS_READ, get_wrappers},
                               {"GET", "/api/wrappers/{name}", ACCESS_READ, get_wrapper},
                               {"GET", "/api/wrappers/{name}/rows", ACCESS_READ, get_rows},
                               {"GET", "/api/wrappers/{name}/profile", ACCESS_READ, get_profile},
                               {"GET", "/api/mappings", ACCESS_READ, get_mappings},
                               {"GET", "/api/check", ACCESS_READ, get_check},
                               {"POST", "/api/refresh", ACCESS_TRUSTED, refresh},
                               {0}};
