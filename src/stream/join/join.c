#include "stream/join/join.h"

#include <inttypes.h>

#include "base/clock.h"
#include "base/map.h"
#include "base/parallel.h"
#include "base/words.h"
#include "source/fetch/coder.h"
#include "source/nats/address.h"
#include "stream/job.h"
#include "stream/join/comparand.h"
#include "stream/join/router.h"
#include "term/cursor.h"
#include "term/real.h"

enum { BROKER_PARTITIONS = 6, RECORDS_PER_LOOK = 256 };

typedef struct {
    const LavStreamOptions *stream;
    const LavJoinOptions *opts;
    LavJoinRule rule;
    LavComparands comparands;
    LavJob job;
    LavPairWriter writer;
    LavRouter router;
} Join;

/* Checkpoints. They hold the window alone: the layout and the partitions are made anew from it, so their number may
 * change. Records are in the machine's byte order, which the first word shows. */

static const uint64_t BYTE_ORDER_PROOF = 0x0102030405060708;

static void code_counts(LavCoder *coder, Join *join, uint64_t *serial) {
    *serial = lav_code_word(coder, *serial);
    join->comparands.dimensions = (uint32_t)lav_code_word(coder, join->comparands.dimensions);
    join->router.displaced = lav_code_word(coder, join->router.displaced);
    join->router.crew->pair_count = lav_code_word(coder, join->router.crew->pair_count);
}

static void write_state(void *context, LavBuf *out) {
    Join *join = context;
    LavRouter *router = &join->router;
    lav_buf_add(out, lav_hash_as_key(&BYTE_ORDER_PROOF));
    code_counts(&(LavCoder){.out = out}, join, &router->serial);
    for (size_t i = router->first; i < router->seats.count; i++) {
        const LavJoinRecord *record = router->seats.items[i].record;
        lav_buf_add(out, (LavStr){(const char *)record, lav_record_bytes(record)});
    }
}

static LavStatus fail_state(const Join *join, const char *cause, LavError **err) {
    return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(join->job.path), "Remove it to start anew.",
                    "cannot resume from this checkpoint: %s", cause);
}

static LavStatus read_state(Join *join, LavError **err) {
    LavJob *job = &join->job;
    if (!job->state.length) return LAV_OK;
    /* A copy, since records must be aligned. */
    LavCoder coder = {.rest = {lav_memdup(job->resumed, job->state.data, job->state.length), job->state.length}};
    if (!coder.rest.data) return lav_fail_nomem(err);
    if (!lav_take_text(&coder.rest, lav_hash_as_key(&BYTE_ORDER_PROOF)))
        return fail_state(join, "a machine of another byte order wrote it", err);
    uint64_t serial = 0;
    code_counts(&coder, join, &serial);
    while (coder.rest.length) {
        const LavJoinRecord *record = (const LavJoinRecord *)coder.rest.data;
        if (coder.rest.length < sizeof *record || coder.rest.length < lav_record_bytes(record))
            return fail_state(join, "it is damaged", err);
        LAV_TRY(lav_check_interrupt(job->monitor, err));
        LAV_TRY(lav_router_restore(&join->router, record, err));
        lav_take(&coder.rest, lav_record_bytes(record));
    }
    join->router.serial = serial;
    lav_arena_reset(job->resumed);
    return LAV_OK;
}

static LavStatus save(Join *join, LavError **err) {
    LAV_TRY(lav_router_flush(&join->router, err));
    LAV_TRY(join->router.crew->vouch(join->router.crew, err));
    return lav_job_save(&join->job, write_state, join, err);
}

/* Opening */

static const char *recipe_of(LavArena *arena, const Join *join) {
    const LavJoinOptions *opts = join->opts;
    LavBuf text = {0};
    char room[LAV_NUMBER_ROOM];
    lav_buf_printf(&text, "--on %s --measure %s --threshold ", opts->on, lav_measure_name(opts->measure));
    lav_buf_add(&text, lav_real_write(opts->threshold, LAV_TYPE_DOUBLE, room));
    if (opts->shingles) lav_buf_printf(&text, " --shingles %u", opts->shingles);
    if (opts->window) lav_buf_printf(&text, " --window %" PRId64 "ms", join->rule.window / LAV_TIME_MS);
    if (opts->retain) lav_buf_printf(&text, " --retain %" PRIu64, opts->retain);
    if (opts->key) lav_buf_printf(&text, " --key %s", opts->key);
    if (opts->with_streams) lav_buf_puts(&text, " --with-streams");
    return lav_buf_finish(&text, arena);
}

static LavStatus check_crew(const Join *join, LavError **err) {
    const LavJoinOptions *opts = join->opts;
    const char *output = join->stream->output;
    if (opts->threads > LAV_MOST_PARTITIONS || opts->partitions > LAV_MOST_PARTITIONS)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "a join has at most %d threads and partitions",
                        LAV_MOST_PARTITIONS);
    if (opts->workers && !(lav_is_nats(opts->workers) && output && lav_is_nats(output)))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE,
                        "Write --workers nats://HOST/JOB -o nats://HOST/SUBJECT. `lavish stream copy` reads that.",
                        "workers are reached through NATS, and publish their pairs there");
    return LAV_OK;
}

static LavStatus hire_crew(LavArena *arena, Join *join, LavJoinCrew **out, LavError **err) {
    const LavJoinOptions *opts = join->opts;
    unsigned threads = opts->threads ? opts->threads : lav_processor_count();
    unsigned partitions = opts->partitions ? opts->partitions : opts->workers ? BROKER_PARTITIONS : threads;
#ifdef NATS_LIBRARY
    if (opts->workers)
        return lav_broker_crew_new(arena, &join->rule, &join->writer, opts->workers, join->stream, partitions,
                                   join->job.monitor, out, err);
#endif
    return lav_thread_crew_new(arena, &join->rule, &join->writer, threads, partitions, out, err);
}

