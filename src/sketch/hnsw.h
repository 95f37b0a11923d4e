/* The unit vectors nearest to one, by a hierarchical navigable small world (Malkov and Yashunin, 2018).
 *
 * Every vector is a node on level 0, and one in sixteen of a level's nodes is on the next too. On each of its levels a
 * node has links to near ones that lie in different directions. A search goes down the levels, always towards what it
 * looks for. It may miss a node, the more seldom the broader it is. */
#ifndef LAV_SKETCH_HNSW_H
#define LAV_SKETCH_HNSW_H

#include "base/monitor.h"
#include "base/vec.h"

enum { LAV_HNSW_LINKS = 32 };

typedef struct {
    uint32_t count, nodes[LAV_HNSW_LINKS];
} LavHnswLinks;

/* It has no pointers within, so its lists can be stored as they are. */
typedef struct {
    LAV_VEC(float) vectors;
    uint32_t width, count;
    LAV_VEC(LavHnswLinks) links;
    LAV_VEC(uint32_t) starts; /* node i has the links from starts[i], for level 0, to before starts[i + 1] */
} LavHnsw;

static inline const float *lav_hnsw_vector(const LavHnsw *graph, uint32_t node) {
    return graph->vectors.items + (size_t)node * graph->width;
}

/* Links a graph whose first three fields are set. The vectors should differ, and be in no meaningful order. The result
 * is the same for any number of threads. */
LavStatus lav_hnsw_link(LavArena *arena, LavHnsw *graph, const LavMonitor *monitor, LavError **err);

typedef struct {
    float cosine;
    uint32_t node;
    bool is_explored;
} LavNeighbour;
typedef LAV_VEC(LavNeighbour) LavNeighbours;

/* One thread's room for searching. Set the first two, and leave the rest zero. */
typedef struct {
    LavArena *arena;
    const LavHnsw *graph;
    uint32_t *visits, round;
    LavNeighbours beam;
} LavHnswSearch;

/* Results are valid until the next search, and only the first one's are sorted. Lack of memory marks the arena. */
LavNeighbours lav_hnsw_nearest(LavHnswSearch *search, const float *vector, size_t most);
LavNeighbours lav_hnsw_within(LavHnswSearch *search, const float *vector, float least_cosine);
/* The same by looking at every vector, which needs no links, and is quicker where many pass. */
LavNeighbours lav_hnsw_scan(LavHnswSearch *search, const float *vector, float least_cosine);

#endif
