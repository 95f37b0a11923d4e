/* Publishing to JetStream. Each message has an id, by which the broker stores it once however often it is sent. */
#ifndef LAV_SOURCE_NATS_PUBLISHER_H
#define LAV_SOURCE_NATS_PUBLISHER_H

#include "source/nats/broker.h"

typedef struct LavPublisher LavPublisher;

/* It takes the broker's subscription. If no stream keeps the subject, it makes one. */
LavStatus lav_publisher_open(LavBroker *broker, LavPublisher **out, LavError **err);
/* The most bytes that a message may have. */
size_t lav_publisher_limit(const LavPublisher *publisher);
/* Copies the message, and may keep it until the next flush. */
LavStatus lav_publisher_add(LavPublisher *publisher, const uint64_t id[static 2], LavStr data, LavError **err);
/* Returns once the broker has stored them all. While the stream is full, it waits. */
LavStatus lav_publisher_flush(LavPublisher *publisher, LavError **err);
/* How many the broker had already. */
uint64_t lav_publisher_repeats(const LavPublisher *publisher);

#endif
