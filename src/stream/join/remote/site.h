/* What a join called JOB has on its broker:
 *
 *   lavish-JOB-N         a stream, the log of partition N: its charter, and the batches since
 *   workers              the durable consumer of each log. It hands out a message only once the last is acknowledged
 *   lavish-JOB-loads     a key-value bucket: each partition's last report, and which router is in charge
 *   lavish-JOB-workers   another, in which a worker's key expires unless it is renewed
 *
 * Any worker may serve any partition at any time, even beside another: it applies the log up to the message that it is
 * handed, and a pair that two of them publish has one id. So who serves which matters only for speed. */
#ifndef LAV_STREAM_JOIN_REMOTE_SITE_H
#define LAV_STREAM_JOIN_REMOTE_SITE_H

#include "base/buf.h"
#include "source/nats/broker.h"

#define LAV_LOG_CONSUMER "workers"
#define LAV_ROUTER_KEY "router"

typedef enum { LAV_BOARD_LOADS, LAV_BOARD_WORKERS } LavBoardKind;

/* In milliseconds: how long a worker may be silent before others take its partitions. */
enum { LAV_WORKER_LEASE = 4000 };

/* From nats://HOST/JOB. The job's name is then the subject. */
LavStatus lav_job_address(LavArena *arena, const char *location, LavNatsAddress *out, LavError **err);
/* Never NULL. */
const char *lav_log_name(LavArena *arena, const LavNatsAddress *job, unsigned partition);
LavNatsAddress lav_log_address(LavArena *arena, const LavNatsAddress *job, unsigned partition);

/* One of the buckets, which is made if need be. A broker serves one. */
typedef struct {
    LavBroker *broker;
    const char *name;
    LavBoardKind kind;
} LavBoard;

LavBoard lav_board(LavBroker *broker, const LavNatsAddress *job, LavBoardKind kind);
LavStatus lav_board_put(const LavBoard *board, const char *key, LavStr value, LavError **err);
/* Empties `value` first, and leaves it so if the key is not there. */
LavStatus lav_board_get(const LavBoard *board, const char *key, LavBuf *value, LavError **err);
/* Sorted. */
LavStatus lav_board_keys(const LavBoard *board, LavArena *arena, LavTexts *out, LavError **err);

#endif
