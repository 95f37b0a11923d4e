#include <math.h>
#include <unistd.h>

#include "base/buf.h"
#include "base/file.h"
#include "lake/find/overlap.h"
#include "lake/read/sketches.h"
#include "sketch/mix.h"
#include "unit/lake/lakes.h"

enum { COLUMNS = 3000, WIDTH = 100, LONGEST = 400, UNIVERSE = 1024 };

typedef struct {
    uint64_t bits[UNIVERSE / 64];
} Set;

static Set draw_set(uint64_t *state) {
    Set set = {{0}};
    uint64_t start = lav_draw(state) % (1 + lav_draw(state) % 300), size = 2 + LONGEST / (1 + lav_draw(state) % 30);
    for (uint64_t value = start, keep = 2 + lav_draw(state) % 9; value < start + size - 2 || value == start; value++)
        if (value == start || lav_draw(state) % 10 < keep) set.bits[value / 64] |= UINT64_C(1) << value % 64;
    return set;
}

static bool has_value(const Set *set, size_t value) {
    return set->bits[value / 64] >> value % 64 & 1;
}

static void write_sets(const Set *sets, size_t table) {
    LavBuf text = {0};
    for (size_t i = 0; i < WIDTH; i++) lav_buf_printf(&text, "c%zu%c", i, i + 1 < WIDTH ? ',' : '\n');
    for (size_t value = 0; value < UNIVERSE; value++) {
        for (size_t i = 0; i < WIDTH; i++) {
            if (has_value(&sets[table * WIDTH + i], value)) lav_buf_printf(&text, "v%zu", value);
            lav_buf_putc(&text, i + 1 < WIDTH ? ',' : '\n');
        }
    }
    unit_write(lav_format(arena, "lake/%02zu.csv", table), lav_buf_finish(&text, arena));
}

static LavHits overlaps_with(const Set *sets, const Set *query, LavHits hits) {
    for (uint32_t column = 0; column < COLUMNS; column++) {
        int overlap = 0;
        for (size_t i = 0; i < UNIVERSE / 64; i++)
            overlap += __builtin_popcountll(query->bits[i] & sets[column].bits[i]);
        lav_hits_add(&hits, (LavHit){overlap, column / WIDTH, column % WIDTH, NULL});
    }
    lav_hits_sort(&hits);
    return hits;
}

/* How many of `expected` it has. It has no other, and those in their order. */
static size_t count_found(LavHits *found, LavHits expected) {
    size_t at = 0;
    lav_hits_sort(found);
    LAV_EACH (hit, expected.best)
        at += at < found->best.count && !lav_hit_precedes(&hit, &found->best.items[at]) &&
              !lav_hit_precedes(&found->best.items[at], &hit);
    ck_assert_uint_eq(at, found->best.count);
    return at;
}

/* The lists are long enough here for every way through the cost model, and the sets alike enough for the bands. */
START_TEST(long_lists_give_what_a_comparison_with_every_set_does) {
    uint64_t state = (uint64_t)_i, hashes[UNIVERSE];
    Set *sets = LAV_NEW_ARRAY(arena, Set, COLUMNS);
    for (size_t i = 0; i < COLUMNS; i++) sets[i] = draw_set(&state);
    for (size_t table = 0; table < COLUMNS / WIDTH; table++) write_sets(sets, table);
    const LavLake *lake = updated((LavUpdateOptions){.full_shard = _i == 1 ? 0 : 80000}, NULL);
    size_t passing = 0, found = 0;
    for (int round = 0; round < 200; round++) {
        Set query = draw_set(&state);
        LavValueSet values = {hashes, 0};
        for (size_t value = 0; value < UNIVERSE; value++)
            if (has_value(&query, value))
                hashes[values.count++] = lav_value_hash(lav_str(lav_format(arena, "v%zu", value)));
        LavFinder finder = {
            arena, lake, LAV_NO_TABLE, {arena, 1 + lav_draw(&state) % (round % 2 ? 5 : 100), .least = 1}};
        LavHits expected = overlaps_with(sets, &query, finder.hits);
        ck_assert_int_eq(lav_find_overlapping(&finder, values, NULL), LAV_OK);
        ck_assert_uint_eq(count_found(&finder.hits, expected), expected.best.count);

        finder.hits = (LavHits){arena, SIZE_MAX, .least = ceil((double)values.count * (3 + round % 8) / 10)};
        expected = overlaps_with(sets, &query, finder.hits);
        ck_assert_int_eq(lav_find_containing(&finder, values, NULL), LAV_OK);
        found += count_found(&finder.hits, expected);
        passing += expected.best.count;
    }
    ck_assert(passing > 10000 && 100 * found >= 99 * passing);
}
END_TEST

