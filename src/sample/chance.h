/* Fair random choices. A state is any number, such as a seed. */
#ifndef LAV_SAMPLE_CHANCE_H
#define LAV_SAMPLE_CHANCE_H

#include <stddef.h>

#include "sketch/mix.h"

/* A number of rows of a join. Four tables of a million rows can pass 64 bits. */
__extension__ typedef unsigned __int128 LavWeight;

/* From 0 to before `bound`, which is not 0. Numbers past it are drawn again, so that none is favoured. */
static inline LavWeight lav_draw_below(uint64_t *state, LavWeight bound) {
    uint64_t high = (uint64_t)((bound - 1) >> 64), low = (uint64_t)(bound - 1) | 1;
    for (;;) {
        LavWeight drawn = lav_draw(state) >> (high ? 0 : __builtin_clzll(low));
        if (high) drawn |= (LavWeight)(lav_draw(state) >> __builtin_clzll(high)) << 64;
        if (drawn < bound) return drawn;
    }
}

static inline size_t lav_draw_index(uint64_t *state, size_t count) {
    return (size_t)lav_draw_below(state, count);
}

/* From 0 to before 1. */
static inline double lav_draw_fraction(uint64_t *state) {
    return (double)(lav_draw(state) >> 11) * 0x1p-53;
}

static inline void lav_shuffle(uint64_t *state, size_t *items, size_t count) {
    for (; count > 1; count--) {
        size_t chosen = lav_draw_index(state, count), item = items[chosen];
        items[chosen] = items[count - 1];
        items[count - 1] = item;
    }
}

#endif
