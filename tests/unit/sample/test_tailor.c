#include <math.h>

#include "sample/tailor/tailor.h"
#include "unit/sample/suite.h"

enum { MOST_SOURCES = 3 };

/* Rows with ids from `first`: so many of the group "a", and then of "b". */
typedef struct {
    double cost;
    unsigned first, a, b;
} Source;

static void write_sources(const Source *sources) {
    for (unsigned i = 0; i < MOST_SOURCES && sources[i].cost; i++) {
        LavBuf text = {0};
        lav_buf_puts(&text, "id,group\n");
        for (unsigned n = 0; n < sources[i].a + sources[i].b; n++)
            lav_buf_printf(&text, "%u,%c\n", sources[i].first + n, n < sources[i].a ? 'a' : 'b');
        unit_write(lav_format(arena, "%u.csv", i), lav_buf_finish(&text, arena));
    }
}

static LavTailor *tailor_of(const Source *sources, uint64_t a, uint64_t b, LavStrategy strategy, double budget) {
    LavTailorSource tables[MOST_SOURCES];
    LavTailorOptions opts = {
        1, tables, .by = (const char *const[]){"group"}, 1, (LavWant[]){{"a", a}, {"b", b}}, 2, strategy, budget};
    LavTailor *tailor;
    LavError *err = NULL;
    write_sources(sources);
    for (size_t i = 0; i < MOST_SOURCES && sources[i].cost; i++, opts.source_count++) {
        tables[i] = (LavTailorSource){.cost = sources[i].cost};
        ck_assert_ok(lav_table_open(NULL, unit_path(lav_format(arena, "%zu.csv", i)), NULL, &tables[i].table, &err),
                     err);
    }
    ck_assert_ok(lav_tailor_new(&opts, &tailor, &err), err);
    while (opts.source_count) lav_table_free(tables[--opts.source_count].table);
    return tailor;
}

static double cost_of(LavTailor *tailor, uint64_t seed) {
    LavRows *rows;
    if (lav_tailor_draw(tailor, seed, &rows, NULL) != LAV_OK) ck_abort();
    lav_rows_free(rows);
    return tailor->purchase->spent;
}

/* The mean of real drawings is within four standard errors of `expected`. */
static void assert_mean_cost(LavTailor *tailor, double expected, unsigned runs) {
    double sum = 0, squares = 0;
    for (unsigned seed = 0; seed < runs; seed++) {
        double cost = cost_of(tailor, seed);
        if (tailor->purchase->lacking) ck_abort_msg("seed %u gives a short set", seed);
        sum += cost;
        squares += cost * cost;
    }
    ck_assert_double_eq_tol(sum / runs, expected, 4 * sqrt(squares - sum * sum / runs) / runs);
}

static const Source worked_example[] = {{2, 0, 200, 800}, {3, 1000, 400, 600}, {.cost = 0}};

START_TEST(the_worked_example_is_computed_and_simulated) {
    const struct {
        uint64_t a, b;
        double cost;
    } wanted[] = {{1, 0, 7.5}, {0, 1, 2.5}, {1, 1, 8.5}};
    LavTailor *tailor = tailor_of(worked_example, wanted[_i].a, wanted[_i].b, LAV_STRATEGY_AUTO, 0);
    ck_assert_double_nan(tailor->forecast.error);
    ck_assert_double_eq_tol(tailor->forecast.total, wanted[_i].cost, 1e-12);
    ck_assert_double_eq_tol(tailor->forecast.by_seller[0] + tailor->forecast.by_seller[1], wanted[_i].cost, 1e-12);
    assert_mean_cost(tailor, wanted[_i].cost, 20000);
    lav_tailor_free(tailor);
}
END_TEST

/* All ten of a source of twenty take 20 (1 + 1/2 + … + 1/10) draws. Two sources with the same rows are no better. */
START_TEST(duplicates_cost_and_do_not_count) {
    LavTailor *tailor = tailor_of((Source[]){{1, 0, 10, 10}, {1, 0, 10, 10}, {.cost = 0}}, 10, 0, (LavStrategy)_i, 0);
    double expected = 20 * 7381 / 2520.0;
    ck_assert_double_eq_tol(tailor->forecast.total, expected, 0.005 * expected);
    assert_mean_cost(tailor, expected, 2000);
    lav_tailor_free(tailor);
}
END_TEST

/* The cheap source has two of the rows that are wanted, and the last has none at all. */
START_TEST(a_source_that_has_run_out_is_left) {
    LavTailor *tailor = tailor_of((Source[]){{1, 0, 2, 0}, {50, 10, 30, 300}, {1, 0, 0, 0}}, 20, 5, (LavStrategy)_i, 0);
    assert_mean_cost(tailor, tailor->forecast.total, 100);
    lav_tailor_free(tailor);
}
END_TEST

START_TEST(a_budget_is_spent_and_never_passed) {
    LavTailor *tailor =
        tailor_of((Source[]){{0.1, 0, 20, 80}, {0.3, 100, 90, 10}, {.cost = 0}}, 50, 50, (LavStrategy)_i, 3);
    for (uint64_t seed = 0; seed < 50; seed++) {
        ck_assert_double_eq_tol(cost_of(tailor, seed), 3, 1e-9);
        ck_assert_int_eq(lav_tailor_check(tailor, NULL), LAV_ERR_SOURCE);
    }
    lav_tailor_free(tailor);
}
END_TEST

