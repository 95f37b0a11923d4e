#include "unit/unit.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/buf.h"
#include "base/file.h"

LavArena *arena;
static const char *scratch;

static void set_up(void) {
    char pattern[] = "/tmp/lavish-unit-XXXXXX";
    arena = lav_arena_new();
    ck_assert_ptr_nonnull(mkdtemp(pattern));
    scratch = lav_strdup(arena, pattern);
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk) {
    (void)info, (void)kind, (void)walk;
    return remove(path);
}

static void tear_down(void) {
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    lav_arena_free(arena);
}

TCase *unit_case(Suite *suite, const char *name) {
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_set_timeout(tests, 300);
    suite_add_tcase(suite, tests);
    return tests;
}

const char *unit_path(const char *relative) {
    return lav_path_join(arena, scratch, relative);
}

const char *unit_write(const char *relative, const char *text) {
    LavError *err = NULL;
    const char *path = unit_path(relative);
    ck_assert_ok(lav_make_folders(lav_path_folder(arena, path), &err), err);
    ck_assert_ok(lav_file_replace(path, lav_str(text), &err), err);
    return path;
}

const char *unit_root(void) {
    const char *root = getenv("LAVISH_ROOT");
    return root ? root : "..";
}

const char *unit_shared(const char *relative) {
    const char *shared = getenv("LAVISH_SHARED");
    return lav_path_join(arena, shared ? shared : lav_path_join(arena, unit_root(), "../shared"), relative);
}

const char *unit_errors(LavError *err) {
    LavBuf text = {0};
    for (const LavError *e = err; e; e = lav_error_next(e)) {
        const char *file = lav_error_file(e);
        if (file) lav_buf_printf(&text, "%s:", file + (lav_starts_with(file, scratch) ? strlen(scratch) + 1 : 0));
        if (lav_error_line(e)) lav_buf_printf(&text, "%u:", lav_error_line(e));
        lav_buf_printf(&text, "%serror: %s\n", file ? " " : "", lav_error_message(e));
        if (lav_error_hint(e)) lav_buf_printf(&text, "hint: %s\n", lav_error_hint(e));
    }
    lav_error_free(err);
    return lav_buf_finish(&text, arena);
}

void unit_assert_contains(const char *text, const char *part, int line) {
    ck_assert_msg(text && strstr(text, part), "line %d: \"%s\" is not in \"%.3000s\"", line, part, text ? text : "");
}

static int number_in(const char *variable, int otherwise) {
    const char *text = getenv(variable);
    return text ? (int)strtol(text, NULL, 10) : otherwise;
}

void add_property(TCase *tests, const TTest *property) {
    enum { DEFAULT_SEEDS = 3 };
    int last = number_in("LAV_SEED", number_in("LAV_SEEDS", DEFAULT_SEEDS));
    tcase_add_loop_test(tests, property, number_in("LAV_SEED", 1), last + 1);
}

void check_without_memory(UnitWork *work, int which) {
    LavBuf whole = {0};
    ck_assert_int_eq(work(which, &whole), LAV_OK);
    long nth = 0;
    for (bool failed = true; failed;) {
        LavBuf text = {0};
        lav_fail_allocation(nth += 1 + nth / 300);
        LavStatus st = work(which, &text);
        failed = lav_fail_allocation(0);
        bool is_whole = lav_str_equal(lav_buf_str(&text), lav_buf_str(&whole));
        ck_assert_msg(st == LAV_OK ? is_whole : failed && st == LAV_ERR_NOMEM, "at %ld: status %d", nth, st);
        lav_buf_free(&text);
    }
    ck_assert_int_gt(nth, 20);
    lav_buf_free(&whole);
}

int main(void) {
    SRunner *runner = srunner_create(unit_suite());
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
