/* JSONPath without filters, slices and unions; with relative paths, and ^ for the enclosing object. */
#ifndef LAV_SOURCE_JSON_PATH_H
#define LAV_SOURCE_JSON_PATH_H

#include "base/error.h"
#include "base/vec.h"

enum { LAV_JSON_MOST_STEPS = 60 };

typedef enum {
    LAV_JSON_STEP_NAME,
    LAV_JSON_STEP_INDEX,
    LAV_JSON_STEP_ELEMENTS, /* [*] */
    LAV_JSON_STEP_MEMBERS,  /* .* */
} LavJsonStepKind;

typedef struct {
    LavJsonStepKind kind;
    bool descends; /* it follows "..", so it applies at any depth */
    LavStr name;
    int64_t index; /* negative from the end */
} LavJsonStep;

typedef struct {
    bool from_document;
    unsigned outward; /* how many objects it steps out to from the record */
    LAV_VEC(LavJsonStep) steps;
    LavStr whole_key; /* of a path like a.b, which also names the one key "a.b" */
} LavJsonPath;

LavStatus lav_json_path_parse(LavArena *arena, const char *text, LavWhere where, LavJsonPath *out, LavError **err);

static inline bool lav_json_is_wildcard(const LavJsonStep *step) {
    return step->kind == LAV_JSON_STEP_ELEMENTS || step->kind == LAV_JSON_STEP_MEMBERS;
}

#endif
