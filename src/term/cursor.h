/* Reading text from the front. Each function shortens `*rest` by what it takes, and takes nothing when it fails. */
#ifndef LAV_TERM_CURSOR_H
#define LAV_TERM_CURSOR_H

#include <stdint.h>

#include "base/ascii.h"

/* Whether the byte is one of those after the first of a UTF-8 character. */
static inline bool lav_is_continuation(char c) {
    return ((unsigned char)c & 0xC0) == 0x80;
}

static inline size_t lav_count_characters(LavStr text) {
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++) count += !lav_is_continuation(text.data[i]);
    return count;
}

static inline LavStr lav_take(LavStr *rest, size_t length) {
    LavStr taken = {rest->data, length};
    if (length) *rest = (LavStr){rest->data + length, rest->length - length};
    return taken;
}

static inline bool lav_take_char(LavStr *rest, char c) {
    if (!rest->length || rest->data[0] != c) return false;
    lav_take(rest, 1);
    return true;
}

static inline bool lav_take_text(LavStr *rest, LavStr text) {
    if (rest->length < text.length || !lav_str_equal((LavStr){rest->data, text.length}, text)) return false;
    lav_take(rest, text.length);
    return true;
}

/* In any case. */
static inline bool lav_take_word(LavStr *rest, LavStr word) {
    if (rest->length < word.length || !lav_ascii_equal_in_any_case((LavStr){rest->data, word.length}, word))
        return false;
    lav_take(rest, word.length);
    return true;
}

static inline LavStr lav_take_while(LavStr *rest, bool (*wanted)(char)) {
    size_t length = 0;
    while (length < rest->length && wanted(rest->data[length])) length++;
    return lav_take(rest, length);
}

static inline LavStr lav_take_until(LavStr *rest, const char *stops) {
    size_t length = 0;
    while (length < rest->length && !lav_ascii_is_one_of(rest->data[length], stops)) length++;
    return lav_take(rest, length);
}

/* Up to the next `end`, which it takes too. */
static inline LavStr lav_take_piece(LavStr *rest, char end) {
    size_t length = 0;
    while (length < rest->length && rest->data[length] != end) length++;
    LavStr piece = lav_take(rest, length);
    lav_take_char(rest, end);
    return piece;
}

/* Exactly `width` digits, at most nine. */
static inline bool lav_take_number(LavStr *rest, size_t width, int *out) {
    if (rest->length < width) return false;
    int number = 0;
    for (size_t i = 0; i < width; i++) {
        if (!lav_ascii_is_digit(rest->data[i])) return false;
        number = number * 10 + (rest->data[i] - '0');
    }
    lav_take(rest, width);
    *out = number;
    return true;
}

/* Exactly `width` hexadecimal digits in either case, at most eight. */
static inline bool lav_take_hex(LavStr *rest, size_t width, uint32_t *out) {
    if (rest->length < width) return false;
    uint32_t number = 0;
    for (size_t i = 0; i < width; i++) {
        char digit = lav_ascii_lower(rest->data[i]);
        if (!lav_ascii_is_one_of(digit, "0123456789abcdef")) return false;
        number = number * 16 + (uint32_t)(lav_ascii_is_digit(digit) ? digit - '0' : digit - 'a' + 10);
    }
    lav_take(rest, width);
    *out = number;
    return true;
}

static inline LavStr lav_without_trailing_zeros(LavStr digits) {
    while (digits.length && digits.data[digits.length - 1] == '0') digits.length--;
    return digits;
}

#endif
