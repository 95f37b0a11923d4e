/* Tailors many times over: tailor RUNS WANTS TABLE COST [TABLE COST]... The tables have a column "group", and WANTS
 * are the counts of the groups 0, 1 and so on, with commas between. It prints the mean cost of each strategy. */
#include <stdlib.h>
#include <string.h>

#include "lavish.h"

enum { MOST = 32, COST_COLUMN = 5 };

static void check(LavStatus status, LavError *const *err) {
    if (status == LAV_OK) return;
    fprintf(stderr, "%s\n", lav_error_message(*err));
    exit(EXIT_FAILURE);
}

/* The last row is the total. */
static double cost_of_run(LavTailor *tailor, uint64_t seed) {
    LavError *err;
    LavRows *rows;
    char cost[64] = "";
    check(lav_tailor_draw(tailor, seed, &rows, &err), &err);
    lav_rows_free(rows);
    check(lav_tailor_check(tailor, &err), &err);
    check(lav_tailor_costs(tailor, &rows, &err), &err);
    for (bool found; check(lav_rows_next(rows, &found, &err), &err), found;) {
        size_t length;
        const char *text = lav_rows_text(rows, COST_COLUMN, &length);
        snprintf(cost, sizeof cost, "%.*s", (int)length, text);
    }
    lav_rows_free(rows);
    return strtod(cost, NULL);
}

static void print_mean(const LavTailorOptions *opts, const char *name, uint64_t runs) {
    LavError *err;
    LavTailor *tailor;
    double sum = 0;
    check(lav_tailor_new(opts, &tailor, &err), &err);
    for (uint64_t seed = 0; seed < runs; seed++) sum += cost_of_run(tailor, seed);
    printf("%s %.9g\n", name, sum / (double)runs);
    lav_tailor_free(tailor);
}

int main(int argc, char **argv) {
    static const char *const strategies[] = {[LAV_STRATEGY_AUTO] = "auto",
                                             [LAV_STRATEGY_COUPON] = "coupon",
                                             [LAV_STRATEGY_UCB] = "ucb",
                                             [LAV_STRATEGY_EPSILON] = "epsilon",
                                             [LAV_STRATEGY_RANDOM] = "random"};
    if (argc < 5 || argc > 2 * MOST) return EXIT_FAILURE;
    LavError *err;
    LavTailorSource sources[MOST] = {0};
    LavWant wants[MOST];
    char names[MOST][sizeof "18446744073709551615"];
    LavTailorOptions opts = {1, sources, .by = (const char *const[]){"group"}, .by_count = 1, .wants = wants};
    for (char *count = strtok(argv[2], ","); count && opts.want_count < MOST; count = strtok(NULL, ",")) {
        snprintf(names[opts.want_count], sizeof *names, "%zu", opts.want_count);
        wants[opts.want_count] = (LavWant){names[opts.want_count], strtoull(count, NULL, 10)};
        opts.want_count++;
    }
    for (int i = 3; i + 1 < argc; i += 2) {
        check(lav_table_open(NULL, argv[i], NULL, &sources[opts.source_count].table, &err), &err);
        sources[opts.source_count++].cost = strtod(argv[i + 1], NULL);
    }
    for (opts.strategy = LAV_STRATEGY_AUTO; opts.strategy <= LAV_STRATEGY_RANDOM; opts.strategy++)
        if (strategies[opts.strategy]) print_mean(&opts, strategies[opts.strategy], strtoull(argv[1], NULL, 10));
    while (opts.source_count) lav_table_free(sources[--opts.source_count].table);
    return EXIT_SUCCESS;
}
