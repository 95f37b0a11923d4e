/* A broker's messages as a document, which is how a copy keeps them. Each is three words (fetch/coder.h), for its
 * sequence number, its time and its length, and then its bytes. */
#ifndef LAV_SOURCE_STREAM_MESSAGES_H
#define LAV_SOURCE_STREAM_MESSAGES_H

#include "base/buf.h"
#include "source/input.h"
#include "source/stream/time.h"

#define LAV_MESSAGES_FORMAT "messages"

static inline bool lav_has_messages(const LavDocument *document) {
    return lav_same_text(document->format, LAV_MESSAGES_FORMAT);
}

typedef struct {
    uint64_t sequence; /* from 1 */
    LavTime time;      /* when the broker got it */
    LavStr data;
} LavKeptMessage;

void lav_message_write(LavBuf *out, LavKeptMessage message);

LavStatus lav_kept_messages_open(LavArena *arena, const LavDocument *document, const LavMonitor *monitor,
                                 LavInput **out, LavError **err);
/* `*out` lasts until the next call. After the last, its sequence number is 0. */
LavStatus lav_kept_messages_next(LavInput *input, const char *location, LavKeptMessage *out, LavError **err);

#endif
