/* The tables to relate, each read or found in the archive. */
#ifndef LAV_RELATE_COLLECTION_H
#define LAV_RELATE_COLLECTION_H

#include "relate/archive.h"

typedef struct {
    const char *name, *source;
    LavDigest digest;
    bool is_archived;
} LavMember;

/* Set the first five, and leave the rest zero. */
typedef struct {
    LavArena *arena;
    LavArchive *archive;
    LavSampling sampling;
    const LavMonitor *monitor;
    bool skips_unreadable;
    LAV_VEC(LavMember) members;
    LavMap places;
    size_t read; /* how many were not in the archive */
} LavCollection;

/* A name that comes twice counts once. The error lists every table that can't be read. */
LavStatus lav_collection_add(LavCollection *collection, LavTable *const *tables, size_t count, LavError **err);
/* Adds the archive's other files, as far as they are unchanged. */
LavStatus lav_collection_add_archived(LavCollection *collection, LavError **err);

#endif
