#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "base/file.h"
#include "unit/lake/lakes.h"

#define HOME "lake/.lavish/lake-index"

static const LavUpdateOptions usual;

static void write_tables(unsigned first, unsigned end, unsigned rows) {
    for (unsigned i = first; i < end; i++) write_table(lav_format(arena, "lake/%u.csv", i), i, rows + i % 5);
}

static const char *query(void) {
    write_table("query.csv", 0, 20);
    return unit_path("query.csv");
}

static LavTexts index_files(void) {
    LavTexts files = {0};
    ck_assert_int_eq(lav_list_files(arena, unit_path(HOME), &files, NULL), LAV_OK);
    return files;
}

START_TEST(answers_do_not_depend_on_the_shards) {
    write_tables(0, 40, 20);
    LavLake *many = updated((LavUpdateOptions){.full_shard = 1000}, NULL);
    const char *table = query(), *found = all_found_for(many, table);
    LavLake *one = updated((LavUpdateOptions){.starts_afresh = true}, NULL);
    ck_assert(many->shards.count >= 8 && one->shards.count == 1);
    ck_assert_str_eq(all_found_for(one, table), found);
    ck_assert_str_eq(all_found_for(many, table), found); /* though its files are gone */
}
END_TEST

START_TEST(an_update_leaves_unchanged_shards_alone) {
    LavLakeChanges changes;
    write_tables(0, 10, 20);
    uint64_t first = updated(usual, NULL)->shards.items[0].id;
    write_table("lake/3.csv", 99, 20);
    write_tables(10, 12, 20);
    unlink(unit_path("lake/4.csv"));
    LavLake *lake = updated(usual, &changes);
    ck_assert(changes.added == 2 && changes.changed == 1 && changes.removed == 1 && changes.unchanged == 8);
    ck_assert(lake->shards.count == 2 && lake->shards.items[0].id == first);
    ck_assert_uint_eq(lake->shards.items[1].data.tables.count, 3);

    write_tables(0, 8, 21);
    lake = updated(usual, NULL);
    LAV_EACH (shard, lake->shards) ck_assert_uint_ne(shard.id, first); /* most of it is dead */
    ck_assert_uint_eq(index_files().count, lake->shards.count + 1);
}
END_TEST

START_TEST(small_shards_do_not_pile_up) {
    write_tables(0, 30, 200);
    uint64_t first = updated(usual, NULL)->shards.items[0].id;
    for (unsigned i = 30; i < 60; i++) {
        write_tables(i, i + 1, 5);
        LavLake *lake = updated(usual, NULL);
        ck_assert(lake->shards.count <= 8 && lake->shards.items[0].id == first && lake->table_count == i + 1);
    }
}
END_TEST

static void flip_byte(const char *path, double share) {
    struct stat info;
    char byte;
    int descriptor = open(path, O_RDWR | O_CLOEXEC);
    ck_assert(fstat(descriptor, &info) == 0);
    uint64_t at = (uint64_t)(share * (double)info.st_size);
    ck_assert(lav_read_at(descriptor, &byte, 1, at));
    byte ^= 0x55;
    ck_assert(lav_write_at(descriptor, (LavStr){&byte, 1}, at));
    close(descriptor);
}

static const char *found_on_opening(const char *table) {
    LavLake *lake;
    LavError *err;
    ck_assert_ok(
        lav_lake_open(NULL, unit_path("lake"), &(LavLakeOptions){.version = 1, .as_indexed = true}, &lake, &err), err);
    const char *found = all_found_for(lake, table);
    lav_lake_free(lake);
    return found;
}

START_TEST(damage_to_any_file_changes_no_answer) {
    write_tables(0, 14, 10);
    const char *table = query(), *found = all_found_for(updated(usual, NULL), table);
    ck_assert_uint_eq(index_files().count, 4);
    for (size_t file = 0; file < 4; file++) {
        for (int step = 0; step < 14; step++) {
            const char *path = index_files().items[file];
            if (step < 11) flip_byte(path, step * step / 101.0);
            if (step >= 11) ck_assert_int_eq(step == 13 ? unlink(path) : truncate(path, (step - 11) * 300), 0);
            ck_assert_str_eq(found_on_opening(table), found);
        }
    }
}
END_TEST

