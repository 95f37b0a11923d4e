/* From a stream's record to what a join compares. */
#ifndef LAV_STREAM_JOIN_COMPARAND_H
#define LAV_STREAM_JOIN_COMPARAND_H

#include "base/buf.h"
#include "source/stream/event.h"
#include "stream/join/rule.h"

typedef struct {
    const LavJoinRule *rule;
    const LavJoinOptions *opts;
    LavFieldNames on, key;
    uint32_t dimensions; /* of every vector; 0 until the first tells */

    LavArena *scratch;
    LavBuf text, record;
    const char *fault; /* why there is no record */
    LavStr missing;    /* the field whose lack that is, if it is one's */
} LavComparands;

LavStatus lav_comparands_open(LavArena *arena, const LavJoinRule *rule, const LavJoinOptions *opts, LavComparands *out,
                              LavError **err);
/* `*out` has no serial number yet, and lasts until the next call. It is NULL if the event has a `fault`. Without a
 * field for the key, that is the event's number, after `prefix` and a colon unless that is NULL. */
LavStatus lav_comparand_of(LavComparands *maker, const LavEvent *event, const char *prefix, LavJoinRecord **out,
                           LavError **err);

#endif
