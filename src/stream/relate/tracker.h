/* Follows the relations of streams through a window that slides in steps of up to a quarter of its length. */
#ifndef LAV_STREAM_RELATE_TRACKER_H
#define LAV_STREAM_RELATE_TRACKER_H

#include "stream/relate/kinship.h"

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
    void *context;
} LavKinListener;

/* It is freed with the arena. NULL if there is no memory. */
LavKinTracker *lav_kin_tracker_new(LavArena *arena, const LavStreamHistory *history, LavTime window, double threshold);
/* Judges each window that ends by `watermark`, or with LAV_FOREVER each up to the newest record. */
LavStatus lav_kin_tracker_advance(LavKinTracker *tracker, LavTime watermark, LavKinListener listener, LavError **err);
bool lav_kin_tracker_holds(const LavKinTracker *tracker, size_t left, size_t right, LavKinKind kind);
/* Reading replaces its settings. False if there is no memory. */
bool lav_kin_tracker_code(LavCoder *coder, LavKinTracker *tracker);

#endif
