/* A connection to NATS JetStream that outlasts a restart of the server. It belongs to one thread.
 *
 * The library's own reconnection is off: it would send later messages although earlier ones were lost. An outage ends
 * the connection instead, with its subscription, and each step is written so that it can be taken again. */
#ifndef LAV_SOURCE_NATS_BROKER_H
#define LAV_SOURCE_NATS_BROKER_H

#include <nats/nats.h>

#include "base/library.h"
#include "base/monitor.h"
#include "source/nats/address.h"

/* clang-format off */
#define LAV_NATS_FUNCTIONS(F) \
    F(nats_GetLastError) F(nats_ReleaseThreadMemory) F(natsStatus_GetText) \
    F(natsOptions_Create) F(natsOptions_Destroy) F(natsOptions_SetServers) F(natsOptions_SetSecure) \
    F(natsOptions_SetAllowReconnect) F(natsOptions_SetName) F(natsOptions_SetErrorHandler) \
    F(natsConnection_Connect) F(natsConnection_Destroy) F(natsConnection_JetStream) F(natsConnection_GetMaxPayload) \
    F(natsConnection_SubscribeSync) F(natsConnection_PublishMsg) F(natsInbox_Create) F(natsInbox_Destroy) \
    F(natsSubscription_NextMsg) F(natsSubscription_Fetch) F(natsSubscription_Destroy) F(natsSubscription_Unsubscribe) \
    F(natsSubscription_GetSubject) F(natsSubscription_GetConsumerInfo) F(natsSubscription_SetPendingLimits) \
    F(natsMsg_Create) F(natsMsg_Destroy) F(natsMsg_GetData) F(natsMsg_GetDataLength) F(natsMsg_GetMetaData) \
    F(natsMsg_GetReply) F(natsConnection_PublishString) F(natsMsgHeader_Set) F(natsMsgList_Destroy) F(jsMsgMetaData_Destroy) \
    F(jsOptions_Init) F(jsCtx_Destroy) F(jsStreamConfig_Init) F(js_AddStream) F(js_GetStreamInfo) \
    F(jsStreamInfo_Destroy) F(js_StreamNames) F(jsStreamNamesList_Destroy) F(js_PurgeStream) F(js_GetMsg) \
    F(jsSubOptions_Init) F(js_PullSubscribe) F(jsConsumerConfig_Init) F(js_AddConsumer) F(js_GetConsumerInfo) \
    F(jsConsumerInfo_Destroy) F(kvConfig_Init) F(js_CreateKeyValue) F(js_KeyValue) F(kvStore_Destroy) F(kvStore_Put) \
    F(kvStore_Get) F(kvEntry_Value) F(kvEntry_ValueLen) \
    F(kvEntry_Destroy)
/* clang-format on */

#define LAV_NATS_MEMBER(name) __typeof__(name) *name; /* NOLINT(bugprone-macro-parentheses) */
extern struct LavNats { LAV_NATS_FUNCTIONS(LAV_NATS_MEMBER) } lav_nats;

/* How long an answer may take before the connection counts as lost, in milliseconds. */
enum { LAV_BROKER_ANSWERS_WITHIN = 5000, LAV_NANOS_PER_MS = 1000000 };

typedef struct {
    LavArena *arena;
    const LavMonitor *monitor; /* stops a wait, and hears of each outage */
    LavNatsAddress address;
    int64_t patience; /* how many milliseconds an outage may last; zero for any */

    /* All NULL during an outage. */
    natsConnection *connection;
    jsCtx *js;
    natsSubscription *subscription; /* a step's own, if it needs one */
    kvStore *board;                 /* likewise */

    jsErrCode code; /* where a step leaves the server's reason */
} LavBroker;

/* A server that does not answer now is an error. It is closed with the arena. */
LavStatus lav_broker_connect(LavArena *arena, const LavNatsAddress *address, const LavMonitor *monitor, LavBroker **out,
                             LavError **err);

/* The same for a server that has answered before: its first step waits for it. */
LavStatus lav_broker_await(LavArena *arena, const LavNatsAddress *address, const LavMonitor *monitor, LavBroker **out,
                           LavError **err);

typedef natsStatus LavBrokerStep(LavBroker *broker, void *context);

/* Takes the step until it succeeds, through any outage. If it is refused, the error is "cannot `verb`: …". */
LavStatus lav_broker_do(LavBroker *broker, const char *verb, LavBrokerStep *step, void *context, LavError **err);
void lav_broker_unsubscribe(LavBroker *broker);

/* The name of the stream that keeps the address's subject, in the broker's arena; NULL if none does. */
LavStatus lav_broker_find_stream(LavBroker *broker, const char **out, LavError **err);
/* Makes one that keeps the subject on disk, and knows a message's id for an hour. */
LavStatus lav_broker_add_stream(LavBroker *broker, const char *name, LavError **err);

typedef struct {
    uint64_t first, last; /* sequence numbers; `first` is past `last` while it is empty */
    int64_t created;      /* in nanoseconds since 1970 */
    uint64_t count;       /* of its messages, on any subject */
} LavStreamExtent;

/* For a step. */
natsStatus lav_broker_extent(LavBroker *broker, const char *stream, LavStreamExtent *out);

static inline LavStr lav_message_data(const natsMsg *message) {
    return (LavStr){lav_or_empty(lav_nats.natsMsg_GetData(message)), (size_t)lav_nats.natsMsg_GetDataLength(message)};
}

#endif
