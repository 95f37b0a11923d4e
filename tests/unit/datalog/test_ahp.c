#include "unit/datalog/suite.h"
#include "wrangle/ahp.h"

#define WEIGH(things, ...)                                                                                             \
    lav_ahp_weigh(                                                                                                     \
        arena, things,                                                                                                 \
        (LavPairwiseList){.items = (LavPairwise[]){__VA_ARGS__}, .count = LAV_COUNT(((LavPairwise[]){__VA_ARGS__}))})

enum { A, B, C, D, E };

static void expect_weights(LavAhpWeights result, const double *weights, size_t count, double tolerance) {
    for (size_t i = 0; i < count; i++) ck_assert_double_eq_tol(result.weights[i], weights[i], tolerance);
}

/* Saaty's drinks in the United States, with the results that the README of AHPy (github.com/PhilipGriffith/AHPy)
 * gives for them. */
START_TEST(the_weights_are_those_of_a_published_example) {
    enum { COFFEE, WINE, TEA, BEER, SODA, MILK, WATER, DRINKS };
    LavAhpWeights result =
        WEIGH(DRINKS, {COFFEE, WINE, 9}, {COFFEE, TEA, 5}, {COFFEE, BEER, 2}, {COFFEE, SODA, 1}, {COFFEE, MILK, 1},
              {WATER, COFFEE, 2}, {TEA, WINE, 3}, {BEER, WINE, 9}, {SODA, WINE, 9}, {MILK, WINE, 9}, {WATER, WINE, 9},
              {BEER, TEA, 3}, {SODA, TEA, 4}, {MILK, TEA, 3}, {WATER, TEA, 9}, {SODA, BEER, 2}, {BEER, MILK, 1},
              {WATER, BEER, 3}, {SODA, MILK, 2}, {WATER, SODA, 2}, {WATER, MILK, 3});
    expect_weights(result, (double[]){0.177, 0.019, 0.042, 0.116, 0.190, 0.129, 0.327}, DRINKS, 0.0005);
    ck_assert_double_eq_tol(result.inconsistency, 0.022, 0.001);
    ck_assert_uint_eq(result.groups, 1);
}
END_TEST

START_TEST(missing_pairs_give_the_eigenvector_of_harkers_matrix) {
    const double matrix[4][4] = {{2, 2, 0, 7}, {1 / 2.0, 1, 3, 2}, {0, 1 / 3.0, 2, 5}, {1 / 7.0, 1 / 2.0, 1 / 5.0, 1}};
    const double *weights = WEIGH(4, {A, B, 2}, {A, D, 7}, {B, C, 3}, {B, D, 2}, {C, D, 5}).weights;
    double growth[4] = {0};
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++) growth[i] += matrix[i][j] * weights[j] / weights[i];
        ck_assert_double_eq_tol(growth[i], growth[0], 1e-9);
    }
}
END_TEST

START_TEST(a_tree_is_consistent) {
    LavAhpWeights result = WEIGH(4, {C, D, 2}, {A, B, 3}, {A, C, 3});
    expect_weights(result, (double[]){6 / 11.0, 2 / 11.0, 2 / 11.0, 1 / 11.0}, 4, 1e-12);
    ck_assert(result.inconsistency == 0);
    ck_assert(WEIGH(3, {A, B, 2}, {B, C, 3}, {A, C, 6}).inconsistency == 0);
}
END_TEST

START_TEST(a_circle_is_inconsistent_however_much_else_is_said) {
    LavPairwiseList statements = {0};
    for (size_t i = 0; i < 3; i++) LAV_PUSH(arena, &statements, (LavPairwise){i, (i + 1) % 3, 3});
    for (size_t count = 3; count < 20; count++) {
        LavAhpWeights result = lav_ahp_weigh(arena, count, statements);
        ck_assert_double_gt(result.inconsistency, 3 * LAV_TOLERABLE_INCONSISTENCY);
        ck_assert_uint_lt(result.worst, 3);
        LAV_PUSH(arena, &statements, (LavPairwise){count - 1, count, 2});
    }
}
END_TEST

START_TEST(the_worst_statement_is_the_odd_one_out) {
    ck_assert_uint_eq(WEIGH(4, {A, B, 2}, {D, A, 8}, {A, C, 4}, {B, C, 2}, {B, D, 4}, {C, D, 2}).worst, 1);
}
END_TEST

START_TEST(statements_on_one_pair_are_averaged_but_may_contradict) {
    LavAhpWeights near = WEIGH(2, {A, B, 4}, {A, B, 9}), opposite = WEIGH(3, {A, B, 7}, {B, A, 7}, {B, C, 1});
    expect_weights(near, (double[]){6 / 7.0, 1 / 7.0}, 2, 1e-12);
    ck_assert_double_lt(near.inconsistency, LAV_TOLERABLE_INCONSISTENCY);
    expect_weights(opposite, (double[]){1 / 3.0, 1 / 3.0, 1 / 3.0}, 3, 1e-12);
    ck_assert_double_gt(opposite.inconsistency, LAV_TOLERABLE_INCONSISTENCY);
    ck_assert_uint_eq(opposite.worst, 1);
    ck_assert_double_gt(WEIGH(2, {A, B, 2}, {B, A, 2}).inconsistency, LAV_TOLERABLE_INCONSISTENCY);
}
END_TEST

START_TEST(groups_share_by_their_size) {
    LavAhpWeights result = WEIGH(5, {D, A, 3}, {B, C, 4}, {C, E, 1});
    expect_weights(result, (double[]){0.1, 0.4, 0.1, 0.3, 0.1}, 5, 1e-12);
    ck_assert_uint_eq(result.groups, 2);
}
END_TEST

START_TEST(a_long_chain_does_not_overflow) {
    LavPairwiseList statements = {0};
    for (size_t i = 0; i < 500; i++) LAV_PUSH(arena, &statements, (LavPairwise){i + 1, i, 9});
    ck_assert_double_eq_tol(lav_ahp_weigh(arena, 501, statements).weights[500], 8 / 9.0, 1e-9);
}
END_TEST

void add_ahp_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "ahp");
    tcase_add_test(tests, the_weights_are_those_of_a_published_example);
    tcase_add_test(tests, missing_pairs_give_the_eigenvector_of_harkers_matrix);
    tcase_add_test(tests, a_tree_is_consistent);
    tcase_add_test(tests, a_circle_is_inconsistent_however_much_else_is_said);
    tcase_add_test(tests, the_worst_statement_is_the_odd_one_out);
    tcase_add_test(tests, statements_on_one_pair_are_averaged_but_may_contradict);
    tcase_add_test(tests, groups_share_by_their_size);
    tcase_add_test(tests, a_long_chain_does_not_overflow);
}
