/* What a handler reads of its request, and adds to its reply. */
#include <errno.h>
#include <inttypes.h>

#include "base/suggest.h"
#include "base/words.h"
#include "server/call.h"
#include "term/cursor.h"

/* Values */

static LavStatus read_count(LavStr text, const char *name, uint64_t most, uint64_t *out, LavError **err) {
    uint64_t count = 0;
    LavStr rest = text;
    int digit;
    while (count <= (UINT64_MAX - 9) / 10 && lav_take_number(&rest, 1, &digit)) count = count * 10 + (uint64_t)digit;
    if (!text.length || rest.length)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Give a whole number.", "%s cannot be \"%.*s\"", name,
                        LAV_STR_ARGS(text));
    if (count > most)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "%s can be %" PRIu64 " at most", name, most);
    *out = count;
    return LAV_OK;
}

static LavStatus read_choice(LavArena *arena, const char *text, const char *name, const char *const *choices, int *out,
                             LavError **err) {
    LavTexts all = {0};
    for (int i = 0; choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0) return *out = i, LAV_OK;
        LAV_PUSH(arena, &all, choices[i]);
    }
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE,
                    LAV_PHRASE(arena, "Give one of %s.", lav_or_empty(lav_joined(arena, all))), "%s cannot be \"%s\"",
                    name, text);
}

static LavStatus refuse_unknown(LavArena *arena, const char *what, LavStr name, LavTexts known, LavError **err) {
    const char *hint = known.count ? LAV_PHRASE(arena, "It takes %s.", lav_or_empty(lav_joined(arena, known)))
                                   : "See /api/openapi.json.";
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, hint, "this request takes no %s \"%.*s\"", what,
                    LAV_STR_ARGS(name));
}

/* The URL's query */

LavTexts call_parameters(Call *call, const char *name) {
    lav_texts_add_new(call->exchange.arena, &call->parameters, name);
    return form_values(call->exchange.arena, call->form, name);
}

const char *exchange_parameter(Exchange *exchange, const char *name) {
    LavTexts values = call_parameters(call_of(exchange), name);
    return values.count ? values.items[values.count - 1] : NULL;
}

/* A name that starts with "_" is the usual way round a cache. */
static bool is_ignored(const Call *call, const char *name) {
    return *name != '_' && !lav_texts_have(call->parameters, lav_str(name));
}

LavStatus call_refuse_other_parameters(Call *call, LavError **err) {
    LAV_TRY(lav_arena_status(call->exchange.arena, err));
    LAV_EACH (field, call->form)
        if (is_ignored(call, field.name))
            return refuse_unknown(call->exchange.arena, "parameter", lav_str(field.name), call->parameters, err);
    return LAV_OK;
}

LavStatus call_refuse_misspelt_parameters(Call *call, LavError **err) {
    LAV_TRY(lav_arena_status(call->exchange.arena, err));
    LAV_EACH (field, call->form) {
        LavSuggestion nearest = {.wanted = field.name};
        if (!is_ignored(call, field.name)) continue;
        LAV_EACH (name, call->parameters) lav_suggest(&nearest, name, name);
        if (nearest.best && nearest.distance <= 1)
            return refuse_unknown(call->exchange.arena, "parameter", lav_str(field.name), call->parameters, err);
    }
    return LAV_OK;
}

LavStatus exchange_require(Exchange *exchange, const char *name, const char **out, LavError **err) {
    if ((*out = exchange_parameter(exchange, name)) && **out) return LAV_OK;
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "the parameter \"%s\" is missing", name);
}

LavStatus exchange_count(Exchange *exchange, const char *name, uint64_t most, uint64_t *out, LavError **err) {
    const char *text = exchange_parameter(exchange, name);
    return text ? read_count(lav_str(text), name, most, out, err) : LAV_OK;
}

LavStatus exchange_choice(Exchange *exchange, const char *name, const char *const *choices, int *out, LavError **err) {
    const char *text = exchange_parameter(exchange, name);
    return text ? read_choice(exchange->arena, text, name, choices, out, err) : LAV_OK;
}

/* The body */

static LavStatus require_kind(const Member *member, const LavJsonValue *value, LavJsonKind kind, LavError **err) {
    static const char *const kinds[] = {
        [MEMBER_TEXT] = "a string",   [MEMBER_FLAG] = "true or false",        [MEMBER_COUNT] = "a whole number",
        [MEMBER_CHOICE] = "a string", [MEMBER_TEXTS] = "an array of strings", [MEMBER_OBJECTS] = "an array of objects"};
    if (value->kind != kind)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "\"%s\" must be %s", member->name, kinds[member->kind]);
    return kind == LAV_JSON_STRING ? require_text(value->text, member->name, err) : LAV_OK;
}

static LavStatus read_array(LavArena *arena, const Member *member, const LavJsonValue *array, LavError **err) {
    for (const LavJsonValue *item = array->first; item; item = item->next) {
        LAV_TRY(require_kind(member, item, member->kind == MEMBER_TEXTS ? LAV_JSON_STRING : LAV_JSON_OBJECT, err));
        if (member->kind == MEMBER_TEXTS) {
            LAV_PUSH(arena, (LavTexts *)member->out, lav_or_empty(item->text.data));
        } else {
            LAV_PUSH(arena, (Objects *)member->out, item);
        }
    }
    return lav_arena_status(arena, err);
}

