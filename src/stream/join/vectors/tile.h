/* The distances from a few points to a block of others. A block has its first dimension of all its points, then the
 * second, and so on, so that each lane of a register sums up one distance. */
#ifndef LAV_STREAM_JOIN_VECTORS_TILE_H
#define LAV_STREAM_JOIN_VECTORS_TILE_H

#include <stddef.h>
#include <stdint.h>

enum { LAV_TILE_POINTS = 4, LAV_TILE_LANES = 16 };

typedef struct {
    const float *points[LAV_TILE_POINTS];
    float bounds[LAV_TILE_POINTS]; /* on the squares of their distances */
} LavTile;

/* Sets bit LAV_TILE_LANES × i + j if lane j is within the bound of point i. It gives up once none can be, and adds the
 * dimensions that it looked at to `*work`. */
typedef uint64_t LavTileKernel(const LavTile *tile, const float *block, size_t dimensions, uint64_t *work);

LavTileKernel lav_tile_portably;
/* With AVX2 and FMA if the processor has them. */
LavTileKernel *lav_best_tile_kernel(void);

#endif
