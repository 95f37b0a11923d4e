#include <math.h>

#include "sketch/frequent.h"
#include "sketch/pattern.h"
#include "unit/sketch/seeds.h"

enum { ITEMS = 5000, CAPACITY = 64 };

typedef struct {
    uint64_t state, total;
    uint64_t counts[ITEMS];
} Stream;

/* Zipf's law, with the most frequent item at `peak`. */
static LavFrequent sketch_of(Stream *stream, size_t length, size_t items, size_t peak) {
    LavFrequent frequent = {.arena = arena, .capacity = CAPACITY};
    for (size_t i = 0; i < length; i++) {
        size_t item = ((size_t)pow((double)items, draw_share(&stream->state)) + peak) % items;
        uint64_t times = 1 + lav_draw(&stream->state) % 3;
        lav_frequent_add(&frequent, lav_mix(item), lav_str(lav_format(arena, "%zu", item)), times);
        stream->counts[item] += times;
        stream->total += times;
    }
    return frequent;
}

/* The numbers are those of the header. */
static void assert_bounds(const LavFrequent *frequent, const Stream *stream) {
    bool has_counter[ITEMS] = {0};
    LAV_EACH (counter, frequent->tally.counters) {
        size_t item = strtoul(lav_str_copy(arena, lav_text_tally_text(&frequent->tally, &counter)).data, NULL, 10);
        ck_assert_uint_eq(counter.hash, lav_mix(item));
        ck_assert_uint_le(counter.count, stream->counts[item]); /* 1 */
        ck_assert_uint_ge(counter.count + counter.slack, stream->counts[item]);
        ck_assert_uint_le(counter.slack, frequent->floor); /* 3 */
        has_counter[item] = true;
    }
    size_t lost = 0;
    for (size_t item = 0; item < ITEMS; item++) lost += !has_counter[item] && stream->counts[item] > frequent->floor;
    ck_assert_uint_eq(lost, 0);                                       /* 2 */
    ck_assert_uint_le(frequent->floor, 2 * stream->total / CAPACITY); /* 3 */
    ck_assert_uint_le(frequent->tally.counters.count, CAPACITY);
}

START_TEST(counts_are_within_their_bounds_in_one_pass_and_in_merges) {
    Stream stream = {.state = (uint64_t)_i};
    LavFrequent merged = sketch_of(&stream, 20000, ITEMS, 0);
    ck_assert_uint_gt(merged.floor, 0);
    assert_bounds(&merged, &stream);
    for (size_t window = 0; window < 12; window++) {
        LavFrequent other = sketch_of(&stream, lav_draw(&stream.state) % 8000, ITEMS, window % 3 * 100);
        lav_frequent_merge(&merged, &other);
        assert_bounds(&merged, &stream);
    }
}
END_TEST

START_TEST(few_items_are_counted_exactly_and_listed_in_order) {
    Stream stream = {.state = (uint64_t)_i};
    LavFrequent merged = sketch_of(&stream, 500, CAPACITY, 0), other = sketch_of(&stream, 500, CAPACITY, 7);
    lav_frequent_merge(&merged, &other);
    ck_assert_uint_eq(merged.floor, 0);
    assert_bounds(&merged, &stream);
    LavCounter top[10];
    ck_assert_uint_eq(lav_frequent_top(&merged, top, LAV_COUNT(top)), LAV_COUNT(top));
    for (size_t i = 0; i < LAV_COUNT(top); i++) {
        size_t above = 0;
        for (size_t item = 0; item < CAPACITY; item++) above += stream.counts[item] > top[i].count;
        ck_assert_uint_le(above, i);
    }
}
END_TEST

START_TEST(nothing_stands_out_where_nothing_repeats) {
    LavFrequent frequent = {.arena = arena, .capacity = CAPACITY};
    LavCounter top;
    for (uint64_t i = 0; i < 1000; i++) lav_frequent_add(&frequent, lav_mix(i), LAV_STR("x"), 1);
    ck_assert_uint_eq(lav_frequent_top(&frequent, &top, 1), 0);
}
END_TEST

static const char *const patterns[][2] = {
    {"Dr. Núñez, 42B", "Aa. Aa, 99A"},
    {"Nu\u0301n\u0303ez", "Aa"},
    {"東京 １２ €", "a 99 €"},
    {"a\xFF", "a?"},
    {"", ""},
    {"1234567890123456789012345678901€€", "9999999999999999999999999999999€…"},
};

START_TEST(a_pattern_is_the_shape_of_a_text) {
    char room[LAV_PATTERN_ROOM];
    ck_assert_str_eq(lav_str_copy(arena, lav_pattern(lav_str(patterns[_i][0]), room)).data, patterns[_i][1]);
}
END_TEST

void add_frequent_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "frequent");
    add_property(tests, counts_are_within_their_bounds_in_one_pass_and_in_merges);
    add_property(tests, few_items_are_counted_exactly_and_listed_in_order);
    tcase_add_test(tests, nothing_stands_out_where_nothing_repeats);
    tcase_add_loop_test(tests, a_pattern_is_the_shape_of_a_text, 0, LAV_COUNT(patterns));
}
