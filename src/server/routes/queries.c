/* Answers: page by page, as a file, and at a saved query's URL. */
#include "base/file.h"
#include "server/reply.h"
#include "server/router.h"
#include "server/routes/asking.h"

enum { USUAL_PAGE = 100, LONGEST_PAGE = 10000 };

/* Pages */

typedef struct {
    uint64_t offset, limit;
    bool counts;
} Paging;

static void put_cell(LavJsonPen *json, const LavRows *rows, size_t column) {
    static const char *const types[] = {
        [LAV_CELL_IRI] = "uri", [LAV_CELL_BLANK] = "bnode", [LAV_CELL_LITERAL] = "literal"};
    LavCellKind kind = lav_rows_kind(rows, column);
    if (kind == LAV_CELL_UNBOUND) {
        lav_json_put_raw(json, NULL, NULL);
        return;
    }
    LavStr text;
    text.data = lav_or_empty(lav_rows_text(rows, column, &text.length));
    const char *language = lav_rows_language(rows, column), *datatype = lav_rows_datatype(rows, column);
    lav_json_begin(json, NULL, '{');
    lav_json_put_text(json, "type", types[kind]);
    lav_json_put_str(json, "value", text);
    if (language) {
        lav_json_put_text(json, "xml:lang", language);
    } else if (datatype && strcmp(datatype, "http://www.w3.org/2001/XMLSchema#string") != 0) {
        lav_json_put_text(json, "datatype", datatype);
    }
    lav_json_end(json, '}');
}

static LavStatus put_row(Exchange *exchange, const LavRows *rows, LavError **err) {
    lav_json_begin(exchange->json, NULL, '[');
    for (size_t i = 0; i < lav_rows_width(rows); i++) put_cell(exchange->json, rows, i);
    lav_json_end(exchange->json, ']');
    return reply_check_size(call_of(exchange), exchange->json->out->length, err);
}

static void put_head(Exchange *exchange, const LavRows *rows) {
    static const char *const forms[] = {[FORM_ROWS] = "rows", [FORM_BOOLEAN] = "boolean", [FORM_GRAPH] = "graph"};
    lav_json_put_text(exchange->json, "form", forms[form_of(rows)]);
    exchange_put_columns(exchange, rows);
}

static LavStatus put_page(Exchange *exchange, LavRows *rows, Paging paging, LavError **err) {
    LavJsonPen *json = exchange->json;
    uint64_t seen = 0;
    bool found = true, more = false;
    put_head(exchange, rows);
    lav_json_begin(json, "rows", '[');
    while (!more || paging.counts) {
        LAV_TRY(lav_rows_next(rows, &found, err));
        if (!found) break;
        if (seen++ < paging.offset) continue;
        more = seen - paging.offset > paging.limit;
        if (!more) LAV_TRY(put_row(exchange, rows, err));
    }
    lav_json_end(json, ']');
    lav_json_put_flag(json, "more", more);
    lav_json_put_count_if(json, "total", seen, !found);
    return LAV_OK;
}

static LavStatus post_query(Exchange *exchange, LavError **err) {
    Asking asking = ASKING_INIT;
    Paging paging = {.limit = USUAL_PAGE};
    const Member members[] = {ASKING_MEMBERS(asking),
                              {"sort_by", MEMBER_TEXT, .out = &asking.opts.sort_by},
                              {"descending", MEMBER_FLAG, .out = &asking.opts.descending},
                              {"offset", MEMBER_COUNT, .out = &paging.offset},
                              {"limit", MEMBER_COUNT, .out = &paging.limit},
                              {"count", MEMBER_FLAG, .out = &paging.counts}};
    LavQuery *query;
    LavRows *rows;
    LAV_TRY(exchange_read(exchange, exchange->body, members, LAV_COUNT(members), err));
    if (paging.limit > LONGEST_PAGE)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "For the whole answer, use /api/download or /sparql.",
                        "a page has %d rows at most", LONGEST_PAGE);
    LAV_TRY(asking_prepare(exchange, &asking, &query, err));
    LAV_TRY(lav_query_run(query, &rows, err));
    LavStatus st = put_page(exchange, rows, paging, err);
    lav_rows_free(rows);
    return st;
}

/* Files */

static LavStatus post_download(Exchange *exchange, LavError **err) {
    static const char *const names[] = {"csv", "tsv", "json", "jsonl", "xml", "excel", "ntriples", "turtle", NULL};
    static const LavFormat formats[] = {LAV_FORMAT_CSV, LAV_FORMAT_TSV,   LAV_FORMAT_JSON,     LAV_FORMAT_JSONL,
                                        LAV_FORMAT_XML, LAV_FORMAT_EXCEL, LAV_FORMAT_NTRIPLES, LAV_FORMAT_TURTLE};
    Asking asking = ASKING_INIT;
    int format = 0;
    const Member members[] = {ASKING_MEMBERS(asking),
                              {"sort_by", MEMBER_TEXT, .out = &asking.opts.sort_by},
                              {"descending", MEMBER_FLAG, .out = &asking.opts.descending},
                              {"format", MEMBER_CHOICE, &format, .is_required = true, .choices = names}};
    LAV_TRY(exchange_read(exchange, exchange->body, members, LAV_COUNT(members), err));
    return asking_answer(exchange, &asking, media_of(formats[format]), err);
}

static void free_saved(void *saved) {
    lav_saved_query_free(saved);
}

/* Without a format's extension, the Accept header chooses. */
static LavStatus get_saved(Exchange *exchange, LavError **err) {
    const char *name = exchange->name, *extension = lav_path_extension(name);
    const Media *media = media_with_extension(extension);
    Asking asking = ASKING_INIT;
    bool for_excel = false;
    if (media) name = lav_str_copy(exchange->arena, (LavStr){name, strlen(name) - strlen(extension)}).data;
    LAV_TRY(asking_read_parameters(exchange, &asking, err));
    LAV_TRY(asking_flag(exchange, "excel", &for_excel, err));
    LAV_TRY(call_refuse_other_parameters(call_of(exchange), err));
    if (for_excel && media && media->format != LAV_FORMAT_CSV)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Let the name end in .csv.", "excel=true gives CSV");

    LavSavedQuery *saved;
    LAV_TRY(exchange_find(exchange, lav_workspace_saved_query(exchange->workspace, name, &saved, err)));
    if (!lav_arena_own(exchange->arena, saved, free_saved)) return lav_fail_nomem(err);
    asking.text = saved->text;
    asking.name = saved->file;
    return asking_answer(exchange, &asking, for_excel ? media_of(LAV_FORMAT_EXCEL) : media, err);
}

const Route query_routes[] = {{"POST", "/api/query", ACCESS_READ, post_query},
                              {"POST", "/api/download", ACCESS_READ, post_download},
                              {"GET", "/queries/{name...}", ACCESS_READ, get_saved},
                              {0}};
