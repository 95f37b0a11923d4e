#include "stream/join/remote/site.h"

#include "term/cursor.h"

static bool is_name_character(char c) {
    return lav_ascii_is_alphanumeric(c) || c == '-' || c == '_';
}

LavStatus lav_job_address(LavArena *arena, const char *location, LavNatsAddress *out, LavError **err) {
    enum { LONGEST_NAME = 64 };
    LAV_TRY(lav_nats_address(arena, location, out, err));
    LavStr rest = lav_str(out->subject);
    if (lav_take_while(&rest, is_name_character).length <= LONGEST_NAME && !rest.length) return LAV_OK;
    return lav_fail(err, LAV_ERR_USAGE, LAV_IN_FILE(out->shown), "Give a short name of letters, digits and dashes.",
                    "a job cannot be called \"%s\"", out->subject);
}

const char *lav_log_name(LavArena *arena, const LavNatsAddress *job, unsigned partition) {
    return LAV_PHRASE(arena, "lavish-%s-%u", job->subject, partition);
}

LavNatsAddress lav_log_address(LavArena *arena, const LavNatsAddress *job, unsigned partition) {
    return lav_nats_beside(arena, job, LAV_PHRASE(arena, "lavish.%s.%u", job->subject, partition));
}

/* Buckets */

typedef struct {
    const LavBoard *board;
    const char *key;
    LavStr given;
    LavBuf *value;
    LavArena *arena;
    LavTexts *keys;
} Errand;

LavBoard lav_board(LavBroker *broker, const LavNatsAddress *job, LavBoardKind kind) {
    const char *ending = kind == LAV_BOARD_LOADS ? "loads" : "workers";
    return (LavBoard){broker, LAV_PHRASE(broker->arena, "lavish-%s-%s", job->subject, ending), kind};
}

static natsStatus bind_bucket(LavBroker *broker, const LavBoard *board) {
    if (broker->board) return NATS_OK;
    natsStatus s = lav_nats.js_KeyValue(&broker->board, broker->js, board->name);
    if (s != NATS_NOT_FOUND) return s;
    kvConfig config;
    lav_nats.kvConfig_Init(&config);
    config.Bucket = board->name;
    if (board->kind == LAV_BOARD_WORKERS) config.TTL = (int64_t)LAV_WORKER_LEASE * LAV_NANOS_PER_MS;
    return lav_nats.js_CreateKeyValue(&broker->board, broker->js, &config);
}

static natsStatus put(LavBroker *broker, void *context) {
    const Errand *errand = context;
    natsStatus s = bind_bucket(broker, errand->board);
    return s != NATS_OK
               ? s
               : lav_nats.kvStore_Put(NULL, broker->board, errand->key, errand->given.data, (int)errand->given.length);
}

LavStatus lav_board_put(const LavBoard *board, const char *key, LavStr value, LavError **err) {
    return lav_broker_do(board->broker, "write the job's state", put, &(Errand){board, key, .given = value}, err);
}

static natsStatus get(LavBroker *broker, void *context) {
    const Errand *errand = context;
    kvEntry *entry = NULL;
    natsStatus s = bind_bucket(broker, errand->board);
    if (s == NATS_OK) s = lav_nats.kvStore_Get(&entry, broker->board, errand->key);
    if (s == NATS_OK)
        lav_buf_add(errand->value, (LavStr){lav_nats.kvEntry_Value(entry), (size_t)lav_nats.kvEntry_ValueLen(entry)});
    lav_nats.kvEntry_Destroy(entry);
    return errand->value->failed ? NATS_NO_MEMORY : s == NATS_NOT_FOUND ? NATS_OK : s;
}

LavStatus lav_board_get(const LavBoard *board, const char *key, LavBuf *value, LavError **err) {
    value->length = 0;
    return lav_broker_do(board->broker, "read the job's state", get, &(Errand){board, key, .value = value}, err);
}

/* Each key is a subject of the bucket's stream. */
static natsStatus list_keys(LavBroker *broker, void *context) {
    const Errand *errand = context;
    jsStreamInfo *info = NULL;
    jsOptions options;
    lav_nats.jsOptions_Init(&options);
    options.Stream.Info.SubjectsFilter = ">";
    const char *stream = LAV_PHRASE(errand->arena, "KV_%s", errand->board->name);
    natsStatus s = bind_bucket(broker, errand->board);
    if (s == NATS_OK) s = lav_nats.js_GetStreamInfo(&info, broker->js, stream, &options, &broker->code);
    const jsStreamStateSubjects *subjects = s == NATS_OK ? info->State.Subjects : NULL;
    for (int i = 0; subjects && i < subjects->Count; i++)
        LAV_PUSH(errand->arena, errand->keys,
                 LAV_PHRASE(errand->arena, "%s", strrchr(subjects->List[i].Subject, '.') + 1));
    lav_nats.jsStreamInfo_Destroy(info);
    return lav_arena_failed(errand->arena) ? NATS_NO_MEMORY : s;
}

LavStatus lav_board_keys(const LavBoard *board, LavArena *arena, LavTexts *out, LavError **err) {
    *out = (LavTexts){0};
    LAV_TRY(lav_broker_do(board->broker, "read the job's state", list_keys,
                          &(Errand){board, .arena = arena, .keys = out}, err));
    LAV_SORT(*out, lav_compare_texts);
    return LAV_OK;
}
