/* Watches one attribute for drift. Its buckets pass through three stages, and each of the first two is contrasted with
 * the last before it moves on:
 *
 *   fresh    a few records, so that a great change is seen at once
 *   recent   some hundreds, so that a slight one is seen too
 *   usual    all since the last drift, so that a slow one is
 *
 * The records that show a drift are partly from before it, and so may the next few be. They are dropped, and those
 * after them become the usual. Its share of gaps and of each type are learnt anew only if it is they that drifted. */
#ifndef LAV_STREAM_PROFILE_DRIFT_H
#define LAV_STREAM_PROFILE_DRIFT_H

#include "stream/profile/schema.h"

typedef struct {
    LavArena *arena;
    LavInterval when;
    uint64_t records;
    LavFieldSketch *field;
} LavDriftStage;

typedef struct {
    LavDriftStage fresh, recent, usual;
    LavShape shape; /* the usual one; a part with no whole is still to be learnt */
    LavSchemaWatch schema;
    LavChurn churn;
    bool is_relearning; /* until there is a new usual */
    unsigned mixed;     /* batches that are still to be dropped before that */
} LavDriftWatch;

/* Of an attribute that `records_before` did not have. It lasts as long as the arena. False if there is no memory. */
bool lav_drift_watch_init(LavArena *arena, LavDriftWatch *watch, uint64_t records_before);
/* Adds the next bucket, whose `field` may be NULL. */
void lav_drift_watch_add(LavDriftWatch *watch, LavInterval when, uint64_t records, const LavFieldSketch *field);
/* Judges the stages that are full, or with `is_last` all. Lack of memory, here or in adding, marks `scratch`. */
LavAttributeDrift lav_drift_watch_judge(LavArena *scratch, LavDriftWatch *watch, double least, bool is_last);
/* It has been initialised. False if there is no memory. */
bool lav_drift_watch_code(LavCoder *coder, LavDriftWatch *watch);

#endif
