#include "stream/feed/feed.h"

#include <inttypes.h>
#include <poll.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/map.h"
#include "base/words.h"
#include "stream/feed/judge.h"
#include "term/cursor.h"

enum {
    MOST_STREAMS = 256,
    RECORDS_PER_RETRY = 64, /* given, before a stream that had nothing is asked again */
    MOST_REFUSED_AT_ONCE = 1024,
    FILE_GLANCE = 5 /* milliseconds between looks at a file that grows */
};

/* Opening */

static bool is_name_character(char c) {
    return lav_ascii_is_alphanumeric(c) || lav_ascii_is_one_of(c, "_-.") || (c & 0x80);
}

LavNamedStream lav_stream_named(LavArena *arena, const char *input) {
    LavStr rest = lav_str(input), name = lav_take_while(&rest, is_name_character);
    if (name.length && lav_take_char(&rest, '=') && !lav_is_file(input))
        return (LavNamedStream){LAV_PHRASE(arena, "%.*s", LAV_STR_ARGS(name)), rest.data};
    if (lav_same_text(input, "-")) return (LavNamedStream){"stdin", input};
    if (lav_is_nats(input)) {
        const char *host = strchr(input, '@') ? strrchr(input, '@') : strstr(input, "//") + 2;
        return (LavNamedStream){strchr(host, '/') ? strchr(host, '/') + 1 : "", input};
    }
    const char *base = lav_path_base(input);
    return (LavNamedStream){LAV_PHRASE(arena, "%.*s", (int)(strlen(base) - strlen(lav_path_extension(base))), base),
                            input};
}

static void code_tally(LavCoder *coder, LavStreamTally *tally) {
    tally->used = lav_code_word(coder, tally->used);
    tally->late = lav_code_word(coder, tally->late);
    tally->malformed = lav_code_word(coder, tally->malformed);
    tally->newest = lav_code_signed(coder, tally->newest);
    tally->watermark = lav_code_signed(coder, tally->watermark);
}

/* Files in several folders may have one name, so their folders tell them apart. */
static LavStatus name_streams(LavArena *arena, LavFeed *feed, const LavStreamOptions *opts, LavError **err) {
    for (size_t i = 0; i < feed->width; i++)
        feed->streams[i].tally.name = lav_stream_named(arena, opts->inputs[i]).name;
    for (size_t i = 0; i < feed->width; i++) {
        LavNamedStream named = lav_stream_named(arena, opts->inputs[i]);
        for (size_t j = 0; j < feed->width; j++) {
            if (i == j || !lav_same_text(named.name, lav_stream_named(arena, opts->inputs[j]).name)) continue;
            if (named.location != opts->inputs[i] || lav_is_nats(named.location) ||
                lav_same_text(named.location, opts->inputs[j]))
                return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Give each once, or name them, as in old=STREAM.",
                                "two streams are called %s", named.name);
            feed->streams[i].tally.name = named.location;
        }
    }
    return lav_arena_status(arena, err);
}

static LavStatus open_stream(LavArena *arena, LavFeed *feed, size_t index, const LavStreamOptions *opts,
                             const LavFeedPlan *plan, LavCoder *saved, LavError **err) {
    LavFeedStream *stream = &feed->streams[index];
    LavInlet *inlet = &stream->inlet;
    stream->tally.newest = stream->tally.watermark = -LAV_FOREVER;
    if (saved) code_tally(saved, &stream->tally);
    const char *location = lav_stream_named(arena, opts->inputs[index]).location;
    LAV_TRY(lav_inlet_open(arena, location, opts, saved, feed->monitor, inlet, err));
    inlet->parser.event.stream = (unsigned)index;
    inlet->parser.event.stream_hash = lav_hash(0, lav_str(stream->tally.name));
    feed->count += inlet->count;
    if (!plan->needs_time || opts->time || inlet->tap->is_live) return LAV_OK;
    return lav_fail(err, LAV_ERR_USAGE, LAV_IN_FILE(inlet->shown), "Name the field that has it with --time.",
                    "a file does not tell when its records arrived");
}

LavStatus lav_feed_open(LavArena *arena, const LavStreamOptions *opts, const LavFeedPlan *plan,
                        const LavMonitor *monitor, LavFeed **out, LavError **err) {
    if (!opts->input_count || opts->input_count > MOST_STREAMS)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "a job reads from 1 to %d streams", MOST_STREAMS);
    LavFeed *feed = *out = LAV_NEW(arena, LavFeed);
    if (!feed) return lav_fail_nomem(err);
    *feed = (LavFeed){.monitor = monitor,
                      .scratch = lav_inner_arena(arena),
                      .streams = LAV_NEW_ARRAY(arena, LavFeedStream, opts->input_count),
                      .width = opts->input_count,
                      .time_option = opts->time,
                      .lateness = opts->time ? plan->lateness : 0,
                      .idle = LAV_MINUTE * LAV_TIME_MS,
                      .is_strict = opts->strict,
                      .may_resume = opts->checkpoint != NULL};
    LAV_TRY(lav_arena_status(arena, err));
    if (opts->lateness && !opts->time)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Add that, or leave this out.", "--lateness needs --time");
    LAV_TRY(lav_field_names(arena, "--time", opts->time, &feed->time_names, err));
    LAV_TRY(lav_span_read("--lateness", opts->lateness, &feed->lateness, err));
    LAV_TRY(lav_span_read("--idle", opts->idle, &feed->idle, err));
    LAV_TRY(name_streams(arena, feed, opts, err));
    LavCoder coder = {.rest = plan->saved, .arena = arena}, *saved = plan->saved.length ? &coder : NULL;
    for (size_t i = 0; i < feed->width; i++) LAV_TRY(open_stream(arena, feed, i, opts, plan, saved, err));
    return lav_aside_open(arena, opts, saved, &feed->aside, err);
}

