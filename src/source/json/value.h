/* The parts of a JSON value that paths reach, as a tree. */
#ifndef LAV_SOURCE_JSON_VALUE_H
#define LAV_SOURCE_JSON_VALUE_H

#include "source/json/tokens.h"
#include "source/name.h"

typedef struct LavJsonValue {
    LavJsonKind kind;
    uint8_t natural; /* a LavNatural */
    bool selected;   /* a path has given it, or a filter has looked at it */
    LavStr key, text;
    struct LavJsonValue *first;           /* of its members */
    struct LavJsonValue *previous, *next; /* its siblings */
} LavJsonValue;

/* Which parts of a value to keep. A zeroed shape keeps none of its members. */
typedef struct LavJsonShape {
    bool whole;
    LavStr key;
    LAV_VEC(struct LavJsonShape *) named;
    bool has_accents;         /* in one of those names */
    struct LavJsonShape *any; /* for an array's first `elements`, and with `all_members` for an object's */
    uint64_t elements;
    bool all_members;
} LavJsonShape;

static inline bool lav_json_same_ends(LavStr a, LavStr b, size_t width) {
    return memcmp(a.data, b.data, width) == 0 &&
           memcmp(a.data + a.length - width, b.data + a.length - width, width) == 0;
}

/* Most keys are short, and comparing a fixed width takes no call. */
static inline bool lav_json_same_key(LavStr a, LavStr b) {
    if (a.length != b.length) return false;
    if (a.length > 16) return memcmp(a.data, b.data, a.length) == 0;
    if (a.length >= 8) return lav_json_same_ends(a, b, 8);
    if (a.length >= 4) return lav_json_same_ends(a, b, 4);
    return a.length >= 2 ? lav_json_same_ends(a, b, 2) : !a.length || a.data[0] == b.data[0];
}

static inline LavJsonShape *lav_json_shape_named(const LavJsonShape *shape, LavStr key) {
    LAV_EACH (member, shape->named)
        if (lav_json_same_key(member->key, key)) return member;
    if (!shape->has_accents) return NULL;
    LAV_EACH (member, shape->named)
        if (lav_names_match(member->key, key)) return member;
    return NULL;
}

/* Builds the value that starts at the current token, and moves to its last. */
LavStatus lav_json_build(LavArena *arena, LavJsonTokens *tokens, const LavJsonShape *shape, LavJsonValue **out);

/* All of `text`, which is UTF-8 and must be one value. `name` stands for it in errors. */
LavStatus lav_json_parse(LavArena *arena, LavStr text, const char *name, LavJsonValue **out, LavError **err);

/* Of a repeated key the last counts, as in most parsers. */
static inline LavJsonValue *lav_json_member(const LavJsonValue *object, LavStr key) {
    LavJsonValue *found = NULL;
    if (object->kind != LAV_JSON_OBJECT) return NULL;
    for (LavJsonValue *member = object->first; member; member = member->next)
        if (lav_json_same_key(member->key, key)) found = member;
    return found;
}

/* The same for a name in a path, which failing that finds a key whose accents are written otherwise. */
static inline LavJsonValue *lav_json_member_named(const LavJsonValue *object, LavStr name) {
    LavJsonValue *found = lav_json_member(object, name);
    if (found || object->kind != LAV_JSON_OBJECT || !lav_name_has_accents(name)) return found;
    for (LavJsonValue *member = object->first; member; member = member->next)
        if (lav_names_match(member->key, name)) found = member;
    return found;
}

static inline int64_t lav_json_count_members(const LavJsonValue *container) {
    int64_t count = 0;
    for (const LavJsonValue *member = container->first; member; member = member->next) count++;
    return count;
}

#endif
