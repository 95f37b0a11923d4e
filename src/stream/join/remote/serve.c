#include "stream/join/remote/serve.h"

#include <poll.h>

#include "base/clock.h"
#include "stream/join/partition.h"
#include "stream/join/remote/charter.h"
#include "stream/join/remote/site.h"
#include "term/cursor.h"

enum { WAIT = 5 * LAV_GLANCE };

typedef struct {
    const LavNatsAddress *job;
    const LavMonitor *monitor;
    LavBroker *broker;
    const char *log;
    LavBoard loads;

    natsMsgList handed;        /* the message that is to be acknowledged, if any */
    uint64_t handed_number;    /* its sequence number */
    int64_t created;           /* the log that these numbers are of */
    uint64_t applied;          /* that of the last one in the partition */
    uint64_t acknowledged;     /* up to which others' pairs are known to be published */
    LavBuf handed_copy, reply; /* of that, and where it is acknowledged */
    LavBuf message;            /* the one to apply, aligned */

    LavArena *term; /* lasts until the next charter */
    uint64_t run;
    LavCharter charter;
    LavPartition partition;
    LavHarvest harvest;
} Server;

static void drop_handed(Server *server) {
    lav_nats.natsMsgList_Destroy(&server->handed);
    server->handed = (natsMsgList){0};
}

/* Steps on the broker */

/* If the job's streams have been removed, it only waits a while: a router may make them again. */
static natsStatus subscribe(LavBroker *broker, const Server *server) {
    jsSubOptions options;
    lav_nats.jsSubOptions_Init(&options);
    options.Stream = server->log;
    options.Consumer = LAV_LOG_CONSUMER;
    natsStatus s = lav_nats.js_PullSubscribe(&broker->subscription, broker->js, broker->address.subject,
                                             LAV_LOG_CONSUMER, NULL, &options, &broker->code);
    if (broker->code != JSStreamNotFoundErr && broker->code != JSConsumerNotFoundErr) return s;
    poll(NULL, 0, WAIT);
    return NATS_OK;
}

static natsStatus fetch(LavBroker *broker, void *context) {
    Server *server = context;
    if (!broker->subscription) return subscribe(broker, server);
    natsStatus s = lav_nats.natsSubscription_Fetch(&server->handed, broker->subscription, 1, WAIT, &broker->code);
    /* The server may be shutting down, or the consumer gone. Subscribing again tells which. */
    if (s != NATS_OK && s != NATS_TIMEOUT) lav_broker_unsubscribe(broker);
    if (s != NATS_OK) return NATS_OK;
    jsMsgMetaData *about = NULL;
    if ((s = lav_nats.natsMsg_GetMetaData(&about, server->handed.Msgs[0])) == NATS_OK)
        server->handed_number = about->Sequence.Stream;
    lav_nats.jsMsgMetaData_Destroy(about);
    return s;
}

/* An acknowledgement that is lost only brings the message again. A message can't outlive its connection, so what is
 * kept of it is where to answer. */
static natsStatus acknowledge(LavBroker *broker, void *reply) {
    return lav_nats.natsConnection_PublishString(broker->connection, reply, "+ACK");
}

static natsStatus find_start(LavBroker *broker, void *context) {
    Server *server = context;
    LavStreamExtent extent;
    jsConsumerInfo *info = NULL;
    natsStatus s = lav_broker_extent(broker, server->log, &extent);
    if (s == NATS_OK)
        s = lav_nats.js_GetConsumerInfo(&info, broker->js, server->log, LAV_LOG_CONSUMER, NULL, &broker->code);
    if (s != NATS_OK) return s;
    server->acknowledged = info->AckFloor.Stream;
    if (extent.created != server->created) server->created = extent.created, server->applied = server->run = 0;
    if (server->applied + 1 < extent.first) server->applied = extent.first - 1, server->run = 0;
    lav_nats.jsConsumerInfo_Destroy(info);
    return NATS_OK;
}

static natsStatus keep_message(Server *server, const natsMsg *message) {
    server->message.length = 0;
    if (message) lav_buf_add(&server->message, lav_message_data(message));
    return server->message.failed ? NATS_NO_MEMORY : NATS_OK;
}

/* Leaves the copy empty if the message has gone. */
static natsStatus look_up_next(LavBroker *broker, void *context) {
    Server *server = context;
    natsMsg *message = NULL;
    natsStatus s = lav_nats.js_GetMsg(&message, broker->js, server->log, server->applied + 1, NULL, &broker->code);
    if (s == NATS_OK || s == NATS_NOT_FOUND) s = keep_message(server, message);
    lav_nats.natsMsg_Destroy(message);
    return s;
}

static natsStatus purge_before_charter(LavBroker *broker, void *context) {
    const Server *server = context;
    jsOptions options;
    lav_nats.jsOptions_Init(&options);
    options.Stream.Purge.Sequence = server->applied;
    return lav_nats.js_PurgeStream(broker->js, server->log, &options, &broker->code);
}

/* Messages */

static LavStatus take_charter(Server *server, LavStr text, LavError **err) {
    lav_partition_clear(&server->partition);
    lav_arena_reset(server->term);
    LavCharter *charter = &server->charter;
    *charter = (LavCharter){0};
    lav_code_charter(&(LavCoder){.rest = text, .arena = server->term}, charter);
    LavNatsAddress output = lav_nats_beside(server->term, server->job, lav_or_empty(charter->subject));
    LavOutletPlan plan = {.location = output.shown,
                          .address = &output,
                          .format = charter->format,
                          .columns = lav_pair_columns(charter->writer.streams.count > 0)};
    LAV_TRY(lav_arena_status(server->term, err));
    return lav_outlet_open(server->term, &plan, server->monitor, &charter->writer.outlet, err);
}

