#include "stream/join/vectors/tile.h"

/* Dimensions between looks at the bounds. */
enum { STRETCH = 16 };

static size_t stretch_end(size_t at, size_t dimensions) {
    return at + STRETCH < dimensions ? at + STRETCH : dimensions;
}

uint64_t lav_tile_portably(const LavTile *tile, const float *block, size_t dimensions, uint64_t *work) {
    float sums[LAV_TILE_POINTS][LAV_TILE_LANES] = {{0}};
    uint64_t near = 1;
    size_t at = 0;
    while (near && at < dimensions) {
        for (size_t end = stretch_end(at, dimensions); at < end; at++, block += LAV_TILE_LANES)
            for (size_t i = 0; i < LAV_TILE_POINTS; i++)
                for (size_t lane = 0; lane < LAV_TILE_LANES; lane++)
                    sums[i][lane] += (block[lane] - tile->points[i][at]) * (block[lane] - tile->points[i][at]);
        near = 0;
        for (size_t i = 0; i < LAV_TILE_POINTS; i++)
            for (size_t lane = 0; lane < LAV_TILE_LANES; lane++)
                near |= (uint64_t)(sums[i][lane] <= tile->bounds[i]) << (LAV_TILE_LANES * i + lane);
    }
    *work += at;
    return near;
}

#if defined __x86_64__ || defined __i386__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,fma")))

enum { HALF = LAV_TILE_LANES / 2 };

typedef struct {
    __m256 low, high;
} Lanes;

AVX2 static inline Lanes add_squares(Lanes sums, Lanes lanes, const float *value) {
    __m256 low = _mm256_sub_ps(lanes.low, _mm256_broadcast_ss(value));
    __m256 high = _mm256_sub_ps(lanes.high, _mm256_broadcast_ss(value));
    return (Lanes){_mm256_fmadd_ps(low, low, sums.low), _mm256_fmadd_ps(high, high, sums.high)};
}

AVX2 static inline uint64_t bits_within(Lanes sums, const LavTile *tile, size_t point) {
    __m256 bound = _mm256_broadcast_ss(&tile->bounds[point]);
    uint64_t low = (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(sums.low, bound, _CMP_LE_OQ));
    uint64_t high = (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(sums.high, bound, _CMP_LE_OQ));
    return (high << HALF | low) << LAV_TILE_LANES * point;
}

/* Eight sums keep two units with a latency of four busy. In an array, GCC would not keep them in registers. */
AVX2 static uint64_t tile_by_avx2(const LavTile *tile, const float *block, size_t dimensions, uint64_t *work) {
    Lanes a = {{0}, {0}}, b = a, c = a, d = a;
    uint64_t near = 1;
    size_t at = 0;
    while (near && at < dimensions) {
        for (size_t end = stretch_end(at, dimensions); at < end; at++, block += LAV_TILE_LANES) {
            Lanes lanes = {_mm256_loadu_ps(block), _mm256_loadu_ps(block + HALF)};
            a = add_squares(a, lanes, &tile->points[0][at]);
            b = add_squares(b, lanes, &tile->points[1][at]);
            c = add_squares(c, lanes, &tile->points[2][at]);
            d = add_squares(d, lanes, &tile->points[3][at]);
        }
        near = bits_within(a, tile, 0) | bits_within(b, tile, 1) | bits_within(c, tile, 2) | bits_within(d, tile, 3);
    }
    *work += at;
    return near;
}

LavTileKernel *lav_best_tile_kernel(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? tile_by_avx2 : lav_tile_portably;
}
#else
LavTileKernel *lav_best_tile_kernel(void) {
    return lav_tile_portably;
}
#endif
