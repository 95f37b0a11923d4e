/* A worker serves each partition whose number, divided by the number of workers, leaves its own place among them. */
#include <inttypes.h>
#include <poll.h>

#include "base/clock.h"
#include "base/thread.h"
#include "base/words.h"
#include "stream/job.h"
#include "stream/join/join.h"
#include "stream/join/remote/serve.h"
#include "stream/join/remote/site.h"
#include "stream/join/rule.h"

enum { BEAT = LAV_WORKER_LEASE / 8 };

typedef struct {
    const LavNatsAddress *job;
    unsigned partition;
    LavMonitor monitor; /* which hears nothing: the worker's own connection tells of outages */
    pthread_t thread;
    bool is_running;
    atomic_bool has_stopped;
    LavError *fault;
} Post;

typedef struct {
    LavNatsAddress job;
    const LavMonitor *monitor;
    LavArena *scratch;
    LavBoard roll;
    const char *name;
    unsigned partitions; /* that have been seen */
    uint64_t share;      /* a bit for each that it serves */
    Post posts[LAV_MOST_PARTITIONS];
} Worker;

static void *hold_post(void *argument) {
    Post *post = argument;
    lav_serve_partition(post->job, post->partition, &post->monitor, &post->fault);
    lav_nats.nats_ReleaseThreadMemory();
    post->has_stopped = true;
    return NULL;
}

/* Gives the first fault of those that it stops. */
static LavStatus stop_posts(Worker *worker, uint64_t kept, LavError **err) {
    LavStatus st = LAV_OK;
    for (unsigned i = 0; i < LAV_MOST_PARTITIONS; i++)
        if (!(kept >> i & 1)) worker->posts[i].monitor.interrupted = true;
    for (Post *post = worker->posts; post < worker->posts + LAV_MOST_PARTITIONS; post++) {
        if (!post->is_running || !(post->monitor.interrupted || post->has_stopped)) continue;
        pthread_join(post->thread, NULL);
        post->is_running = false;
        if (st == LAV_OK && post->fault && lav_error_status(post->fault) != LAV_ERR_INTERRUPTED)
            st = lav_error_hand_over(err, &post->fault);
        lav_error_free(post->fault);
    }
    return st;
}

static LavStatus take_share(Worker *worker, uint64_t share, LavError **err) {
    LavTexts numbers = {0};
    LAV_TRY(stop_posts(worker, share, err));
    for (unsigned i = 0; i < worker->partitions; i++) {
        Post *post = &worker->posts[i];
        if (!(share >> i & 1)) continue;
        LAV_PUSH(worker->scratch, &numbers, LAV_PHRASE(worker->scratch, "%u", i));
        if (post->is_running) continue;
        *post = (Post){.job = &worker->job, .partition = i};
        LAV_TRY(lav_thread_start(&post->thread, hold_post, post, err));
        post->is_running = true;
    }
    if (share != worker->share && worker->partitions)
        lav_warn(worker->monitor, LAV_OK, LAV_IN_FILE(worker->job.shown), NULL, "serving %s%s of %u",
                 numbers.count > 1 ? "partitions "
                 : numbers.count   ? "partition "
                                   : "none",
                 lav_or_empty(lav_joined(worker->scratch, numbers)), worker->partitions);
    worker->share = share;
    return LAV_OK;
}

static natsStatus count_partitions(LavBroker *broker, void *context) {
    Worker *worker = context;
    for (worker->partitions = 0; worker->partitions < LAV_MOST_PARTITIONS; worker->partitions++) {
        jsConsumerInfo *info = NULL;
        const char *log = lav_log_name(worker->scratch, &worker->job, worker->partitions);
        natsStatus s = lav_nats.js_GetConsumerInfo(&info, broker->js, log, LAV_LOG_CONSUMER, NULL, &broker->code);
        lav_nats.jsConsumerInfo_Destroy(info);
        if (broker->code == JSStreamNotFoundErr || broker->code == JSConsumerNotFoundErr) break;
        if (s != NATS_OK) return s;
    }
    return NATS_OK;
}

static LavStatus find_share(Worker *worker, uint64_t *share, LavError **err) {
    LavTexts names;
    LAV_TRY(lav_board_put(&worker->roll, worker->name, LAV_STR("serving"), err));
    LAV_TRY(lav_broker_do(worker->roll.broker, "find the partitions", count_partitions, worker, err));
    LAV_TRY(lav_board_keys(&worker->roll, worker->scratch, &names, err));
    *share = 0;
    for (unsigned i = 0; names.count && i < worker->partitions; i++)
        *share |= (uint64_t)lav_same_text(names.items[i % names.count], worker->name) << i;
    return LAV_OK;
}

/* A share counts once it has been seen twice, so that workers which start or come back together don't each load all. */
static LavStatus keep_working(Worker *worker, LavError **err) {
    for (uint64_t last = 0, beats = 0;; beats++) {
        uint64_t share;
        lav_arena_reset(worker->scratch);
        LAV_TRY(find_share(worker, &share, err));
        if (!beats && !worker->partitions)
            lav_warn(worker->monitor, LAV_OK, LAV_IN_FILE(worker->job.shown), NULL,
                     "waiting for `lavish stream join --workers` to start this job");
        LAV_TRY(take_share(worker, share == last ? share : worker->share, err));
        last = share;
        for (int waited = 0; waited < BEAT; waited += LAV_GLANCE) {
            LAV_TRY(lav_check_interrupt(worker->monitor, err));
            poll(NULL, 0, LAV_GLANCE);
        }
    }
}

LavStatus lav_join_work(LavArena *arena, const char *job, const LavMonitor *monitor, LavError **err) {
    Worker *worker = LAV_NEW(arena, Worker);
    if (!worker) return lav_fail_nomem(err);
    LavBroker *broker;
    LAV_TRY(lav_job_address(arena, job, &worker->job, err));
    LAV_TRY(lav_broker_connect(arena, &worker->job, monitor, &broker, err));
    worker->monitor = monitor;
    worker->scratch = lav_inner_arena(arena);
    worker->roll = lav_board(broker, &worker->job, LAV_BOARD_WORKERS);
    /* Names sort by age, so a newcomer takes the last place. */
    worker->name = lav_format(arena, "%016" PRIx64 "-%016" PRIx64, (uint64_t)lav_time_now(), lav_unique_number());
    LAV_TRY(lav_arena_status(arena, err));
    LavStatus st = keep_working(worker, err);
    stop_posts(worker, 0, NULL);
    return st;
}