START_TEST(a_correlation_is_estimated_from_a_sample_of_the_keys) {
    enum { KEYS = 20000 };
    LavBuf ours = {0}, theirs = {0};
    lav_buf_puts(&ours, "id,x\n");
    lav_buf_puts(&theirs, "id,time\n");
    for (uint64_t key = 0, state = 1; key < KEYS;
         key++) { /* each side is half noise, and a float can't hold the times */
        unsigned cause = lav_draw(&state) % 100;
        lav_buf_printf(&ours, "k%u,%u\n", (unsigned)key, cause + (unsigned)(lav_draw(&state) % 100));
        if (key % 2)
            lav_buf_printf(&theirs, "k%u,1700000%03u\n", (unsigned)key,
                           500 - cause - (unsigned)(lav_draw(&state) % 100));
    }
    unit_write("lake/a.csv", lav_buf_finish(&theirs, arena));
    LavSearch search = {.kind = LAV_FIND_CORRELATED,
                        .subject = unit_write("q.csv", lav_buf_finish(&ours, arena)),
                        .column = "id",
                        .target = "x"};
    char *at = strstr(found_by(updated((LavUpdateOptions){0}, NULL), search, &(LavStatus){0}), "a.csv,time,") +
               strlen("a.csv,time");
    double estimate = strtod(at + 1, &at), low = strtod(at + 1, &at), high = strtod(at + 1, &at);
    ck_assert(fabs(estimate + 0.5) < 0.05 && low < -0.5 && high > -0.5 && high - low < 0.1);
    ck_assert(lav_starts_with(at, ",id,10000,"));
    long sampled = strtol(at + strlen(",id,10000,"), NULL, 10);
    ck_assert(sampled > LAV_SKETCHED_KEYS * 3 / 4 && sampled <= LAV_SKETCHED_KEYS);
}
END_TEST

START_TEST(a_few_extreme_rows_are_not_missed) {
    LavBuf ours = {0}, theirs = {0};
    lav_buf_puts(&ours, "id,x\n");
    lav_buf_puts(&theirs, "id,y\n");
    for (unsigned key = 0; key < 100000; key++) { /* without those of the first three, the correlation is 0 */
        lav_buf_printf(&ours, "k%u,%u\n", key, key < 3 ? 100000 : key % 101);
        lav_buf_printf(&theirs, "k%u,%u\n", key, key < 3 ? 100000 : key % 103);
    }
    unit_write("lake/a.csv", lav_buf_finish(&theirs, arena));
    LavSearch search = {.kind = LAV_FIND_CORRELATED,
                        .subject = unit_write("q.csv", lav_buf_finish(&ours, arena)),
                        .column = "id",
                        .target = "x"};
    ck_assert_contains(found_by(updated((LavUpdateOptions){0}, NULL), search, &(LavStatus){0}), "a.csv,y,0.997,");
}
END_TEST

static void forget_what_was_derived(const LavLake *lake) {
    LavTexts files = {0};
    ck_assert_int_eq(lav_list_files(arena, lake->place.home, &files, NULL), LAV_OK);
    LAV_EACH (file, files)
        if (!lav_ends_with(file, ".shard") && !lav_ends_with(file, LAV_MANIFEST_FILE)) unlink(file);
}

START_TEST(lack_of_memory_gives_an_error_or_the_whole_answer) {
    for (unsigned i = 0; i < 13; i++) write_table(lav_format(arena, "lake/%u.csv", i), i, 6);
    const char *vectors = unit_write("words.vec", "aen 1 0\nben 1 1\naloamar 0 1\nbloamar 2 1\nhloamar 1 3\n");
    unit_write("lake/0.csv",
               "name,code,sizea\naloamar aen,k20,1\nbloamar ben,k21,5\nx,k22,2\ny,k23,9\nz,k24,3\nw,k25,3\n");
    unit_write("lake/1.csv", "name,code,sizeb\nhloamar aen,k20,2\nbloamar bon,k21,4\nx,k22,2\nv,k23,7\n");
    const LavSearch searches[] = {
        {.kind = LAV_FIND_WORDS, .subject = "k21 aen"},
        {.kind = LAV_FIND_JOINABLE, .subject = "0.csv", .column = "code", .limit = 2},
        {.kind = LAV_FIND_JOINABLE, .subject = "0.csv", .column = "code", .threshold = 0.5},
        {.kind = LAV_FIND_SIMILAR, .subject = "0.csv", .column = "name"},
        {.kind = LAV_FIND_SIMILAR, .subject = "0.csv", .column = "name", .vectors = vectors},
        {.kind = LAV_FIND_UNIONABLE, .subject = "0.csv", .vectors = vectors, .limit = 2},
        {.kind = LAV_FIND_CORRELATED, .subject = "0.csv", .column = "code", .target = "sizea", .sensitive = "name"},
        {0},
    };
    LavLake *lake = updated((LavUpdateOptions){0}, NULL);
    LavStatus st;
    const char *whole = lav_strdup(arena, found_by(lake, searches[_i], &st));
    ck_assert_contains(whole, "1.csv");
    long nth = 0;
    for (bool failed = true; failed;) {
        forget_what_was_derived(lake);
        lav_fail_allocation(nth += 1 + nth / 400);
        const char *found = found_by(lake, searches[_i], &st);
        failed = lav_fail_allocation(0);
        ck_assert_msg(found ? strcmp(found, whole) == 0 : failed && st == LAV_ERR_NOMEM, "at %ld: %d %s", nth, st,
                      found);
    }
    ck_assert_int_gt(nth, 20);
}
END_TEST

void add_search_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "search");
    tcase_add_loop_test(tests, long_lists_give_what_a_comparison_with_every_set_does, 1, 3);
    tcase_add_test(tests, a_correlation_is_estimated_from_a_sample_of_the_keys);
    tcase_add_test(tests, a_few_extreme_rows_are_not_missed);
    tcase_add_loop_test(tests, lack_of_memory_gives_an_error_or_the_whole_answer, 0, 8);
}
