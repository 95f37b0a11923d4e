/* All that a job needs to go on, in one file that a rename replaces.
 *
 *   "LAVISHST", the format's version, a hash of the rest      8 bytes each, little-endian
 *   the fields below, as source/fetch/coder.h writes them */
#ifndef LAV_STREAM_CHECKPOINT_H
#define LAV_STREAM_CHECKPOINT_H

#include "stream/outlet.h"

typedef struct {
    const char *kind;   /* of job; NULL if there is no checkpoint */
    const char *recipe; /* its inputs and the options that decide its rows, as a command line has them */
    uint64_t id;
    LavOutletMark output;
    LavStr feed;  /* where it was in each stream */
    LavStr state; /* the job's own */
} LavCheckpoint;

/* A damaged file is an error, but none is not. */
LavStatus lav_checkpoint_read(LavArena *arena, const char *path, LavCheckpoint *out, LavError **err);
LavStatus lav_checkpoint_write(const char *path, const LavCheckpoint *checkpoint, LavError **err);

#endif
