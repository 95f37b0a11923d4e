#include "source/nats/broker.h"

#include <poll.h>

#include "base/clock.h"

enum { BETWEEN_TRIES = 4 * LAV_GLANCE };

struct LavNats lav_nats;

#define IMPORT(name) {#name, (void *)&lav_nats.name},

static LavStatus load_library(LavError **err) {
    static const LavImport imports[] = {LAV_NATS_FUNCTIONS(IMPORT)};
    static LavLibrary library = {.path = NATS_LIBRARY,
                                 .imports = imports,
                                 .count = LAV_COUNT(imports),
                                 .advice = "NATS streams need libnats (Debian: libnats3.4)."};
    return lav_library_need(&library, err);
}

/* Connecting */

void lav_broker_unsubscribe(LavBroker *broker) {
    lav_nats.natsSubscription_Destroy(broker->subscription);
    broker->subscription = NULL;
}

static void hang_up(void *object) {
    LavBroker *broker = object;
    lav_broker_unsubscribe(broker);
    lav_nats.kvStore_Destroy(broker->board);
    lav_nats.jsCtx_Destroy(broker->js);
    lav_nats.natsConnection_Destroy(broker->connection);
    broker->board = NULL;
    broker->js = NULL;
    broker->connection = NULL;
}

/* The library would print it. The step that it concerns fails anyway. */
static void ignore_error(natsConnection *connection, natsSubscription *subscription, natsStatus status, void *context) {
    (void)connection, (void)subscription, (void)status, (void)context;
}

static natsStatus dial(LavBroker *broker) {
    const LavTexts *servers = &broker->address.servers;
    natsOptions *options = NULL;
    jsOptions js_options;
    lav_nats.jsOptions_Init(&js_options);
    js_options.Wait = LAV_BROKER_ANSWERS_WITHIN;
    natsStatus s = lav_nats.natsOptions_Create(&options);
    if (s == NATS_OK) s = lav_nats.natsOptions_SetServers(options, servers->items, (int)servers->count);
    if (s == NATS_OK) s = lav_nats.natsOptions_SetAllowReconnect(options, false);
    if (s == NATS_OK) s = lav_nats.natsOptions_SetName(options, "lavish");
    if (s == NATS_OK) s = lav_nats.natsOptions_SetErrorHandler(options, ignore_error, NULL);
    if (s == NATS_OK && broker->address.is_secure) s = lav_nats.natsOptions_SetSecure(options, true);
    if (s == NATS_OK) s = lav_nats.natsConnection_Connect(&broker->connection, options);
    if (s == NATS_OK) s = lav_nats.natsConnection_JetStream(&broker->js, broker->connection, &js_options);
    lav_nats.natsOptions_Destroy(options);
    return s;
}

/* The library puts its own file and line before a text, and may quote a URL with its password. */
static const char *cause_of(natsStatus status) {
    natsStatus last;
    const char *text = lav_nats.nats_GetLastError(&last);
    const char *cause = text && last == status && !strchr(text, '@') ? strstr(text, "): ") : NULL;
    return cause ? cause + strlen("): ") : lav_nats.natsStatus_GetText(status);
}

static LavStatus fail(const LavBroker *broker, const char *verb, natsStatus status, LavError **err) {
    if (status == NATS_NO_MEMORY) return lav_fail_nomem(err);
    const char *hint = NULL, *cause = cause_of(status);
    if (status == NATS_CONNECTION_AUTH_FAILED || status == NATS_NOT_PERMITTED)
        hint = "Check the credentials, as in nats://USER:PASSWORD@HOST/SUBJECT.";
    if (status == NATS_NO_SERVER || status == NATS_IO_ERROR || status == NATS_TIMEOUT)
        hint = "Check that nats-server runs there.";
    if (status == NATS_NO_RESPONDERS || broker->code == JSNotEnabledErr || broker->code == JSNotEnabledForAccountErr)
        hint = "Start nats-server with --jetstream.", cause = "the server has no JetStream";
    return lav_fail(err, LAV_ERR_SOURCE, LAV_IN_FILE(broker->address.shown), hint, "cannot %s: %s", verb, cause);
}

static natsStatus ask_for_streams(LavBroker *broker, void *context) {
    const char **name = context;
    jsStreamNamesList *names = NULL;
    jsOptions options;
    lav_nats.jsOptions_Init(&options);
    options.Stream.Info.SubjectsFilter = broker->address.subject;
    natsStatus s = lav_nats.js_StreamNames(&names, broker->js, &options, &broker->code);
    *name = s == NATS_OK && names->Count ? lav_strdup(broker->arena, names->List[0]) : NULL;
    if (s == NATS_OK && names->Count > 1) s = NATS_INVALID_SUBJECT;
    lav_nats.jsStreamNamesList_Destroy(names);
    return s == NATS_NOT_FOUND ? NATS_OK : s;
}

