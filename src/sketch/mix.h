/* Scrambling numbers, for sketches. Stored sketches depend on every bit of it. */
#ifndef LAV_SKETCH_MIX_H
#define LAV_SKETCH_MIX_H

#include <stdint.h>

/* SplitMix64's finaliser: one-to-one, and each bit of the result depends on all of `x`. */
static inline uint64_t lav_mix(uint64_t x) {
    x = (x ^ x >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ x >> 27) * UINT64_C(0x94D049BB133111EB);
    return x ^ x >> 31;
}

/* The next number of SplitMix64. Any state will do as a seed. */
static inline uint64_t lav_draw(uint64_t *state) {
    return lav_mix(*state += UINT64_C(0x9E3779B97F4A7C15));
}

#endif
