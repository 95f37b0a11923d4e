/* Bytes as the text of an xsd:hexBinary. */
#ifndef LAV_SOURCE_HEXADECIMAL_H
#define LAV_SOURCE_HEXADECIMAL_H

#include "base/arena.h"

/* Without data if there is no memory. */
static inline LavStr lav_hexadecimal(LavArena *arena, LavStr bytes) {
    static const char digits[] = "0123456789ABCDEF";
    char *text = lav_alloc_text(arena, 2 * bytes.length + 1);
    if (!text) return (LavStr){0};
    for (size_t i = 0; i < bytes.length; i++) {
        text[2 * i] = digits[(unsigned char)bytes.data[i] >> 4];
        text[2 * i + 1] = digits[bytes.data[i] & 0xF];
    }
    return (LavStr){text, 2 * bytes.length};
}

#endif
