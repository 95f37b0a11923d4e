/* Inside a feed: which records are used, and how far time has got. */
#ifndef LAV_STREAM_FEED_JUDGE_H
#define LAV_STREAM_FEED_JUDGE_H

#include "stream/feed/aside.h"
#include "stream/feed/feed.h"
#include "stream/feed/inlet.h"

typedef struct {
    LavInlet inlet;
    LavStreamTally tally;
    uint64_t retry_at;    /* the feed's count */
    int64_t silent_since; /* by the clock; 0 while records come */
    LavTime doubted;      /* a first time that is far ahead of the clock; 0 for none */
    bool has_warned[2];   /* of a malformed record, and of a late one */
} LavFeedStream;

struct LavFeed {
    const LavMonitor *monitor;
    LavArena *scratch; /* for words about one record */
    LavFeedStream *streams;
    size_t width;
    LavFeedStream *latest; /* whose record was given last */
    uint64_t count;
    LavFieldNames time_names;
    const char *time_option;
    LavTime lateness, idle;
    bool is_strict;
    bool may_resume; /* so a stream that has ended may yet have more */
    LavAside aside;
};

static inline bool lav_holds_time_back(const LavFeed *feed, const LavFeedStream *stream) {
    return !stream->tally.has_ended || feed->may_resume;
}

/* Gives the record that the stream holds its time, or sets it aside. */
LavStatus lav_judge_record(LavFeed *feed, LavFeedStream *stream, bool *is_sound, LavError **err);
/* For a stream that has no record now. */
void lav_release_silent(LavFeed *feed, LavFeedStream *stream);

#endif
