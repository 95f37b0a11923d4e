#include "relate/relate.h"

#include "base/file.h"
#include "unit/relate/tables.h"

#define PATHS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { MOST_TABLES = 64 };

static void free_map(void *map) {
    lav_table_map_free(map);
}

static LavStatus relate(LavWorkspace *workspace, const char *const *paths, const LavRelateOptions *opts,
                        LavTableMap **out, LavError **err) {
    LavTable *tables[MOST_TABLES];
    size_t count = 0;
    LavStatus st = LAV_OK;
    for (*out = NULL; st == LAV_OK && paths[count]; count++)
        st = lav_table_open(workspace, paths[count], NULL, &tables[count], err);
    if (st == LAV_OK) st = lav_relate(workspace, tables, count, opts, out, err);
    while (count) lav_table_free(tables[--count]);
    return st;
}

static const LavTableMap *map_of(const char *const *paths, const LavRelateOptions *opts) {
    LavTableMap *map;
    LavError *err = NULL;
    ck_assert_ok(relate(NULL, paths, opts, &map, &err), err);
    lav_arena_own(arena, map, free_map);
    return map;
}

static LavWorkspace *open_workspace(void) {
    LavWorkspace *workspace;
    LavError *err;
    ck_assert_ok(lav_workspace_init(unit_path("w"), &err), err);
    ck_assert_ok(lav_workspace_open(unit_path("w"), NULL, &workspace, &err), err);
    return workspace;
}

START_TEST(a_renamed_copy_of_dense_numbers_is_found_by_its_rows) {
    const char *const *paths = PATHS(
        write_table("a.csv", COLUMNS({"north", eighths, 1}, {"south", eighths, 2}, {"east", small_code, 3}), 0, 600),
        write_table("b.csv", COLUMNS({"lemon", small_code, 3}, {"pear", eighths, 1}, {"fig", eighths, 2}), 100, 700));
    const LavTableMap *map = map_of(paths, &(LavRelateOptions){.version = 1, .sample = 200});
    ck_assert(map->ties.count == 1 && map->ties.items[0].are_duplicates);
    ck_assert_uint_eq(map->ties.items[0].pairs.count, 3);
    LAV_EACH (pair, map->ties.items[0].pairs)
        ck_assert_contains("north pear, south fig, east lemon", lav_format(arena, "%s %s", pair.left, pair.right));
    ck_assert_uint_eq(map_of(paths, &(LavRelateOptions){.version = 1, .prefilter = 1})->ties.count, 0);
}
END_TEST

START_TEST(tables_of_row_numbers_and_codes_are_outliers) {
    const LavTableMap *map = map_of(PATHS(write_table("a.csv",
                                                      COLUMNS({"id", row_number, 0}, {"north", small_code, 1},
                                                              {"south", small_code, 2}, {"east", yes_or_no, 3}),
                                                      0, 300),
                                          write_table("b.csv",
                                                      COLUMNS({"id", row_number, 0}, {"lemon", small_code, 4},
                                                              {"pear", small_code, 5}, {"fig", yes_or_no, 6}),
                                                      0, 300)),
                                    NULL);
    ck_assert_uint_eq(map->ties.count, 0);
    ck_assert(map->tables.items[0].is_outlier && map->tables.items[1].is_outlier);
}
END_TEST

START_TEST(a_copy_is_a_duplicate_however_plain) {
    const Column *columns = COLUMNS({"id", row_number, 0});
    const LavTableMap *map = map_of(PATHS(write_table("a.csv", columns, 0, 9), write_table("b.csv", columns, 0, 9),
                                          write_table("c.csv", columns, 0, 10)),
                                    NULL);
    ck_assert(map->ties.count == 1 && map->ties.items[0].are_duplicates && map->tables.items[2].is_outlier);
}
END_TEST