LavStatus lav_broker_await(LavArena *arena, const LavNatsAddress *address, const LavMonitor *monitor, LavBroker **out,
                           LavError **err) {
    LAV_TRY(load_library(err));
    LavBroker *broker = *out = LAV_NEW(arena, LavBroker);
    if (!broker) return lav_fail_nomem(err);
    *broker = (LavBroker){.arena = arena, .monitor = monitor, .address = *address};
    return lav_arena_own(arena, broker, hang_up) ? LAV_OK : lav_fail_nomem(err);
}

LavStatus lav_broker_connect(LavArena *arena, const LavNatsAddress *address, const LavMonitor *monitor, LavBroker **out,
                             LavError **err) {
    LAV_TRY(lav_broker_await(arena, address, monitor, out, err));
    LavBroker *broker = *out;
    const char *stream;
    natsStatus s = dial(broker);
    /* Later on, a silent JetStream would pass for one that is starting. */
    if (s == NATS_OK) s = ask_for_streams(broker, (void *)&stream);
    if (s == NATS_INVALID_SUBJECT)
        return lav_fail(err, LAV_ERR_USAGE, LAV_IN_FILE(address->shown), "Name the subjects of each one apart.",
                        "several streams keep these subjects");
    return s == NATS_OK ? LAV_OK : fail(broker, "connect", s, err);
}

/* Steps */

static bool is_outage(const LavBroker *broker, natsStatus status) {
    switch (status) {
    case NATS_IO_ERROR:
    case NATS_SYS_ERROR:
    case NATS_TIMEOUT:
    case NATS_NO_SERVER:
    case NATS_NO_RESPONDERS:
    case NATS_STALE_CONNECTION:
    case NATS_CONNECTION_CLOSED:
    case NATS_CONNECTION_DISCONNECTED:
    case NATS_INVALID_SUBSCRIPTION: return true;
    default: return broker->code == JSNotEnabledErr || broker->code == JSClusterNotAvailErr;
    }
}

LavStatus lav_broker_do(LavBroker *broker, const char *verb, LavBrokerStep *step, void *context, LavError **err) {
    LavWhere where = LAV_IN_FILE(broker->address.shown);
    for (int64_t lost_at = 0;;) {
        broker->code = 0;
        natsStatus s = broker->connection ? NATS_OK : dial(broker);
        if (s == NATS_OK) s = step(broker, context);
        if (s == NATS_OK && lost_at) lav_warn(broker->monitor, LAV_OK, where, NULL, "the broker is back");
        if (s == NATS_OK) return lav_arena_status(broker->arena, err);
        bool is_too_long = lost_at && broker->patience && lav_now() - lost_at > broker->patience;
        if (!is_outage(broker, s) || is_too_long) return fail(broker, verb, s, err);
        LAV_TRY(lav_check_interrupt(broker->monitor, err));
        if (!lost_at) {
            lav_warn(broker->monitor, LAV_ERR_SOURCE, where, NULL, "waiting for the broker: %s", cause_of(s));
            lost_at = lav_now();
        }
        hang_up(broker);
        poll(NULL, 0, BETWEEN_TRIES);
    }
}

LavStatus lav_broker_find_stream(LavBroker *broker, const char **out, LavError **err) {
    return lav_broker_do(broker, "find its stream", ask_for_streams, (void *)out, err);
}

static natsStatus add_stream(LavBroker *broker, void *name) {
    jsStreamConfig config;
    lav_nats.jsStreamConfig_Init(&config);
    config.Name = name;
    config.Subjects = &broker->address.subject;
    config.SubjectsLen = 1;
    config.Duplicates = (int64_t)LAV_HOUR * LAV_NANOS_PER_MS;
    return lav_nats.js_AddStream(NULL, broker->js, &config, NULL, &broker->code);
}

LavStatus lav_broker_add_stream(LavBroker *broker, const char *name, LavError **err) {
    return lav_broker_do(broker, "make a stream for it", add_stream, (void *)name, err);
}

natsStatus lav_broker_extent(LavBroker *broker, const char *stream, LavStreamExtent *out) {
    jsStreamInfo *info = NULL;
    natsStatus s = lav_nats.js_GetStreamInfo(&info, broker->js, stream, NULL, &broker->code);
    if (s != NATS_OK) return s;
    const jsStreamState *state = &info->State;
    *out = (LavStreamExtent){state->Msgs ? state->FirstSeq : state->LastSeq + 1, state->LastSeq, info->Created,
                             state->Msgs};
    lav_nats.jsStreamInfo_Destroy(info);
    return NATS_OK;
}
