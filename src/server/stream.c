#include "server/stream.h"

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
    FILE *spool;   /* that has them all; else NULL */
} Stream;

/* The sooner, the sooner another query has the connection to the cache. */
static void release_rows(Stream *stream) {
    lav_encoder_free(stream->encoder);
    lav_rows_free(stream->rows);
    stream->encoder = NULL;
    stream->rows = NULL;
}

static void release(void *object) {
    Stream *stream = object;
    release_rows(stream);
    if (stream->spool) fclose(stream->spool);
}

static LavStatus next_piece(Stream *stream, LavError **err) {
    LavStr *piece = &stream->unsent;
    LAV_TRY(lav_encoder_next(stream->encoder, &piece->data, &piece->length, &stream->is_last, err));
    return reply_check_size(stream->call, stream->size += piece->length, err);
}

/* HTTP/1.0, which proxies still speak, has no chunks: a failure would pass for the answer's end. */
static LavStatus spool(Stream *stream, LavError **err) {
    if (!(stream->spool = tmpfile())) return lav_fail_errno(err, "make a temporary file", NULL);
    for (;;) {
        if (fwrite(stream->unsent.data, 1, stream->unsent.length, stream->spool) != stream->unsent.length) break;
        if (stream->is_last) break;
        LAV_TRY(next_piece(stream, err));
    }
    release_rows(stream);
    if (!ferror(stream->spool) && fseek(stream->spool, 0, SEEK_SET) == 0) return LAV_OK;
    return lav_fail_errno(err, "write a temporary file", NULL);
}

LavStatus stream_rows(Call *call, LavRows *rows, const Media *media, LavError **err) {
    LavArena *arena = call->exchange.arena;
    Stream *stream = LAV_NEW(arena, Stream);
    if (stream) *stream = (Stream){.call = call, .rows = rows};
    if (!stream) lav_rows_free(rows);
    if (!stream || !lav_arena_own(arena, stream, release)) return lav_fail_nomem(err);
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

static ssize_t read_spool(void *spool, uint64_t position, char *into, size_t room) {
    (void)position;
    size_t count = fread(into, 1, room, spool);
    return count ? (ssize_t)count : MHD_CONTENT_READER_END_WITH_ERROR;
}

struct MHD_Response *stream_response(Stream *stream) {
    if (stream->spool)
        return lav_MHD.create_response_from_callback(stream->size, BLOCK_SIZE, read_spool, stream->spool, NULL);
    return lav_MHD.create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_SIZE, read_rows, stream, NULL);
}
