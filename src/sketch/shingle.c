#include "sketch/shingle.h"

#include <utf8proc.h>

#include "base/ascii.h"

static size_t count_digits(LavStr text, size_t from) {
    size_t at = from;
    while (at < text.length && lav_ascii_is_digit(text.data[at])) at++;
    return at - from;
}

/* False if it is not one. Zeros in front stay, since a code may need them. */
static bool put_number(LavBuf *out, LavStr text) {
    size_t sign = text.length && lav_ascii_is_one_of(text.data[0], "+-"), whole = count_digits(text, sign);
    size_t point = sign + whole, end = text.length;
    size_t fraction = point < end && text.data[point] == '.' ? count_digits(text, point + 1) + 1 : 0;
    if (point + fraction != end || (!whole && fraction < 2)) return false;
    while (end > point && lav_ascii_is_one_of(text.data[end - 1], "0.")) end--;
    if (text.data[0] == '-') lav_buf_putc(out, '-');
    if (!whole) lav_buf_putc(out, '0');
    lav_buf_add(out, (LavStr){text.data + sign, end - sign});
    return true;
}

typedef struct {
    LavBuf *out;
    size_t start;
    bool after_gap;
} Words;

static void put_letter(Words *words, const char *bytes, size_t length) {
    if (words->after_gap && words->out->length > words->start) lav_buf_putc(words->out, ' ');
    words->after_gap = false;
    for (size_t i = 0; i < length; i++) lav_buf_putc(words->out, bytes[i]);
}

static void put_decomposed(Words *words, utf8proc_int32_t code) {
    utf8proc_category_t category = utf8proc_category(code);
    bool is_accent = code >= 0x300 && code < 0x370; /* other scripts' marks are their vowels */
    if (is_accent || category == UTF8PROC_CATEGORY_CF) return;
    if (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_NO) {
        words->after_gap = true;
        return;
    }
    utf8proc_uint8_t bytes[4];
    put_letter(words, (const char *)bytes, (size_t)utf8proc_encode_char(code, bytes));
}

/* Gives the length of the character that `text` begins with. */
static size_t put_wide(Words *words, const char *text, size_t length) {
    enum { LONGEST_DECOMPOSITION = 18 };
    utf8proc_int32_t code, parts[LONGEST_DECOMPOSITION];
    utf8proc_ssize_t used = utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, &code);
    if (used < 0) {
        words->after_gap = true;
        return 1;
    }
    utf8proc_ssize_t count = utf8proc_decompose_char(code, parts, LONGEST_DECOMPOSITION,
                                                     UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD, NULL);
    for (utf8proc_ssize_t i = 0; i < count && i < LONGEST_DECOMPOSITION; i++) put_decomposed(words, parts[i]);
    return (size_t)used;
}

void lav_normalise(LavBuf *out, LavStr text) {
    text = lav_str_trim(text);
    if (put_number(out, text)) return;
    Words words = {.out = out, .start = out->length};
    for (size_t at = 0; at < text.length;) {
        char c = lav_ascii_lower(text.data[at]);
        if (c & 0x80) {
            at += put_wide(&words, text.data + at, text.length - at);
            continue;
        }
        if (lav_ascii_is_alphanumeric(c)) {
            put_letter(&words, &c, 1);
        } else {
            words.after_gap = true;
        }
        at++;
    }
}

LavStr lav_normalised(LavArena *arena, LavStr text) {
    LavBuf normal = {0};
    lav_normalise(&normal, text);
    return lav_str(lav_buf_finish(&normal, arena));
}

size_t lav_shingles(LavStr normalised, uint32_t *out) {
    enum { END = ' ', THREE_BYTES = 0xFFFFFF };
    uint32_t window = END;
    size_t seen = 0;
    for (size_t i = 0; i < normalised.length; i++) {
        if (normalised.data[i] == ' ') continue;
        window = (window << 8 | (unsigned char)normalised.data[i]) & THREE_BYTES;
        if (seen++) out[seen - 2] = window;
    }
    if (seen) out[seen - 1] = (window << 8 | END) & THREE_BYTES;
    return seen;
}
