/* Wrangles: their results, how those came about, and the hints that name no file. */
#include "base/ascii.h"
#include "server/routes/difference.h"

enum { USUAL_PAGE = 100, LONGEST_PAGE = 10000 };

/* `request` is what the handler has read from the body. */
typedef LavStatus Change(Exchange *exchange, LavWrangle *wrangle, const void *request, LavError **err);

/* Others wait while it is open, so it is never left to the exchange, which lasts until a slow client has its reply. */
static LavStatus open_wrangle(Exchange *exchange, LavWrangle **out, LavError **err) {
    return exchange_find(exchange, lav_wrangle_open(exchange->workspace, exchange->name, NULL, out, err));
}

static LavStatus read_view(Exchange *exchange, LavWrangled view, LavRows **out, LavError **err) {
    LavWrangle *wrangle;
    LAV_TRY(open_wrangle(exchange, &wrangle, err));
    LavStatus st = lav_wrangle_rows(wrangle, view, out, err);
    lav_wrangle_free(wrangle);
    return st;
}

/* Views that grow with the data */

typedef struct {
    uint64_t offset, limit;
    LavStr wanted;
} Paging;

static bool cell_contains(const LavRows *rows, size_t column, LavStr wanted) {
    size_t length = 0;
    const char *text = lav_rows_text(rows, column, &length);
    for (size_t at = 0; text && at + wanted.length <= length; at++)
        if (lav_ascii_equal_in_any_case((LavStr){text + at, wanted.length}, wanted)) return true;
    return false;
}

static bool row_contains(const LavRows *rows, LavStr wanted) {
    for (size_t i = 0; i < lav_rows_width(rows); i++)
        if (cell_contains(rows, i, wanted)) return true;
    return false;
}

static LavStatus put_page(Exchange *exchange, LavRows *rows, Paging paging, LavError **err) {
    uint64_t total = 0;
    exchange_put_columns(exchange, rows);
    lav_json_begin(exchange->json, "rows", '[');
    for (bool found = true; found;) {
        LAV_TRY(lav_rows_next(rows, &found, err));
        if (!found || (paging.wanted.length && !row_contains(rows, paging.wanted))) continue;
        if (total >= paging.offset && total - paging.offset < paging.limit) exchange_put_cells(exchange, rows);
        total++;
    }
    lav_json_end(exchange->json, ']');
    lav_json_put_count(exchange->json, "total", total);
    return LAV_OK;
}

static LavStatus get_page(Exchange *exchange, LavWrangled view, LavError **err) {
    Paging paging = {.limit = USUAL_PAGE, .wanted = lav_str(exchange_parameter(exchange, "contains"))};
    LavRows *rows;
    LAV_TRY(exchange_count(exchange, "offset", INT64_MAX, &paging.offset, err));
    LAV_TRY(exchange_count(exchange, "limit", LONGEST_PAGE, &paging.limit, err));
    LAV_TRY(read_view(exchange, view, &rows, err));
    LavStatus st = put_page(exchange, rows, paging, err);
    lav_rows_free(rows);
    return st;
}

static LavStatus get_result(Exchange *exchange, LavError **err) {
    return get_page(exchange, LAV_WRANGLED_RESULT, err);
}

static LavStatus get_repairs(Exchange *exchange, LavError **err) {
    return get_page(exchange, LAV_WRANGLED_REPAIRS, err);
}

/* The other views */

static LavStatus get_wrangles(Exchange *exchange, LavError **err) {
    LavRows *rows;
    LAV_TRY(lav_workspace_wrangles(exchange->workspace, &rows, err));
    return exchange_put_rows(exchange, "wrangles", rows, err);
}