LavStatus lav_feed_save(LavFeed *feed, LavBuf *out, LavError **err) {
    LavCoder coder = {.out = out};
    for (size_t i = 0; i < feed->width; i++) {
        code_tally(&coder, &feed->streams[i].tally);
        lav_inlet_save(&feed->streams[i].inlet, &coder);
    }
    return lav_aside_save(&feed->aside, &coder, err);
}

/* Reading */

/* Leaves a sound record held, unless none has come, or very many others did. */
static LavStatus fill(LavFeed *feed, LavFeedStream *stream, bool *is_busy, LavError **err) {
    LavInlet *inlet = &stream->inlet;
    for (size_t refused = 0; refused < MOST_REFUSED_AT_ONCE; refused++) {
        LAV_TRY(lav_inlet_fill(inlet, err));
        if (!inlet->held) {
            stream->retry_at = feed->count + RECORDS_PER_RETRY;
            stream->tally.has_ended = lav_inlet_has_ended(inlet);
            if (lav_holds_time_back(feed, stream)) lav_release_silent(feed, stream);
            return LAV_OK;
        }
        bool is_sound;
        stream->silent_since = 0;
        LAV_TRY(lav_judge_record(feed, stream, &is_sound, err));
        if (is_sound) return LAV_OK;
        lav_inlet_pass(inlet);
        feed->count++;
    }
    *is_busy = true;
    return LAV_OK;
}

static LavStatus choose(LavFeed *feed, bool asks_all, LavFeedStream **out, bool *is_busy, LavError **err) {
    *out = NULL;
    for (LavFeedStream *stream = feed->streams; stream < feed->streams + feed->width; stream++) {
        if (!stream->inlet.held && lav_holds_time_back(feed, stream) && (asks_all || feed->count >= stream->retry_at))
            LAV_TRY(fill(feed, stream, is_busy, err));
        if (stream->inlet.held && (!*out || stream->inlet.parser.event.time < (*out)->inlet.parser.event.time))
            *out = stream;
    }
    return LAV_OK;
}

static void await(const LavFeed *feed, int wait) {
    struct pollfd descriptors[MOST_STREAMS];
    nfds_t count = 0;
    for (const LavFeedStream *stream = feed->streams; stream < feed->streams + feed->width; stream++) {
        if (stream->tally.has_ended) continue;
        descriptors[count++] = (struct pollfd){.fd = stream->inlet.tap->descriptor, .events = POLLIN};
        if (stream->inlet.tap->descriptor < 0 && wait > FILE_GLANCE) wait = FILE_GLANCE;
    }
    if (count) poll(descriptors, count, wait);
}

LavStatus lav_feed_next(LavFeed *feed, int wait, const LavEvent **out, LavError **err) {
    LavFeedStream *next;
    bool is_busy = false;
    *out = NULL;
    LAV_TRY(choose(feed, false, &next, &is_busy, err));
    if (!next && !is_busy) {
        LAV_TRY(lav_aside_flush(&feed->aside, err));
        if (wait) await(feed, wait);
        LAV_TRY(choose(feed, true, &next, &is_busy, err));
    }
    if (!next || is_busy) return LAV_OK;
    lav_inlet_pass(&next->inlet);
    next->tally.used++;
    feed->count++;
    feed->latest = next;
    *out = &next->inlet.parser.event;
    return LAV_OK;
}

bool lav_feed_has_ended(const LavFeed *feed) {
    for (size_t i = 0; i < feed->width; i++)
        if (!feed->streams[i].tally.has_ended) return false;
    return true;
}

size_t lav_feed_width(const LavFeed *feed) {
    return feed->width;
}

LavStreamTally lav_feed_tally(const LavFeed *feed, size_t stream) {
    return feed->streams[stream].tally;
}

uint64_t lav_feed_count(const LavFeed *feed) {
    return feed->count;
}

LavStatus lav_feed_finish(LavFeed *feed, LavError **err) {
    LavStatus st = lav_aside_flush(&feed->aside, err);
    for (const LavFeedStream *stream = feed->streams; stream < feed->streams + feed->width; stream++) {
        const LavStreamTally *tally = &stream->tally;
        LavWhere where = LAV_IN_FILE(stream->inlet.shown);
        uint64_t refused = tally->late + tally->malformed;
        if (!refused) continue;
        const char *counts = LAV_PHRASE(feed->scratch, "%" PRIu64 " late and %" PRIu64 " malformed, of %s", tally->late,
                                        tally->malformed, lav_amount(feed->scratch, refused + tally->used, "record"));
        if (tally->used) {
            lav_warn(feed->monitor, LAV_ERR_SOURCE, where, NULL, "set aside: %s", counts);
        } else {
            st = lav_fail(err, LAV_ERR_SOURCE, where, "Check the names of the fields, and the format.",
                          "no record could be used: %s", counts);
        }
    }
    return st;
}
