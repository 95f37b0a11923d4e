/* Looking at sixteen bytes at a time, with the compiler's vectors: SSE2 on x86-64, NEON on ARM, and words elsewhere.
 * Most cells and names are shorter than that, so wider vectors would gain nothing. */
#ifndef LAV_BASE_BLOCK_H
#define LAV_BASE_BLOCK_H

#include <stdint.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "base/str.h"

#define LAV_INLINE static inline __attribute__((always_inline))

enum { LAV_BLOCK = 16 };

typedef unsigned char LavBlock __attribute__((vector_size(LAV_BLOCK)));
/* What comparing a block gives, as in (block == '"') | (block < ' '): -1 for each byte that is marked. */
typedef signed char LavMarks __attribute__((vector_size(LAV_BLOCK)));
typedef uint64_t LavBlockHalves __attribute__((vector_size(LAV_BLOCK)));
typedef LavMarks LavMarker(LavBlock block);

/* All sixteen bytes must be readable. */
LAV_INLINE LavBlock lav_block_at(const char *bytes) {
    LavBlock block;
    memcpy(&block, bytes, sizeof block);
    return block;
}

/* Multiplying adds up a word's bytes in its highest, whatever their order. */
LAV_INLINE unsigned lav_mark_bits_portably(LavMarks marks) {
    const LavBlock weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const uint64_t ones = 0x0101010101010101;
    LavBlockHalves halves = (LavBlockHalves)((LavBlock)marks & weights);
    return (unsigned)((halves[0] * ones >> 56) | (halves[1] * ones >> 56) << 8);
}

/* A bit for each byte, the lowest for the first. */
LAV_INLINE unsigned lav_mark_bits(LavMarks marks) {
#ifdef __SSE2__
    return (unsigned)_mm_movemask_epi8((__m128i)marks);
#else
    return lav_mark_bits_portably(marks);
#endif
}

/* How far it is to the first marked byte. There must be one, and the fifteen after it must be readable. */
LAV_INLINE size_t lav_distance_to(const char *bytes, LavMarker *mark) {
    for (size_t passed = 0;; passed += LAV_BLOCK) {
        unsigned bits = lav_mark_bits(mark(lav_block_at(bytes + passed)));
        if (bits) return passed + (size_t)__builtin_ctz(bits);
    }
}

/* The bytes of a text that has from 1 to 15, some of them twice: its start and its end, which overlap. */
LAV_INLINE LavBlock lav_block_of_short(LavStr text) {
    const char *end = text.data + text.length;
    uint64_t words[2];
    uint32_t halves[2];
    if (text.length >= sizeof *words) {
        memcpy(&words[0], text.data, sizeof *words);
        memcpy(&words[1], end - sizeof *words, sizeof *words);
        return (LavBlock)(LavBlockHalves){words[0], words[1]};
    }
    if (text.length >= sizeof *halves) {
        memcpy(&halves[0], text.data, sizeof *halves);
        memcpy(&halves[1], end - sizeof *halves, sizeof *halves);
    } else {
        halves[0] = (uint8_t)*text.data * 0x01010000U + (uint8_t)text.data[text.length / 2] * 0x0101U;
        halves[1] = (uint8_t)end[-1] * 0x01010101U;
    }
    uint64_t word = (uint64_t)halves[0] << 32 | halves[1];
    return (LavBlock)(LavBlockHalves){word, word};
}

LAV_INLINE bool lav_is_marked(char c, LavMarker *mark) {
    return mark((LavBlock){(unsigned char)c})[0];
}

/* The length of `text` before its first marked byte. Nothing outside it is read. */
LAV_INLINE size_t lav_unmarked_span(LavStr text, LavMarker *mark) {
    size_t at = 0;
    if (text.length < LAV_BLOCK) {
        if (!text.length || !lav_mark_bits(mark(lav_block_of_short(text)))) return text.length;
        while (!lav_is_marked(text.data[at], mark)) at++;
        return at;
    }
    for (size_t last = text.length - LAV_BLOCK;; at = at + LAV_BLOCK < last ? at + LAV_BLOCK : last) {
        unsigned bits = lav_mark_bits(mark(lav_block_at(text.data + at)));
        if (bits) return at + (size_t)__builtin_ctz(bits);
        if (at == last) return text.length;
    }
}

#endif