/* Over the full history nothing is late. A window is kept for the lateness too, so that is no longer than it. */
static LavTime usual_lateness(const LavJoinRule *rule) {
    const LavTime minute = LAV_MINUTE * LAV_TIME_MS;
    return rule->window < minute || rule->window == LAV_FOREVER ? rule->window : minute;
}

static LavStatus open_join(LavArena *arena, Join *join, const LavMonitor *monitor, LavError **err) {
    const LavJoinOptions *opts = join->opts;
    LAV_TRY(lav_rule_from(opts, join->stream->input_count, &join->rule, err));
    LAV_TRY(check_crew(join, err));
    LAV_TRY(lav_comparands_open(arena, &join->rule, opts, &join->comparands, err));
    LavJobPlan plan = {.kind = "join",
                       .recipe = recipe_of(arena, join),
                       .columns = lav_pair_columns(opts->with_streams),
                       .lateness = usual_lateness(&join->rule),
                       .needs_time = opts->window != NULL,
                       .other_output = opts->statistics};
    LAV_TRY(lav_job_open(arena, join->stream, &plan, monitor, &join->job, err));
    join->writer = (LavPairWriter){join->job.outlet, .job_hash = lav_hash(0, lav_str(plan.recipe))};
    for (size_t i = 0; opts->with_streams && i < join->stream->input_count; i++)
        LAV_PUSH(arena, &join->writer.streams, lav_feed_tally(join->job.feed, i).name);
    LAV_TRY(lav_arena_status(arena, err));

    LavJoinCrew *crew = NULL;
    LAV_TRY(hire_crew(arena, join, &crew, err));
    LAV_TRY(lav_router_open(arena, &join->rule, crew, &join->router, err));
    LavOutletPlan loads = {.location = opts->statistics,
                           .format = LAV_FORMAT_JSONL,
                           .columns = lav_statistics_columns(),
                           .replaces = join->stream->replace || join->job.has_resumed};
    if (opts->statistics) LAV_TRY(lav_outlet_open(arena, &loads, monitor, &join->router.statistics, err));
    return read_state(join, err);
}

/* Running */

static LavStatus take_record(Join *join, const LavEvent *event, LavError **err) {
    LavFeed *feed = join->job.feed;
    LavJoinRecord *record;
    const char *prefix = lav_feed_width(feed) > 2 ? lav_feed_tally(feed, event->stream).name : NULL;
    LAV_TRY(lav_comparand_of(&join->comparands, event, prefix, &record, err));
    if (!record) return lav_feed_refuse(feed, join->comparands.missing, join->comparands.fault, err);
    if (lav_record_bytes(record) > join->router.crew->largest_record)
        return lav_feed_refuse(feed, (LavStr){0}, "what is compared takes over half of the broker's max_payload", err);
    return lav_router_add(&join->router, record, lav_feed_watermark(feed), err);
}

/* A batch goes out when it is full, or as soon as no record is waiting. */
static LavStatus take_records(Join *join, LavError **err) {
    LavJob *job = &join->job;
    bool is_idle = false;
    for (uint64_t taken = 0; !lav_feed_has_ended(job->feed) && !lav_interrupted(job->monitor);) {
        const LavEvent *event;
        LavStatus st = lav_feed_next(job->feed, is_idle ? LAV_GLANCE : 0, &event, err);
        if (st == LAV_OK) st = event ? take_record(join, event, err) : lav_router_flush(&join->router, err);
        if (st == LAV_ERR_SOURCE) lav_router_flush(&join->router, NULL); /* the pairs of the records before it */
        LAV_TRY(st);
        is_idle = !event;
        if (event && ++taken % RECORDS_PER_LOOK) continue;
        lav_progress(job->monitor, "joining records", join->router.serial, 0);
        if (lav_job_is_due(job)) LAV_TRY(save(join, err));
    }
    return save(join, err);
}

static void sum_up(LavArena *arena, const Join *join) {
    const LavRouter *router = &join->router;
    const LavMonitor *monitor = join->job.monitor;
    const char *records = lav_amount(arena, router->serial, "record");
    uint64_t repeats = lav_outlet_repeats(join->job.outlet);
    if (router->displaced)
        lav_warn(monitor, LAV_ERR_SOURCE, LAV_NOWHERE, "Raise it, or pairs within the window may be missing.",
                 "--retain let go of %s before the window did", lav_amount(arena, router->displaced, "record"));
    if (join->opts->workers) {
        lav_warn(monitor, LAV_OK, LAV_NOWHERE, NULL, "%s went to the workers", records);
    } else {
        lav_warn(monitor, LAV_OK, LAV_NOWHERE, NULL, "%s among %s%s",
                 lav_amount(arena, router->crew->pair_count, "pair"), records,
                 repeats ? LAV_PHRASE(arena, "; the broker had %" PRIu64 " of them already", repeats) : "");
    }
}

LavStatus lav_join_streams(LavArena *arena, const LavStreamOptions *stream, const LavJoinOptions *opts,
                           const LavMonitor *monitor, LavError **err) {
    Join *join = LAV_NEW(arena, Join);
    if (!join) return lav_fail_nomem(err);
    *join = (Join){.stream = stream, .opts = opts};
    LAV_TRY(open_join(arena, join, monitor, err));
    LAV_TRY(take_records(join, err));
    LavJoinCrew *crew = join->router.crew;
    if (crew->finish && !lav_interrupted(monitor)) LAV_TRY(crew->finish(crew, err));
    LavStatus st = lav_job_finish(&join->job, err);
    if (st == LAV_OK || st == LAV_ERR_INTERRUPTED) sum_up(arena, join);
    return st;
}
