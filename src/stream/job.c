#include "stream/job.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/descriptor.h"
#include "base/file.h"
#include "base/map.h"
#include "source/nats/address.h"
#include "stream/checkpoint.h"

enum { LEAST_PAUSE = LAV_SECOND, PAUSE_PER_SAVE = 20 };

/* The checkpoint itself is replaced, and so can't hold the lock. */
static LavStatus claim(LavJob *job, LavError **err) {
    const char *folder = lav_path_folder(job->arena, job->path);
    const char *name = lav_format(job->arena, "%s/.%s.lock", lav_or_empty(folder), lav_path_base(job->path));
    LAV_TRY(lav_arena_status(job->arena, err));
    int descriptor = open(name, O_RDONLY | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0) return lav_fail_errno(err, "write it", job->path);
    LAV_TRY(lav_own_descriptor(job->arena, descriptor, err));
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) return LAV_OK;
    return lav_fail(err, LAV_ERR_CONFLICT, LAV_IN_FILE(job->path), "Stop that one, or name another checkpoint.",
                    "another process is running this job");
}

static const char *format_option(LavArena *arena, LavFormat format) {
    static const char *const names[] = {"table", "csv", "tsv", "json", "jsonl"};
    return format < LAV_COUNT(names) ? LAV_PHRASE(arena, "--format %s", names[format]) : "--excel";
}

static const char *whole_recipe(LavArena *arena, const LavStreamOptions *opts, const LavJobPlan *plan) {
    LavBuf text = {0};
    for (size_t i = 0; i < opts->input_count; i++)
        lav_buf_printf(&text, "%s%s", i ? " " : "", lav_stream_named(arena, opts->inputs[i]).name);
    if (opts->time) lav_buf_printf(&text, " --time %s", opts->time);
    if (plan->recipe && *plan->recipe) lav_buf_printf(&text, " %s", plan->recipe);
    /* A file is cut back to the length that it had, so it must be the same file. */
    if (opts->output && !lav_is_nats(opts->output))
        lav_buf_printf(&text, " -o %s %s", lav_path_base(opts->output), format_option(arena, opts->format));
    return lav_buf_finish(&text, arena);
}

static LavStatus resume(LavJob *job, LavCheckpoint *out, LavError **err) {
    LAV_TRY(claim(job, err));
    LAV_TRY(lav_checkpoint_read(job->resumed, job->path, out, err));
    job->state = out->state;
    job->has_resumed = out->kind != NULL;
    if (!out->kind || (lav_same_text(out->kind, job->kind) && lav_same_text(out->recipe, job->recipe))) return LAV_OK;
    return lav_fail(err, LAV_ERR_CONFLICT, LAV_IN_FILE(job->path),
                    "Give the same streams and options, or remove it to start anew.",
                    "this is the checkpoint of another job: %s %s", out->kind, out->recipe);
}

static bool is_same_place(LavArena *arena, const char *written, const char *other) {
    if (!written || !other) return false;
    if (!lav_is_nats(written) || !lav_is_nats(other))
        return lav_same_text(written, other) || lav_is_same_file(written, other);
    LavNatsAddress a, b;
    return lav_nats_address(arena, written, &a, NULL) == LAV_OK && lav_nats_address(arena, other, &b, NULL) == LAV_OK &&
           lav_same_text(a.hosts, b.hosts) && lav_subject_matches(b.subject, a.subject);
}

static LavStatus check_places(LavArena *arena, const LavStreamOptions *opts, const LavJobPlan *plan, LavError **err) {
    const char *written[] = {opts->output, opts->set_aside, opts->checkpoint, plan->other_output};
    for (size_t i = 0; i < LAV_COUNT(written); i++) {
        bool clashes = false;
        for (size_t j = 0; j < i; j++) clashes |= is_same_place(arena, written[i], written[j]);
        for (size_t j = 0; j < opts->input_count; j++)
            clashes |= is_same_place(arena, written[i], lav_stream_named(arena, opts->inputs[j]).location);
        if (clashes && !lav_same_text(written[i], "/dev/null"))
            return lav_fail(err, LAV_ERR_USAGE, LAV_IN_FILE(lav_is_nats(written[i]) ? NULL : written[i]),
                            "Name another place.", "the job would write over what it reads or writes already");
    }
    return LAV_OK;
}

LavStatus lav_job_open(LavArena *arena, const LavStreamOptions *opts, const LavJobPlan *plan, const LavMonitor *monitor,
                       LavJob *out, LavError **err) {
    *out = (LavJob){.arena = arena,
                    .monitor = monitor,
                    .resumed = lav_inner_arena(arena),
                    .path = opts->checkpoint,
                    .kind = plan->kind,
                    .recipe = whole_recipe(arena, opts, plan)};
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(check_places(arena, opts, plan, err));
    LavCheckpoint last = {0};
    if (out->path) LAV_TRY(resume(out, &last, err));
    out->id = last.kind ? last.id : lav_unique_number();
    LavFeedPlan feeding = {.lateness = plan->lateness, .needs_time = plan->needs_time, .saved = last.feed};
    LAV_TRY(lav_feed_open(arena, opts, &feeding, monitor, &out->feed, err));
    LavOutletPlan writing = {opts->output,  opts->out,     opts->format,
                             plan->columns, opts->replace, .resumed = last.kind ? &last.output : NULL};
    LAV_TRY(lav_outlet_open(arena, &writing, monitor, &out->outlet, err));
    out->saved_count = lav_feed_count(out->feed);
    out->next_save = lav_now() + LEAST_PAUSE;
    /* From now on the output is this job's, however soon it is killed. */
    return last.kind ? LAV_OK : lav_job_save(out, NULL, NULL, err);
}

bool lav_job_is_due(const LavJob *job) {
    return job->path && lav_feed_count(job->feed) != job->saved_count && lav_now() >= job->next_save;
}

LavStatus lav_job_save(LavJob *job, LavStateWriter *write_state, void *context, LavError **err) {
    if (!job->path) return LAV_OK;
    int64_t start = lav_now();
    LavBuf feed = {0}, state = {0};
    LavCheckpoint checkpoint = {.kind = job->kind, .recipe = job->recipe, .id = job->id};
    LavStatus st = lav_outlet_settle(job->outlet, &checkpoint.output, err);
    if (st == LAV_OK) st = lav_feed_save(job->feed, &feed, err);
    if (st == LAV_OK && write_state) write_state(context, &state);
    checkpoint.feed = lav_buf_str(&feed);
    checkpoint.state = lav_buf_str(&state);
    if (st == LAV_OK && (feed.failed || state.failed)) st = lav_fail_nomem(err);
    if (st == LAV_OK) st = lav_checkpoint_write(job->path, &checkpoint, err);
    lav_buf_free(&state);
    lav_buf_free(&feed);
    int64_t pause = PAUSE_PER_SAVE * (lav_now() - start);
    job->next_save = lav_now() + (pause > LEAST_PAUSE ? pause : LEAST_PAUSE);
    job->saved_count = lav_feed_count(job->feed);
    return st;
}

uint64_t lav_unique_number(void) {
    uint64_t number;
    if (getentropy(&number, sizeof number) == 0) return number;
    return lav_hash_number((uint64_t)getpid(), (uint64_t)lav_time_now());
}

LavStatus lav_job_finish(LavJob *job, LavError **err) {
    lav_progress(job->monitor, NULL, 0, 0);
    LAV_TRY(lav_outlet_end(job->outlet, err));
    LAV_TRY(lav_feed_finish(job->feed, err));
    return lav_check_interrupt(job->monitor, err);
}
