/* Follows the relations of streams through a window that slides in steps of up to a quarter of its length. */
#ifndef LAV_STREAM_RELATE_TRACKER_H
#define LAV_STREAM_RELATE_TRACKER_H

#include "stream/relate/kinship.h"

/* With fewer records in a window, but some, a stream is thin, and its relations are left as they were. */
enum { LAV_LEAST_RELATED_RECORDS = 16 };

typedef struct {
    const LavStreamHistory *history;
    LavTime window;
    double threshold;
    LavTime next; /* the end of the next window */
    bool *holds;  /* for each two streams and each kind */
    LavJournal changes;
} LavKinTracker;

typedef struct {
    LavStatus (*on_change)(void *context, const LavStreamFinding *change, LavError **err);
    /* A window is about to be judged. `when` is wider than `meant` if a stream was so far ahead that its buckets had to
     * be merged. */
    void (*on_window)(void *context, LavInterval meant, LavInterval when, const LavStreamPortrait *portraits);
    void *context;
} LavKinListener;

/* It is freed with the arena. NULL if there is no memory. */
LavKinTracker *lav_kin_tracker_new(LavArena *arena, const LavStreamHistory *history, LavTime window, double threshold);
/* Has the streams hold their buckets until it has judged them, however early they come. */
void lav_kin_tracker_hold_buckets(const LavKinTracker *tracker);
/* Judges each window that ends by `watermark`, or with LAV_FOREVER each up to the newest record. */
LavStatus lav_kin_tracker_advance(LavKinTracker *tracker, LavTime watermark, LavKinListener listener, LavError **err);
bool lav_kin_tracker_holds(const LavKinTracker *tracker, size_t left, size_t right, LavKinKind kind);
/* Reading replaces its settings. False if there is no memory. */
bool lav_kin_tracker_code(LavCoder *coder, LavKinTracker *tracker);

#endif