START_TEST(every_strategy_beats_chance) {
    const Source sources[] = {{1, 0, 100, 4900}, {2, 5000, 2000, 3000}, {6, 10000, 2500, 2500}};
    LavTailor *tailor = tailor_of(sources, 100, 100, (LavStrategy)_i, 0);
    LavTailor *chance = tailor_of(sources, 100, 100, LAV_STRATEGY_RANDOM, 0);
    ck_assert_double_lt(tailor->forecast.total, 0.7 * chance->forecast.total);
    lav_tailor_free(tailor);
    lav_tailor_free(chance);
}
END_TEST

START_TEST(a_free_source_with_nothing_to_give_is_given_up) {
    LavTailor *tailor =
        tailor_of((Source[]){{1e-12, 0, 0, 10}, {1, 10, 50, 50}, {.cost = 0}}, 20, 0, (LavStrategy)_i, 0);
    cost_of(tailor, 1);
    ck_assert_uint_le(tailor->purchase->receipts[0].drawn, 140);
    ck_assert_uint_eq(tailor->purchase->lacking, 0);
    lav_tailor_free(tailor);
}
END_TEST

START_TEST(a_plan_leaves_the_rows_of_a_drawing_alone) {
    LavTailor *tailor = tailor_of(worked_example, 50, 50, LAV_STRATEGY_COUPON, 0);
    LavBuf first = {0}, second = {0};
    LavRows *rows, *plan;
    ck_assert_int_eq(add_rows(&first, lav_tailor_draw(tailor, 1, &rows, NULL), &rows), LAV_OK);
    ck_assert_int_eq(lav_tailor_draw(tailor, 1, &rows, NULL), LAV_OK);
    ck_assert_int_eq(lav_tailor_plan(tailor, &plan, NULL), LAV_OK);
    ck_assert_int_eq(lav_tailor_check(tailor, NULL), LAV_OK);
    cost_of(tailor, 2);
    ck_assert_int_eq(add_rows(&second, LAV_OK, &rows), LAV_OK);
    ck_assert_str_eq(lav_buf_finish(&first, arena), lav_buf_finish(&second, arena));
    lav_rows_free(plan);
    lav_tailor_free(tailor);
}
END_TEST

START_TEST(a_forecast_from_too_few_runs_is_not_given) {
    LavTailor *tailor = tailor_of(worked_example, 100, 100, LAV_STRATEGY_UCB, 0);
    LavForecast hurried;
    ck_assert_int_eq(lav_forecast(arena, tailor->trial, NULL, 1 << 16, &hurried, NULL), LAV_OK);
    ck_assert_double_nan(hurried.total);
    ck_assert_double_le(tailor->forecast.error, 0.002 * tailor->forecast.total);
    lav_tailor_free(tailor);
}
END_TEST

static char path[4096];

static LavStatus tailor_table(LavTable *table, LavStrategy strategy, LavBuf *out) {
    LavTailorOptions opts = {
        1, &(LavTailorSource){.table = table}, 1, .by = (const char *const[]){"g"}, 1, &(LavWant){"*", 1}, 1, strategy,
        0};
    LavTailor *tailor;
    LavRows *rows;
    LAV_TRY(lav_tailor_new(&opts, &tailor, NULL));
    LavStatus st = add_rows(out, lav_tailor_plan(tailor, &rows, NULL), &rows);
    if (st == LAV_OK) st = add_rows(out, lav_tailor_draw(tailor, 1, &rows, NULL), &rows);
    if (st == LAV_OK) st = add_rows(out, lav_tailor_costs(tailor, &rows, NULL), &rows);
    lav_tailor_free(tailor);
    return st;
}

static LavStatus use_table(int which, LavBuf *out) {
    LavGroupOptions opts = {1, (const char *const[]){"g,tags"}, .column_count = 1};
    LavTable *table;
    LavRows *rows;
    LAV_TRY(lav_table_open(NULL, path, NULL, &table, NULL));
    LavStatus st = which ? tailor_table(table, (LavStrategy)which, out)
                         : add_rows(out, lav_profile_groups(&table, 1, &opts, &rows, NULL), &rows);
    lav_table_free(table);
    return st;
}

START_TEST(lack_of_memory_gives_an_error_or_the_same_result) {
    snprintf(path, sizeof path, "%s", unit_write("t.jsonl", "{\"g\": 1, \"tags\": [1, null]}\n{\"g\": 1, \"x\": 2}\n"));
    check_without_memory(use_table, _i);
}
END_TEST

void add_tailor_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "tailor");
    tcase_add_loop_test(tests, the_worked_example_is_computed_and_simulated, 0, 3);
    tcase_add_loop_test(tests, duplicates_cost_and_do_not_count, LAV_STRATEGY_OPTIMAL, LAV_STRATEGY_RANDOM + 1);
    tcase_add_loop_test(tests, a_source_that_has_run_out_is_left, LAV_STRATEGY_OPTIMAL, LAV_STRATEGY_RANDOM + 1);
    tcase_add_loop_test(tests, a_budget_is_spent_and_never_passed, LAV_STRATEGY_OPTIMAL, LAV_STRATEGY_RANDOM + 1);
    tcase_add_loop_test(tests, every_strategy_beats_chance, LAV_STRATEGY_OPTIMAL, LAV_STRATEGY_RANDOM);
    tcase_add_loop_test(tests, a_free_source_with_nothing_to_give_is_given_up, LAV_STRATEGY_OPTIMAL,
                        LAV_STRATEGY_RANDOM + 1);
    tcase_add_test(tests, a_plan_leaves_the_rows_of_a_drawing_alone);
    tcase_add_test(tests, a_forecast_from_too_few_runs_is_not_given);
    tcase_add_loop_test(tests, lack_of_memory_gives_an_error_or_the_same_result, 0, LAV_STRATEGY_COUPON + 1);
}
