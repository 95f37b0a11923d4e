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
    /* Either may be set before the first message is read. */
    uint64_t next; /* the least sequence number to give */
    int64_t since; /* and if not zero, the earliest time instead */

    int most_fetched; /* at a time, which may be changed between messages */

    LavStreamExtent extent; /* when it was opened */
    bool is_drained;        /* all that was there then has been given */

    LavBroker *broker;
    const char *stream;
    natsMsgList fetched;
    int taken;                   /* of those */
    uint64_t delivered, pending; /* by the consumer's count */
    int64_t heard_at;
    LavMessage message;
} LavMessageReader;

/* It takes the broker's subscription. A subject that no stream keeps is an error. */
LavStatus lav_messages_open(LavBroker *broker, LavMessageReader **out, LavError **err);
/* `*out` lasts until the next call. It is NULL if none comes within a fraction of a second. */
LavStatus lav_messages_next(LavMessageReader *reader, const LavMessage **out, LavError **err);

#endif
