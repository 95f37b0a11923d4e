#include "stream/profile/question.h"

#include <inttypes.h>

#include "base/clock.h"
#include "stream/profile/figures.h"

#define USUAL_DRIFT 0.1
#define LONGEST_BUCKET (366 * (LAV_DAY * LAV_TIME_MS))

enum { USUAL_KEEP = 100, USUAL_ATTRIBUTES = 256, MOST_OPEN = 1000 };

static LavStatus read_bound(const char *option, const char *text, LavTimeBound *out, LavError **err) {
    if (!text) return LAV_OK;
    out->kind = lav_time_read(lav_str(text), &out->time) ? LAV_BOUND_AT : LAV_BOUND_AGO;
    if (out->kind == LAV_BOUND_AT || lav_span_read(option, text, &out->time, NULL) == LAV_OK) return LAV_OK;
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE,
                    "Give a time, such as 2026-03-02T10:00Z, or how long before the newest, such as 2h.",
                    "%s cannot be \"%s\"", option, text);
}

static LavStatus read_settings(const LavStreamOptions *stream, const LavWatchOptions *opts, LavProfiling *out,
                               LavError **err) {
    *out = (LavProfiling){.bucket = LAV_MINUTE * LAV_TIME_MS,
                          .keep = opts->keep ? opts->keep : USUAL_KEEP,
                          .attributes = opts->attributes ? opts->attributes : USUAL_ATTRIBUTES,
                          .drift = opts->drift != 0 ? opts->drift : USUAL_DRIFT};
    LavTime lateness = 0;
    LAV_TRY(lav_span_read("--bucket", opts->bucket, &out->bucket, err));
    LAV_TRY(lav_span_read("--lateness", stream->lateness, &lateness, err));
    if (out->bucket <= 0 || out->bucket > LONGEST_BUCKET)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Give from 1ms to 366d.", "--bucket cannot be \"%s\"",
                        opts->bucket);
    if (!(out->drift > 0 && out->drift <= 1))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "--drift must be above 0, and at most 1");
    if (lateness / out->bucket <= MOST_OPEN) return LAV_OK;
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Lower it, or raise --bucket.",
                    "--lateness %s would keep over %d buckets open", stream->lateness, MOST_OPEN);
}

static LavStatus check_without_streams(const LavStreamOptions *stream, const LavWatchOptions *opts, LavError **err) {
    if (!stream->checkpoint)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Name streams, or a job's --checkpoint or --job to ask.",
                        "there is nothing to read");
    if (!opts->bucket && !opts->keep && !opts->attributes && opts->drift == 0 && !stream->follow) return LAV_OK;
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Leave them out: the checkpoint has its job's settings.",
                    "--bucket, --keep, --attributes, --drift and --follow need streams");
}

/* A year alone is read as Unix time, so the hint tells how times were read. */
static LavStatus refuse_order(const LavWatchOptions *opts, const LavWatchQuestion *question, LavError **err) {
    LavArena *words = question->from.kind == LAV_BOUND_AT ? lav_arena_new() : NULL;
    const char *hint = words
                           ? LAV_PHRASE(words, "They are read as %s and %s.", lav_time_text(words, question->from.time),
                                        lav_time_text(words, question->to.time))
                           : NULL;
    LavStatus st =
        lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, hint, "--from %s is not before --to %s", opts->from, opts->to);
    lav_arena_free(words);
    return st;
}

LavStatus lav_watch_question_read(const LavStreamOptions *stream, const LavWatchOptions *opts, LavWatchQuestion *out,
                                  LavError **err) {
    *out = (LavWatchQuestion){0};
    if (!stream->input_count) LAV_TRY(check_without_streams(stream, opts, err));
    LAV_TRY(read_settings(stream, opts, &out->settings, err));
    LAV_TRY(read_bound("--from", opts->from, &out->from, err));
    LAV_TRY(read_bound("--to", opts->to, &out->to, err));
    LavInterval bounds = lav_watch_question_bounds(out, 0);
    if (out->from.kind != out->to.kind || bounds.from < bounds.to) return LAV_OK;
    return refuse_order(opts, out, err);
}

void lav_watch_question_reach(LavWatchQuestion *question, LavTime span) {
    LavTimeBound to = question->to;
    if (question->from.kind != LAV_BOUND_OPEN || to.kind == LAV_BOUND_OPEN) return;
    question->from = (LavTimeBound){to.kind, to.kind == LAV_BOUND_AT ? to.time - span : to.time + span};
}

const char *lav_profiling_recipe(LavArena *arena, LavProfiling settings) {
    return LAV_PHRASE(arena, "--bucket %" PRId64 "ms --keep %zu --attributes %zu --drift %s",
                      settings.bucket / LAV_TIME_MS, settings.keep, settings.attributes,
                      lav_rounded_text(arena, settings.drift));
}

static LavTime time_of(LavTimeBound bound, LavTime newest, LavTime otherwise) {
    if (bound.kind == LAV_BOUND_AT) return bound.time;
    return bound.kind == LAV_BOUND_AGO && newest < LAV_FOREVER ? newest - bound.time : otherwise;
}

LavInterval lav_watch_question_bounds(const LavWatchQuestion *question, LavTime newest) {
    return (LavInterval){time_of(question->from, newest, -LAV_FOREVER), time_of(question->to, newest, LAV_FOREVER)};
}