static LavStatus read_member(LavArena *arena, const Member *member, const LavJsonValue *value, LavError **err) {
    static const LavJsonKind kinds[] = {
        [MEMBER_TEXT] = LAV_JSON_STRING,   [MEMBER_FLAG] = LAV_JSON_BOOLEAN, [MEMBER_COUNT] = LAV_JSON_NUMBER,
        [MEMBER_CHOICE] = LAV_JSON_STRING, [MEMBER_TEXTS] = LAV_JSON_ARRAY,  [MEMBER_OBJECTS] = LAV_JSON_ARRAY};
    if (value && member->is_given) *member->is_given = true;
    if (!value || value->kind == LAV_JSON_NULL) {
        if (!member->is_required) return LAV_OK;
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "See /api/openapi.json.", "the request lacks \"%s\"",
                        member->name);
    }
    LAV_TRY(require_kind(member, value, kinds[member->kind], err));
    const char *text = lav_or_empty(value->text.data);
    switch (member->kind) {
    case MEMBER_TEXT: *(const char **)member->out = text; return LAV_OK;
    case MEMBER_FLAG: *(bool *)member->out = strcmp(text, "true") == 0; return LAV_OK;
    case MEMBER_COUNT: return read_count(value->text, member->name, UINT64_MAX, member->out, err);
    case MEMBER_CHOICE: return read_choice(arena, text, member->name, member->choices, member->out, err);
    default: return read_array(arena, member, value, err);
    }
}

/* A misspelt "dry_run" must not pass for a real run. */
static LavStatus require_known(LavArena *arena, const LavJsonValue *value, const Member *members, size_t count,
                               LavError **err) {
    LavTexts names = {0};
    for (size_t i = 0; i < count; i++) {
        if (lav_str_is(value->key, members[i].name)) return LAV_OK;
        LAV_PUSH(arena, &names, members[i].name);
    }
    return refuse_unknown(arena, "member", value->key, names, err);
}

LavStatus exchange_read(Exchange *exchange, const LavJsonValue *object, const Member *members, size_t count,
                        LavError **err) {
    for (const LavJsonValue *value = object->first; value; value = value->next) {
        LAV_TRY(require_known(exchange->arena, value, members, count, err));
        if (lav_json_member(object, value->key) != value)
            return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Give it once.", "the request has \"%.*s\" twice",
                            LAV_STR_ARGS(value->key));
    }
    for (size_t i = 0; i < count; i++)
        LAV_TRY(read_member(exchange->arena, &members[i], lav_json_member(object, lav_str(members[i].name)), err));
    return LAV_OK;
}

/* The reply */

static ssize_t keep_written(void *context, const char *bytes, size_t count) {
    Call *call = context;
    LavBuf *text = &call->written.text;
    call->written.is_too_long |= text->length + count > call->server->settings->most_result;
    if (!call->written.is_too_long) lav_buf_add(text, (LavStr){bytes, count});
    errno = text->failed ? ENOMEM : EFBIG;
    return text->failed || call->written.is_too_long ? 0 : (ssize_t)count;
}

FILE *exchange_file(Exchange *exchange, LavError **err) {
    Call *call = call_of(exchange);
    if (call->written.file) fclose(call->written.file);
    call->written.text.length = 0;
    call->written.file = fopencookie(call, "w", (cookie_io_functions_t){.write = keep_written});
    if (!call->written.file) lav_error_add_nomem(err);
    return call->written.file;
}

LavStatus exchange_written(Exchange *exchange, const char **text, LavError **err) {
    Call *call = call_of(exchange);
    bool is_whole = fclose(call->written.file) == 0;
    call->written.file = NULL;
    *text = lav_buf_finish(&call->written.text, exchange->arena);
    return is_whole && *text && !call->written.is_too_long ? LAV_OK : lav_fail_nomem(err);
}

LavStatus exchange_put_json(Exchange *exchange, const char *name, LavError **err) {
    const char *text;
    LAV_TRY(exchange_written(exchange, &text, err));
    lav_json_put_raw(exchange->json, name, text);
    return LAV_OK;
}

LavStatus exchange_put_text(Exchange *exchange, const char *name, LavError **err) {
    const char *text;
    LAV_TRY(exchange_written(exchange, &text, err));
    lav_json_put_text(exchange->json, name, text);
    return LAV_OK;
}

void exchange_put_columns(Exchange *exchange, const LavRows *rows) {
    LavJsonPen *json = exchange->json;
    lav_json_begin(json, "columns", '[');
    for (size_t i = 0; i < lav_rows_width(rows); i++) lav_json_put_text(json, NULL, lav_rows_name(rows, i));
    lav_json_end(json, ']');
}

void exchange_put_cells(Exchange *exchange, const LavRows *rows) {
    LavJsonPen *json = exchange->json;
    lav_json_begin(json, NULL, '[');
    for (size_t i = 0; i < lav_rows_width(rows); i++) {
        LavStr text = {0};
        text.data = lav_rows_text(rows, i, &text.length);
        lav_json_put_str(json, NULL, text);
    }
    lav_json_end(json, ']');
}

LavStatus exchange_put_rows(Exchange *exchange, const char *name, LavRows *rows, LavError **err) {
    FILE *file = exchange_file(exchange, err);
    LavStatus st = file ? lav_rows_write(rows, LAV_FORMAT_JSON, file, err) : LAV_ERR_NOMEM;
    lav_rows_free(rows);
    return st == LAV_OK ? exchange_put_json(exchange, name, err) : st;
}
