/* HNSW against a scan of all vectors: neighbours FILE, which has a vector on each line, and whose first thousand are
 * the queries. It prints the milliseconds to link the rest, the recall at 10 and by its threshold, and the milliseconds
 * of a search and a scan. */
#include "base/file.h"
#include "clock.h"
#include "sketch/hnsw.h"
#include "sketch/vector.h"

enum { QUERIES = 1000, NEAREST = 10 };

static LavHnsw read_vectors(LavArena *arena, const char *text) {
    LavHnsw all = {0};
    for (char *end = NULL; *text; text++, all.count++) {
        for (; *text != '\n'; text = end) {
            float number = strtof(text, &end);
            LAV_PUSH(arena, &all.vectors, number);
        }
        while (all.vectors.count % LAV_VECTOR_LANES && LAV_PUSH(arena, &all.vectors, 0)) continue;
        if (!all.width) all.width = (uint32_t)all.vectors.count;
        if (!lav_arena_failed(arena)) lav_make_unit(all.vectors.items + all.vectors.count - all.width, all.width);
    }
    return all;
}

/* The cosine of the tenth nearest. */
static float scan(const LavHnsw *graph, const float *query) {
    float best[NEAREST];
    for (size_t i = 0; i < NEAREST; i++) best[i] = -1;
    for (uint32_t node = 0; node < graph->count; node++) {
        float cosine = lav_dot(query, lav_hnsw_vector(graph, node), graph->width);
        size_t at = NEAREST - 1;
        if (cosine <= best[at]) continue;
        for (; at && best[at - 1] < cosine; at--) best[at] = best[at - 1];
        best[at] = cosine;
    }
    return best[NEAREST - 1];
}

static bool measure(LavArena *arena, const LavHnsw *all) {
    LavHnsw graph = {.vectors.items = all->vectors.items + (size_t)QUERIES * all->width,
                     .width = all->width,
                     .count = all->count - QUERIES};
    double start = milliseconds(), searching = 0, scanning = 0, found = 0, within = 0;
    if (lav_hnsw_link(arena, &graph, NULL, NULL) != LAV_OK) return false;
    double linking = milliseconds() - start;
    LavHnswSearch search = {.arena = arena, .graph = &graph};
    for (uint32_t i = 0; i < QUERIES; i++) {
        start = milliseconds();
        LavNeighbours nearest = lav_hnsw_nearest(&search, lav_hnsw_vector(all, i), NEAREST);
        double middle = milliseconds();
        float least = scan(&graph, lav_hnsw_vector(all, i));
        searching += middle - start;
        scanning += milliseconds() - middle;
        LAV_EACH (neighbour, nearest) found += neighbour.cosine >= least;
        within += (double)lav_hnsw_within(&search, lav_hnsw_vector(all, i), least).count;
    }
    printf("%.1f %.4f %.4f %.4f %.4f\n", linking, found / (QUERIES * NEAREST), within / (QUERIES * NEAREST),
           searching / QUERIES, scanning / QUERIES);
    return true;
}

int main(int argc, char **argv) {
    LavArena *arena = lav_arena_new();
    LavStr text;
    LavHnsw all = {0};
    if (argc == 2 && arena && lav_file_read(arena, argv[1], &text, NULL) == LAV_OK)
        all = read_vectors(arena, text.data);
    bool is_done = all.count > QUERIES && !lav_arena_failed(arena) && measure(arena, &all);
    if (!is_done) fputs("usage: neighbours FILE\n", stderr);
    lav_arena_free(arena);
    return !is_done;
}
