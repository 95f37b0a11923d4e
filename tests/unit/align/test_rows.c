#include "sketch/mix.h"
#include "unit/align/sides.h"

static const LavAlignSettings defaults;

static LavSide *things(unsigned first, unsigned end, bool mistyped) {
    LavSide *side = new_side();
    add_things(side, first, end, mistyped);
    return side;
}

static void assert_count(const LavSide *left, const LavSide *right, LavAlignSettings settings, size_t expected) {
    Count count = count_pairs(left, right, align(left, right, settings).instances, "");
    ck_assert_uint_eq(count.wrong, 0);
    ck_assert_uint_eq(count.right, expected);
}

START_TEST(typos_match_whatever_the_overlap) {
    static const unsigned cases[][2] = {{1, 1},     {3, 2},    {20, 20}, {20, 3}, {400, 400},
                                        {400, 200}, {400, 10}, {400, 0}, {0, 0}};
    unsigned size = cases[_i][0], shared = cases[_i][1];
    assert_count(things(0, size, false), things(size - shared, 2 * size - shared, true), defaults, shared);
}
END_TEST

START_TEST(one_row_is_found_among_many) {
    assert_count(things(0, 500, false), things(77, 78, true), defaults, 1);
    assert_count(things(77, 78, true), things(0, 500, false), defaults, 1);
}
END_TEST

START_TEST(identity_matches_no_typos) {
    LavSide *left = things(0, 100, false);
    assert_count(left, things(0, 100, true), (LavAlignSettings){.matching = LAV_MATCH_IDENTITY}, 0);
    assert_count(left, things(50, 150, false), (LavAlignSettings){.matching = LAV_MATCH_IDENTITY}, 50);
    assert_count(left, things(50, 150, true), (LavAlignSettings){.matching = LAV_MATCH_SHINGLES}, 50);
}
END_TEST

START_TEST(attributes_are_paired_by_their_values) {
    LavAlignment found = align(things(0, 100, false), things(0, 100, true), defaults);
    ck_assert_uint_eq(found.attributes.count, 3);
    LAV_EACH (pair, found.attributes) ck_assert_uint_eq(pair.left, pair.right);
}
END_TEST

/* Each table has words of its own, and a column made by `shared`. */
static size_t links_by(const char *(*shared)(unsigned table, unsigned row), unsigned rows) {
    LavSide *sides[] = {new_side(), new_side()};
    for (unsigned table = 0; table < 2; table++)
        for (unsigned row = 0; row < rows; row++) {
            uint32_t instance = node(sides[table], "", row);
            put(sides[table], instance, "own", word(10 + table, row, 10));
            put(sides[table], instance, "shared", shared(table, row));
            put(sides[table], instance, "flag", word(12 + table, row, 1)[0] < 'n' ? "yes" : "no");
        }
    return align(sides[0], sides[1], defaults).instances.count;
}

static const char *row_number(unsigned table, unsigned row) {
    (void)table;
    return lav_format(arena, "%u", 100000 + row);
}

static const char *serial_code(unsigned table, unsigned row) {
    (void)table;
    return lav_format(arena, "ITEM-%05u", row);
}

static const char *some_town(unsigned table, unsigned row) {
    return word(3, (unsigned)(lav_mix(2 * row + table) % 900), 11);
}

static const char *one_in_fifty_phones(unsigned table, unsigned row) {
    return lav_format(arena, "%010u", (unsigned)lav_mix(row % 50 ? 2 * row + table : 2 * row));
}

START_TEST(what_any_two_tables_share_is_no_evidence) {
    ck_assert_uint_eq(links_by(row_number, 8), 0);
    ck_assert_uint_eq(links_by(row_number, 600), 0);
    ck_assert_uint_eq(links_by(serial_code, 600), 0);
    ck_assert_uint_eq(links_by(some_town, 600), 0);
}
END_TEST

START_TEST(a_few_shared_identifiers_are_enough) {
    ck_assert_uint_eq(links_by(one_in_fifty_phones, 600), 12);
}
END_TEST

static LavSide *codes(unsigned seed) {
    LavSide *side = new_side();
    for (unsigned row = 0; row < 300; row++)
        for (unsigned column = 0; column < 16; column++)
            put(side, node(side, "", row), word(4, column, 4),
                lav_format(arena, "%d", word(100 * seed + column, row, 1)[0] % 5));
    return side;
}

START_TEST(rows_of_small_codes_match_only_as_wholes) {
    assert_count(codes(1), codes(1), defaults, 300);
    assert_count(codes(1), codes(2), defaults, 0);
}
END_TEST

/* Each row repeats all that is known of its customer. Half of them are in the other table too. */
static LavSide *orders(unsigned first) {
    LavSide *side = new_side();
    for (unsigned number = first; number < first + 600; number++) {
        uint32_t row = node(side, "", number);
        for (unsigned column = 0; column < 6; column++)
            put(side, row, word(4, column, 4), word(column, (unsigned)(lav_mix(number) % 40), 10));
        put(side, row, "item", word(7, number, 8));
    }
    return side;
}

