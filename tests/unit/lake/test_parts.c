#include "lake/build/grouping.h"
#include "lake/find/matching.h"
#include "lake/read/cells.h"
#include "sketch/mix.h"
#include "unit/lake/lakes.h"

enum { SIDE = 7 };

static uint64_t heaviest(uint32_t weights[SIDE][SIDE], size_t left, unsigned taken) {
    if (left == SIDE) return 0;
    uint64_t best = heaviest(weights, left + 1, taken);
    for (unsigned right = 0; right < SIDE; right++) {
        if (!weights[left][right] || taken >> right & 1) continue;
        uint64_t weight = weights[left][right] + heaviest(weights, left + 1, taken | 1U << right);
        if (weight > best) best = weight;
    }
    return best;
}

START_TEST(a_matching_is_the_heaviest_of_all) {
    for (uint64_t state = (uint64_t)_i, round = 0; round < 300; round++) {
        uint32_t weights[SIDE][SIDE] = {{0}};
        uint64_t density = 1 + lav_draw(&state) % 6, range = round % 2 ? 3 : LAV_FULL_WEIGHT, sum = 0;
        LavEdges edges = {0};
        for (uint32_t at = SIDE * SIDE; at--;) {
            uint32_t left = at % SIDE, right = at / SIDE;
            if (lav_draw(&state) % 8 >= density) continue;
            weights[left][right] = (uint32_t)(1 + lav_draw(&state) % range);
            LAV_PUSH(arena, &edges, (LavEdge){1000 * left, 77 * right, weights[left][right]});
        }
        uint64_t best = heaviest(weights, 0, 0);
        LavBestMatch match;
        ck_assert_int_eq(lav_match_best(arena, edges, best, NULL, &match, NULL), LAV_OK);
        unsigned lefts = 0, rights = 0;
        LAV_EACH (edge, match.edges)
            sum += edge.weight, lefts |= 1U << edge.left / 1000, rights |= 1U << edge.right / 77;
        ck_assert(match.weight == best && sum == best);
        ck_assert(__builtin_popcount(lefts) == (int)match.edges.count &&
                  __builtin_popcount(rights) == (int)match.edges.count);
        ck_assert_int_eq(lav_match_best(arena, edges, best + 1, NULL, &match, NULL), LAV_OK);
        ck_assert(match.weight == 0 && match.edges.count == 0);
    }
}
END_TEST

/* Two hashes that differ only in their last bit are half of all. */
START_TEST(equal_hashes_are_grouped_in_their_order) {
    static const size_t sizes[] = {0, 1, 30, 5000, 300000};
    enum { RUNS = 5 };
    size_t size = sizes[_i], seen = 0;
    uint64_t state = 1, *hashes = LAV_NEW_ARRAY(arena, uint64_t, size);
    for (size_t i = 0; i < size; i++)
        hashes[i] = i % 2 ? lav_mix(lav_draw(&state) % (size / 4 + 1)) : lav_draw(&state) % 2;
    LavHashRun runs[RUNS];
    for (size_t i = 0; i < RUNS; i++)
        runs[i] = (LavHashRun){hashes + size * i / RUNS, NULL, size * (i + 1) / RUNS - size * i / RUNS};
    LavGrouping groups;
    ck_assert_int_eq(lav_group_hashes(arena, runs, RUNS, NULL, &groups, NULL), LAV_OK);
    bool is_right = true;
    for (uint32_t group = 0; group < groups.count; group++) {
        for (const LavHashed *it = groups.members + groups.starts[group];
             it < groups.members + groups.starts[group + 1]; it++) {
            const uint64_t *origin = &runs[it->run].hashes[it->item];
            bool is_first = it == groups.members + groups.starts[group];
            is_right &= *origin == it->hash;
            if (seen++)
                is_right &= is_first ? it[-1].hash < it->hash
                                     : it[-1].hash == it->hash && &runs[it[-1].run].hashes[it[-1].item] < origin;
        }
    }
    ck_assert(is_right && seen == size);
}
END_TEST

typedef struct {
    uint32_t next;
    bool is_right;
} Visit;

static void check_row(void *context, const uint32_t *row) {
    Visit *visit = context;
    visit->is_right &= row[0] == visit->next && row[999] == ~visit->next;
    visit->next++;
}

START_TEST(rows_that_outgrow_memory_come_back_in_order) {
    enum { ROWS = 20000 };
    LavCells *cells = lav_cells_new(arena, 1000);
    for (uint32_t i = 0, *row; i < ROWS; i++) {
        if (lav_cells_add_row(cells, &row, NULL) != LAV_OK) ck_abort();
        memset(row, 0, 1000 * sizeof *row);
        row[0] = i;
        row[999] = ~i;
    }
    Visit visit = {0, true};
    ck_assert_int_eq(lav_cells_visit(cells, check_row, &visit, NULL, NULL), LAV_OK);
    ck_assert(visit.is_right && visit.next == ROWS);
}
END_TEST

void add_part_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "parts");
    tcase_add_loop_test(tests, a_matching_is_the_heaviest_of_all, 1, 4);
    tcase_add_loop_test(tests, equal_hashes_are_grouped_in_their_order, 0, 5);
    tcase_add_test(tests, rows_that_outgrow_memory_come_back_in_order);
}
