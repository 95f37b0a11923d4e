#include "base/error.h"

#include <errno.h>

#include "base/buf.h"

struct LavError {
    LavStatus status;
    char *message, *hint, *file;
    unsigned line, column;
    LavError *next;
};

/* Shared and never changed, so it ends any list that it is in. */
static LavError out_of_memory = {.status = LAV_ERR_NOMEM, .message = (char *)"out of memory"};

static char *copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = lav_calloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

LAV_PRINTF(1, 0) static char *format_text(const char *format, va_list args) {
    LavBuf text = {0};
    lav_buf_vprintf(&text, format, args);
    if (text.failed) lav_buf_free(&text);
    return text.data;
}

void lav_error_append(LavError **err, LavError *more) {
    while (err && *err && *err != &out_of_memory) err = &(*err)->next;
    if (err && !*err) {
        *err = more;
    } else {
        lav_error_free(more);
    }
}

void lav_error_vadd(LavError **err, LavStatus status, LavWhere where, const char *hint, const char *format,
                    va_list args) {
    if (!err) return;
    LavError *error = lav_calloc(sizeof *error);
    if (error) {
        *error = (LavError){.status = status, .line = where.line, .column = where.column};
        error->message = format_text(format, args);
        error->hint = hint ? copy_text(hint) : NULL;
        error->file = where.file ? copy_text(where.file) : NULL;
    }
    if (!error || !error->message || (hint && !error->hint) || (where.file && !error->file)) {
        lav_error_free(error);
        error = &out_of_memory;
    }
    lav_error_append(err, error);
}

void lav_error_add(LavError **err, LavStatus status, LavWhere where, const char *hint, const char *format, ...) {
    va_list args;
    va_start(args, format);
    lav_error_vadd(err, status, where, hint, format, args);
    va_end(args);
}

LavStatus lav_error_hand_over(LavError **err, LavError **held) {
    LavStatus status = (*held)->status;
    lav_error_append(err, *held);
    *held = NULL;
    return status;
}

void lav_error_add_nomem(LavError **err) {
    lav_error_append(err, &out_of_memory);
}

static const char *errno_hint(int code) {
    switch (code) {
    case ENOENT:
    case ENOTDIR: return "Check the path.";
    case EISDIR: return "Name a file, not a folder.";
    case EACCES:
    case EPERM:
    case EROFS: return "Check its permissions.";
    case ENOSPC:
    case EDQUOT: return "Free some disk space and try again.";
    default: return NULL;
    }
}

void lav_error_add_errno(LavError **err, const char *verb, const char *path) {
    int code = errno;
    lav_error_add(err, LAV_ERR_IO, LAV_IN_FILE(path), errno_hint(code), "cannot %s: %s", verb, strerror(code));
}

void lav_hint(LavError **err, const char *format, ...) {
    LavError *last = err ? *err : NULL;
    while (last && last->next) last = last->next;
    if (!last || last == &out_of_memory) return;
    va_list args;
    va_start(args, format);
    char *hint = format_text(format, args);
    va_end(args);
    free(last->hint);
    last->hint = hint;
}

LavStatus lav_error_status(const LavError *err) {
    return err->status;
}

const char *lav_error_message(const LavError *err) {
    return err->message;
}

const char *lav_error_hint(const LavError *err) {
    return err->hint;
}

const char *lav_error_file(const LavError *err) {
    return err->file;
}

unsigned lav_error_line(const LavError *err) {
    return err->line;
}

unsigned lav_error_column(const LavError *err) {
    return err->column;
}

const LavError *lav_error_next(const LavError *err) {
    return err->next;
}

void lav_error_free(LavError *err) {
    while (err && err != &out_of_memory) {
        LavError *next = err->next;
        free(err->message);
        free(err->hint);
        free(err->file);
        free(err);
        err = next;
    }
}

LavStatus lav_arena_outcome(const LavArena *arena, LavStatus status, LavError **err) {
    if (status == LAV_ERR_NOMEM || !lav_arena_failed(arena)) return status;
    if (err) {
        lav_error_free(*err);
        *err = NULL;
    }
    return lav_fail_nomem(err);
}
