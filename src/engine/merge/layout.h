/* What goes into one merge, and where it lies in the table. */
#ifndef LAV_ENGINE_MERGE_LAYOUT_H
#define LAV_ENGINE_MERGE_LAYOUT_H

#include "engine/merge/merge.h"
#include "rewrite/supply.h"

/* A property's place. */
typedef struct {
    const LavProperty *property;
    LavShape object;  /* a class has a flag */
    const char *name; /* of its columns; NULL if it is part of the key, and so has none */
    size_t first;     /* of its columns: the object's parts, then any provenance */
    size_t contest;   /* the first place among its rivals' */
    bool newest_wins; /* among a source's releases */
    bool by_language; /* each language has a contest of its own */
    bool is_ranked;   /* by lav:prefer */
} LavPlace;

/* What a feed says of one property. */
typedef struct {
    size_t place;
    size_t first;    /* among the feed's fields */
    size_t standing; /* of its source */
} LavClaim;

/* The rows of a snapshot, as they speak of one of their nodes. */
typedef struct {
    const LavMaker *node;
    uint64_t rows;
    LAV_VEC(size_t) fields; /* columns of the snapshot, or LAV_NONE: the subject's parts, then the claims' */
    LAV_VEC(LavClaim) claims;
} LavFeed;

typedef struct {
    LavConflicts conflicts;
    bool provenance;
    LavShape subject;
    bool whole_number; /* the subject is always one INTEGER */
    bool is_ranked;    /* some place is */
    LAV_VEC(LavPlace) places;
    size_t width;           /* of the table */
    LAV_VEC(LavFeed) feeds; /* by source, and newest first */
} LavLayout;

/* `needed` are of one space. */
LavLayout lav_layout(const LavMerging *merging, LavProperties needed);
/* Whether a table can be wide enough for them. */
bool lav_layout_has_room(const LavMerging *merging, LavProperties needed);
/* Differs whenever the property's triples, or their shape, may. */
uint64_t lav_property_signature(const LavMerging *merging, const LavProperty *property);

/* The names of columns. */
const char *lav_subject_column(LavShape subject, size_t part);
const char *lav_object_column(LavArena *arena, const char *name, LavShape object, size_t part);
const char *lav_provenance_column(LavArena *arena, const char *name);

#endif
