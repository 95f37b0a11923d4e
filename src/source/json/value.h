/* The parts of a JSON value that paths reach, as a tree. */
#ifndef LAV_SOURCE_JSON_VALUE_H
#define LAV_SOURCE_JSON_VALUE_H

#include "source/json/path.h"
#include "source/json/tokens.h"

typedef struct LavJsonValue {
    LavJsonKind kind;
    bool selected; /* a path has given it */
    LavStr key, text;
    struct LavJsonValue *first, *next; /* its members, and its sibling */
} LavJsonValue;

/* Which parts of a value to keep. A zeroed shape keeps none of its members. */
typedef struct LavJsonShape {
    bool whole;
    LavStr key;
    LAV_VEC(struct LavJsonShape *) named;
    struct LavJsonShape *any; /* for an array's first `elements`, and with `all_members` for an object's */
    uint64_t elements;
    bool all_members;
} LavJsonShape;

/* Widens `shape` to what `path` needs. Running out of memory marks the arena. */
void lav_json_shape_add(LavArena *arena, LavJsonShape *shape, const LavJsonPath *path);

/* Builds the value that starts at the current token, and moves to its last. */
LavStatus lav_json_build(LavArena *arena, LavJsonTokens *tokens, const LavJsonShape *shape, LavJsonValue **out);

/* Follows the path's steps from `value`, which was built with a shape that has the path. */
void lav_json_select(LavJsonValue *value, const LavJsonPath *path, LavGather *gather);

/* Notes the path of each plain value in `record`. */
void lav_json_survey(LavScan *scan, const LavJsonValue *record);

#endif
