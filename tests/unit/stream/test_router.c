/* The router with a crew that reports made-up loads, so that cells split, merge and move far more than data makes them.
 */
#include <math.h>

#include "sample/chance.h"
#include "stream/join/partition.h"
#include "stream/join/router.h"
#include "unit/stream/suite.h"

enum { RECORDS = 12000, WINDOW = 250, LATENESS = 40, PARTITIONS = 5, DIMENSIONS = 3, LETTERS = 26, ERA = 2000 };

typedef struct {
    LavJoinCrew crew;
    LavPartition partitions[PARTITIONS];
    LavHarvest harvest;
    const LavRouter *router;
    uint64_t state, work[LAV_MOST_CELLS];
    uint64_t pairs, checksum;
} Crew;

static uint64_t mark_of(uint64_t earlier, uint64_t later) {
    return lav_mix(earlier * RECORDS + later);
}

static LavStatus apply_at_once(LavJoinCrew *base, LavBuf *batches, LavError **err) {
    Crew *crew = (Crew *)base;
    for (size_t i = 0; i < PARTITIONS; i++) {
        LAV_TRY(lav_partition_apply(&crew->partitions[i], lav_buf_str(&batches[i]), false, &crew->harvest, err));
        batches[i].length = 0;
        LAV_EACH (pair, crew->harvest.pairs.list) crew->pairs++, crew->checksum += mark_of(pair.earlier, pair.later);
    }
    return LAV_OK;
}

static LavStatus make_up_loads(LavJoinCrew *base, uint32_t round, const uint64_t **work, LavError **err) {
    Crew *crew = (Crew *)base;
    (void)round, (void)err;
    for (size_t i = 0; i < LAV_MOST_CELLS; i++)
        crew->work[i] = crew->router->layout->cells[i].members << lav_draw_index(&crew->state, 8);
    *work = lav_draw_index(&crew->state, 2) ? crew->work : NULL;
    return LAV_OK;
}

/* A set is of letters, one for each bit. The numbers are whole, so many vectors are equal or right on the threshold. */
typedef struct {
    LavTime time;
    uint32_t letters;
    double numbers[DIMENSIONS];
} Made;

static Made make(uint64_t *state, size_t index) {
    size_t era = index / ERA, cluster = era * 100 + lav_draw_index(state, 1 + lav_draw_index(state, era % 2 ? 30 : 2));
    uint64_t centre = lav_mix(cluster);
    Made made = {
        (LavTime)(index - lav_draw_index(state, LATENESS)), (uint32_t)centre % (1U << (era % 2 ? LETTERS : 6)), {0}};
    made.letters |= 1U << lav_draw_index(state, LETTERS);
    for (size_t i = 0; i < DIMENSIONS; i++)
        made.numbers[i] = (double)(1 + (centre >> 8 * i) % 40 + lav_draw_index(state, 5));
    return made;
}

static const LavJoinRecord *record_of(const Made *made, bool has_vectors) {
    LavJoinRecord *record = lav_alloc(arena, 1, sizeof *record + lav_padded((size_t)2 * LETTERS));
    *record = (LavJoinRecord){.time = made->time, .size = DIMENSIONS, .value_length = sizeof made->numbers};
    if (has_vectors) return memcpy(record->numbers, made->numbers, sizeof made->numbers), record;
    record->size = record->value_length = 0;
    for (int letter = 0; letter < LETTERS; letter++) {
        if (!(made->letters >> letter & 1)) continue;
        memcpy((char *)record->numbers + record->value_length, (char[]){(char)('a' + letter), '\n'}, 2);
        record->size++, record->value_length += 2;
    }
    return record;
}

static bool passes(LavJoinMeasure measure, const Made *a, const Made *b) {
    double squares = 0, dot = 0, a_squares = 0, b_squares = 0;
    if (measure == LAV_JOIN_JACCARD)
        return 4 * __builtin_popcount(a->letters & b->letters) >= 3 * __builtin_popcount(a->letters | b->letters);
    for (size_t i = 0; i < DIMENSIONS; i++) {
        double x = a->numbers[i], y = b->numbers[i];
        squares += (x - y) * (x - y), dot += x * y, a_squares += x * x, b_squares += y * y;
    }
    return measure == LAV_JOIN_EUCLIDEAN ? squares <= 4 : dot / sqrt(a_squares * b_squares) >= 0.999;
}

