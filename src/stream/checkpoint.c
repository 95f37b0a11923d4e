#include "stream/checkpoint.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#include "base/file.h"
#include "base/map.h"
#include "source/fetch/coder.h"
#include "term/cursor.h"

#define MAGIC LAV_STR("LAVISHST")

enum { FORMAT = 1, HASH_AT = 2 * LAV_WORD, BODY_AT = 3 * LAV_WORD };

/* The state is all the rest, so that it need not be copied. */
static void code_head(LavCoder *coder, LavCheckpoint *checkpoint) {
    checkpoint->kind = lav_code_text(coder, checkpoint->kind);
    checkpoint->recipe = lav_code_text(coder, checkpoint->recipe);
    checkpoint->id = lav_code_word(coder, checkpoint->id);
    lav_code_outlet_mark(coder, &checkpoint->output);
    checkpoint->feed = lav_code_bytes(coder, checkpoint->feed);
}

LavStatus lav_checkpoint_read(LavArena *arena, const char *path, LavCheckpoint *out, LavError **err) {
    *out = (LavCheckpoint){0};
    if (access(path, F_OK) != 0 && errno == ENOENT) return LAV_OK;
    LavCoder coder = {.arena = arena};
    LAV_TRY(lav_file_read(arena, path, &coder.rest, err));
    if (!coder.rest.length) return LAV_OK; /* as mktemp leaves it */
    if (!lav_take_text(&coder.rest, MAGIC))
        return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(path), "Name another file.", "this is no checkpoint");
    uint64_t format = lav_code_word(&coder, 0), hash = lav_code_word(&coder, 0);
    if (format > FORMAT)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_IN_FILE(path), "Upgrade Lavish.",
                        "a later version wrote this checkpoint, in format %" PRIu64, format);
    if (hash != lav_hash(0, coder.rest))
        return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(path), "Put back a copy, or remove it to start anew.",
                        "this checkpoint is damaged");
    code_head(&coder, out);
    out->state = coder.rest;
    return lav_arena_status(arena, err);
}

LavStatus lav_checkpoint_write(const char *path, const LavCheckpoint *checkpoint, LavError **err) {
    LavBuf file = {0};
    LavCoder coder = {.out = &file};
    LavCheckpoint head = *checkpoint;
    lav_buf_add(&file, MAGIC);
    lav_code_word(&coder, FORMAT);
    lav_code_word(&coder, 0);
    code_head(&coder, &head);
    lav_buf_add(&file, checkpoint->state);
    LavStr whole = {file.data, file.length};
    if (!file.failed) {
        file.length = HASH_AT;
        lav_code_word(&coder, lav_hash(0, (LavStr){whole.data + BODY_AT, whole.length - BODY_AT}));
    }
    LavStatus st = file.failed ? lav_fail_nomem(err) : lav_file_replace(path, whole, err);
    lav_buf_free(&file);
    return st;
}