START_TEST(attributes_that_say_the_same_count_once) {
    assert_count(orders(0), orders(300), defaults, 300);
}
END_TEST

START_TEST(a_key_finds_the_many_rows_that_repeat_it) {
    LavSide *customers = new_side(), *visits = new_side();
    for (unsigned visit = 0; visit < 2000; visit++) {
        const char *name = word(0, visit % 50, 14);
        if (visit < 50) put(customers, node(customers, "", visit), "name", name);
        put(visits, lav_side_row(visits, lav_str(lav_format(arena, "%u", visit % 50))), "who", name);
    }
    assert_count(customers, visits, (LavAlignSettings){.many = true}, 2000);
    assert_count(visits, customers, (LavAlignSettings){.many = true}, 2000);
}
END_TEST

/* Each place has a row for each day, with a measure of the table's own. */
static LavSide *panel(unsigned table, unsigned places, unsigned days) {
    LavSide *side = new_side();
    for (unsigned number = 0; number < places * days; number++) {
        uint32_t row = node(side, "", number);
        put(side, row, word(table, 0, 5), word(0, number / days, 14));
        put(side, row, word(table, 1, 5), lav_format(arena, "%u", 1900 + number % days));
        put(side, row, word(table, 2, 5), word(10 + table, number, 16));
    }
    return side;
}

START_TEST(attributes_tell_rows_apart_together) {
    unsigned places = _i ? 100 : 15, days = 3000 / places;
    assert_count(panel(1, places, days), panel(2, places, days), defaults, 3000);
}
END_TEST

START_TEST(a_handful_of_rows_match_their_merged_cells) {
    LavSide *split = new_side(), *merged = new_side();
    for (unsigned row = 0; row < 8; row++) {
        LavBuf line = {0};
        for (unsigned column = 0; column < 7; column++) {
            put(split, node(split, "", row), word(4, column, 4), word(10 + column, row, 10));
            lav_buf_printf(&line, "%s ", word(10 + column, row + 2, 10));
        }
        put(merged, node(merged, "", row + 2), "line", lav_buf_finish(&line, arena));
    }
    assert_count(split, merged, defaults, 6);
}
END_TEST

static LavSide *wide(unsigned first, unsigned header) {
    LavSide *side = new_side();
    for (unsigned row = first; row < first + 30; row++)
        for (unsigned column = 0; column < 500; column++)
            put(side, node(side, "", row), word(header, column, 8), word(100 + (column + header) % 500, row, 4));
    return side;
}

START_TEST(very_wide_tables_are_aligned) {
    LavSide *left = wide(0, 1), *right = wide(10, 2);
    LavAlignment found = align(left, right, defaults);
    ck_assert_uint_eq(found.instances.count, 20);
    ck_assert_uint_eq(count_pairs(left, right, found.instances, "").right, 20);
    ck_assert_uint_eq(found.attributes.count, 500);
}
END_TEST

START_TEST(a_hidden_attribute_is_no_evidence) {
    LavSide *sides[] = {new_side(), new_side()};
    for (unsigned row = 0; row < 100; row++)
        put(sides[row % 2], node(sides[row % 2], "", row / 2), "key", word(0, row / 2, 12));
    assert_count(sides[0], sides[1], defaults, 50);
    lav_side_hide(sides[0], 0);
    assert_count(sides[0], sides[1], defaults, 0);
}
END_TEST

START_TEST(duplicates_give_one_pair_or_all) {
    LavSide *left = things(0, 200, false), *right = things(100, 300, true);
    add_things(right, 100, 200, true);
    add_things(right, 100, 200, true);
    assert_count(left, right, defaults, 100);
    ck_assert_uint_gt(align(left, right, defaults).passed_over, 150);
    assert_count(left, right, (LavAlignSettings){.many = true}, 300);
}
END_TEST

/* A name with a typo, and nothing else, is far from obvious. */
static LavSide *names_in_copies(unsigned copies, bool mistyped) {
    LavSide *side = new_side();
    for (unsigned row = 0; row < 200 * copies; row++) {
        const char *name = word(0, row % 200, 12);
        put(side, lav_side_row(side, lav_str(lav_format(arena, "%u", row % 200))), "name",
            mistyped ? lav_format(arena, "%.5s0%s", name, name + 6) : name);
    }
    return side;
}

START_TEST(copies_are_not_rivals) {
    LavSide *once = names_in_copies(1, false), *twice = names_in_copies(2, false), *thrice = names_in_copies(3, true);
    assert_count(once, thrice, defaults, 200);
    assert_count(thrice, twice, defaults, 400);
    assert_count(twice, thrice, (LavAlignSettings){.many = true}, 1200);
    assert_count(once, thrice, (LavAlignSettings){.cutoff = 0.9}, 0);
    LavAlignment found = align(once, thrice, defaults);
    ck_assert_uint_eq(found.passed_over, 400);
    ck_assert(lav_alignment_score(&found, 7, 407) == 0.5F);
}
END_TEST

START_TEST(a_copy_may_be_known_to_differ) {
    LavSide *left = names_in_copies(1, false), *right = names_in_copies(2, true);
    LavAlignment found = align(left, right, (LavAlignSettings){.different = {&(LavPair){7, 7, 0}, 1, 1}});
    ck_assert(lav_alignment_score(&found, 7, 7) == 0 && lav_alignment_score(&found, 7, 207) > 0.5F);
}
END_TEST

