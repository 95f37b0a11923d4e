/* Well-formed UTF-8, as in table 3-7 of the Unicode standard. Every byte of a document passes through here. */
#ifndef LAV_SOURCE_TEXT_UTF8_H
#define LAV_SOURCE_TEXT_UTF8_H

#include "base/block.h"
#include "term/cursor.h"

static inline LavMarks lav_beyond_ascii(LavBlock block) {
    return block >= 0x80;
}

/* The length of the ASCII that `text` starts with. */
static inline size_t lav_ascii_span(LavStr text) {
    return lav_unmarked_span(text, lav_beyond_ascii);
}

/* The length of the character of several bytes that `text`, which is not empty, starts with; or else zero. */
static inline size_t lav_utf8_sequence(LavStr text) {
    unsigned char lead = (unsigned char)text.data[0];
    if (lead < 0xC2 || lead > 0xF4 || text.length < 2 || !lav_is_continuation(text.data[1])) return 0;
    if (lead < 0xE0) return 2;
    if (text.length < 3 || !lav_is_continuation(text.data[2])) return 0;
    unsigned start = (unsigned)lead << 8 | (unsigned char)text.data[1];
    if (lead < 0xF0) return start >= 0xE0A0 && (start < 0xEDA0 || start > 0xEDBF) ? 3 : 0;
    return text.length >= 4 && lav_is_continuation(text.data[3]) && start >= 0xF090 && start <= 0xF48F ? 4 : 0;
}

/* The length of the UTF-8 that `text` starts with. */
static inline size_t lav_utf8_span(LavStr text) {
    LavStr rest = text;
    for (size_t length = 1; length && rest.length; lav_take(&rest, length))
        length = rest.data[0] & 0x80 ? lav_utf8_sequence(rest) : lav_ascii_span(rest);
    return text.length - rest.length;
}

static inline bool lav_is_utf8(LavStr text) {
    return lav_utf8_span(text) == text.length;
}

#endif
