#include "stream/feed/feed.h"

#include <inttypes.h>
#include <poll.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/map.h"
#include "base/words.h"
#include "stream/feed/aside.h"
#include "stream/feed/inlet.h"
#include "term/cursor.h"

enum {
    MOST_STREAMS = 256,
    RECORDS_PER_RETRY = 64, /* given, before a stream that had nothing is asked again */
    MOST_REFUSED_AT_ONCE = 1024,
    FILE_GLANCE = 5 /* milliseconds between looks at a file that grows */
};

/* One wrong date would make all the records after it late. */
#define LONGEST_LEAP (30 * (LAV_DAY * LAV_TIME_MS))

typedef struct {
    LavInlet inlet;
    LavStreamTally tally;
    uint64_t retry_at;    /* the feed's count */
    int64_t silent_since; /* by the clock; 0 while records come */
    LavTime doubted;      /* a first time that is far ahead of the clock; 0 for none */
    bool has_warned[2];   /* of a malformed record, and of a late one */
} Stream;

struct LavFeed {
    const LavMonitor *monitor;
    LavArena *scratch; /* for words about one record */
    Stream *streams;
    size_t width;
    Stream *latest; /* whose record was given last */
    uint64_t count;
    LavFieldNames time_names;
    const char *time_option;
    LavTime lateness, idle;
    bool is_strict;
    bool may_resume; /* so a stream that has ended may yet have more */
    LavAside aside;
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
    tally->newest = (LavTime)lav_code_word(coder, (uint64_t)tally->newest);
    tally->watermark = (LavTime)lav_code_word(coder, (uint64_t)tally->watermark);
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
    Stream *stream = &feed->streams[index];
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
                      .streams = LAV_NEW_ARRAY(arena, Stream, opts->input_count),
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

/* Setting aside */

static LavStatus set_aside(LavFeed *feed, Stream *stream, bool is_late, const char *reason, const char *hint,
                           LavError **err) {
    const LavEvent *event = &stream->inlet.parser.event;
    const char *kind = is_late ? "late" : "malformed";
    bool is_message = stream->inlet.tap->has_messages;
    LavWhere where = {stream->inlet.shown, is_message ? 0 : (unsigned)event->line, 0};
    const char *which = is_message ? LAV_PHRASE(feed->scratch, " in message %" PRIu64, event->line) : "";
    if (feed->is_strict) return lav_fail(err, LAV_ERR_SOURCE, where, hint, "a record%s is %s: %s", which, kind, reason);
    LAV_TRY(lav_aside_add(&feed->aside, feed->scratch, stream->tally.name, event, kind, reason, err));
    if (!stream->has_warned[is_late])
        lav_warn(feed->monitor, LAV_ERR_SOURCE, where, hint, "a %s record%s is set aside in %s: %s", kind, which,
                 feed->aside.path, reason);
    stream->has_warned[is_late] = true;
    *(is_late ? &stream->tally.late : &stream->tally.malformed) += 1;
    lav_arena_reset(feed->scratch);
    return LAV_OK;
}

static LavStatus set_aside_for_lack(LavFeed *feed, Stream *stream, LavStr missing, const char *reason, LavError **err) {
    bool is_heard = missing.data && !stream->has_warned[false];
    const char *hint = is_heard ? lav_event_advice(feed->scratch, &stream->inlet.parser.event, missing) : NULL;
    return set_aside(feed, stream, false, reason, hint, err);
}

LavStatus lav_feed_refuse(LavFeed *feed, LavStr missing, const char *reason, LavError **err) {
    feed->latest->tally.used--;
    return set_aside_for_lack(feed, feed->latest, missing, reason, err);
}

/* Time */

static void advance(LavTime *time, LavTime to) {
    if (to > *time) *time = to;
}

static LavStatus set_aside_as_late(LavFeed *feed, Stream *stream, LavTime time, LavError **err) {
    LavArena *words = feed->scratch;
    LavTime newest = stream->tally.newest;
    if (time < newest - feed->lateness)
        return set_aside(feed, stream, true,
                         LAV_PHRASE(words, "it is %s behind an earlier record's %s",
                                    lav_span_text(words, newest - time), lav_time_text(words, newest)),
                         LAV_PHRASE(words, "Raise --lateness, which is %s.", lav_span_text(words, feed->lateness)),
                         err);
    return set_aside(feed, stream, true, "its stream was silent, and the others have gone on",
                     LAV_PHRASE(words, "Raise --idle, which is %s.", lav_span_text(words, feed->idle)), err);
}

/* A stream may well start in the future, as a simulated one does. But that moves its time only once a second record
 * agrees. */
static bool is_doubted(Stream *stream, LavTime time) {
    if (stream->tally.newest > -LAV_FOREVER || time - lav_time_now() <= LONGEST_LEAP) return false;
    if (stream->doubted && llabs(time - stream->doubted) <= LONGEST_LEAP) return false;
    stream->doubted = time;
    return true;
}

/* Gives the held record its time, or sets it aside. */
static LavStatus judge(LavFeed *feed, Stream *stream, bool *is_sound, LavError **err) {
    LavRecordParser *parser = &stream->inlet.parser;
    LavStreamTally *tally = &stream->tally;
    LavArena *words = feed->scratch;
    LavTime time = stream->inlet.tap->arrival;
    *is_sound = false;
    if (parser->fault) return set_aside(feed, stream, false, parser->fault, NULL, err);
    if (feed->time_names.count) {
        const LavEventField *field = lav_event_value(&parser->event, feed->time_names);
        if (!field)
            return set_aside_for_lack(feed, stream, feed->time_names.items[0],
                                      LAV_PHRASE(words, "it has no %s", feed->time_option), err);
        if (!lav_time_read(field->text, &time))
            return set_aside(feed, stream, false, LAV_PHRASE(words, "%s is no time", lav_quotation(words, field->text)),
                             "Write it as 2026-03-01T10:00:00Z, or as Unix time.", err);
        if (time - tally->newest > LONGEST_LEAP && tally->newest > -LAV_FOREVER && time - lav_time_now() > LONGEST_LEAP)
            return set_aside(feed, stream, false,
                             LAV_PHRASE(words, "%s is over 30 days after both its stream's newest time and the clock",
                                        lav_time_text(words, time)),
                             NULL, err);
    } else {
        if (!stream->inlet.tap->is_live) time = (LavTime)parser->event.number; /* so files take turns */
        advance(&time, tally->watermark);                                      /* a clock may step back */
    }
    if (time < tally->watermark) return set_aside_as_late(feed, stream, time, err);
    parser->event.time = time;
    *is_sound = true;
    if (is_doubted(stream, time)) return LAV_OK;
    advance(&tally->newest, time);
    if (feed->lateness < LAV_FOREVER) advance(&tally->watermark, time - feed->lateness);
    return LAV_OK;
}

static bool is_idle(const LavFeed *feed, const Stream *stream, int64_t now) {
    return stream->tally.has_ended ||
           (stream->silent_since && (now - stream->silent_since) * LAV_TIME_MS >= feed->idle);
}

/* A stream that says nothing would keep every other's records in a window for ever. So it follows those that speak,
 * or the last that did. */
static void release_silent(LavFeed *feed, Stream *stream) {
    int64_t now = lav_now();
    if (!stream->silent_since) stream->silent_since = now;
    if (!is_idle(feed, stream, now)) return;
    LavTime least = LAV_FOREVER, most = -LAV_FOREVER;
    for (const Stream *other = feed->streams; other < feed->streams + feed->width; other++) {
        if (!is_idle(feed, other, now) && other->tally.watermark < least) least = other->tally.watermark;
        advance(&most, other->tally.watermark);
    }
    advance(&stream->tally.watermark, (least < LAV_FOREVER ? least : most) - feed->idle);
}

static bool holds_time_back(const LavFeed *feed, const Stream *stream) {
    return !stream->tally.has_ended || feed->may_resume;
}

LavTime lav_feed_watermark(const LavFeed *feed) {
    LavTime least = LAV_FOREVER, of_all = LAV_FOREVER;
    for (const Stream *stream = feed->streams; stream < feed->streams + feed->width; stream++) {
        LavTime own = stream->tally.watermark;
        if (own < of_all) of_all = own;
        if (own < least && holds_time_back(feed, stream)) least = own;
    }
    return least < LAV_FOREVER ? least : of_all;
}

/* Reading */

/* Leaves a sound record held, unless none has come, or very many others did. */
static LavStatus fill(LavFeed *feed, Stream *stream, bool *is_busy, LavError **err) {
    LavInlet *inlet = &stream->inlet;
    for (size_t refused = 0; refused < MOST_REFUSED_AT_ONCE; refused++) {
        LAV_TRY(lav_inlet_fill(inlet, err));
        if (!inlet->held) {
            stream->retry_at = feed->count + RECORDS_PER_RETRY;
            stream->tally.has_ended = lav_inlet_has_ended(inlet);
            if (holds_time_back(feed, stream)) release_silent(feed, stream);
            return LAV_OK;
        }
        bool is_sound;
        stream->silent_since = 0;
        LAV_TRY(judge(feed, stream, &is_sound, err));
        if (is_sound) return LAV_OK;
        lav_inlet_pass(inlet);
        feed->count++;
    }
    *is_busy = true;
    return LAV_OK;
}

static LavStatus choose(LavFeed *feed, bool asks_all, Stream **out, bool *is_busy, LavError **err) {
    *out = NULL;
    for (Stream *stream = feed->streams; stream < feed->streams + feed->width; stream++) {
        if (!stream->inlet.held && holds_time_back(feed, stream) && (asks_all || feed->count >= stream->retry_at))
            LAV_TRY(fill(feed, stream, is_busy, err));
        if (stream->inlet.held && (!*out || stream->inlet.parser.event.time < (*out)->inlet.parser.event.time))
            *out = stream;
    }
    return LAV_OK;
}

static void await(const LavFeed *feed, int wait) {
    struct pollfd descriptors[MOST_STREAMS];
    nfds_t count = 0;
    for (const Stream *stream = feed->streams; stream < feed->streams + feed->width; stream++) {
        if (stream->tally.has_ended) continue;
        descriptors[count++] = (struct pollfd){.fd = stream->inlet.tap->descriptor, .events = POLLIN};
        if (stream->inlet.tap->descriptor < 0 && wait > FILE_GLANCE) wait = FILE_GLANCE;
    }
    if (count) poll(descriptors, count, wait);
}

LavStatus lav_feed_next(LavFeed *feed, int wait, const LavEvent **out, LavError **err) {
    Stream *next;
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
    for (const Stream *stream = feed->streams; stream < feed->streams + feed->width; stream++) {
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
