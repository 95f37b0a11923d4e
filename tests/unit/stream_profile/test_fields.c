#include <math.h>

#include "sketch/mix.h"
#include "unit/stream_profile/suite.h"

static const struct {
    const char *text;
    LavReadKind kind;
    const char *canonical;
} readings[] = {
    {"12.0", LAV_READ_AS_INTEGER, "12"},
    {"-1.50", LAV_READ_AS_DECIMAL, "-1.5"},
    {"1e3", LAV_READ_AS_INTEGER, "1000"},
    {"9007199254740993", LAV_READ_AS_INTEGER, "9007199254740993"},
    {"007", LAV_READ_AS_TEXT, "007"},
    {"-007", LAV_READ_AS_TEXT, "-007"},
    {"+1.50", LAV_READ_AS_DECIMAL, "1.5"},
    {"+44", LAV_READ_AS_INTEGER, "44"},
    {"+442079460000", LAV_READ_AS_TEXT, "+442079460000"},
    {"+-1", LAV_READ_AS_TEXT, "+-1"},
    {"1e999", LAV_READ_AS_TEXT, "1e999"},
    {"-", LAV_READ_AS_TEXT, "-"},
    {"TRUE", LAV_READ_AS_BOOLEAN, "true"},
    {"2026-03-02", LAV_READ_AS_TIME, "2026-03-02"},
    {"2026-13-02", LAV_READ_AS_TEXT, "2026-13-02"},
    {"1772438400123", LAV_READ_AS_TIME, "1772438400123"},
    {"1572438400", LAV_READ_AS_INTEGER, "1572438400"},
};

START_TEST(a_value_is_read_without_loss) {
    char room[LAV_NUMBER_ROOM];
    LavEventField field = {.text = lav_str(readings[_i].text)};
    LavReadValue value = lav_read_event_value(&field, 1772438400 * LAV_TIME_SECOND, room);
    ck_assert_int_eq(value.kind, readings[_i].kind);
    ck_assert_str_eq(lav_str_copy(arena, value.text).data, readings[_i].canonical);
}
END_TEST

static LavValueSet set_of(uint64_t first, uint64_t end) {
    LavValueSet added = LAV_NO_VALUES, settled = LAV_NO_VALUES;
    for (uint64_t item = first; item < end; item++) lav_value_set_add(arena, &added, lav_mix(item + 1));
    lav_value_set_merge(arena, &settled, &added);
    return settled;
}

START_TEST(a_set_is_exact_up_to_its_size) {
    LavValueSet full = set_of(0, LAV_VALUE_SET_SIZE), over = set_of(0, LAV_VALUE_SET_SIZE + 1),
                part = set_of(1000, 1100);
    ck_assert(lav_value_set_is_whole(&full) && !lav_value_set_is_whole(&over));
    ck_assert_double_eq(lav_value_set_size(&full), LAV_VALUE_SET_SIZE);
    ck_assert_double_gt(lav_value_set_size(&over), LAV_VALUE_SET_SIZE);
    ck_assert_uint_eq(lav_value_set_overlap(&full, &part).shared, LAV_VALUE_SET_SIZE - 1000);
}
END_TEST

START_TEST(large_sets_are_estimated) {
    LavValueSet a = set_of(0, 100000), b = set_of(75000, 125000);
    LavSetOverlap overlap = lav_value_set_overlap(&a, &b);
    ck_assert_double_eq_tol(lav_value_set_size(&a), 100000, 10000);
    ck_assert_double_eq_tol((double)overlap.shared / (double)overlap.right, 0.5, 0.08);
    ck_assert_double_eq_tol((double)overlap.shared * overlap.scale, 25000, 5000);
}
END_TEST

static uint64_t skewed(uint64_t *state) {
    uint64_t bits = lav_draw(state);
    return bits % 4 ? bits >> 48 : 7;
}