static LavCellChanges check_against_brute_force(LavJoinMeasure measure, double threshold, uint64_t seed) {
    LavJoinRule rule = {measure, threshold, WINDOW, UINT64_MAX, true};
    Crew *crew = LAV_NEW(arena, Crew);
    LavRouter *router = LAV_NEW(arena, LavRouter);
    Made *made = LAV_NEW_ARRAY(arena, Made, RECORDS);
    crew->crew = (LavJoinCrew){apply_at_once, .gather = make_up_loads, .partitions = PARTITIONS,
                               .batch_records = 1 + seed % 40, .batch_bytes = seed % 2 ? 500 : SIZE_MAX};
    crew->state = seed;
    crew->router = router;
    for (size_t i = 0; i < PARTITIONS; i++) crew->partitions[i].rule = &rule;
    LavStatus st = lav_router_open(arena, &rule, &crew->crew, router, NULL);
    uint64_t pairs = 0, checksum = 0;
    for (size_t later = 0; later < RECORDS && st == LAV_OK; later++) {
        made[later] = make(&seed, later);
        st = lav_router_add(router, record_of(&made[later], lav_rule_has_vectors(&rule)), (LavTime)later - LATENESS,
                            NULL);
        for (size_t earlier = later; earlier-- && later - earlier <= WINDOW + LATENESS;)
            if (llabs(made[later].time - made[earlier].time) <= WINDOW && passes(measure, &made[earlier], &made[later]))
                pairs++, checksum += mark_of(earlier, later);
    }
    ck_assert(st == LAV_OK && lav_router_flush(router, NULL) == LAV_OK);
    ck_assert_uint_gt(pairs, RECORDS);
    ck_assert_uint_eq(crew->pairs, pairs);
    ck_assert_uint_eq(crew->checksum, checksum);

    ck_assert_uint_le(router->seats.count - router->first, WINDOW + 3 * LATENESS);
    for (size_t i = 0; i < PARTITIONS; i++) lav_partition_clear(&crew->partitions[i]);
    lav_harvest_free(&crew->harvest);
    return router->changes;
}

START_TEST(no_pair_is_lost_or_repeated_as_cells_change) {
    check_against_brute_force(LAV_JOIN_JACCARD, 0.75, (uint64_t)_i);
    check_against_brute_force(_i % 2 ? LAV_JOIN_EUCLIDEAN : LAV_JOIN_COSINE, _i % 2 ? 2 : 0.999, (uint64_t)_i);
}
END_TEST

START_TEST(those_streams_split_merge_and_move_cells) {
    LavCellChanges changes = check_against_brute_force(_i ? LAV_JOIN_EUCLIDEAN : LAV_JOIN_JACCARD, _i ? 2 : 0.75, 1);
    ck_assert(changes.splits && changes.merges && changes.moves);
}
END_TEST

START_TEST(a_batch_that_is_cut_short_or_out_of_turn_is_refused) {
    LavJoinRule rule = {LAV_JOIN_JACCARD, 0.5, WINDOW, UINT64_MAX, true};
    LavPartition partition = {.rule = &rule};
    LavHarvest harvest = {0};
    LavBuf batch = {0};
    lav_order_write(&batch, &(LavJoinOrder){LAV_DO_ARRIVE, .record = record_of(&(Made){.letters = 7}, false)});
    for (size_t length = 1; length < batch.length; length++)
        ck_assert_int_eq(lav_partition_apply(&partition, (LavStr){batch.data, length}, false, &harvest, NULL),
                         LAV_ERR_SOURCE);
    ck_assert_int_eq(lav_partition_apply(&partition, lav_buf_str(&batch), false, &harvest, NULL), LAV_OK);
    ck_assert_int_eq(lav_partition_apply(&partition, lav_buf_str(&batch), false, &harvest, NULL), LAV_ERR_SOURCE);
    lav_partition_clear(&partition);
    lav_harvest_free(&harvest);
    lav_buf_free(&batch);
}
END_TEST

void add_router_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "router");
    add_property(tests, no_pair_is_lost_or_repeated_as_cells_change);
    tcase_add_loop_test(tests, those_streams_split_merge_and_move_cells, 0, 2);
    tcase_add_test(tests, a_batch_that_is_cut_short_or_out_of_turn_is_refused);
}