static LavStatus take_batch(Server *server, LavStr batch, bool was_done, LavError **err) {
    LavHarvest *harvest = &server->harvest;
    const LavPairWriter *writer = &server->charter.writer;
    LAV_TRY(lav_partition_apply(&server->partition, batch, was_done, harvest, err));
    LAV_TRY(lav_pairs_write(writer, harvest->pairs.list.items, harvest->pairs.list.count, err));
    LAV_TRY(lav_outlet_flush(writer->outlet, err));
    if (!harvest->round || was_done) return LAV_OK;
    LavLoadReport report = {.run = server->run, .round = harvest->round};
    memcpy(report.work, harvest->work.items, sizeof report.work);
    return lav_board_put(&server->loads, server->log, (LavStr){(const char *)&report, sizeof report}, err);
}

static LavStatus fail_log(const Server *server, const char *cause, const char *hint, LavError **err) {
    return lav_fail(err, LAV_ERR_SOURCE, LAV_IN_FILE(server->broker->address.shown), hint,
                    "cannot serve this partition: %s", cause);
}

static LavStatus apply_message(Server *server, bool was_done, LavError **err) {
    LavStr rest = lav_buf_str(&server->message);
    const LavLogHead *head = rest.length >= sizeof *head ? (const void *)lav_take(&rest, sizeof *head).data : NULL;
    server->applied++;
    if (!head || head->format != LAV_LOG_FORMAT)
        return fail_log(server, "its log is in another format", "Run the same version of Lavish everywhere.", err);
    if (head->is_charter) {
        server->run = head->run;
        LAV_TRY(take_charter(server, rest, err));
        /* To nats-server 2.9, purging up to the first message means purging all. */
        bool may_purge = server->applied > 1 && server->applied == server->handed_number;
        return may_purge ? lav_broker_do(server->broker, "shorten its log", purge_before_charter, server, err) : LAV_OK;
    }
    if (!server->run)
        return fail_log(server, "messages of its log are gone",
                        "Delete the job's streams, and run the router again without its checkpoint.", err);
    return head->run == server->run ? take_batch(server, rest, was_done, err) : LAV_OK;
}

/* What others were handed, before this worker came or beside it. */
static LavStatus catch_up(Server *server, LavError **err) {
    LAV_TRY(lav_broker_do(server->broker, "read its log", find_start, server, err));
    while (server->applied + 1 < server->handed_number) {
        LAV_TRY(lav_check_interrupt(server->monitor, err));
        LAV_TRY(lav_broker_do(server->broker, "read its log", look_up_next, server, err));
        if (server->message.length) {
            LAV_TRY(apply_message(server, server->applied < server->acknowledged, err));
        } else {
            server->applied++, server->run = 0;
            LAV_TRY(lav_broker_do(server->broker, "read its log", find_start, server, err));
        }
    }
    return LAV_OK;
}

/* A log that was made anew has the same numbers again, but not the same run. */
static bool is_next(const Server *server) {
    const LavBuf *handed = &server->handed_copy;
    const LavLogHead *head = handed->length >= sizeof *head ? (const void *)handed->data : NULL;
    return head && head->run == server->run && server->handed_number == server->applied + 1;
}

static LavStatus serve_next(Server *server, LavError **err) {
    LavBuf *handed = &server->handed_copy, *reply = &server->reply;
    LAV_TRY(lav_broker_do(server->broker, "read its log", fetch, server, err));
    if (!server->handed.Count) return LAV_OK;
    handed->length = reply->length = 0;
    lav_buf_add(handed, lav_message_data(server->handed.Msgs[0]));
    lav_buf_puts(reply, lav_nats.natsMsg_GetReply(server->handed.Msgs[0]));
    drop_handed(server);
    if (handed->failed || reply->failed) return lav_fail_nomem(err);
    if (!is_next(server)) LAV_TRY(catch_up(server, err));
    if (server->applied < server->handed_number) {
        LavBuf spare = server->message;
        server->message = *handed;
        *handed = spare;
        LAV_TRY(apply_message(server, false, err));
    }
    return lav_broker_do(server->broker, "acknowledge a batch", acknowledge, (void *)lav_buf_str(reply).data, err);
}

static LavStatus serve(LavArena *arena, Server *server, unsigned partition, LavError **err) {
    LavNatsAddress address = lav_log_address(arena, server->job, partition);
    server->log = lav_log_name(arena, server->job, partition);
    server->term = lav_inner_arena(arena);
    server->partition.rule = &server->charter.rule;
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(lav_broker_await(arena, &address, server->monitor, &server->broker, err));
    server->loads = lav_board(server->broker, server->job, LAV_BOARD_LOADS);
    for (;;) {
        LAV_TRY(lav_check_interrupt(server->monitor, err));
        LAV_TRY(serve_next(server, err));
    }
}

LavStatus lav_serve_partition(const LavNatsAddress *job, unsigned partition, const LavMonitor *monitor,
                              LavError **err) {
    LavArena *arena = lav_arena_new();
    if (!arena) return lav_fail_nomem(err);
    Server server = {.job = job, .monitor = monitor};
    LavStatus st = serve(arena, &server, partition, err);
    lav_partition_clear(&server.partition);
    lav_harvest_free(&server.harvest);
    drop_handed(&server);
    lav_buf_free(&server.handed_copy);
    lav_buf_free(&server.reply);
    lav_buf_free(&server.message);
    lav_arena_free(arena);
    return st;
}
