#include "base/identifier.h"

#include <utf8proc.h>

#include "base/ascii.h"
#include "base/buf.h"

enum { LONGEST_NAME = 60 };

/* The bytes of the letter or digit that `text` starts with, or 0. These are the same in SPARQL's and Turtle's names. */
static size_t letter_size(const char *text) {
    enum { FIRST_WIDE = 0xC0, LAST_WIDE = 0xD7FF };
    utf8proc_int32_t code = 0;
    if (lav_ascii_is_alphanumeric(*text)) return 1;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
    if (size < 0 || code < FIRST_WIDE || code > LAST_WIDE) return 0;
    utf8proc_category_t category = utf8proc_category(code);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO ? (size_t)size : 0;
}

static const char *join_words(LavArena *arena, const char *text, bool capitalise, const char *otherwise) {
    LavBuf name = {0};
    for (bool starts_word = true; *text && name.length < LONGEST_NAME;) {
        size_t size = letter_size(text);
        if (size && starts_word && name.length && !capitalise) lav_buf_putc(&name, '_');
        if (size) lav_buf_putc(&name, (char)(starts_word && capitalise ? lav_ascii_upper(*text) : *text));
        if (size) lav_buf_add(&name, (LavStr){text + 1, size - 1});
        starts_word = !size;
        text += size ? size : 1;
    }
    const char *joined = lav_buf_finish(&name, arena);
    return joined && *joined ? joined : otherwise;
}

const char *lav_identifier(LavArena *arena, const char *text, const char *otherwise) {
    return join_words(arena, text, false, otherwise);
}

const char *lav_capitalised(LavArena *arena, const char *text, const char *otherwise) {
    return join_words(arena, text, true, otherwise);
}