/* Only their matching rows tell that the columns are the same. */
START_TEST(wide_tables_are_aligned_in_all_their_attributes) {
    enum { WIDTH = 150 };
    Column lefts[WIDTH + 1] = {0}, rights[WIDTH + 1] = {0};
    for (unsigned i = 0; i < WIDTH; i++) {
        lefts[i] = (Column){lav_format(arena, "a%u", i), eighths, i};
        rights[WIDTH - 1 - i] = (Column){lav_format(arena, "b%u", i), eighths, i};
    }
    const LavTableMap *map = map_of(PATHS(write_table("a.csv", lefts, 0, 60), write_table("b.csv", rights, 0, 59)),
                                    &(LavRelateOptions){.version = 1, .related = 0.9});
    ck_assert(map->ties.count == 1 && map->ties.items[0].are_duplicates);
    ck_assert_uint_eq(map->ties.items[0].pairs.count, WIDTH);
    LAV_EACH (pair, map->ties.items[0].pairs) ck_assert_str_eq(pair.left + 1, pair.right + 1);
}
END_TEST

/* More pairs than are compared at a time. */
START_TEST(each_of_many_tables_finds_its_partner) {
    enum { COUNT = 50 };
    const char *paths[COUNT + 1] = {0};
    for (unsigned i = 0; i < COUNT; i++)
        paths[i] = write_table(lav_format(arena, "%u.csv", i), COLUMNS({"name", word, i % (COUNT / 2)}), 0, 20);
    const LavTableMap *map = map_of(paths, NULL);
    ck_assert_uint_eq(map->ties.count, COUNT / 2);
    LAV_EACH (tie, map->ties) ck_assert_uint_eq(tie.right, tie.left + COUNT / 2);
}
END_TEST

static const char *stem_of(const LavTableMap *map, size_t table) {
    return lav_path_stem(arena, map->tables.items[table].name);
}

START_TEST(the_duplicates_of_openml_are_the_three_known_ones) {
    const char *folder = unit_shared("data/openml15");
    if (!lav_is_folder(folder)) {
        printf("skipped the OpenML data sets: there is no folder %s\n", folder);
        fflush(stdout);
        return;
    }
    LavTexts files = {0}, paths = {0};
    ck_assert_int_eq(lav_list_files(arena, folder, &files, NULL), LAV_OK);
    LAV_EACH (file, files)
        if (lav_has_extension(file, ".arff")) LAV_PUSH(arena, &paths, file);
    ck_assert_uint_eq(paths.count, 15);
    LAV_PUSH(arena, &paths, NULL);
    const LavTableMap *map = map_of(paths.items, NULL);
    size_t duplicates = 0;
    LAV_EACH (tie, map->ties) {
        if (!tie.are_duplicates) continue;
        duplicates++;
        ck_assert_contains("455_cars 967_cars, 223_stock 841_stock, 61_iris 969_iris",
                           lav_format(arena, "%s %s", stem_of(map, tie.left), stem_of(map, tie.right)));
    }
    ck_assert_uint_eq(duplicates, 3);
    LAV_EACH (table, map->tables) /* these have only small integers */
        if (strstr(table.name, "48_tae") || strstr(table.name, "15_breast-w")) ck_assert(table.is_outlier);
}
END_TEST

START_TEST(wrong_arguments_are_refused) {
    LavTableMap *map;
    const char *const *paths = PATHS(unit_write("a.csv", "a\n1\n"));
    const LavRelateOptions wrong[] = {{.version = 2},
                                      {.version = 1, .related = 1.5},
                                      {.version = 1, .duplicate = -1},
                                      {.version = 1, .matching = (LavMatching)3}};
    for (size_t i = 0; i < LAV_COUNT(wrong); i++)
        ck_assert_int_eq(relate(NULL, paths, &wrong[i], &map, NULL), LAV_ERR_USAGE);
    ck_assert_int_eq(lav_relate(NULL, NULL, 0, NULL, &map, NULL), LAV_ERR_USAGE);
}
END_TEST

static void interrupt_comparing(void *workspace, const char *task, uint64_t done, uint64_t total) {
    (void)done, (void)total;
    if (lav_same_text(task, "comparing tables")) lav_workspace_interrupt(*(LavWorkspace **)workspace);
}

