#include "source/trino/page.h"

#include "source/local.h"
#include "source/text/utf8.h"
#include "term/cursor.h"

#define MALFORMED(err, ...) lav_fail(err, LAV_ERR_SOURCE, LAV_NOWHERE, NULL, __VA_ARGS__)

/* NULL unless it is there, and of that kind. `object` may be NULL. */
static const LavJsonValue *member_of(const LavJsonValue *object, const char *key, LavJsonKind kind) {
    const LavJsonValue *member = object ? lav_json_member(object, lav_str(key)) : NULL;
    return member && member->kind == kind ? member : NULL;
}

static const char *text_of(const LavJsonValue *object, const char *key) {
    const LavJsonValue *member = member_of(object, key, LAV_JSON_STRING);
    return member && lav_is_utf8(member->text) ? member->text.data : NULL;
}

static bool has(const LavJsonValue *object, const char *key) {
    return lav_json_member(object, lav_str(key)) && !member_of(object, key, LAV_JSON_NULL);
}

/* All but the rows */

static void keep(LavArena *arena, LavJsonShape *shape, const char *key, LavJsonShape part) {
    part.key = lav_str(key);
    LavJsonShape *kept = lav_memdup(arena, &part, sizeof part);
    if (kept) LAV_PUSH(arena, &shape->named, kept);
}

static LavJsonShape envelope_shape(LavArena *arena) {
    static const LavJsonShape bare = {0};
    LavJsonShape shape = {0}, error = {0}, stats = {0};
    keep(arena, &error, "errorName", bare);
    keep(arena, &error, "message", bare);
    keep(arena, &stats, "state", bare);
    keep(arena, &shape, "id", bare);
    keep(arena, &shape, "nextUri", bare);
    keep(arena, &shape, "columns", (LavJsonShape){.whole = true});
    keep(arena, &shape, "data", bare);
    keep(arena, &shape, "error", error);
    keep(arena, &shape, "stats", stats);
    return shape;
}

/* At its first token. */
static LavStatus start_reading(LavTrinoPage *page, LavJsonTokens **out) {
    LavScan *scan = &page->scan;
    LavStream *stream;
    LAV_TRY(lav_local_open(scan->arena, &page->document, &stream, scan->err));
    LAV_TRY(lav_input_over(scan->arena, stream, NULL, &scan->input, scan->err));
    LAV_TRY(lav_json_open(scan->arena, scan, scan->input, out));
    LAV_TRY(lav_json_advance(*out));
    return (*out)->token->kind == LAV_JSON_OBJECT ? LAV_OK : MALFORMED(scan->err, "it is no JSON object");
}

static LavStatus read_envelope(LavTrinoPage *page, LavJsonValue **out) {
    LavJsonTokens *tokens;
    LavJsonShape shape = envelope_shape(page->scan.arena);
    LAV_TRY(start_reading(page, &tokens));
    LAV_TRY(lav_json_build(page->scan.arena, tokens, &shape, out));
    LAV_TRY(lav_json_advance(tokens));
    return tokens->token->kind == LAV_JSON_END ? LAV_OK : MALFORMED(page->scan.err, "more follows its JSON object");
}

static void note_failure(LavTrinoPage *page, const LavJsonValue *envelope) {
    const LavJsonValue *error = member_of(envelope, "error", LAV_JSON_OBJECT);
    const char *state = text_of(member_of(envelope, "stats", LAV_JSON_OBJECT), "state");
    if (!has(envelope, "error") && !lav_same_text(state, "FAILED")) return;
    const char *name = text_of(error, "errorName"), *words = text_of(error, "message");
    page->error_name = name ? name : "FAILED";
    page->error_words = words ? words : "it gives no reason";
}

static LavStatus find_rows(LavTrinoPage *page) {
    LAV_TRY(start_reading(page, &page->rows));
    for (LavJsonTokens *tokens = page->rows;;) {
        LAV_TRY(lav_json_advance(tokens));
        bool is_data = lav_str_is(tokens->token->text, "data");
        LAV_TRY(lav_json_advance(tokens));
        if (is_data && tokens->token->kind == LAV_JSON_ARRAY) return LAV_OK;
        LAV_TRY(lav_json_skip(tokens));
    }
}

