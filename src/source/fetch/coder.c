#include "source/fetch/coder.h"

#include "term/cursor.h"

/* From the machine's order of bytes, or back to it. */
static uint64_t little_endian(uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

uint64_t lav_code_word(LavCoder *coder, uint64_t word) {
    uint64_t stored = little_endian(word);
    if (coder->out) {
        lav_buf_add(coder->out, (LavStr){(const char *)&stored, LAV_WORD});
        return word;
    }
    if (coder->rest.length >= LAV_WORD) {
        memcpy(&stored, lav_take(&coder->rest, LAV_WORD).data, LAV_WORD);
    } else {
        LavStr tail = lav_take(&coder->rest, coder->rest.length);
        stored = 0;
        if (tail.length) memcpy(&stored, tail.data, tail.length);
    }
    return little_endian(stored);
}

int64_t lav_code_signed(LavCoder *coder, int64_t number) {
    return (int64_t)lav_code_word(coder, (uint64_t)number);
}

double lav_code_real(LavCoder *coder, double real) {
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    bits = lav_code_word(coder, bits);
    memcpy(&real, &bits, sizeof real);
    return real;
}

LavStr lav_code_bytes(LavCoder *coder, LavStr bytes) {
    uint64_t size = lav_code_word(coder, bytes.data ? bytes.length + 1 : 0);
    if (coder->out) {
        lav_buf_add(coder->out, bytes);
        return bytes;
    }
    if (!size || size - 1 > coder->rest.length) return (LavStr){0};
    return lav_str_copy(coder->arena, lav_take(&coder->rest, (size_t)size - 1));
}

const char *lav_code_text(LavCoder *coder, const char *text) {
    return lav_code_bytes(coder, lav_str(text)).data;
}
