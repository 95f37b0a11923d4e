#include "align/affinity.h"

#include "align/name.h"
#include "unit/relate/tables.h"

/* A column without a maker has no values. */
static LavSide *side_of(const Column *columns, uint64_t first, uint64_t end) {
    LavSide *side = lav_side_new(arena);
    for (uint64_t row = first; row < end; row++) {
        uint32_t instance = lav_side_row(side, LAV_STR(""));
        for (const Column *c = columns; c->name; c++) {
            uint32_t attribute = lav_side_attribute(side, lav_str(c->name));
            if (c->make) lav_side_add_value(side, instance, attribute, lav_str(c->make(row, c->salt)));
        }
    }
    return side;
}

static LavAffinities affinities_of(const LavSide *left, const LavSide *right, const LavAlignment *alignment) {
    LavAffinities found;
    LavError *err = NULL;
    ck_assert_ok(lav_affinities(arena, left, right, alignment, NULL, &found, &err), err);
    return found;
}

static double score_in(LavAffinities found, uint32_t left, uint32_t right) {
    LAV_EACH (pair, found.pairs)
        if (pair.left == left && pair.right == right) return pair.score;
    return 0;
}

static double score_of(Column left, uint64_t left_rows, Column right, uint64_t right_rows) {
    return score_in(affinities_of(side_of(COLUMNS(left), 0, left_rows), side_of(COLUMNS(right), 0, right_rows), NULL),
                    0, 0);
}

static double names_agree(const char *one, const char *other) {
    LavAttributeName a = lav_attribute_name(arena, lav_str(one)), b = lav_attribute_name(arena, lav_str(other));
    ck_assert_double_eq_tol(lav_names_agree(&a, &b), lav_names_agree(&b, &a), 1e-9);
    return lav_names_agree(&a, &b);
}

static const struct {
    const char *one, *other;
    double least, most;
} names[] = {
    {"birthDate", "BIRTH_DATE", 1, 1},
    {"sepallength", "Sepal.Length", 1, 1},
    {"date of birth", "birthDate", 0.9, 1},
    {"http://example.org/ns#teléfono", "telefono", 1, 1},
    {"urn:x:phone", "phone", 1, 1},
    {"город", "Город", 1, 1},
    {"quantity", "qty", 0.6, 0.7},
    {"dob", "date_of_birth", 0.6, 0.7},
    {"addr", "address", 0.6, 0.7},
    {"colour", "color", 0.5, 0.7},
    {"NPages", "number_of_pages", 0.6, 0.8},
    {"id", "ID", 0.2, 0.3},
    {"column1", "column1", 0.2, 0.4},
    {"phone1", "phone2", 0, 0.25},
    {"speed km/h", "h", 0, 0.1},
    {"age", "average", 0, 0},
    {"", "", 0, 0},
    {"%", "%", 0, 0},
};

START_TEST(names_are_compared_by_their_words) {
    double agreement = names_agree(names[_i].one, names[_i].other);
    ck_assert_msg(agreement >= names[_i].least && agreement <= names[_i].most, "%s: %f", names[_i].one, agreement);
}
END_TEST

static Maker *const coinciding[] = {row_number, small_code, yes_or_no, day_of_a_year, eighths, amount, word, hex_key};

START_TEST(independent_columns_are_not_related_however_they_overlap) {
    static const uint64_t sizes[] = {8, 150, 4000};
    for (size_t i = 0; i < LAV_COUNT(sizes); i++) {
        Column left = {"north", coinciding[_i], 1}, right = {"lemon", coinciding[_i], 2};
        ck_assert_double_lt(score_of(left, sizes[i], right, sizes[i]), LAV_RELATED);
        ck_assert_double_lt(score_of(left, 150, right, sizes[i]), LAV_RELATED);
    }
}
END_TEST

START_TEST(row_numbers_need_a_name_that_says_something) {
    ck_assert_double_lt(score_of((Column){"id", row_number, 0}, 90, (Column){"id", row_number, 0}, 90), LAV_RELATED);
    ck_assert_double_gt(score_of((Column){"shop_id", row_number, 0}, 25, (Column){"shopId", small_code, 0}, 90), 0.8);
}
END_TEST

static Maker *const telling[] = {amount, word, hex_key};

START_TEST(values_that_are_contained_relate_without_names) {
    ck_assert_double_gt(score_of((Column){"north", telling[_i], 1}, 200, (Column){"lemon", telling[_i], 1}, 8000), 0.6);
}
END_TEST

START_TEST(distinctive_text_relates_without_a_shared_value) {
    ck_assert_double_gt(score_of((Column){"north", web_page, 1}, 100, (Column){"lemon", web_page, 2}, 100), 0.7);
}
END_TEST

START_TEST(a_name_counts_as_far_as_the_values_are_alike) {
    double alike = score_of((Column){"price", amount, 1}, 100, (Column){"price", amount, 2}, 100);
    double unknown = score_of((Column){"price", amount, 1}, 100, (Column){"price", NULL, 0}, 100);
    double unlike = score_of((Column){"price", amount, 1}, 100, (Column){"price", word, 2}, 100);
    ck_assert(alike > unknown && unknown > LAV_RELATED && LAV_RELATED > unlike && unlike > 0);
}
END_TEST

