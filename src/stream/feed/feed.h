/* The records of several streams as one sequence: of those that have come, always the earliest. It never waits for one
 * stream while another has a record.
 *
 * A record is late if it is more than the allowed lateness behind the newest of its own stream, so that does not depend
 * on how the streams interleave. Late and malformed records are counted and set aside, and never given. */
#ifndef LAV_STREAM_FEED_FEED_H
#define LAV_STREAM_FEED_FEED_H

#include "base/buf.h"
#include "base/monitor.h"
#include "source/stream/event.h"

typedef struct LavFeed LavFeed;

typedef struct {
    const char *name; /* what comes before "=", or else the file's stem or the subject. Never NULL */
    const char *location;
} LavNamedStream;

LavNamedStream lav_stream_named(LavArena *arena, const char *input);

typedef struct {
    LavTime lateness; /* unless the options say; LAV_FOREVER if no record is late */
    bool needs_time;  /* so a file that is not followed must have a field for it */
    LavStr saved;     /* what lav_feed_save() wrote; empty for a new job */
} LavFeedPlan;

/* It is closed with the arena. */
LavStatus lav_feed_open(LavArena *arena, const LavStreamOptions *opts, const LavFeedPlan *plan,
                        const LavMonitor *monitor, LavFeed **out, LavError **err);

/* `*out` lasts until the next call. It is NULL at the end, if no record comes within `wait` milliseconds, and now and
 * then while records are only being set aside. */
LavStatus lav_feed_next(LavFeed *feed, int wait, const LavEvent **out, LavError **err);
bool lav_feed_has_ended(const LavFeed *feed);
/* No record that is still to be given is earlier. -LAV_FOREVER while that is unknown. */
LavTime lav_feed_watermark(const LavFeed *feed);

/* Sets aside the record that was just given, as malformed. `missing` is a field that it lacks, or has no data. */
LavStatus lav_feed_refuse(LavFeed *feed, LavStr missing, const char *reason, LavError **err);

typedef struct {
    const char *name;
    uint64_t used, late, malformed;
    LavTime newest;
    LavTime watermark; /* its own */
    bool has_ended;
} LavStreamTally;

size_t lav_feed_width(const LavFeed *feed);
LavStreamTally lav_feed_tally(const LavFeed *feed, size_t stream);
/* Of the records so far, used or not. */
uint64_t lav_feed_count(const LavFeed *feed);

/* Appends the place after the last record that was given. */
LavStatus lav_feed_save(LavFeed *feed, LavBuf *out, LavError **err);
/* Warns of what was set aside, and fails if that was all of some stream. */
LavStatus lav_feed_finish(LavFeed *feed, LavError **err);

#endif