/* They come together, so that all are of one run. */
static LavStatus put_workings(Exchange *exchange, LavWrangle *wrangle, LavError **err) {
    static const struct {
        const char *member;
        LavWrangled view;
    } parts[] = {{"metrics", LAV_WRANGLED_METRICS},   {"matches", LAV_WRANGLED_MATCHES},
                 {"mappings", LAV_WRANGLED_MAPPINGS}, {"weights", LAV_WRANGLED_WEIGHTS},
                 {"rules", LAV_WRANGLED_RULES},       {"transducers", LAV_WRANGLED_TRANSDUCERS}};
    for (size_t i = 0; i < LAV_COUNT(parts); i++) {
        LavRows *rows;
        LAV_TRY(lav_wrangle_rows(wrangle, parts[i].view, &rows, err));
        LAV_TRY(exchange_put_rows(exchange, parts[i].member, rows, err));
    }
    return LAV_OK;
}

static LavStatus get_workings(Exchange *exchange, LavError **err) {
    LavWrangle *wrangle;
    LAV_TRY(open_wrangle(exchange, &wrangle, err));
    LavStatus st = put_workings(exchange, wrangle, err);
    lav_wrangle_free(wrangle);
    return st;
}

/* The hints and the trace stand apart, since they are there even if no run has succeeded. */
static LavStatus get_hints(Exchange *exchange, LavError **err) {
    LavRows *rows;
    LAV_TRY(read_view(exchange, LAV_WRANGLED_HINTS, &rows, err));
    return exchange_put_findings(exchange, "hints", rows, err);
}

static LavStatus get_trace(Exchange *exchange, LavError **err) {
    LavRows *rows;
    LAV_TRY(read_view(exchange, LAV_WRANGLED_TRACE, &rows, err));
    return exchange_put_findings(exchange, "trace", rows, err);
}

static LavStatus get_origin(Exchange *exchange, LavError **err) {
    const char *row, *column = exchange_parameter(exchange, "column");
    LavWrangle *wrangle;
    LavRows *steps;
    LAV_TRY(exchange_require(exchange, "row", &row, err));
    LAV_TRY(open_wrangle(exchange, &wrangle, err));
    LavStatus st = exchange_find(exchange, lav_wrangle_explain(wrangle, row, column, &steps, err));
    lav_wrangle_free(wrangle);
    return st == LAV_OK ? exchange_put_rows(exchange, "steps", steps, err) : st;
}

/* Changing */

/* Without a result all rows will be new, and the change may be what mends the fault. */
static LavStatus read_baseline(Exchange *exchange, LavWrangle *wrangle, Baseline *out, LavError **err) {
    LavRows *rows;
    if (lav_wrangle_rows(wrangle, LAV_WRANGLED_RESULT, &rows, NULL) != LAV_OK) return LAV_OK;
    LavStatus st = baseline_read(exchange, rows, out, err);
    lav_rows_free(rows);
    return st;
}

static LavStatus put_effect(Exchange *exchange, LavWrangle *wrangle, Change *change, const void *request,
                            LavError **err) {
    Baseline before = {0};
    LavRows *after;
    LAV_TRY(read_baseline(exchange, wrangle, &before, err));
    LAV_TRY(change(exchange, wrangle, request, err));
    LAV_TRY(lav_wrangle_rows(wrangle, LAV_WRANGLED_RESULT, &after, err));
    LavStatus st = difference_put(exchange, &before, after, err);
    lav_rows_free(after);
    return st;
}

static LavStatus make_change(Exchange *exchange, Change *change, const void *request, LavError **err) {
    LavWrangle *wrangle;
    LAV_TRY(open_wrangle(exchange, &wrangle, err));
    LavStatus st = put_effect(exchange, wrangle, change, request, err);
    lav_wrangle_free(wrangle);
    return st;
}

static LavStatus give_feedback(Exchange *exchange, LavWrangle *wrangle, const void *feedback, LavError **err) {
    LAV_TRY(exchange_find(exchange, lav_wrangle_feedback(wrangle, feedback, err)));
    return lav_wrangle_run(wrangle, false, err);
}

