/* Watches an attribute's features come and go: its having a value, and each type of its values. A feature that is rare
 * shows its coming or going only over many records, so each keeps its own evidence, which no drift makes it forget:
 *
 *   before   the records, or values, without it before it was first seen
 *   since    those from then to its last sighting
 *   after    those without it after that
 */
#ifndef LAV_STREAM_PROFILE_SCHEMA_H
#define LAV_STREAM_PROFILE_SCHEMA_H

#include "stream/profile/contrast.h"
#include "stream/profile/timeline.h"

typedef enum { LAV_FEATURE_UNDECIDED, LAV_FEATURE_KNOWN, LAV_FEATURE_GONE } LavFeatureState;

typedef struct {
    LavFeatureState state;
    uint64_t before, after;
    LavProportion since;
    LavTime first_seen, last_seen; /* the start and the end of `since` */
    bool is_replaced;              /* a change of type has been reported since its last sighting */
} LavFeatureWatch;

/* Set `presence.before`, and leave the rest zero. */
typedef struct {
    LavFeatureWatch presence, types[LAV_TYPE_FEATURES];
} LavSchemaWatch;

typedef struct {
    LavDifference difference; /* of no kind if there is no drift */
    LavInterval when;
} LavAttributeDrift;

/* Adds the next bucket. */
void lav_schema_watch_add(LavSchemaWatch *watch, LavInterval when, LavShape shape);
/* The first change that is now beyond doubt, which it takes as reported. `latest` has the last bucket, which ends at
 * `now`. Lack of memory marks the arena. */
LavAttributeDrift lav_schema_watch_judge(LavArena *arena, LavSchemaWatch *watch, const LavFieldSketch *latest,
                                         LavTime now);
/* A change of type has been reported, which stands for all the types that have just come or are going. */
void lav_schema_watch_accept_types(LavSchemaWatch *watch);
/* The share of records with a value has been learnt anew, after a report. */
void lav_schema_watch_accept_presence(LavSchemaWatch *watch, LavProportion presence);
void lav_schema_watch_code(LavCoder *coder, LavSchemaWatch *watch);

#endif
