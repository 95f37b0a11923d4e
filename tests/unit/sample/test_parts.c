#include <math.h>

#include "sample/chance.h"
#include "sample/join/tree.h"
#include "sample/numbering.h"
#include "sample/shares.h"
#include "unit/sample/suite.h"

/* Taking a remainder would give the lowest third twice its share. */
START_TEST(each_third_of_a_range_is_as_likely) {
    enum { DRAWS = 30000 };
    const unsigned bits[] = {0, 62, 63, 64, 126};
    LavWeight third = (LavWeight)1 << bits[_i];
    uint64_t state = 1;
    int counts[3] = {0};
    for (int i = 0; i < DRAWS; i++) counts[lav_draw_below(&state, 3 * third) / third]++;
    for (int i = 0; i < 3; i++) ck_assert_int_lt(abs(counts[i] - DRAWS / 3), 300);
}
END_TEST

START_TEST(packed_values_come_back) {
    const LavValue values[] = {{LAV_VALUE_NULL},
                               {LAV_VALUE_INTEGER, .integer = INT64_MIN},
                               {LAV_VALUE_INTEGER, .integer = 128},
                               {LAV_VALUE_REAL, .real = -1.5e300},
                               {LAV_VALUE_TEXT, .bytes = LAV_STR("")},
                               {LAV_VALUE_BLOB, .bytes = LAV_STR("a\0b")}};
    LavValue back[LAV_COUNT(values)];
    LavBuf bytes = {0};
    lav_pack_values(&bytes, values, LAV_COUNT(values));
    ck_assert_uint_eq(lav_unpack_values(lav_buf_str(&bytes), back, LAV_COUNT(values)).length, 0);
    for (size_t i = 0; i < LAV_COUNT(values); i++)
        ck_assert(back[i].kind == values[i].kind && lav_value_compare(back[i], values[i]) == 0);
    lav_buf_free(&bytes);
}
END_TEST

static uint32_t number(LavNumbering *numbering, LavValue value) {
    uint32_t found;
    lav_pack_key(&numbering->key, &value, 1);
    ck_assert_int_eq(lav_number_written(numbering, &found, NULL), LAV_OK);
    return found;
}

START_TEST(values_have_one_number_just_where_sql_holds_them_equal) {
    LavNumbering *numbering = lav_numbering_new(arena);
    for (int64_t i = 0; i < 1000; i++)
        ck_assert_uint_eq(number(numbering, (LavValue){LAV_VALUE_INTEGER, .integer = i}), i);
    ck_assert_uint_eq(number(numbering, (LavValue){LAV_VALUE_REAL, .real = 7}), 7);
    ck_assert_uint_eq(number(numbering, (LavValue){LAV_VALUE_REAL, .real = 7.5}), 1000);
    ck_assert_uint_eq(number(numbering, (LavValue){LAV_VALUE_TEXT, .bytes = LAV_STR("7")}), 1001);
    ck_assert_uint_eq(number(numbering, (LavValue){LAV_VALUE_BLOB, .bytes = LAV_STR("7")}), 1002);
    ck_assert_uint_eq(number(numbering, (LavValue){LAV_VALUE_INTEGER, .integer = INT64_MAX}), 1003);
    ck_assert_uint_eq(number(numbering, (LavValue){LAV_VALUE_REAL, .real = 0x1p63}), 1004);
    ck_assert_uint_eq(lav_number_of(numbering, LAV_STR("none")), LAV_UNNUMBERED);
}
END_TEST

static const struct {
    LavShare shares[3];
    uint64_t total;
    double means[3];
} sharings[] = {
    {{{1, 0, 99, 0}, {1, 0, 99, 0}, {1, 0, 99, 0}}, 10, {10 / 3.0, 10 / 3.0, 10 / 3.0}},
    {{{1, 0, 2, 0}, {1, 0, 99, 0}, {1, 0, 99, 0}}, 11, {2, 4.5, 4.5}},
    {{{1, 0, 99, 0}, {9, 0, 99, 0}, {90, 0, 99, 0}}, 10, {0.1, 0.9, 9}},
    {{{1, 3, 99, 0}, {10, 3, 99, 0}, {1e30, 3, 99, 0}}, 10, {3, 3, 4}},
    {{{1, 0, 1, 0}, {0, 0, 0, 0}, {5, 0, 5, 0}}, 10, {1, 0, 5}},
};

START_TEST(shares_add_up_and_are_right_on_average) {
    enum { LUCKS = 1000 };
    double sums[3] = {0}, total = 0;
    for (int i = 0; i < 3; i++) total += sharings[_i].means[i];
    for (int luck = 0; luck < LUCKS; luck++) {
        LavShare shares[3];
        memcpy(shares, sharings[_i].shares, sizeof shares);
        lav_share_out(shares, 3, sharings[_i].total, (luck + 0.5) / LUCKS);
        ck_assert_uint_eq(shares[0].rows + shares[1].rows + shares[2].rows, lround(total));
        for (int i = 0; i < 3; i++) sums[i] += (double)shares[i].rows;
    }
    for (int i = 0; i < 3; i++) ck_assert_double_eq_tol(sums[i] / LUCKS, sharings[_i].means[i], 0.002);
}
END_TEST

#define GROUP ((LavTies)1 << LAV_GROUP_TIE)

static const struct {
    LavTies ties[4];
    size_t closers;
} joins[] = {
    {{1, 3, 6, 4}, 0},         /* a chain */
    {{1, 3, 6, 4 | GROUP}, 0}, /* from its end */
    {{3, 6, 5, 7}, 0},         /* a triangle that one table covers */
    {{3, 3, 0, 0}, 0},         /* with products */
    {{3, 6, 5, 1 | GROUP}, 1}, /* a triangle with a tail */
    {{3, 6, 12, 9}, 1},        /* a square */
};

START_TEST(only_a_cycle_needs_a_table_to_close_it) {
    LavTableSize tables[4] = {0};
    LavJoinStep steps[4];
    for (size_t i = 0; i < 4; i++) tables[i] = (LavTableSize){joins[_i].ties[i], 100, {10, 10, 10, 10}};
    lav_order_tables(tables, 4, steps);
    size_t closers = 0, seen = 0;
    LavTies known = GROUP;
    for (size_t i = 0; i < 4; i++) {
        LavTies ties = tables[steps[i].table].ties;
        ck_assert_uint_eq(steps[i].key, ties & known);
        ck_assert(!i || !(ties & GROUP));
        closers += i && steps[i].parent == LAV_NO_PARENT;
        seen |= 1U << steps[i].table;
        known |= ties;
    }
    ck_assert_uint_eq(seen, 15);
    ck_assert_uint_eq(closers, joins[_i].closers);
}
END_TEST

void add_part_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "parts");
    tcase_add_loop_test(tests, each_third_of_a_range_is_as_likely, 0, 5);
    tcase_add_test(tests, packed_values_come_back);
    tcase_add_test(tests, values_have_one_number_just_where_sql_holds_them_equal);
    tcase_add_loop_test(tests, shares_add_up_and_are_right_on_average, 0, LAV_COUNT(sharings));
    tcase_add_loop_test(tests, only_a_cycle_needs_a_table_to_close_it, 0, LAV_COUNT(joins));
}
