#include "base/buf.h"

#include <stdint.h>
#include <stdio.h>
#include <utf8proc.h>

bool lav_buf_grow(LavBuf *buf, size_t more) {
    size_t capacity = buf->capacity ? buf->capacity * 2 : 128;
    if (capacity <= buf->length + more) capacity = buf->length + more + 1;
    char *data = buf->failed || more > PTRDIFF_MAX / 2 ? NULL : lav_realloc(buf->data, capacity);
    if (!data) {
        buf->failed = true;
        return false;
    }
    buf->data = data;
    buf->capacity = capacity;
    return true;
}

void lav_buf_vprintf(LavBuf *buf, const char *format, va_list args) {
    va_list again;
    va_copy(again, args);
    size_t room = buf->capacity - buf->length;
    size_t length = (size_t)vsnprintf(room ? buf->data + buf->length : NULL, room, format, args);
    if (length < room) {
        buf->length += length;
    } else if (lav_buf_grow(buf, length)) {
        buf->length += (size_t)vsnprintf(buf->data + buf->length, length + 1, format, again);
    }
    va_end(again);
}

void lav_buf_put_code(LavBuf *buf, int32_t code) {
    utf8proc_uint8_t bytes[4];
    lav_buf_add(buf, (LavStr){(const char *)bytes, (size_t)utf8proc_encode_char(code, bytes)});
}

void lav_buf_printf(LavBuf *buf, const char *format, ...) {
    va_list args;
    va_start(args, format);
    lav_buf_vprintf(buf, format, args);
    va_end(args);
}

void lav_buf_quote(LavBuf *buf, LavStr text, char quote) {
    lav_buf_putc(buf, quote);
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == quote) lav_buf_putc(buf, quote);
        lav_buf_putc(buf, text.data[i]);
    }
    lav_buf_putc(buf, quote);
}

void lav_buf_put_line(LavBuf *buf, const char *text) {
    for (; text && *text; text++) lav_buf_putc(buf, (char)((unsigned char)*text < ' ' ? ' ' : *text));
    lav_buf_putc(buf, '\n');
}

LavStr lav_buf_str(LavBuf *buf) {
    if (!buf->data) return LAV_STR("");
    buf->data[buf->length] = '\0';
    return (LavStr){buf->data, buf->length};
}

char *lav_buf_finish(LavBuf *buf, LavArena *arena) {
    if (buf->failed) lav_arena_fail(arena);
    char *text = buf->failed ? NULL : (char *)lav_str_copy(arena, lav_buf_str(buf)).data;
    lav_buf_free(buf);
    return text;
}

void lav_buf_free(LavBuf *buf) {
    free(buf->data);
    *buf = (LavBuf){0};
}

static void release(void *buf) {
    lav_buf_free(buf);
}

bool lav_own_buf(LavArena *arena, LavBuf *buf) {
    return lav_arena_own(arena, buf, release);
}

const char *lav_shell_word(LavArena *arena, const char *text) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    if (*text && !text[strspn(text, plain)]) return text;
    LavBuf word = {0};
    lav_buf_putc(&word, '\'');
    for (; *text; text++) lav_buf_add(&word, *text == '\'' ? LAV_STR("'\\''") : (LavStr){text, 1});
    lav_buf_putc(&word, '\'');
    return lav_buf_finish(&word, arena);
}
