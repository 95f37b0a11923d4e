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

enum { HALF = LAV_TILE_LANES / 2 };

/* Eight sums stay in registers, which is as many as two units with a latency of four can be kept busy with. */
__attribute__((target("avx2,fma"))) static uint64_t tile_by_avx2(const LavTile *tile, const float *block,
                                                                 size_t dimensions, uint64_t *work) {
    __m256 low[LAV_TILE_POINTS] = {{0}}, high[LAV_TILE_POINTS] = {{0}};
    uint64_t near = 1;
    size_t at = 0;
    while (near && at < dimensions) {
        for (size_t end = stretch_end(at, dimensions); at < end; at++, block += LAV_TILE_LANES) {
            __m256 low_lanes = _mm256_loadu_ps(block), high_lanes = _mm256_loadu_ps(block + HALF);
#pragma GCC unroll 4
            for (size_t i = 0; i < LAV_TILE_POINTS; i++) {
                __m256 value = _mm256_broadcast_ss(&tile->points[i][at]);
                __m256 low_gap = _mm256_sub_ps(low_lanes, value), high_gap = _mm256_sub_ps(high_lanes, value);
                low[i] = _mm256_fmadd_ps(low_gap, low_gap, low[i]);
                high[i] = _mm256_fmadd_ps(high_gap, high_gap, high[i]);
            }
        }
        near = 0;
#pragma GCC unroll 4
        for (size_t i = 0; i < LAV_TILE_POINTS; i++) {
            __m256 bound = _mm256_broadcast_ss(&tile->bounds[i]);
            uint64_t low_bits = (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(low[i], bound, _CMP_LE_OQ));
            uint64_t high_bits = (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(high[i], bound, _CMP_LE_OQ));
            near |= (high_bits << HALF | low_bits) << LAV_TILE_LANES * i;
        }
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
