#include "sketch/pattern.h"

#include <utf8proc.h>

#include "base/ascii.h"

#define ELLIPSIS "…"

enum { LONGEST_CHARACTER = 4, LONGEST_PATTERN = LAV_PATTERN_ROOM - LONGEST_CHARACTER - sizeof ELLIPSIS };

/* What a character stands as: nothing, a symbol, or itself. */
enum { UNSEEN = 0, ITSELF = 1 };

static char symbol_of_ascii(char c) {
    if (lav_ascii_is_digit(c)) return '9';
    if (!lav_ascii_is_letter(c)) return ITSELF;
    return lav_ascii_lower(c) == c ? 'a' : 'A';
}

static char symbol_of_wide(const char *text, size_t length, size_t *used) {
    utf8proc_int32_t code;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, &code);
    if (size < 0) return '?';
    *used = (size_t)size;
    utf8proc_category_t category = utf8proc_category(code);
    if (category == UTF8PROC_CATEGORY_ND) return '9';
    if (category == UTF8PROC_CATEGORY_LU || category == UTF8PROC_CATEGORY_LT) return 'A';
    if (category >= UTF8PROC_CATEGORY_LL && category <= UTF8PROC_CATEGORY_LO) return 'a';
    return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME ? UNSEEN : ITSELF;
}

LavStr lav_pattern(LavStr text, char room[static LAV_PATTERN_ROOM]) {
    size_t length = 0;
    for (size_t at = 0, used; at < text.length; at += used) {
        used = 1;
        char symbol = symbol_of_ascii(text.data[at]);
        if (text.data[at] & 0x80) symbol = symbol_of_wide(text.data + at, text.length - at, &used);
        if (symbol == UNSEEN || (symbol == 'a' && length && room[length - 1] == 'a')) continue;
        if (length >= LONGEST_PATTERN) {
            memcpy(room + length, ELLIPSIS, sizeof ELLIPSIS);
            return (LavStr){room, length + strlen(ELLIPSIS)};
        }
        if (symbol != ITSELF) {
            room[length++] = symbol;
        } else {
            for (size_t i = 0; i < used; i++) room[length++] = text.data[at + i];
        }
    }
    return (LavStr){room, length};
}
