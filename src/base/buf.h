/* Text that grows on the heap. A zeroed buffer is empty. Running out of memory sets `failed`, so a writer checks once,
 * at its end. */
#ifndef LAV_BASE_BUF_H
#define LAV_BASE_BUF_H

#include <stdarg.h>

#include "base/arena.h"

typedef struct {
    char *data;
    size_t length, capacity;
    bool failed;
} LavBuf;

/* Makes room for `more` bytes and a terminator. */
bool lav_buf_grow(LavBuf *buf, size_t more);

static inline bool lav_buf_reserve(LavBuf *buf, size_t more) {
    return buf->capacity - buf->length > more || lav_buf_grow(buf, more);
}

static inline void lav_buf_add(LavBuf *buf, LavStr text) {
    if (!text.length || !lav_buf_reserve(buf, text.length)) return;
    memcpy(buf->data + buf->length, text.data, text.length);
    buf->length += text.length;
}

static inline void lav_buf_putc(LavBuf *buf, char c) {
    if (lav_buf_reserve(buf, 1)) buf->data[buf->length++] = c;
}

static inline void lav_buf_puts(LavBuf *buf, const char *text) {
    lav_buf_add(buf, lav_str(text));
}

/* In UTF-8. */
void lav_buf_put_code(LavBuf *buf, int32_t code);
void lav_buf_printf(LavBuf *buf, const char *format, ...) LAV_PRINTF(2, 3);
void lav_buf_vprintf(LavBuf *buf, const char *format, va_list args) LAV_PRINTF(2, 0);
/* `text` between two `quote`s, with those inside it doubled, as SQL and CSV have it. */
void lav_buf_quote(LavBuf *buf, LavStr text, char quote);
/* `text`, which may be NULL, with spaces for its control characters, and a line end. So it can't leave a comment. */
void lav_buf_put_line(LavBuf *buf, const char *text);

/* `text` as one word for a shell, quoted only if it must be. NULL if there is no memory. */
const char *lav_shell_word(LavArena *arena, const char *text);

/* The text so far, terminated, valid until the next change. Never NULL. */
LavStr lav_buf_str(LavBuf *buf);
/* Moves the text into the arena and frees the buffer. NULL, with the arena marked, if either ran out of memory. */
char *lav_buf_finish(LavBuf *buf, LavArena *arena);
void lav_buf_free(LavBuf *buf);
/* Frees it with the arena; at once, and then false, if there is no memory. */
bool lav_own_buf(LavArena *arena, LavBuf *buf);

#endif
