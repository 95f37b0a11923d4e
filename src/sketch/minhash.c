/* An item is scrambled once, to a random line: a slope and an offset of 32 bits each. Permutation i ranks it by
 * slope × multipliers[i] + offset, modulo 2^32. The offset alone makes each permutation uniform, and so the estimate
 * unbiased; the slope makes any two of them independent, which gives the variance. A rank costs one multiplication. */
#include "sketch/minhash.h"

#include "sketch/mix.h"

#if defined __x86_64__ || defined __i386__
#include <immintrin.h>
#define HAS_AVX2_PATH
#endif

#define EMPTY UINT32_MAX

enum { BATCH = 256, BLOCK = 16 };

typedef struct {
    uint32_t slope, offset;
} Line;

static Line line_of(const LavMinHasher *hasher, uint64_t item) {
    uint64_t bits = lav_mix(item + hasher->salt);
    return (Line){(uint32_t)bits, (uint32_t)(bits >> 32)};
}

/* Inlined with a constant `size`, of which compilers make whatever vector instructions the processor always has. */
static inline void lower_block(uint32_t *least, const uint32_t *multipliers, size_t size, const Line *lines,
                               size_t count) {
    uint32_t lowest[BLOCK];
    memcpy(lowest, least, size * sizeof *least);
    for (size_t i = 0; i < count; i++) {
        for (size_t place = 0; place < size; place++) {
            uint32_t rank = lines[i].slope * multipliers[place] + lines[i].offset;
            lowest[place] = rank < lowest[place] ? rank : lowest[place];
        }
    }
    memcpy(least, lowest, size * sizeof *least);
}

static void lower_portably(uint32_t *least, const uint32_t *multipliers, size_t size, const Line *lines, size_t count) {
    size_t done = 0;
    for (; size - done >= BLOCK; done += BLOCK) lower_block(least + done, multipliers + done, BLOCK, lines, count);
    for (; done < size; done++) lower_block(least + done, multipliers + done, 1, lines, count);
}

#ifdef HAS_AVX2_PATH
enum { LANES = 8, MOST_VECTORS = 4 };

/* Inlined with a constant `vectors`, so that the minima stay in registers while the lines pass. */
__attribute__((target("avx2"), always_inline)) static inline void
lower_vectors(uint32_t *least, const uint32_t *multipliers, size_t vectors, const Line *lines, size_t count) {
    __m256i lowest[MOST_VECTORS], factors[MOST_VECTORS];
    for (size_t v = 0; v < vectors; v++) {
        lowest[v] = _mm256_loadu_si256((const __m256i *)least + v);
        factors[v] = _mm256_loadu_si256((const __m256i *)multipliers + v);
    }
    for (size_t i = 0; i < count; i++) {
        __m256i slope = _mm256_set1_epi32((int)lines[i].slope), offset = _mm256_set1_epi32((int)lines[i].offset);
#pragma GCC unroll 4
        for (size_t v = 0; v < vectors; v++)
            lowest[v] = _mm256_min_epu32(lowest[v], _mm256_add_epi32(_mm256_mullo_epi32(slope, factors[v]), offset));
    }
    for (size_t v = 0; v < vectors; v++) _mm256_storeu_si256((__m256i *)least + v, lowest[v]);
}

/* Gives how many places it did: all but the last few, which fill no vector. */
__attribute__((target("avx2"))) static size_t lower_by_avx2(uint32_t *least, const uint32_t *multipliers, size_t size,
                                                            const Line *lines, size_t count) {
    size_t done = 0;
    for (; size - done >= MOST_VECTORS * LANES; done += MOST_VECTORS * LANES)
        lower_vectors(least + done, multipliers + done, MOST_VECTORS, lines, count);
    for (; size - done >= LANES; done += LANES) lower_vectors(least + done, multipliers + done, 1, lines, count);
    return done;
}
#endif

static void lower(const LavMinHasher *hasher, uint32_t *signature, const Line *lines, size_t count) {
    size_t done = 0;
#ifdef HAS_AVX2_PATH
    if (hasher->vectorised) done = lower_by_avx2(signature, hasher->multipliers, hasher->size, lines, count);
#endif
    lower_portably(signature + done, hasher->multipliers + done, hasher->size - done, lines, count);
}

bool lav_minhasher_init(LavArena *arena, size_t size, uint64_t seed, LavMinHasher *out) {
    uint32_t *multipliers = LAV_NEW_ARRAY(arena, uint32_t, size);
    *out = (LavMinHasher){.size = size, .salt = lav_draw(&seed), .multipliers = multipliers};
    for (size_t i = 0; multipliers && i < size; i++) multipliers[i] = (uint32_t)lav_draw(&seed);
#ifdef HAS_AVX2_PATH
    out->vectorised = __builtin_cpu_supports("avx2");
#endif
    return multipliers != NULL;
}

void lav_minhash_clear(uint32_t *signature, size_t size) {
    for (size_t i = 0; i < size; i++) signature[i] = EMPTY;
}

void lav_minhash_add(const LavMinHasher *hasher, uint32_t *signature, const uint64_t *items, size_t count) {
    Line lines[BATCH];
    for (size_t done = 0; done < count;) {
        size_t filled = 0;
        while (filled < BATCH && done < count) lines[filled++] = line_of(hasher, items[done++]);
        lower(hasher, signature, lines, filled);
    }
}

void lav_minhash_merge(uint32_t *signature, const uint32_t *other, size_t size) {
    for (size_t i = 0; i < size; i++) signature[i] = other[i] < signature[i] ? other[i] : signature[i];
}

double lav_minhash_jaccard(const uint32_t *a, const uint32_t *b, size_t size) {
    size_t agreeing = 0;
    for (size_t i = 0; i < size; i++) agreeing += a[i] == b[i] && a[i] != EMPTY;
    return agreeing ? (double)agreeing / (double)size : 0;
}
