/* Going over a value again. A scout is a further place in the document, and leaves the reading that sent it where it
 * is.
 *
 * For a small value it shares the tokens of that reading. For a large one it is a reading of its own, from the start of
 * the file. Those only move forward and are used again, so each parses the document once, in constant memory. */
#ifndef LAV_SOURCE_JSON_SCOUT_H
#define LAV_SOURCE_JSON_SCOUT_H

#include "source/json/value.h"

/* The further readings of one document. */
typedef struct {
    size_t largest_shared; /* in bytes of tokens */
    LAV_VEC(struct LavJsonReading *) all;
} LavJsonReadings;

#define LAV_JSON_NO_READINGS ((LavJsonReadings){.largest_shared = 1 << 20})

typedef struct {
    LavJsonTokens *tokens;
    LavJsonTokens shared;
    struct LavJsonReading *reading;
} LavJsonScout;

/* To the value that starts at `position`, which is not past `from`. The scout must stay inside that value, and `from`
 * must not move until it is dismissed. */
LavStatus lav_json_scout_send(LavJsonReadings *readings, LavJsonTokens *from, uint64_t position, LavJsonScout *scout);
void lav_json_scout_dismiss(LavJsonScout *scout);

/* Has a scout build that value. */
LavStatus lav_json_scout_build(LavJsonReadings *readings, LavJsonTokens *from, uint64_t position, LavArena *arena,
                               const LavJsonShape *shape, LavJsonValue **out);

#endif
