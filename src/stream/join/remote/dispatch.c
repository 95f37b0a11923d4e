/* The router's side of a join on a broker: it publishes each partition's batches to its log. */
#include <poll.h>

#include "base/clock.h"
#include "base/map.h"
#include "source/nats/publisher.h"
#include "stream/job.h"
#include "stream/join/crew.h"
#include "stream/join/remote/charter.h"
#include "stream/join/remote/site.h"

enum {
    BATCH_RECORDS = 512,
    LARGEST_BATCH = 256 << 10,
    MOST_BEHIND = 32, /* batches that a partition has not applied; then the router waits */
    REDELIVER_AFTER = 2 * LAV_SECOND,
    SHORT_WAIT = 5,
    LONG_WAIT = 2 * LAV_WORKER_LEASE /* after which the user is told */
};

typedef struct {
    LavBroker *broker;
    LavPublisher *publisher;
    const char *name;
    uint64_t behind; /* at most */
} Log;

typedef struct {
    LavJoinCrew crew; /* first, so that a pointer to it is one to the whole */
    const LavMonitor *monitor;
    LavNatsAddress job;
    LavCharter charter;
    LavBoard loads;
    Log logs[LAV_MOST_PARTITIONS];
    uint64_t run, message_count;
    LavBuf message;

    uint32_t round;
    unsigned reported; /* how many partitions' work in that round is summed up */
    int64_t next_gathering;
    uint64_t work[LAV_MOST_CELLS];
} Dispatch;

static natsStatus add_consumer(LavBroker *broker, void *context) {
    const Log *log = context;
    jsConsumerConfig config;
    lav_nats.jsConsumerConfig_Init(&config);
    config.Durable = LAV_LOG_CONSUMER;
    config.DeliverPolicy = js_DeliverAll;
    config.AckPolicy = js_AckExplicit;
    config.AckWait = (int64_t)REDELIVER_AFTER * LAV_NANOS_PER_MS;
    config.MaxAckPending = 1;
    return lav_nats.js_AddConsumer(NULL, broker->js, log->name, &config, NULL, &broker->code);
}

static natsStatus count_behind(LavBroker *broker, void *context) {
    Log *log = context;
    jsConsumerInfo *info = NULL;
    natsStatus s = lav_nats.js_GetConsumerInfo(&info, broker->js, log->name, LAV_LOG_CONSUMER, NULL, &broker->code);
    if (s == NATS_OK) log->behind = info->NumPending + (uint64_t)info->NumAckPending;
    lav_nats.jsConsumerInfo_Destroy(info);
    return s;
}

/* Workers follow the router that started last, and pass over the batches of any other. */
static LavStatus check_in_charge(Dispatch *d, LavError **err) {
    LAV_TRY(lav_board_get(&d->loads, LAV_ROUTER_KEY, &d->message, err));
    if (lav_str_equal(lav_buf_str(&d->message), lav_hash_as_key(&d->run))) return LAV_OK;
    return lav_fail(err, LAV_ERR_CONFLICT, LAV_IN_FILE(d->job.shown), "Give each join a name of its own.",
                    "another router has taken this job over");
}

static LavStatus await_workers(Dispatch *d, Log *log, uint64_t most, LavError **err) {
    for (int64_t warn_at = lav_now() + LONG_WAIT;; poll(NULL, 0, SHORT_WAIT)) {
        uint64_t before = log->behind;
        LAV_TRY(lav_broker_do(log->broker, "ask how far the workers are", count_behind, log, err));
        if (log->behind <= most) return check_in_charge(d, err);
        LAV_TRY(lav_check_interrupt(d->monitor, err));
        lav_progress(d->monitor, "waiting for the workers", 0, 0);
        if (log->behind < before && warn_at < INT64_MAX) warn_at = lav_now() + LONG_WAIT;
        if (lav_now() < warn_at) continue;
        lav_warn(d->monitor, LAV_OK, LAV_IN_FILE(d->job.shown), "`lavish stream work URL` starts one.",
                 "waiting for a worker");
        warn_at = INT64_MAX;
    }
}

static void begin_message(Dispatch *d, bool is_charter) {
    LavLogHead head = {LAV_LOG_FORMAT, is_charter, d->run};
    d->message.length = 0;
    lav_buf_add(&d->message, (LavStr){(const char *)&head, sizeof head});
}

static LavStatus publish(Dispatch *d, Log *log, LavError **err) {
    if (d->message.failed) return lav_fail_nomem(err);
    LAV_TRY(lav_publisher_add(log->publisher, (uint64_t[]){d->run, d->message_count++}, lav_buf_str(&d->message), err));
    LAV_TRY(lav_publisher_flush(log->publisher, err));
    return ++log->behind < MOST_BEHIND ? LAV_OK : await_workers(d, log, MOST_BEHIND / 2, err);
}