START_TEST(an_interruption_is_an_error_and_stores_no_half_comparison) {
    LavTableMap *map;
    LavWorkspace *lasting = open_workspace(), *stopped;
    LavWorkspaceOptions opts = {.version = 2, .on_progress = interrupt_comparing, .context = &stopped};
    const char *const *paths = PATHS(write_table("a.csv", COLUMNS({"town", word, 1}), 0, 20),
                                     write_table("b.csv", COLUMNS({"town", word, 1}), 0, 30));
    ck_assert_int_eq(lav_workspace_open(unit_path("w"), &opts, &stopped, NULL), LAV_OK);
    ck_assert_int_eq(relate(stopped, paths, NULL, &map, NULL), LAV_ERR_INTERRUPTED);
    ck_assert_int_eq(relate(lasting, paths, NULL, &map, NULL), LAV_OK);
    ck_assert_uint_eq(map->ties.count, 1);
    lav_table_map_free(map);
    lav_workspace_free(stopped);
    lav_workspace_free(lasting);
}
END_TEST

/* In every form; NULL if there was no memory. */
static const char *written(LavWorkspace *workspace, LavTable *const *tables, const LavRelateOptions *opts, long nth,
                           bool *failed) {
    char *text = NULL;
    size_t size = 0;
    LavTableMap *map;
    LavRows *rows = NULL;
    FILE *out = open_memstream(&text, &size);
    lav_fail_allocation(nth);
    LavStatus st = lav_relate(workspace, tables, 3, opts, &map, NULL);
    if (st == LAV_OK) st = lav_table_map_rows(map, &rows, NULL);
    if (st == LAV_OK) st = lav_rows_write(rows, LAV_FORMAT_CSV, out, NULL);
    if (st == LAV_OK) st = lav_table_map_write(map, LAV_SYNTAX_TURTLE, out, NULL);
    if (st == LAV_OK) st = lav_table_map_draw(map, out, NULL);
    *failed = lav_fail_allocation(0);
    lav_rows_free(rows);
    lav_table_map_free(map);
    fclose(out);
    ck_assert(st == LAV_OK || st == LAV_ERR_NOMEM);
    const char *all = st == LAV_OK ? lav_strdup(arena, text) : NULL;
    free(text);
    return all;
}

START_TEST(lack_of_memory_gives_an_error_or_the_whole_result) {
    LavWorkspace *workspace = open_workspace();
    LavRelateOptions opts = {.version = 1, .no_store = _i, .with_stored = !_i};
    const char *const *paths =
        PATHS(unit_write("a.csv", "town,price\nOslo,3.5\nLima,20\n"),
              unit_write("b.csv", "town,price,n\nOslo,3.5,1\nLima,20,2\n"), unit_write("c.csv", "x\n1\n"));
    LavTable *tables[3];
    for (size_t i = 0; i < LAV_COUNT(tables); i++)
        ck_assert_int_eq(lav_table_open(workspace, paths[i], NULL, &tables[i], NULL), LAV_OK);
    bool failed;
    const char *whole = written(workspace, tables, &opts, 0, &failed);
    ck_assert_contains(whole, "duplicate,");
    long nth = 0;
    do {
        const char *text = written(workspace, tables, &opts, ++nth, &failed);
        if (text || !failed) ck_assert_pstr_eq(text, whole);
    } while (failed);
    ck_assert_int_gt(nth, 10);
    for (size_t i = 0; i < LAV_COUNT(tables); i++) lav_table_free(tables[i]);
    lav_workspace_free(workspace);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("relate");
    TCase *tests = unit_case(suite, "relate");
    tcase_add_test(tests, a_renamed_copy_of_dense_numbers_is_found_by_its_rows);
    tcase_add_test(tests, tables_of_row_numbers_and_codes_are_outliers);
    tcase_add_test(tests, a_copy_is_a_duplicate_however_plain);
    tcase_add_test(tests, wide_tables_are_aligned_in_all_their_attributes);
    tcase_add_test(tests, each_of_many_tables_finds_its_partner);
    tcase_add_test(tests, the_duplicates_of_openml_are_the_three_known_ones);
    tcase_add_test(tests, wrong_arguments_are_refused);
    tcase_add_test(tests, an_interruption_is_an_error_and_stores_no_half_comparison);
    tcase_add_loop_test(tests, lack_of_memory_gives_an_error_or_the_whole_result, 0, 2);
    add_affinity_tests(suite);
    add_digest_tests(suite);
    return suite;
}
