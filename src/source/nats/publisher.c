/* The messages of a flush are sent without waiting, and then their acknowledgements are read in the same order. The
 * library's asynchronous publishing does the like, but calls back on a thread that may outlive the connection. */
#include "source/nats/publisher.h"

#include <inttypes.h>
#include <poll.h>

#include "base/clock.h"
#include "base/map.h"
#include "source/json/value.h"

enum { MOST_HELD = 512, MOST_HELD_BYTES = 1 << 20, ROOM_FOR_HEADERS = 256 };

typedef struct {
    uint64_t id[2];
    LavStr data;
    bool is_stored;
} Held;

struct LavPublisher {
    LavBroker *broker;
    size_t limit;
    uint64_t repeats;
    uint64_t subject_hash; /* goes into each id, since a stream compares those of all its subjects */

    LavArena *scratch; /* until the next flush */
    LAV_VEC(Held) held;
    size_t held_bytes;
    size_t stride; /* how many are sent without waiting; 1 while the stream is full, to keep their order */
    char refusal[128];
    bool is_full;
};

static const char *stream_name(LavArena *arena, const char *subject) {
    char *name = lav_strdup(arena, subject);
    for (char *at = name; at && *at; at++)
        if (!lav_ascii_is_alphanumeric(*at) && *at != '-') *at = '_';
    enum { LONGEST = 40 };
    return lav_format(arena, "%.*s_%04x", LONGEST, lav_or_empty(name), (uint16_t)lav_hash(0, lav_str(subject)));
}

LavStatus lav_publisher_open(LavBroker *broker, LavPublisher **out, LavError **err) {
    const char *subject = broker->address.subject, *stream;
    if (strpbrk(subject, "*>"))
        return lav_fail(err, LAV_ERR_USAGE, LAV_IN_FILE(broker->address.shown), "Name one subject.",
                        "cannot publish to a wildcard");
    LAV_TRY(lav_broker_find_stream(broker, &stream, err));
    if (!stream && (stream = stream_name(broker->arena, subject))) LAV_TRY(lav_broker_add_stream(broker, stream, err));
    if (!(*out = LAV_NEW(broker->arena, LavPublisher))) return lav_fail_nomem(err);
    **out =
        (LavPublisher){.broker = broker,
                       .limit = (size_t)lav_nats.natsConnection_GetMaxPayload(broker->connection) - ROOM_FOR_HEADERS,
                       .subject_hash = lav_hash(0, lav_str(subject)),
                       .scratch = lav_inner_arena(broker->arena),
                       .stride = MOST_HELD};
    return lav_arena_status(broker->arena, err);
}

size_t lav_publisher_limit(const LavPublisher *publisher) {
    return publisher->limit;
}

uint64_t lav_publisher_repeats(const LavPublisher *publisher) {
    return publisher->repeats;
}

static natsStatus listen_for_answers(LavBroker *broker) {
    natsInbox *inbox = NULL;
    natsStatus s = lav_nats.natsInbox_Create(&inbox);
    if (s == NATS_OK) s = lav_nats.natsConnection_SubscribeSync(&broker->subscription, broker->connection, inbox);
    lav_nats.natsInbox_Destroy(inbox);
    return s;
}

static natsStatus send_one(const LavPublisher *publisher, const Held *held) {
    const LavBroker *broker = publisher->broker;
    char id[2 * 16 + 1];
    snprintf(id, sizeof id, "%016" PRIx64 "%016" PRIx64, held->id[0] ^ publisher->subject_hash, held->id[1]);
    natsMsg *message = NULL;
    natsStatus s = lav_nats.natsMsg_Create(&message, broker->address.subject,
                                           lav_nats.natsSubscription_GetSubject(broker->subscription), held->data.data,
                                           (int)held->data.length);
    if (s == NATS_OK) s = lav_nats.natsMsgHeader_Set(message, "Nats-Msg-Id", id);
    if (s == NATS_OK) s = lav_nats.natsConnection_PublishMsg(broker->connection, message);
    lav_nats.natsMsg_Destroy(message);
    return s;
}