static LavStatus post_feedback(Exchange *exchange, LavError **err) {
    static const char *const verdicts[] = {"right", "wrong", "corrected", "split", NULL}; /* as LavFeedbackKind */
    LavFeedback feedback = LAV_FEEDBACK_INIT;
    int verdict = 0;
    const Member members[] = {{"verdict", MEMBER_CHOICE, &verdict, .is_required = true, .choices = verdicts},
                              {"row", MEMBER_TEXT, &feedback.row, .is_required = true},
                              {"column", MEMBER_TEXT, .out = &feedback.column},
                              {"value", MEMBER_TEXT, .out = &feedback.value},
                              {"was", MEMBER_TEXT, .out = &feedback.was}};
    LAV_TRY(exchange_read(exchange, exchange->body, members, LAV_COUNT(members), err));
    feedback.kind = (LavFeedbackKind)verdict;
    if (!feedback.column != !feedback.was)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "For a value give both, and for a whole row neither.",
                        "\"column\" and \"was\" go together");
    if ((feedback.kind == LAV_FEEDBACK_CORRECTED) != (feedback.value != NULL))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "\"value\" and the verdict \"corrected\" go together");
    return make_change(exchange, give_feedback, &feedback, err);
}

static LavStatus add_priority(Exchange *exchange, LavWrangle *wrangle, const void *statement, LavError **err) {
    (void)exchange;
    LAV_TRY(lav_wrangle_hint(wrangle, LAV_HINT_PRIORITY, statement, err));
    return lav_wrangle_run(wrangle, false, err);
}

static LavStatus post_priority(Exchange *exchange, LavError **err) {
    const char *statement = NULL;
    const Member members[] = {{"statement", MEMBER_TEXT, &statement, .is_required = true}};
    LAV_TRY(exchange_read(exchange, exchange->body, members, LAV_COUNT(members), err));
    return make_change(exchange, add_priority, statement, err);
}

static LavStatus forget(Exchange *exchange, LavWrangle *wrangle, const void *id, LavError **err) {
    LAV_TRY(exchange_find(exchange, lav_wrangle_forget(wrangle, id, err)));
    return lav_wrangle_run(wrangle, false, err);
}

static LavStatus post_forget(Exchange *exchange, LavError **err) {
    const char *id = NULL;
    const Member members[] = {{"id", MEMBER_TEXT, &id, .is_required = true}};
    LAV_TRY(exchange_read(exchange, exchange->body, members, LAV_COUNT(members), err));
    return make_change(exchange, forget, id, err);
}

static LavStatus run(Exchange *exchange, LavWrangle *wrangle, const void *afresh, LavError **err) {
    (void)exchange;
    return lav_wrangle_run(wrangle, *(const bool *)afresh, err);
}

static LavStatus post_run(Exchange *exchange, LavError **err) {
    bool afresh = false;
    const Member members[] = {{"afresh", MEMBER_FLAG, .out = &afresh}};
    LAV_TRY(exchange_read(exchange, exchange->body, members, LAV_COUNT(members), err));
    return make_change(exchange, run, &afresh, err);
}

const Route wrangle_routes[] = {{"GET", "/api/wrangles", ACCESS_READ, get_wrangles},
                                {"GET", "/api/wrangles/{name}/result", ACCESS_READ, get_result},
                                {"GET", "/api/wrangles/{name}/repairs", ACCESS_READ, get_repairs},
                                {"GET", "/api/wrangles/{name}/workings", ACCESS_READ, get_workings},
                                {"GET", "/api/wrangles/{name}/hints", ACCESS_READ, get_hints},
                                {"GET", "/api/wrangles/{name}/trace", ACCESS_READ, get_trace},
                                {"GET", "/api/wrangles/{name}/origin", ACCESS_READ, get_origin},
                                {"POST", "/api/wrangles/{name}/feedback", ACCESS_WRITE, post_feedback},
                                {"POST", "/api/wrangles/{name}/priorities", ACCESS_WRITE, post_priority},
                                {"POST", "/api/wrangles/{name}/forget", ACCESS_WRITE, post_forget},
                                {"POST", "/api/wrangles/{name}/run", ACCESS_WRITE, post_run},
                                {0}};