START_TEST(a_write_breaks_a_large_shard_s_seal) {
    write_tables(0, 3, 30000);
    LavLake *lake = updated(usual, NULL);
    const char *path = lav_shard_file(arena, lake->place.home, lake->shards.items[0].id).path;
    struct stat before;
    ck_assert(stat(path, &before) == 0 && before.st_size > 4 << 20);
    flip_byte(path, 0.5);
    ck_assert(lav_lake_load(lake, true, NULL) == LAV_OK && !lav_lake_is_sound(lake));
    /* As a disk would do it, with no trace in the times. */
    ck_assert_int_eq(utimensat(AT_FDCWD, path, (struct timespec[]){before.st_atim, before.st_mtim}, 0), 0);
    ck_assert_uint_ne(updated((LavUpdateOptions){.is_thorough = true}, NULL)->shards.items[0].id,
                      lake->shards.items[0].id);
}
END_TEST

START_TEST(a_thorough_update_removes_what_a_search_added_if_it_is_damaged) {
    write_tables(0, 14, 10);
    all_found_for(updated(usual, NULL), query());
    updated((LavUpdateOptions){.is_thorough = true}, NULL);
    ck_assert_uint_eq(index_files().count, 4);
    flip_byte(index_files().items[1], 0.5);
    updated((LavUpdateOptions){.is_thorough = true}, NULL);
    ck_assert_uint_eq(index_files().count, 3);
}
END_TEST

static void interrupt_later(void *context, const char *task, uint64_t done, uint64_t total) {
    (void)total;
    if (lav_same_text(task, "indexing") && done > 10) ((LavMonitor *)context)->interrupted = true;
}

START_TEST(an_interrupted_update_leaves_the_index_as_it_was) {
    write_tables(0, 10, 20);
    LavLake *lake = updated(usual, NULL);
    const char *table = query(), *found = all_found_for(lake, table);
    size_t files = index_files().count;
    write_tables(10, 200, 20);
    LavMonitor monitor = {.on_progress = interrupt_later, .context = &monitor};
    lake->monitor = &monitor;
    ck_assert_int_eq(lav_lake_update(lake, (LavUpdateOptions){.full_shard = 500}, &(LavLakeChanges){0}, NULL),
                     LAV_ERR_INTERRUPTED);
    ck_assert_uint_eq(index_files().count, files);
    ck_assert_str_eq(found_on_opening(table), found);
}
END_TEST

START_TEST(lack_of_memory_gives_an_error_or_the_whole_index) {
    write_tables(0, 2, 20);
    unit_write("lake/ragged.csv", "a,b\n1,é,3\n4\n");
    unit_write("lake/empty.csv", "");
    const char *folder = unit_path("lake"), *table = query(), *found = all_found_for(updated(usual, NULL), table);
    long nth = 0;
    for (bool failed = true; failed;) {
        LavRows *rows;
        lav_fail_allocation(nth += 1 + nth / 400);
        LavStatus st = lav_lake_index(NULL, folder, &(LavIndexOptions){.version = 1, .afresh = true}, &rows, NULL);
        failed = lav_fail_allocation(0);
        ck_assert(st == LAV_OK || (failed && st == LAV_ERR_NOMEM));
        lav_rows_free(rows);
        if (st == LAV_OK || nth % 50 == 0) ck_assert_str_eq(found_on_opening(table), found);
    }
    ck_assert_int_gt(nth, 100);
}
END_TEST

void add_index_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "index");
    tcase_add_test(tests, answers_do_not_depend_on_the_shards);
    tcase_add_test(tests, an_update_leaves_unchanged_shards_alone);
    tcase_add_test(tests, small_shards_do_not_pile_up);
    tcase_add_test(tests, damage_to_any_file_changes_no_answer);
    tcase_add_test(tests, a_write_breaks_a_large_shard_s_seal);
    tcase_add_test(tests, a_thorough_update_removes_what_a_search_added_if_it_is_damaged);
    tcase_add_test(tests, an_interrupted_update_leaves_the_index_as_it_was);
    tcase_add_test(tests, lack_of_memory_gives_an_error_or_the_whole_index);
}