/* {"stream": …, "seq": …, "duplicate": true}, or {"error": {"description": …}}. */
static natsStatus read_answer(LavPublisher *publisher, LavStr text, Held *held) {
    LavJsonValue *answer;
    LavStatus st = lav_json_parse(publisher->scratch, text, "the answer", &answer, NULL);
    if (st != LAV_OK) return st == LAV_ERR_NOMEM ? NATS_NO_MEMORY : NATS_PROTOCOL_ERROR;
    const LavJsonValue *error = lav_json_member(answer, LAV_STR("error"));
    const LavJsonValue *reason = error ? lav_json_member(error, LAV_STR("description")) : NULL;
    held->is_stored = !error;
    publisher->repeats += lav_json_member(answer, LAV_STR("duplicate")) != NULL;
    if (!error) return NATS_OK;
    snprintf(publisher->refusal, sizeof publisher->refusal, "%.*s", LAV_STR_ARGS(reason ? reason->text : text));
    publisher->is_full = lav_starts_with(publisher->refusal, "maximum ");
    return NATS_OK;
}

/* Sends the first few that are not stored yet. */
static natsStatus send_some(LavBroker *broker, void *context) {
    LavPublisher *publisher = context;
    Held *sent[MOST_HELD];
    size_t count = 0;
    natsStatus s = broker->subscription ? NATS_OK : listen_for_answers(broker);
    for (size_t i = 0; s == NATS_OK && i < publisher->held.count && count < publisher->stride; i++)
        if (!publisher->held.items[i].is_stored) s = send_one(publisher, sent[count++] = &publisher->held.items[i]);
    for (size_t i = 0; s == NATS_OK && i < count; i++) {
        natsMsg *answer = NULL;
        s = lav_nats.natsSubscription_NextMsg(&answer, broker->subscription, LAV_BROKER_ANSWERS_WITHIN);
        if (s == NATS_OK) s = read_answer(publisher, lav_message_data(answer), sent[i]);
        lav_nats.natsMsg_Destroy(answer);
    }
    return s;
}

static LavStatus heed_refusal(LavPublisher *publisher, LavError **err) {
    const LavBroker *broker = publisher->broker;
    LavWhere where = LAV_IN_FILE(broker->address.shown);
    if (!publisher->is_full)
        return lav_fail(err, LAV_ERR_IO, where, "Check the limits of the stream and of the server.",
                        "cannot publish: %s", publisher->refusal);
    if (publisher->stride > 1)
        lav_warn(broker->monitor, LAV_OK, where, NULL, "waiting for room in the stream: %s", publisher->refusal);
    publisher->stride = 1;
    poll(NULL, 0, LAV_GLANCE);
    return lav_check_interrupt(broker->monitor, err);
}

LavStatus lav_publisher_flush(LavPublisher *publisher, LavError **err) {
    for (size_t first = 0; first < publisher->held.count;) {
        *publisher->refusal = '\0';
        LAV_TRY(lav_broker_do(publisher->broker, "publish", send_some, publisher, err));
        if (*publisher->refusal) LAV_TRY(heed_refusal(publisher, err));
        while (first < publisher->held.count && publisher->held.items[first].is_stored) first++;
    }
    lav_arena_reset(publisher->scratch);
    memset(&publisher->held, 0, sizeof publisher->held);
    publisher->held_bytes = 0;
    return LAV_OK;
}

LavStatus lav_publisher_add(LavPublisher *publisher, const uint64_t id[static 2], LavStr data, LavError **err) {
    if (data.length > publisher->limit)
        return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(publisher->broker->address.shown),
                        "Raise the server's max_payload.", "cannot publish %zu bytes: a message may have %zu",
                        data.length, publisher->limit);
    LavArena *scratch = publisher->scratch;
    LAV_PUSH(scratch, &publisher->held, (Held){{id[0], id[1]}, lav_str_copy(scratch, data), false});
    LAV_TRY(lav_arena_status(scratch, err));
    publisher->held_bytes += data.length;
    bool has_room = publisher->held.count < MOST_HELD && publisher->held_bytes < MOST_HELD_BYTES;
    return has_room ? LAV_OK : lav_publisher_flush(publisher, err);
}
