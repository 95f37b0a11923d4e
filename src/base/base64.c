#include "base/base64.h"

#include <stdint.h>

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void lav_base64_encode(LavBuf *out, LavStr bytes) {
    for (size_t at = 0; at < bytes.length; at += 3) {
        uint32_t group = 0;
        for (size_t i = at; i < at + 3; i++) group = group << 8 | (i < bytes.length ? (unsigned char)bytes.data[i] : 0);
        for (size_t i = 0; i < 4; i++)
            lav_buf_putc(out, (char)(at + i <= bytes.length ? digits[group >> (18 - 6 * i) & 63] : '='));
    }
}

static int value_of(char digit) {
    if (digit >= 'A' && digit <= 'Z') return digit - 'A';
    if (digit >= 'a' && digit <= 'z') return digit - 'a' + 26;
    if (digit >= '0' && digit <= '9') return digit - '0' + 52;
    return digit == '+' ? 62 : digit == '/' ? 63 : -1;
}

LavStr lav_base64_decode(LavArena *arena, LavStr text) {
    char *bytes = lav_alloc_text(arena, text.length + 1);
    size_t length = 0;
    if (!bytes) return (LavStr){0};
    for (size_t i = 0, held = 0, bits = 0; i < text.length && value_of(text.data[i]) >= 0; i++) {
        bits = bits << 6 | (size_t)value_of(text.data[i]);
        if ((held += 6) >= 8) bytes[length++] = (char)(bits >> (held -= 8));
    }
    bytes[length] = '\0';
    return (LavStr){bytes, length};
}
