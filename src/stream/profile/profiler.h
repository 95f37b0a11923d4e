/* All that is kept of one stream: its attributes, its buckets and the watch for drift. */
#ifndef LAV_STREAM_PROFILE_PROFILER_H
#define LAV_STREAM_PROFILE_PROFILER_H

#include "base/map.h"
#include "stream/profile/drift.h"

typedef struct {
    LavTime bucket;
    size_t keep, attributes;
    double drift;
} LavProfiling;

typedef struct LavStreamAttribute {
    LavStr name; /* terminated */
    size_t number;
    struct LavStreamAttribute *follower; /* in the last record that had it, and so probably in the next */
    bool is_watched;                     /* from the first closed bucket that names it */
    LavDriftWatch watch;
} LavStreamAttribute;

typedef struct {
    LavArena *arena, *scratch;
    const char *name;
    LavProfiling settings;
    LAV_VEC(LavStreamAttribute *) attributes; /* the first that came, so each is profiled wholly or not at all */
    LavMap by_name;
    LavStreamAttribute *leader; /* the first of the last record */
    LavStr first_unprofiled;    /* the name of the first that there was no room for */
    LavTimeline timeline;
    uint64_t judged; /* records */
} LavProfiler;

/* It is freed with the arena, and borrows `name`. NULL if there is no memory. */
LavProfiler *lav_profiler_new(LavArena *arena, const char *name, LavProfiling settings);
/* `clock` is the field that gave the record its time, or NULL. That is not before any watermark so far. */
LavStatus lav_profiler_add(LavProfiler *profiler, const LavEvent *event, const LavEventField *clock, LavError **err);

typedef struct {
    LavStatus (*on_drift)(void *context, size_t attribute, const LavAttributeDrift *drift, LavError **err);
    void *context;
} LavDriftListener;

/* Judges and closes the buckets that end by then. */
LavStatus lav_profiler_advance(LavProfiler *profiler, LavTime watermark, LavDriftListener listener, LavError **err);
/* Judges the open buckets as they are. Afterwards it can only be asked. */
LavStatus lav_profiler_finish(LavProfiler *profiler, LavDriftListener listener, LavError **err);

/* It reads into a new profiler. False if there is no memory. */
bool lav_profiler_code(LavCoder *coder, LavProfiler *profiler);

#endif
