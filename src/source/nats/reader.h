/* The messages that JetStream keeps for a subject, in order and each once. It leaves no consumer behind. */
#ifndef LAV_SOURCE_NATS_READER_H
#define LAV_SOURCE_NATS_READER_H

#include "source/nats/broker.h"

typedef struct {
    uint64_t sequence;
    int64_t time; /* when the broker got it, in microseconds since 1970 */
    LavStr data;
} LavMessage;

typedef struct {
    /* These may be set before the first message is read, and so may the time at which the stream was made. */
    uint64_t next; /* the least sequence number to give; 0 for the first that is there */
    bool
        follows; /* it warns of messages that are dropped before it has read them, and starts anew if the stream does */

    int most_fetched; /* at a time, which may be changed between messages */

    LavStreamExtent extent; /* when it was opened */
    bool is_drained;        /* all that was there then has been given */

    LavBroker *broker;
    const char *stream;
    natsMsgList fetched;
    int taken;                      /* of those */
    bool has_looked;                /* for losses, since it fetched them */
    uint64_t first_kept, last_kept; /* as it saw then */
    uint64_t delivered, pending;    /* by the consumer's count */
    int64_t heard_at;
    LavMessage message;
} LavMessageReader;

/* It takes the broker's subscription. A subject that no stream keeps is an error. */
LavStatus lav_messages_open(LavBroker *broker, LavMessageReader **out, LavError **err);
/* `*out` lasts until the next call. It is NULL if none comes within a fraction of a second. */
LavStatus lav_messages_next(LavMessageReader *reader, const LavMessage **out, LavError **err);

#endif
