#include "sparql/chars.h"

#include <utf8proc.h>

#include "term/cursor.h"

static LavChar checked(uint32_t code, unsigned size, bool escaped) {
    bool valid = code != 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
    return (LavChar){valid ? (int32_t)code : LAV_CHAR_INVALID, size, escaped};
}

LavChar lav_char_decode(const char *at, const char *end) {
    if (at == end) return (LavChar){.code = LAV_CHAR_END};
    utf8proc_int32_t code = (unsigned char)*at;
    utf8proc_ssize_t size = code < 0x80 ? 1 : utf8proc_iterate((const utf8proc_uint8_t *)at, end - at, &code);
    return size < 0 ? (LavChar){.code = LAV_CHAR_INVALID, .size = 1} : checked((uint32_t)code, (unsigned)size, false);
}

LavChar lav_char_unescape(const char *at, const char *end) {
    LavChar raw = lav_char_raw(at, end);
    if (raw.code != '\\' || end - at < 2 || !lav_char_among(at[1], "uU")) return raw;
    unsigned size = at[1] == 'u' ? 6 : 10;
    LavStr digits = {at + 2, (size_t)(end - at) - 2};
    uint32_t code;
    return lav_take_hex(&digits, size - 2, &code) ? checked(code, size, true) : raw;
}

static bool between(int32_t code, int32_t first, int32_t last) {
    return code >= first && code <= last;
}

bool lav_char_among(int32_t code, const char *ascii) {
    return between(code, 1, 0x7F) && strchr(ascii, code);
}

bool lav_char_is_digit(int32_t code) {
    return between(code, '0', '9');
}

bool lav_char_is_hex(int32_t code) {
    return lav_char_is_digit(code) || between(code, 'a', 'f') || between(code, 'A', 'F');
}

bool lav_char_is_letter(int32_t code) {
    return between(code, 'a', 'z') || between(code, 'A', 'Z');
}

/* PN_CHARS_BASE */
bool lav_char_starts_prefix(int32_t code) {
    static const int32_t ranges[][2] = {{0xC0, 0xD6},     {0xD8, 0xF6},     {0xF8, 0x2FF},    {0x370, 0x37D},
                                        {0x37F, 0x1FFF},  {0x200C, 0x200D}, {0x2070, 0x218F}, {0x2C00, 0x2FEF},
                                        {0x3001, 0xD7FF}, {0xF900, 0xFDCF}, {0xFDF0, 0xFFFD}, {0x10000, 0xEFFFF}};
    if (code < 0x80) return lav_char_is_letter(code);
    for (size_t i = 0; i < LAV_COUNT(ranges); i++)
        if (between(code, ranges[i][0], ranges[i][1])) return true;
    return false;
}

bool lav_char_starts_name(int32_t code) {
    return lav_char_starts_prefix(code) || code == '_' || lav_char_is_digit(code);
}

bool lav_char_continues_var(int32_t code) {
    return lav_char_starts_name(code) || code == 0xB7 || between(code, 0x300, 0x36F) || between(code, 0x203F, 0x2040);
}

/* PN_CHARS */
bool lav_char_continues_name(int32_t code) {
    return lav_char_continues_var(code) || code == '-';
}
