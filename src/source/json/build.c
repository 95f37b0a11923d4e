/* From tokens to a tree of only the parts that a shape keeps. */
#include "source/json/value.h"

enum { LARGEST_TREE_MB = 64 };

static const LavJsonShape whole_shape = {.whole = true};

static LavJsonShape *find_named(const LavJsonShape *shape, LavStr key) {
    LAV_EACH (member, shape->named)
        if (lav_str_equal(member->key, key)) return member;
    return NULL;
}

static LavJsonShape *keep_named(LavArena *arena, LavJsonShape *shape, LavStr key) {
    LavJsonShape *member = find_named(shape, key);
    if (member || !(member = LAV_NEW(arena, LavJsonShape))) return member;
    member->key = key;
    return LAV_PUSH(arena, &shape->named, member) ? member : NULL;
}

static LavJsonShape *keep_elements(LavArena *arena, LavJsonShape *shape, uint64_t count) {
    if (shape->elements < count) shape->elements = count;
    if (!shape->any) shape->any = LAV_NEW(arena, LavJsonShape);
    return shape->any;
}

static LavJsonShape *keep_step(LavArena *arena, LavJsonShape *shape, const LavJsonStep *step) {
    if (step->descends) shape->whole = true;
    if (step->kind == LAV_JSON_STEP_NAME) return keep_named(arena, shape, step->name);
    if (lav_json_is_wildcard(step)) shape->all_members = true;
    bool counted = step->kind == LAV_JSON_STEP_INDEX && step->index >= 0;
    return keep_elements(arena, shape, counted ? (uint64_t)step->index + 1 : UINT64_MAX);
}

void lav_json_shape_add(LavArena *arena, LavJsonShape *shape, const LavJsonPath *path) {
    LavJsonShape *ends[] = {shape, path->whole_key.data ? keep_named(arena, shape, path->whole_key) : NULL};
    for (size_t i = 0; ends[0] && i < path->steps.count; i++)
        ends[0] = keep_step(arena, ends[0], &path->steps.items[i]);
    /* A path that ends on an array gives its members. */
    for (size_t i = 0; i < LAV_COUNT(ends); i++)
        if (ends[i]) keep_elements(arena, ends[i], UINT64_MAX);
}

static const LavJsonShape *member_shape(const LavJsonShape *shape, LavStr key) {
    const LavJsonShape *named = find_named(shape, key);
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
    LavJsonValue **tail = &container->first;
    for (uint64_t index = 0;; index++) {
        LAV_TRY(lav_json_advance(tokens));
        if (tokens->token->kind == LAV_JSON_CLOSE) return LAV_OK;
        bool keyed = tokens->token->kind == LAV_JSON_KEY;
        const LavJsonShape *part = keyed ? member_shape(shape, tokens->token->text) : element_shape(shape, index);
        LavStr key = {0};
        if (keyed && part) key = part->key.data ? part->key : lav_str_copy(builder->arena, tokens->token->text);
        if (keyed) LAV_TRY(lav_json_advance(tokens));
        LAV_TRY(part ? build(builder, part, key, tail) : lav_json_skip(tokens));
        if (*tail) tail = &(*tail)->next;
    }
}

static LavStatus build(Builder *builder, const LavJsonShape *shape, LavStr key, LavJsonValue **out) {
    const LavScan *scan = builder->tokens->scan;
    const LavJsonToken *token = builder->tokens->token;
    builder->size += sizeof(LavJsonValue) + key.length + token->text.length;
    if (builder->size > (size_t)LARGEST_TREE_MB << 20)
        return lav_scan_fail(scan, lav_json_line(builder->tokens),
                             "Let lav:records select the members of the long list.",
                             "the values for one record take more than %d MB", LARGEST_TREE_MB);
    LavJsonValue *value = *out = LAV_NEW(builder->arena, LavJsonValue);
    if (!value) return lav_fail_nomem(scan->err);
    value->kind = token->kind;
    value->key = key;
    if (lav_json_is_container(token->kind)) return build_members(builder, shape, value);
    value->text = lav_str_copy(builder->arena, token->text);
    if (scan->purpose != LAV_SCAN_READ) return LAV_OK;
    return lav_scan_require_utf8(scan, token->text, lav_json_line(builder->tokens));
}

LavStatus lav_json_build(LavArena *arena, LavJsonTokens *tokens, const LavJsonShape *shape, LavJsonValue **out) {
    LAV_TRY(build(&(Builder){arena, tokens, 0}, shape, (LavStr){0}, out));
    return lav_arena_status(arena, tokens->scan->err);
}