START_TEST(a_crowd_too_large_to_list_is_reported) {
    LavSide *left = things(0, 2000, false), *right = things(0, 2000, false);
    ck_assert(!align(left, right, (LavAlignSettings){.many = true}).crowded);
    for (int copy = 0; copy < 60; copy++) {
        add_things(left, 7, 8, false);
        add_things(right, 7, 8, false);
    }
    LavAlignment found = align(left, right, (LavAlignSettings){.many = true});
    ck_assert(found.crowded || found.instances.count == 1999 + 61 * 61);
}
END_TEST

START_TEST(what_is_known_holds) {
    LavSide *left = things(0, 50, false), *right = things(0, 50, true);
    LavPair same = {1, 2, 0}, different = {3, 3, 0};
    LavAlignment found = align(left, right, (LavAlignSettings){.same = {&same, 1, 1}, .different = {&different, 1, 1}});
    Count count = count_pairs(left, right, found.instances, "");
    ck_assert_uint_eq(count.right, 47);
    ck_assert_uint_eq(count.wrong, 1);
    ck_assert(lav_alignment_score(&found, 1, 2) == 1 && lav_alignment_score(&found, 3, 3) == 0);
}
END_TEST

static bool same_pairs(LavPairs a, LavPairs b) {
    return a.count == b.count && a.count &&
           lav_str_equal((LavStr){(char *)a.items, a.count * sizeof *a.items},
                         (LavStr){(char *)b.items, b.count * sizeof *b.items});
}

START_TEST(threads_change_nothing) {
    LavSide *left = things(0, 2000, false), *right = things(1000, 3000, true);
    ck_assert(same_pairs(align(left, right, (LavAlignSettings){.threads = 1}).instances,
                         align(left, right, (LavAlignSettings){.threads = 4}).instances));
}
END_TEST

START_TEST(an_interruption_is_an_error) {
    LavMonitor monitor = {.interrupted = true};
    LavAlignment found;
    ck_assert_int_eq(lav_align(arena, things(0, 9, false), things(0, 9, true), &(LavAlignSettings){.monitor = &monitor},
                               &found, NULL),
                     LAV_ERR_INTERRUPTED);
}
END_TEST

START_TEST(any_allocation_may_fail) {
    LavSide *sides[] = {things(0, 6, false), things(2, 8, true)};
    for (size_t hand = 0; hand < 2; hand++)
        for (uint32_t row = 0; row < 6; row++) {
            lav_side_add_class(sides[hand], row, LAV_STR("Thing"));
            relate(sides[hand], node(sides[hand], "part", row), "of", row);
        }
    LavAlignSettings settings = {.threads = 1, .many = _i};
    LavAlignment expected = align(sides[0], sides[1], settings), found;
    long nth = 0;
    for (bool failed = true; failed;) {
        LavArena *own = lav_arena_new();
        lav_fail_allocation(++nth);
        LavStatus st = lav_align(own, sides[0], sides[1], &settings, &found, NULL);
        failed = lav_fail_allocation(0);
        bool whole = st == LAV_OK && same_pairs(found.instances, expected.instances) &&
                     same_pairs(found.attributes, expected.attributes) && same_pairs(found.classes, expected.classes);
        ck_assert_msg(whole || (failed && st == LAV_ERR_NOMEM), "allocation %ld", nth);
        lav_arena_free(own);
    }
    ck_assert_int_gt(nth, 100);
}
END_TEST

void add_row_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "rows");
    tcase_add_loop_test(tests, typos_match_whatever_the_overlap, 0, 9);
    tcase_add_test(tests, one_row_is_found_among_many);
    tcase_add_test(tests, identity_matches_no_typos);
    tcase_add_test(tests, attributes_are_paired_by_their_values);
    tcase_add_test(tests, what_any_two_tables_share_is_no_evidence);
    tcase_add_test(tests, a_few_shared_identifiers_are_enough);
    tcase_add_test(tests, rows_of_small_codes_match_only_as_wholes);
    tcase_add_test(tests, attributes_that_say_the_same_count_once);
    tcase_add_test(tests, a_key_finds_the_many_rows_that_repeat_it);
    tcase_add_loop_test(tests, attributes_tell_rows_apart_together, 0, 2);
    tcase_add_test(tests, a_handful_of_rows_match_their_merged_cells);
    tcase_add_test(tests, very_wide_tables_are_aligned);
    tcase_add_test(tests, a_hidden_attribute_is_no_evidence);
    tcase_add_test(tests, duplicates_give_one_pair_or_all);
    tcase_add_test(tests, copies_are_not_rivals);
    tcase_add_test(tests, a_copy_may_be_known_to_differ);
    tcase_add_test(tests, a_crowd_too_large_to_list_is_reported);
    tcase_add_test(tests, what_is_known_holds);
    tcase_add_test(tests, threads_change_nothing);
    tcase_add_test(tests, an_interruption_is_an_error);
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, 2);
}
