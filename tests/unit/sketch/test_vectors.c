#include "sketch/hnsw.h"
#include "sketch/sort.h"
#include "sketch/vector.h"
#include "unit/sketch/seeds.h"

enum { WIDTH = 24, CLUSTER = 90, QUERIES = 50 };

/* Clusters, whose members are dealt out in turn. */
static LavHnsw draw_vectors(uint32_t count, uint64_t state) {
    LavHnsw graph = {
        .vectors.items = LAV_NEW_ARRAY(arena, float, (count + QUERIES) * WIDTH), .width = WIDTH, .count = count};
    for (uint32_t node = 0; node < count + QUERIES; node++) {
        uint64_t centre = node % (count / CLUSTER + 1);
        float *vector = graph.vectors.items + node * WIDTH;
        for (size_t i = 0; i < WIDTH; i++) vector[i] = (float)(draw_share(&centre) + draw_share(&state) / 2 - 0.75);
        ck_assert(lav_make_unit(vector, WIDTH));
    }
    ck_assert_int_eq(lav_hnsw_link(arena, &graph, NULL, NULL), LAV_OK);
    return graph;
}

static size_t count_within(const LavHnsw *graph, const float *query, float least) {
    size_t count = 0;
    for (uint32_t node = 0; node < graph->count; node++)
        count += lav_dot(query, lav_hnsw_vector(graph, node), WIDTH) >= least;
    return count;
}

START_TEST(a_graph_finds_nearly_all_of_the_nearest) {
    LavHnsw graph = draw_vectors(9000, (uint64_t)_i);
    LavHnswSearch search = {.arena = arena, .graph = &graph};
    size_t nearer = 0, within = 0, found = 0;
    for (uint32_t i = 0; i < QUERIES; i++) {
        const float *query = lav_hnsw_vector(&graph, graph.count + i);
        LavNeighbours nearest = lav_hnsw_nearest(&search, query, 10);
        ck_assert_uint_eq(nearest.count, 10);
        nearer += count_within(&graph, query, nearest.items[9].cosine);
        found += lav_hnsw_within(&search, query, 0.7F).count;
        within += count_within(&graph, query, 0.7F);
    }
    ck_assert_uint_le(nearer, 10 * QUERIES * 102 / 100);
    ck_assert_uint_gt(within, 64 * QUERIES); /* more than the first beam is trusted for */
    ck_assert(found <= within && 100 * found >= 99 * within);
}
END_TEST

START_TEST(a_tiny_graph_gives_what_it_has) {
    LavHnsw graph = draw_vectors((uint32_t)_i, 1);
    LavHnswSearch search = {.arena = arena, .graph = &graph};
    ck_assert_uint_eq(lav_hnsw_nearest(&search, graph.vectors.items, 10).count, _i);
    ck_assert_uint_eq(lav_hnsw_within(&search, graph.vectors.items, -1).count, _i);
}
END_TEST

START_TEST(a_dot_product_is_the_sum_of_products) {
    float a[5 * LAV_VECTOR_LANES + 1], b[LAV_COUNT(a)];
    for (size_t i = 0; i < LAV_COUNT(a); i++) a[i] = (float)i, b[i] = 2;
    for (size_t width = 0; width < LAV_COUNT(a); width += LAV_VECTOR_LANES)
        ck_assert_float_eq(lav_dot(a + 1, b, width), (float)(width * (width + 1)));
    ck_assert(!lav_make_unit((float[LAV_VECTOR_LANES]){0}, LAV_VECTOR_LANES));
}
END_TEST

START_TEST(keys_are_sorted_however_many) {
    uint64_t state = (uint64_t)_i, keys[400], sum = 0;
    for (size_t count = 0; count <= LAV_COUNT(keys) / 2; count += 8) {
        for (size_t i = 0; i < count; i++) sum += keys[i] = lav_draw(&state) >> count % 64;
        lav_sort_keys(keys, keys + count, count);
        for (size_t i = 0; i < count; sum -= keys[i++]) ck_assert(!i || keys[i - 1] <= keys[i]);
    }
    ck_assert_uint_eq(sum, 0);
}
END_TEST

void add_vector_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "vectors");
    add_property(tests, a_graph_finds_nearly_all_of_the_nearest);
    tcase_add_loop_test(tests, a_tiny_graph_gives_what_it_has, 0, 4);
    tcase_add_test(tests, a_dot_product_is_the_sum_of_products);
    add_property(tests, keys_are_sorted_however_many);
}
