/* The profiles of a job's streams, and their drift: what its checkpoint holds, and what questions are put to. */
#ifndef LAV_STREAM_PROFILE_HISTORY_H
#define LAV_STREAM_PROFILE_HISTORY_H

#include "stream/profile/journal.h"
#include "stream/profile/profiler.h"

typedef struct {
    LavArena *arena;
    LavProfiling settings;
    LAV_VEC(LavProfiler *) streams;
    LavJournal drifts;
} LavStreamHistory;

/* It is freed with the arena. NULL if there is no memory. */
LavStreamHistory *lav_stream_history_new(LavArena *arena, LavProfiling settings);
/* Borrows `name`. These two are false if there is no memory. */
bool lav_stream_history_add(LavStreamHistory *history, const char *name);
/* It reads into a history without streams, and replaces its settings. */
bool lav_stream_history_code(LavCoder *coder, LavStreamHistory *history);

/* From the start of the first bucket to the end of the last. Empty if there is none. */
LavInterval lav_stream_history_extent(const LavStreamHistory *history);
/* The least interval that has `when` and cuts no bucket of any stream. */
LavInterval lav_stream_history_cover(const LavStreamHistory *history, LavInterval when);
/* The cover of the `span` before `end`, within the extent. */
LavInterval lav_stream_history_window(const LavStreamHistory *history, LavTime end, LavTime span);

#endif