START_TEST(a_pair_yields_to_a_better_one) {
    LavSide *left = side_of(COLUMNS({"north", web_page, 1}), 0, 100);
    LavAffinities alone = affinities_of(left, side_of(COLUMNS({"lemon", web_page, 2}), 0, 100), NULL);
    LavAffinities rivalled =
        affinities_of(left, side_of(COLUMNS({"lemon", web_page, 2}, {"north", web_page, 1}), 0, 100), NULL);
    ck_assert_uint_eq(rivalled.pairs.items[0].right, 1);
    ck_assert_double_lt(score_in(rivalled, 0, 0), score_in(alone, 0, 0) - 0.1);
    ck_assert_str_eq(rivalled.evidence.items[0], "shared values 0.97, names 0.90, looks 0.81");
}
END_TEST

/* Of two sides of 200 rows, by an alignment in which so many rows match and so many pairs of attributes agree. */
static LavAffinities aligned(size_t rows, size_t attributes) {
    LavSide *left = side_of(COLUMNS({"north", row_number, 0}, {"south", small_code, 1}), 0, 200);
    LavSide *right = side_of(COLUMNS({"lemon", row_number, 0}, {"pear", small_code, 1}), 0, 200);
    LavAlignment alignment = {0};
    for (uint32_t i = 0; i < rows; i++) LAV_PUSH(arena, &alignment.instances, (LavPair){i, i, 1});
    for (uint32_t i = 0; i < attributes; i++) LAV_PUSH(arena, &alignment.attributes, (LavPair){i, i, i ? 0.9f : 1});
    return affinities_of(left, right, &alignment);
}

START_TEST(matching_rows_count_if_they_are_many_and_two_pairs_agree) {
    ck_assert_double_eq(score_in(aligned(50, 2), 0, 0), 1);
    ck_assert_contains(aligned(50, 2).evidence.items[1], "matching rows 0.90");
    ck_assert_double_lt(score_in(aligned(200, 1), 0, 0), 0.2);
    ck_assert_double_lt(score_in(aligned(3, 2), 0, 0), 0.3);
}
END_TEST

/* Of two sides with one attribute each, whose values are different but match in so many of 200 rows. */
static double matched_alone(size_t rows) {
    LavAlignment alignment = {0};
    for (uint32_t i = 0; i < rows; i++) LAV_PUSH(arena, &alignment.instances, (LavPair){i, i, 1});
    LAV_PUSH(arena, &alignment.attributes, (LavPair){0, 0, 0.7f});
    LavSide *left = side_of(COLUMNS({"north", word, 1}), 0, 200), *right = side_of(COLUMNS({"lemon", word, 2}), 0, 200);
    return score_in(affinities_of(left, right, &alignment), 0, 0);
}

START_TEST(one_telling_pair_is_enough_if_it_matches_most_rows) {
    ck_assert_double_gt(matched_alone(190), LAV_RELATED);
    ck_assert_double_lt(matched_alone(60), LAV_RELATED);
}
END_TEST

START_TEST(lack_of_memory_gives_an_error_or_all_pairs) {
    LavSide *side = side_of(COLUMNS({"town", word, 1}, {"price", amount, 1}, {"note", NULL, 0}), 0, 4);
    size_t expected = affinities_of(side, side, NULL).pairs.count;
    long nth = 0;
    for (bool failed = true; failed;) {
        LavAffinities found;
        LavArena *own = lav_arena_new();
        lav_fail_allocation(++nth);
        LavStatus st = lav_affinities(own, side, side, NULL, NULL, &found, NULL);
        failed = lav_fail_allocation(0);
        ck_assert(st == LAV_OK ? found.pairs.count == expected : st == LAV_ERR_NOMEM);
        lav_arena_free(own);
    }
    ck_assert_int_gt(nth, 10);
}
END_TEST

void add_affinity_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "affinity");
    tcase_add_loop_test(tests, names_are_compared_by_their_words, 0, LAV_COUNT(names));
    tcase_add_loop_test(tests, independent_columns_are_not_related_however_they_overlap, 0, LAV_COUNT(coinciding));
    tcase_add_test(tests, row_numbers_need_a_name_that_says_something);
    tcase_add_loop_test(tests, values_that_are_contained_relate_without_names, 0, LAV_COUNT(telling));
    tcase_add_test(tests, distinctive_text_relates_without_a_shared_value);
    tcase_add_test(tests, a_name_counts_as_far_as_the_values_are_alike);
    tcase_add_test(tests, a_pair_yields_to_a_better_one);
    tcase_add_test(tests, matching_rows_count_if_they_are_many_and_two_pairs_agree);
    tcase_add_test(tests, one_telling_pair_is_enough_if_it_matches_most_rows);
    tcase_add_test(tests, lack_of_memory_gives_an_error_or_all_pairs);
}
