#include "server/stream.h"

#include "base/descriptor.h"
#include "server/reply.h"
#include "term/cursor.h"

enum { BLOCK_SIZE = 32 << 10 };

typedef struct Stream {
    Call *call;
    LavRows *rows;
    LavEncoder *encoder;
    LavStr unsent;
    bool is_last;  /* that piece is */
    uint64_t size; /* of the pieces so far */
    int spool;     /* a file that has them all; else -1 */
} Stream;

/* The sooner, the sooner another query has the connection to the cache. */
static void release_rows(void *object) {
    Stream *stream = object;
    lav_encoder_free(stream->encoder);
    lav_rows_free(stream->rows);
    stream->encoder = NULL;
    stream->rows = NULL;
}

static LavStatus next_piece(Stream *stream, LavError **err) {
    LavStr *piece = &stream->unsent;
    LAV_TRY(lav_encoder_next(stream->encoder, &piece->data, &piece->length, &stream->is_last, err));
    return reply_check_size(stream->call, stream->size += piece->length, err);
}

/* HTTP/1.0, which proxies still speak, has no chunks: a failure would pass for the answer's end. */
static LavStatus spool(Stream *stream, LavError **err) {
    LAV_TRY(lav_spool_open(stream->call->exchange.arena, &stream->spool, err));
    while (lav_write_at(stream->spool, stream->unsent, stream->size - stream->unsent.length)) {
        if (stream->is_last) return release_rows(stream), LAV_OK;
        LAV_TRY(next_piece(stream, err));
    }
    return lav_fail_errno(err, "keep an answer in it", lav_temporary_directory());
}

LavStatus stream_rows(Call *call, LavRows *rows, const Media *media, LavError **err) {
    LavArena *arena = call->exchange.arena;
    Stream *stream = LAV_NEW(arena, Stream);
    if (stream) *stream = (Stream){.call = call, .rows = rows, .spool = -1};
    if (!stream) lav_rows_free(rows);
    if (!stream || !lav_arena_own(arena, stream, release_rows)) return lav_fail_nomem(err);
    LAV_TRY(lav_encoder_new(rows, media->format, &stream->encoder, err));
    LAV_TRY(next_piece(stream, err));
    if (stream->is_last) {
        call->content = (Content){media->type, .text = lav_str_copy(arena, stream->unsent)};
        release_rows(stream);
        return lav_arena_status(arena, err);
    }
    call->content = (Content){media->type, .stream = stream};
    return strcmp(call->version, MHD_HTTP_VERSION_1_0) == 0 ? spool(stream, err) : LAV_OK;
}

static ssize_t break_off(Call *call, LavStatus status) {
    const ServerSettings *settings = call->server->settings;
    reply_explain(call, status, &call->errors);
    if (watch_cancel_of(call->connection) != CANCEL_CLIENT_LEFT)
        settings->report(settings->context, "An answer that had begun was broken off for that.", call->errors);
    return MHD_CONTENT_READER_END_WITH_ERROR;
}

static ssize_t read_rows(void *object, uint64_t position, char *into, size_t room) {
    (void)position;
    Stream *stream = object;
    while (!stream->unsent.length) {
        if (stream->is_last) return MHD_CONTENT_READER_END_OF_STREAM;
        LavStatus st = next_piece(stream, &stream->call->errors);
        if (st != LAV_OK) return break_off(stream->call, st);
    }
    LavStr part = lav_take(&stream->unsent, stream->unsent.length < room ? stream->unsent.length : room);
    memcpy(into, part.data, part.length);
    return (ssize_t)part.length;
}

static ssize_t read_spool(void *object, uint64_t position, char *into, size_t room) {
    const Stream *stream = object;
    size_t count = stream->size - position < room ? (size_t)(stream->size - position) : room;
    return lav_read_at(stream->spool, into, count, position) ? (ssize_t)count : MHD_CONTENT_READER_END_WITH_ERROR;
}

struct MHD_Response *stream_response(Stream *stream) {
    if (stream->spool >= 0)
        return lav_MHD.create_response_from_callback(stream->size, BLOCK_SIZE, read_spool, stream, NULL);
    return lav_MHD.create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_SIZE, read_rows, stream, NULL);
}
