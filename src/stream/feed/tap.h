/* A stream's bytes, as they come. No call waits. A new kind of input is one more tap. */
#ifndef LAV_STREAM_FEED_TAP_H
#define LAV_STREAM_FEED_TAP_H

#include "base/buf.h"
#include "base/monitor.h"
#include "source/nats/address.h"
#include "source/stream/event.h"

/* From where a tap resumes. */
typedef struct {
    LavEventPlace place;
    LavStr origin; /* by which it knows its stream again: a file's first bytes, or when a broker's was made */
} LavTapMark;

typedef struct LavTap {
    /* Adds to the window what has come, if anything has. The window may move. */
    LavStatus (*draw)(struct LavTap *tap, bool *has_changed, LavError **err);
    int descriptor; /* that becomes readable when something has; -1 if only trying tells */
    bool is_live;   /* it is no mere file, so records arrive at a time */
    bool has_messages;

    LavStr window;   /* the bytes that have not been taken */
    bool is_whole;   /* no record goes on past it. Then it must be taken before the next draw */
    bool has_ended;  /* nothing follows it */
    LavTapMark mark; /* of its start */
    LavTime arrival; /* of its latest bytes; 0 until some have come */
} LavTap;

static inline void lav_tap_take(LavTap *tap, size_t length) {
    tap->window = (LavStr){tap->window.data + length, tap->window.length - length};
    tap->mark.place.offset += length;
}

/* They are closed with the arena. `from` has no origin for a new job. `path` is NULL for standard input. */
LavStatus lav_tap_file(LavArena *arena, const char *path, bool follows, LavTapMark from, const LavMonitor *monitor,
                       LavTap **out, LavError **err);
LavStatus lav_tap_subject(LavArena *arena, const LavNatsAddress *address, bool drains, LavTapMark from,
                          const LavMonitor *monitor, LavTap **out, LavError **err);

/* For the taps: drops all but the last `kept` bytes of `bytes`, and reads more after them if any are there. `*count` is
 * 0 at the end, and -1 if there are none yet. */
LavStatus lav_tap_read(int descriptor, const char *name, LavBuf *bytes, size_t kept, ptrdiff_t *count, LavError **err);

#endif
