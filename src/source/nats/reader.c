/* A consumer without acknowledgements numbers what it delivers. After a gap in those numbers, as after an outage, a new
 * one starts where the last message left off. */
#include "source/nats/reader.h"

#include <inttypes.h>

#include "base/clock.h"

enum { MOST_FETCHED = 256, WAIT = 4 * LAV_GLANCE, LONGEST_SILENCE = 2 * LAV_SECOND, NANOS_PER_MICRO = 1000 };

static void drop_fetched(LavMessageReader *reader) {
    lav_nats.natsMsgList_Destroy(&reader->fetched);
    reader->fetched = (natsMsgList){0};
    reader->taken = 0;
    reader->has_looked = false;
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
    *reader = (LavMessageReader){.most_fetched = MOST_FETCHED, .broker = broker};
    LAV_TRY(lav_broker_find_stream(broker, &reader->stream, err));
    if (!reader->stream)
        return lav_fail(err, LAV_ERR_SOURCE, LAV_IN_FILE(broker->address.shown),
                        "Check the subject, or make the stream: `lavish stream copy FILE -o URL` does.",
                        "no JetStream stream keeps this subject");
    return lav_broker_do(broker, "read it", measure, reader, err);
}

static natsStatus look_for_losses(LavBroker *broker, LavMessageReader *reader) {
    LavStreamExtent now;
    natsStatus s = reader->follows ? lav_broker_extent(broker, reader->stream, &now) : NATS_OK;
    if (s != NATS_OK || !reader->follows) return s;
    LavWhere where = LAV_IN_FILE(broker->address.shown);
    if (now.created != reader->extent.created) {
        lav_warn(broker->monitor, LAV_ERR_SOURCE, where, "What was not read of the old one is missing.",
                 "its stream has been made anew, and is read from its start");
        lav_broker_unsubscribe(broker);
        reader->extent = now;
        reader->next = 0;
    } else if (reader->next > now.last + 1) {
        lav_warn(broker->monitor, LAV_ERR_SOURCE, where, "Any that took their numbers may be missing.",
                 "the broker has lost its last messages, from %" PRIu64, now.last + 1);
        reader->next = now.last + 1;
    }
    reader->has_looked = true;
    reader->first_kept = now.first, reader->last_kept = now.last;
    return NATS_OK;
}

/* None of the subject's messages comes before `sequence`, though some may have been there. */
static void skip_to(LavMessageReader *reader, uint64_t sequence) {
    uint64_t end = reader->first_kept < sequence ? reader->first_kept : sequence;
    if (reader->next && reader->next < end)
        lav_warn(reader->broker->monitor, LAV_ERR_SOURCE, LAV_IN_FILE(reader->broker->address.shown),
                 "Any on this subject are missing. Let the stream keep more.",
                 "the broker has dropped the messages from %" PRIu64 " to %" PRIu64 ", which were not read",
                 reader->next, end - 1);
    if (sequence > reader->next) reader->next = sequence;
}

/* Learns how many messages wait, or that the consumer has gone or has sent some that never came. */
static natsStatus take_stock(LavBroker *broker, LavMessageReader *reader) {
    jsConsumerInfo *info = NULL;
    natsStatus s = lav_nats.natsSubscription_GetConsumerInfo(&info, broker->subscription, NULL, &broker->code);
    if (s == NATS_OK && info->Delivered.Consumer == reader->delivered) {
        reader->pending = info->NumPending;
        reader->is_drained |= !reader->pending;
        if (reader->follows && !reader->pending) skip_to(reader, reader->last_kept + 1);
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
    options.Config.DeliverPolicy = js_DeliverByStartSequence;
    options.Config.OptStartSeq = reader->next ? reader->next : 1;
    reader->delivered = 0;
    natsStatus s = lav_nats.js_PullSubscribe(&broker->subscription, broker->js, broker->address.subject, NULL, NULL,
                                             &options, &broker->code);
    /* What one fetch brings is the limit. */
    if (s == NATS_OK) s = lav_nats.natsSubscription_SetPendingLimits(broker->subscription, -1, -1);
    return s == NATS_OK ? take_stock(broker, reader) : s;
}

static natsStatus get_in_touch(LavBroker *broker, LavMessageReader *reader) {
    natsStatus s = look_for_losses(broker, reader);
    if (s != NATS_OK) return s;
    return broker->subscription ? take_stock(broker, reader) : subscribe(broker, reader);
}

/* A fetch waits until it has all that it asked for, so it asks for no more than is there. */
static natsStatus fetch(LavBroker *broker, void *context) {
    LavMessageReader *reader = context;
    if (!broker->subscription) return get_in_touch(broker, reader);
    int wanted = reader->pending < (uint64_t)reader->most_fetched ? (int)reader->pending : reader->most_fetched;
    if (!wanted) wanted = 1;
    natsStatus s = lav_nats.natsSubscription_Fetch(&reader->fetched, broker->subscription, wanted, WAIT, &broker->code);
    if (s == NATS_OK) reader->heard_at = lav_now();
    if (s == NATS_OK || (s == NATS_TIMEOUT && lav_now() - reader->heard_at < LONGEST_SILENCE)) return NATS_OK;
    return get_in_touch(broker, reader);
}

/* A jump in the stream's numbers is other subjects' messages, or a loss. */
static bool is_in_turn(LavMessageReader *reader, jsSequencePair sequence) {
    if (sequence.Consumer != ++reader->delivered || sequence.Stream < reader->next) return false;
    if (sequence.Stream == reader->next || reader->has_looked) return true;
    return look_for_losses(reader->broker, reader) == NATS_OK && reader->broker->subscription;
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
    if (s == NATS_OK && is_in_turn(reader, about->Sequence)) {
        skip_to(reader, about->Sequence.Stream);
        reader->message =
            (LavMessage){about->Sequence.Stream, about->Timestamp / NANOS_PER_MICRO, lav_message_data(message)};
        reader->next = about->Sequence.Stream + 1;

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
