#include "stream/feed/judge.h"

#include <inttypes.h>

#include "base/clock.h"

/* One wrong date would make all the records after it late. */
#define LONGEST_LEAP (30 * (LAV_DAY * LAV_TIME_MS))

/* Setting aside */

static LavStatus set_aside(LavFeed *feed, LavFeedStream *stream, bool is_late, const char *reason, const char *hint,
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

static LavStatus set_aside_for_lack(LavFeed *feed, LavFeedStream *stream, LavStr missing, const char *reason,
                                    LavError **err) {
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

static LavStatus set_aside_as_late(LavFeed *feed, LavFeedStream *stream, LavTime time, LavError **err) {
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
static bool is_doubted(LavFeedStream *stream, LavTime time) {
    if (stream->tally.newest > -LAV_FOREVER || time - lav_time_now() <= LONGEST_LEAP) return false;
    if (stream->doubted && llabs(time - stream->doubted) <= LONGEST_LEAP) return false;
    stream->doubted = time;
    return true;
}

LavStatus lav_judge_record(LavFeed *feed, LavFeedStream *stream, bool *is_sound, LavError **err) {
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

static bool is_idle(const LavFeed *feed, const LavFeedStream *stream, int64_t now) {
    return stream->tally.has_ended ||
           (stream->silent_since && (now - stream->silent_since) * LAV_TIME_MS >= feed->idle);
}

/* A stream that says nothing would keep every other's records in a window for ever. So it follows those that speak,
 * or the last that did. */
void lav_release_silent(LavFeed *feed, LavFeedStream *stream) {
    int64_t now = lav_now();
    if (!stream->silent_since) stream->silent_since = now;
    if (!is_idle(feed, stream, now)) return;
    LavTime least = LAV_FOREVER, most = -LAV_FOREVER;
    for (const LavFeedStream *other = feed->streams; other < feed->streams + feed->width; other++) {
        if (!is_idle(feed, other, now) && other->tally.watermark < least) least = other->tally.watermark;
        advance(&most, other->tally.watermark);
    }
    advance(&stream->tally.watermark, (least < LAV_FOREVER ? least : most) - feed->idle);
}

LavTime lav_feed_watermark(const LavFeed *feed) {
    LavTime least = LAV_FOREVER, of_all = LAV_FOREVER;
    for (const LavFeedStream *stream = feed->streams; stream < feed->streams + feed->width; stream++) {
        LavTime own = stream->tally.watermark;
        if (own < of_all) of_all = own;
        if (own < least && lav_holds_time_back(feed, stream)) least = own;
    }
    return least < LAV_FOREVER ? least : of_all;
}
