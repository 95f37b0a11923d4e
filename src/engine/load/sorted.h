/* A stream, sorted: for each wrapper an excerpt with the records that it reads, and an account of the others. */
#ifndef LAV_ENGINE_LOAD_SORTED_H
#define LAV_ENGINE_LOAD_SORTED_H

#include "engine/load/snapshot.h"
#include "engine/load/umpire.h"

typedef struct {
    const LavDocument *stream;
    LavWrappers wrappers;          /* that reach it, the oldest release's first; may be none */
    const LavSelection *selection; /* says how its text is written */
    const LavMonitor *monitor;
    const char *root; /* of the workspace in whose cache the result is kept; may be NULL */
} LavSortJob;

/* Some records, and the first of them. */
typedef struct {
    uint64_t count, line;
    const char *about;
} LavRecordTally;

/* The numbers of the excerpts. The wrappers' follow, in their order. */
enum {
    LAV_EXCERPT_FIRST_DRIFTED,
    LAV_EXCERPT_DRIFTED, /* the drifted records that are like that one */
    LAV_EXCERPT_OF_WRAPPERS
};

typedef struct {
    LavCopy *copy; /* has the excerpts */
    LavStreamDialect dialect;
    LavTexts standings;     /* those that any record has; see LavRuling */
    LavRecordTally drifted; /* it is about the first one's standings */
    LavRecordTally malformed, timeless;
    uint64_t unended; /* see LavCutter */
    LavTime expires;  /* when the clock reaches a record that is ahead of it, which moves the window */
} LavSorted;

/* From the cache if it can. Otherwise, with `only_looks`, `out->copy` is NULL. */
LavStatus lav_stream_sort(LavArena *arena, const LavSortJob *job, bool only_looks, LavSorted *out, LavError **err);

static inline LavDocument lav_sorted_excerpt(const LavSorted *sorted, const LavDocument *stream, uint64_t number) {
    return lav_excerpt_in(sorted->copy, number, stream, sorted->dialect);
}

/* What it leaves out, for the user. Lack of memory marks the arena. */
void lav_sorted_losses(LavArena *arena, const LavSorted *sorted, const LavDocument *stream, LavStrays *out);

/* All the sound records of a stream that no wrapper reads, as a document that has no location if there are none. What
 * it leaves out is a warning, or with `strict` an error. */
LavStatus lav_stream_whole(LavArena *arena, const LavSortJob *job, bool strict, LavDocument *out, LavError **err);

#endif
