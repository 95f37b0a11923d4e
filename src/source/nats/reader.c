/* A consumer without acknowledgements numbers what it delivers. After a gap in those numbers, as after an outage, a new
 * one starts where the last message left off. */
#include "source/nats/reader.h"

#include "base/clock.h"

enum { MOST_FETCHED = 256, WAIT = 4 * LAV_GLANCE, LONGEST_SILENCE = 2 * LAV_SECOND, NANOS_PER_MICRO = 1000 };

static void drop_fetched(LavMessageReader *reader) {
    lav_nats.natsMsgList_Destroy(&reader->fetched);
    reader->fetched = (natsMsgList){0};
    reader->taken = 0;
}

/* Unsubscribing removes the consumer. If it fails, the server does so within a minute. */
static void close_reader(void *object) {
    LavMessageReader *reader = object;
    drop_fetched(reader);
    if (reader->broker && reader->broker->subscription)
        lav_nats.natsSubscription_Unsubscribe(reader->broker->subscription);
}

static natsStatus measure(LavBroker *broker, void *context) {
    LavMessageReader *reader = context;
    return lav_broker_extent(broker, reader->stream, &reader->extent);
}

LavStatus lav_messages_open(LavBroker *broker, LavMessageReader **out, LavError **err) {
    LavMessageReader *reader = *out = LAV_NEW(broker->arena, LavMessageReader);
    if (!reader || !lav_arena_own(broker->arena, reader, close_reader)) return lav_fail_nomem(err);
    *reader = (LavMessageReader){.next = 1, .most_fetched = MOST_FETCHED, .broker = broker};
    LAV_TRY(lav_broker_find_stream(broker, &reader->stream, err));
    if (!reader->stream)
        return lav_fail(err, LAV_ERR_SOURCE, LAV_IN_FILE(broker->address.shown),
                        "Check the subject, or make the stream: `lavish stream copy FILE -o URL` does.",
                        "no JetStream stream keeps this subject");
    return lav_broker_do(broker, "read it", measure, reader, err);
}

/* Learns how many messages wait, or that the consumer has gone or has sent some that never came. */
static natsStatus take_stock(LavBroker *broker, LavMessageReader *reader) {
    jsConsumerInfo *info = NULL;
    natsStatus s = lav_nats.natsSubscription_GetConsumerInfo(&info, broker->subscription, NULL, &broker->code);
    if (s == NATS_OK && info->Delivered.Consumer == reader->delivered) {
        reader->pending = info->NumPending;
        reader->is_drained |= !reader->pending;
    } else {
        lav_broker_unsubscribe(broker);
    }
    reader->heard_at = lav_now();
    lav_nats.jsConsumerInfo_Destroy(info);
    return broker->code == JSConsumerNotFoundErr ? NATS_OK : s;
}

static natsStatus subscribe(LavBroker *broker, LavMessageReader *reader) {
    jsSubOptions options;
    lav_nats.jsSubOptions_Init(&options);
    options.Stream = reader->stream;
    options.Config.AckPolicy = js_AckNone;
    options.Config.InactiveThreshold = (int64_t)LAV_MINUTE * LAV_NANOS_PER_MS;
    options.Config.DeliverPolicy = reader->since ? js_DeliverByStartTime : js_DeliverByStartSequence;
    options.Config.OptStartTime = reader->since * NANOS_PER_MICRO;
    options.Config.OptStartSeq = reader->since ? 0 : reader->next;
    reader->delivered = 0;
    natsStatus s = lav_nats.js_PullSubscribe(&broker->subscription, broker->js, broker->address.subject, NULL, NULL,
                                             &options, &broker->code);
    /* What one fetch brings is the limit. */
    if (s == NATS_OK) s = lav_nats.natsSubscription_SetPendingLimits(broker->subscription, -1, -1);
    return s == NATS_OK ? take_stock(broker, reader) : s;
}

/* A fetch waits until it has all that it asked for, so it asks for no more than is there. */
static natsStatus fetch(LavBroker *broker, void *context) {
    LavMessageReader *reader = context;
    if (!broker->subscription) return subscribe(broker, reader);
    int wanted = reader->pending < (uint64_t)reader->most_fetched ? (int)reader->pending : reader->most_fetched;
    if (!wanted) wanted = 1;
    natsStatus s = lav_nats.natsSubscription_Fetch(&reader->fetched, broker->subscription, wanted, WAIT, &broker->code);
    if (s == NATS_OK) reader->heard_at = lav_now();
    if (s == NATS_OK || (s == NATS_TIMEOUT && lav_now() - reader->heard_at < LONGEST_SILENCE)) return NATS_OK;
    return take_stock(broker, reader);
}

LavStatus lav_messages_next(LavMessageReader *reader, const LavMessage **out, LavError **err) {
    *out = NULL;
    if (reader->taken == reader->fetched.Count) {
        drop_fetched(reader);
        LAV_TRY(lav_broker_do(reader->broker, "read it", fetch, reader, err));
        if (!reader->fetched.Count) return LAV_OK;
    }
    natsMsg *message = reader->fetched.Msgs[reader->taken++];
    jsMsgMetaData *about = NULL;
    natsStatus s = lav_nats.natsMsg_GetMetaData(&about, message);
    if (s == NATS_OK && about->Sequence.Consumer == ++reader->delivered && about->Sequence.Stream >= reader->next) {
        reader->message =
            (LavMessage){about->Sequence.Stream, about->Timestamp / NANOS_PER_MICRO, lav_message_data(message)};
        reader->next = about->Sequence.Stream + 1;
        reader->since = 0;
        reader->pending = about->NumPending;
        reader->is_drained |= !reader->pending || reader->next > reader->extent.last;
        *out = &reader->message;
    } else {
        drop_fetched(reader);
        lav_broker_unsubscribe(reader->broker);
    }
    lav_nats.jsMsgMetaData_Destroy(about);
    return s == NATS_NO_MEMORY ? lav_fail_nomem(err) : LAV_OK;
}