static LavStatus send_batches(LavJoinCrew *crew, LavBuf *batches, LavError **err) {
    Dispatch *d = (Dispatch *)crew;
    for (unsigned i = 0; i < crew->partitions; i++) {
        if (!batches[i].length) continue;
        begin_message(d, false);
        lav_buf_add(&d->message, lav_buf_str(&batches[i]));
        batches[i].length = 0;
        LAV_TRY(publish(d, &d->logs[i], err));
    }
    return LAV_OK;
}

/* A batch is safe once it is in the log, unless another router's charter is there before it. */
static LavStatus vouch(LavJoinCrew *crew, LavError **err) {
    return check_in_charge((Dispatch *)crew, err);
}

static LavStatus restart(LavJoinCrew *crew, LavError **err) {
    Dispatch *d = (Dispatch *)crew;
    LAV_TRY(check_in_charge(d, err));
    for (unsigned i = 0; i < crew->partitions; i++) {
        begin_message(d, true);
        lav_code_charter(&(LavCoder){.out = &d->message}, &d->charter);
        LAV_TRY(publish(d, &d->logs[i], err));
    }
    return LAV_OK;
}

/* The last charter lets the workers free their memory, and the broker the logs. */
static LavStatus finish(LavJoinCrew *crew, LavError **err) {
    Dispatch *d = (Dispatch *)crew;
    LAV_TRY(restart(crew, err));
    for (unsigned i = 0; i < crew->partitions; i++) LAV_TRY(await_workers(d, &d->logs[i], 0, err));
    return LAV_OK;
}

static LavStatus gather(LavJoinCrew *crew, uint32_t round, const uint64_t **work, LavError **err) {
    Dispatch *d = (Dispatch *)crew;
    *work = NULL;
    if (lav_now() < d->next_gathering) return LAV_OK;
    d->next_gathering = lav_now() + SHORT_WAIT;
    if (round != d->round) memset(d->work, 0, sizeof d->work), d->round = round, d->reported = 0;
    for (; d->reported < crew->partitions; d->reported++) {
        LAV_TRY(lav_board_get(&d->loads, d->logs[d->reported].name, &d->message, err));
        const LavLoadReport *report = d->message.length == sizeof *report ? (void *)d->message.data : NULL;
        if (!report || report->run != d->run || report->round != round) return LAV_OK;
        for (size_t cell = 0; cell < LAV_MOST_CELLS; cell++) d->work[cell] += report->work[cell];
    }
    *work = d->work;
    return LAV_OK;
}

static LavStatus open_log(LavArena *arena, Dispatch *d, unsigned partition, LavError **err) {
    Log *log = &d->logs[partition];
    LavNatsAddress address = lav_log_address(arena, &d->job, partition);
    const char *stream;
    log->name = lav_log_name(arena, &d->job, partition);
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(lav_broker_connect(arena, &address, d->monitor, &log->broker, err));
    LAV_TRY(lav_broker_find_stream(log->broker, &stream, err));
    if (!lav_same_text(stream, log->name)) LAV_TRY(lav_broker_add_stream(log->broker, log->name, err));
    LAV_TRY(lav_broker_do(log->broker, "make a consumer for the workers", add_consumer, log, err));
    return lav_publisher_open(log->broker, &log->publisher, err);
}

LavStatus lav_broker_crew_new(LavArena *arena, const LavJoinRule *rule, const LavPairWriter *writer, const char *job,
                              const LavStreamOptions *opts, unsigned partitions, const LavMonitor *monitor,
                              LavJoinCrew **out, LavError **err) {
    Dispatch *d = LAV_NEW(arena, Dispatch);
    if (!d || !lav_own_buf(arena, &d->message)) return lav_fail_nomem(err);
    LavNatsAddress output;
    LAV_TRY(lav_job_address(arena, job, &d->job, err));
    LAV_TRY(lav_nats_address(arena, opts->output, &output, err));
    if (!lav_same_text(output.hosts, d->job.hosts))
        return lav_fail(err, LAV_ERR_USAGE, LAV_IN_FILE(output.shown), "Name the same server in --workers and in -o.",
                        "workers publish their pairs on their own broker");
    d->monitor = monitor;
    d->charter = (LavCharter){*rule, *writer, output.subject, opts->format};
    d->run = lav_unique_number();
    for (unsigned i = 0; i < partitions; i++) LAV_TRY(open_log(arena, d, i, err));
    d->loads = lav_board(d->logs[0].broker, &d->job, LAV_BOARD_LOADS);
    size_t limit = lav_publisher_limit(d->logs[0].publisher);
    d->crew = (LavJoinCrew){.send = send_batches,
                            .vouch = vouch,
                            .gather = gather,
                            .restart = restart,
                            .finish = finish,
                            .partitions = partitions,
                            .batch_records = BATCH_RECORDS,
                            .batch_bytes = limit / 4 < LARGEST_BATCH ? limit / 4 : LARGEST_BATCH,
                            .largest_record = limit / 2};
    *out = &d->crew;
    return lav_board_put(&d->loads, LAV_ROUTER_KEY, lav_hash_as_key(&d->run), err);
}