START_TEST(merged_parts_are_as_the_whole) {
    uint64_t state = (uint64_t)_i, sevens = 0;
    LavFieldSketch *whole = lav_field_sketch_new(arena), *merged = lav_field_sketch_new(arena);
    for (int parts = 0; parts < 12; parts++) {
        LavFieldSketch *part = lav_field_sketch_new(arena);
        for (uint64_t left = lav_draw(&state) % 3000; left; left--) {
            uint64_t number = skewed(&state);
            sevens += number == 7;
            add_number(whole, number);
            add_number(part, number);
        }
        lav_field_sketch_merge(merged, part);
    }
    lav_field_sketch_merge(whole, lav_field_sketch_new(arena)); /* which settles it */
    ck_assert_uint_eq(merged->present, whole->present);
    ck_assert_uint_eq(merged->rises, whole->rises);
    ck_assert_uint_eq(merged->falls, whole->falls);
    ck_assert_uint_eq(merged->values.ceiling, whole->values.ceiling);
    ck_assert_uint_eq(lav_value_set_overlap(&merged->values, &whole->values).shared, LAV_VALUE_SET_SIZE);
    ck_assert_double_eq_tol(lav_moments_deviation(&merged->moments), lav_moments_deviation(&whole->moments), 1e-6);
    LavRanks a = lav_quantiles_rank(arena, &merged->numbers), b = lav_quantiles_rank(arena, &whole->numbers);
    ck_assert_double_lt(lav_ranks_distance(&a, &b), 0.04);
    LavCounter top;
    ck_assert_uint_eq(lav_frequent_top(&merged->frequent, &top, 1), 1);
    ck_assert(top.count <= sevens && sevens <= top.count + top.slack);
}
END_TEST

START_TEST(a_stored_sketch_goes_on_as_it_would_have) {
    uint64_t state = (uint64_t)_i;
    LavFieldSketch *field = lav_field_sketch_new(arena), *copy = NULL;
    for (int i = 0; i < 5000; i++) add_number(field, skewed(&state));
    LavBuf bytes = {0};
    lav_field_sketch_code(&(LavCoder){.out = &bytes}, &field);
    lav_field_sketch_code(&(LavCoder){.rest = lav_buf_str(&bytes), .arena = arena}, &copy);
    lav_buf_free(&bytes);
    for (int i = 0; i < 5000; i++) {
        uint64_t number = skewed(&state);
        add_number(field, number);
        add_number(copy, number);
    }
    LavRanks a = lav_quantiles_rank(arena, &field->numbers), b = lav_quantiles_rank(arena, &copy->numbers);
    ck_assert_double_eq(lav_ranks_distance(&a, &b), 0);
    ck_assert_double_eq(field->moments.mean, copy->moments.mean);
    ck_assert_uint_eq(field->frequent.floor, copy->frequent.floor);
    ck_assert_uint_eq(field->present, copy->present);
}
END_TEST

START_TEST(a_sketch_stops_growing) {
    char text[400];
    LavArena *own = lav_inner_arena(arena);
    LavFieldSketch *field = lav_field_sketch_new(own);
    size_t early = 0;
    for (int i = 0; i < 100000; i++) {
        snprintf(text, sizeof text, "w%d of %0300d", i, i);
        add_cell(field, text);
        if (i == 10000) early = lav_arena_size(own);
    }
    ck_assert_uint_eq(lav_arena_size(own), early);
    ck_assert_uint_lt(early, 1 << 19);
}
END_TEST

void add_field_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "fields");
    tcase_add_loop_test(tests, a_value_is_read_without_loss, 0, LAV_COUNT(readings));
    tcase_add_test(tests, a_set_is_exact_up_to_its_size);
    tcase_add_test(tests, large_sets_are_estimated);
    add_property(tests, merged_parts_are_as_the_whole);
    add_property(tests, a_stored_sketch_goes_on_as_it_would_have);
    tcase_add_test(tests, a_sketch_stops_growing);
}
