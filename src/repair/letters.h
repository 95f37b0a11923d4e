/* Characters of any script. */
#ifndef LAV_REPAIR_LETTERS_H
#define LAV_REPAIR_LETTERS_H

#include <utf8proc.h>

#include "term/cursor.h"

/* `*rest` is not empty. A byte that is not UTF-8 stands for itself. */
static inline int32_t lav_take_code(LavStr *rest) {
    int32_t code = (unsigned char)rest->data[0], decoded;
    utf8proc_ssize_t length =
        code < 0x80 ? 0
                    : utf8proc_iterate((const utf8proc_uint8_t *)rest->data, (utf8proc_ssize_t)rest->length, &decoded);
    lav_take(rest, length > 0 ? (size_t)length : 1);
    return length > 0 ? decoded : code;
}

/* An accent counts as one. */
static inline bool lav_code_is_letter(int32_t code) {
    if (code < 0x80) return lav_ascii_is_letter((char)code);
    return utf8proc_category(code) >= UTF8PROC_CATEGORY_LU && utf8proc_category(code) <= UTF8PROC_CATEGORY_ME;
}

static inline bool lav_code_is_small(int32_t code) {
    return utf8proc_islower(code);
}

static inline bool lav_code_is_digit(int32_t code) {
    return code >= '0' && code <= '9';
}

static inline bool lav_code_is_space(int32_t code) {
    return code < 0x80 ? lav_ascii_is_space((char)code) : utf8proc_category(code) == UTF8PROC_CATEGORY_ZS;
}

static inline size_t lav_codes_span(LavStr text, bool (*wanted)(int32_t)) {
    size_t length = 0;
    for (LavStr rest = text; rest.length && wanted(lav_take_code(&rest));) length = text.length - rest.length;
    return length;
}

static inline bool lav_has_code(LavStr text, bool (*wanted)(int32_t)) {
    while (text.length)
        if (wanted(lav_take_code(&text))) return true;
    return false;
}

#endif
