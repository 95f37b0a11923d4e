/* From tokens to a tree of only the parts that a shape keeps. */
#include "source/json/value.h"
#include "term/cursor.h"

static const LavJsonShape whole_shape = {.whole = true};

static const LavJsonShape *member_shape(const LavJsonShape *shape, LavStr key) {
    const LavJsonShape *named = lav_json_shape_named(shape, key);
    if (shape->whole || (named && shape->all_members)) return &whole_shape;
    return shape->all_members ? shape->any : named;
}

static const LavJsonShape *element_shape(const LavJsonShape *shape, uint64_t index) {
    if (shape->whole) return &whole_shape;
    return index < shape->elements ? shape->any : NULL;
}

typedef struct {
    LavArena *arena;
    LavJsonTokens *tokens;
    size_t size;
} Builder;

static LavStatus build(Builder *builder, const LavJsonShape *shape, LavStr key, LavJsonValue **out);

static LavStatus build_members(Builder *builder, const LavJsonShape *shape, LavJsonValue *container) {
    LavJsonTokens *tokens = builder->tokens;
    LavJsonValue *last = NULL;
    for (uint64_t index = 0;; index++) {
        LAV_TRY(lav_json_advance(tokens));
        if (tokens->token->kind == LAV_JSON_CLOSE) return LAV_OK;
        bool keyed = tokens->token->kind == LAV_JSON_KEY;
        const LavJsonShape *part = keyed ? member_shape(shape, tokens->token->text) : element_shape(shape, index);
        LavStr key = {0};
        if (keyed && part)
            key = part->key.data && !shape->has_accents ? part->key : lav_str_copy(builder->arena, tokens->token->text);
        if (keyed) LAV_TRY(lav_json_advance(tokens));
        LavJsonValue **tail = last ? &last->next : &container->first;
        LAV_TRY(part ? build(builder, part, key, tail) : lav_json_skip(tokens));
        if (!*tail) continue;
        (*tail)->previous = last;
        last = *tail;
    }
}

static LavStatus build(Builder *builder, const LavJsonShape *shape, LavStr key, LavJsonValue **out) {
    const LavScan *scan = builder->tokens->scan;
    const LavJsonToken *token = builder->tokens->token;
    builder->size += sizeof(LavJsonValue) + key.length + token->text.length;
    if (builder->size > (size_t)LAV_JSON_MOST_HELD_MB << 20)
        return lav_scan_fail(scan, token->line, "Let lav:records select the members of the long list.",
                             "the values for one record take more than %d MB", LAV_JSON_MOST_HELD_MB);
    LavJsonValue *value = *out = LAV_NEW(builder->arena, LavJsonValue);
    if (!value) return lav_fail_nomem(scan->err);
    value->kind = token->kind;
    value->natural = (uint8_t)lav_json_natural(token);
    value->key = key;
    if (lav_json_is_container(token->kind)) return build_members(builder, shape, value);
    value->text = lav_str_copy(builder->arena, token->text);
    return LAV_OK;
}

LavStatus lav_json_build(LavArena *arena, LavJsonTokens *tokens, const LavJsonShape *shape, LavJsonValue **out) {
    LAV_TRY(build(&(Builder){arena, tokens, 0}, shape, (LavStr){0}, out));
    return lav_arena_status(arena, tokens->scan->err);
}

/* A text in memory */

typedef struct {
    LavStream stream;
    LavStr rest;
} TextStream;

static LavStatus read_text(LavStream *stream, char *into, size_t room, size_t *count, LavError **err) {
    (void)err;
    LavStr *rest = &((TextStream *)stream)->rest;
    *count = rest->length < room ? rest->length : room;
    if (*count) memcpy(into, lav_take(rest, *count).data, *count);
    return LAV_OK;
}

LavStatus lav_json_parse(LavArena *arena, LavStr text, const char *name, LavJsonValue **out, LavError **err) {
    TextStream source = {{read_text}, text};
    LavScan scan = {.document = &(LavDocument){.location = name}, .err = err, .arena = arena};
    LavJsonTokens *tokens;
    LAV_TRY(lav_input_over(arena, &source.stream, NULL, &scan.input, err));
    LAV_TRY(lav_json_open(arena, &scan, scan.input, &tokens));
    LAV_TRY(lav_json_advance(tokens));
    if (tokens->token->kind == LAV_JSON_END) return lav_scan_fail(&scan, 1, NULL, "there is no JSON value");
    LAV_TRY(lav_json_build(arena, tokens, &whole_shape, out));
    LAV_TRY(lav_json_advance(tokens));
    if (tokens->token->kind == LAV_JSON_END) return LAV_OK;
    return lav_scan_fail(&scan, tokens->token->line, NULL, "more follows the JSON value");
}
