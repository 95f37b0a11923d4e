/* The messages of a partition's log. A charter tells all that a worker needs to know, and starts the partition empty.
 */
#ifndef LAV_STREAM_JOIN_REMOTE_CHARTER_H
#define LAV_STREAM_JOIN_REMOTE_CHARTER_H

#include "source/fetch/coder.h"
#include "stream/join/pairs.h"

/* To be changed with anything that a log holds. It also shows the byte order. */
#define LAV_LOG_FORMAT UINT32_C(0x4C564A01)

/* A charter or a batch follows it. */
typedef struct {
    uint32_t format;
    uint32_t is_charter;
    uint64_t run; /* of the router. A batch of another than the charter's is one that was overtaken */
} LavLogHead;

typedef struct {
    LavJoinRule rule;
    LavPairWriter writer; /* without an outlet */
    const char *subject;  /* of the pairs */
    LavFormat format;
} LavCharter;

/* A partition's answer to LAV_DO_REPORT. */
typedef struct {
    uint64_t run, round;
    uint64_t work[LAV_MOST_CELLS];
} LavLoadReport;

void lav_code_charter(LavCoder *coder, LavCharter *charter);

#endif