/* Any other JSON object, as from a gateway, would pass for the last page. Only Trino's has an id. */
LavStatus lav_trino_page_open(LavArena *arena, const LavHttpReply *reply, LavTrinoPage *page, LavError **err) {
    LavJsonValue *envelope;
    *page = (LavTrinoPage){.document = {.location = "the reply", .size = reply->size, .extent = &reply->body},
                           .scan = {.document = &page->document, .arena = arena, .err = err}};
    LAV_TRY(read_envelope(page, &envelope));
    if (!(page->id = text_of(envelope, "id"))) return MALFORMED(err, "it has no query's id");
    page->next = text_of(envelope, "nextUri");
    if (!page->next && has(envelope, "nextUri")) return MALFORMED(err, "its nextUri is no text");
    page->columns = member_of(envelope, "columns", LAV_JSON_ARRAY);
    note_failure(page, envelope);
    if (page->error_name || !has(envelope, "data")) return LAV_OK;
    return member_of(envelope, "data", LAV_JSON_ARRAY) ? find_rows(page)
                                                       : MALFORMED(err, "its data is no list of rows");
}

/* Columns */

static LavTrinoType *read_type(LavArena *arena, const LavJsonValue *signature);

/* A row's field has its type one level further down. */
static bool add_part(LavArena *arena, LavTrinoType *type, const LavJsonValue *value) {
    const LavJsonValue *inner = member_of(value, "typeSignature", LAV_JSON_OBJECT);
    LavTrinoType *part = read_type(arena, inner ? inner : value);
    if (!part) return false;
    part->field = lav_strdup(arena, text_of(member_of(value, "fieldName", LAV_JSON_OBJECT), "name"));
    return LAV_PUSH(arena, &type->parts, part);
}

/* From a ClientTypeSignature; NULL if it is none. */
static LavTrinoType *read_type(LavArena *arena, const LavJsonValue *signature) {
    LavTrinoType *type = LAV_NEW(arena, LavTrinoType);
    const LavJsonValue *arguments = member_of(signature, "arguments", LAV_JSON_ARRAY);
    if (!type || !(type->name = lav_strdup(arena, text_of(signature, "rawType")))) return NULL;
    for (const LavJsonValue *argument = arguments ? arguments->first : NULL; argument; argument = argument->next) {
        const LavJsonValue *number = member_of(argument, "value", LAV_JSON_NUMBER);
        const LavJsonValue *part = member_of(argument, "value", LAV_JSON_OBJECT);
        if (number)
            *(argument->previous ? &type->scale : &type->precision) = (unsigned)strtoul(number->text.data, NULL, 10);
        if (part && !add_part(arena, type, part)) return NULL;
    }
    return lav_trino_type_is_whole(type) ? type : NULL;
}

LavStatus lav_trino_page_columns(LavArena *arena, const LavTrinoPage *page, LavTrinoColumns *out, LavError **err) {
    *out = (LavTrinoColumns){0};
    for (const LavJsonValue *each = page->columns->first; each; each = each->next) {
        LavTrinoColumn column = {lav_strdup(arena, text_of(each, "name")), lav_strdup(arena, text_of(each, "type")),
                                 read_type(arena, member_of(each, "typeSignature", LAV_JSON_OBJECT))};
        LAV_TRY(lav_arena_status(arena, err));
        if (!column.name || !column.declared || !column.type) return MALFORMED(err, "a column lacks its name or type");
        LAV_PUSH(arena, out, column);
    }
    return lav_arena_status(arena, err);
}

/* Rows */

LavStatus lav_trino_page_row(LavTrinoPage *page, const LavJsonToken **cells, size_t width, LavError **err) {
    LavJsonTokens *tokens = page->rows;
    bool is_held;
    page->scan.err = err;
    LAV_TRY(lav_json_advance(tokens));
    if (tokens->token->kind == LAV_JSON_CLOSE) return page->rows = NULL, LAV_OK;
    if (tokens->token->kind != LAV_JSON_ARRAY) return MALFORMED(err, "a row is no list");
    LAV_TRY(lav_json_hold(tokens, (size_t)LAV_JSON_MOST_HELD_MB << 20, &is_held));
    if (!is_held) return MALFORMED(err, "a row takes more than %d MB", LAV_JSON_MOST_HELD_MB);
    const LavJsonToken *row = tokens->token, *end = row + row->span, *cell = row + 1;
    for (const LavJsonToken *token = cell; token < end; token++)
        if (token->kind != LAV_JSON_NUMBER && !lav_is_utf8(token->text)) return MALFORMED(err, "a value is not UTF-8");
    size_t count = 0;
    for (; count < width && cell < end; cell = lav_trino_after(cell)) cells[count++] = cell;
    if (count < width || cell < end) return MALFORMED(err, "a row does not have %zu values", width);
    return lav_json_skip(tokens);
}
