/* The copies that are kept for a source, as they are: nothing is fetched, and no secret or leave is needed. */
#ifndef LAV_ENGINE_FETCH_COPIES_H
#define LAV_ENGINE_FETCH_COPIES_H

#include "engine/load/fetched.h"

/* The copy that a wrapper last fitted, before its source changed shape. */
typedef struct {
    LavDocument document;
    int64_t time; /* when the source last confirmed it */
} LavFormerCopy;

typedef struct {
    LavFetched latest;             /* for all of the source's wrappers */
    LAV_VEC(LavFormerCopy) former; /* for this one */
} LavCopies;

LavStatus lav_copies_find(LavArena *arena, const LavModel *model, const LavWrapper *wrapper, LavCopies *out,
                          LavError **err);

#endif
