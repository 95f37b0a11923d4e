#include "unit/unit.h"

#include "base/block.h"
#include "base/buf.h"
#include "base/file.h"
#include "base/library.h"
#include "base/map.h"
#include "base/suggest.h"

START_TEST(a_failed_allocation_marks_the_arena) {
    lav_fail_allocation(2);
    ck_assert_ptr_nonnull(lav_strdup(arena, "first"));
    ck_assert(!lav_arena_failed(arena));
    ck_assert_ptr_null(lav_strdup(arena, "second"));
    ck_assert_ptr_nonnull(lav_strdup(arena, "third"));
    ck_assert(lav_arena_failed(arena));
}
END_TEST

START_TEST(an_overflowing_size_fails) {
    ck_assert_ptr_null(lav_alloc(arena, SIZE_MAX / 2, 4));
}
END_TEST

START_TEST(a_loop_over_a_list_can_break_and_see_new_items) {
    LAV_VEC(int) numbers = {0};
    LAV_PUSH(arena, &numbers, 1);
    LAV_EACH (number, numbers) {
        if (number == 512) break;
        LAV_PUSH(arena, &numbers, number * 2);
    }
    ck_assert_uint_eq(numbers.count, 10);
}
END_TEST

START_TEST(a_map_keeps_its_entries_as_it_grows) {
    LavMap map = {0};
    for (int i = 0; i < 1000; i++) {
        const char *key = lav_format(arena, "%d", i);
        lav_map_put(arena, &map, lav_str(key), key);
    }
    ck_assert_uint_eq(map.count, 1000);
    ck_assert_str_eq(lav_map_get(&map, LAV_STR("737")), "737");
    ck_assert_ptr_null(lav_map_get(&map, LAV_STR("1000")));
}
END_TEST

START_TEST(quoting_doubles_the_quote) {
    LavBuf text = {0};
    lav_buf_quote(&text, LAV_STR("it's"), '\'');
    ck_assert_str_eq(lav_buf_finish(&text, arena), "'it''s'");
}
END_TEST

START_TEST(errors_keep_their_order) {
    LavError *err = NULL;
    lav_error_add(&err, LAV_ERR_SYNTAX, (LavWhere){"a.ttl", 3, 0}, NULL, "first");
    lav_hint(&err, "Try %d.", 2);
    lav_error_add_nomem(&err);
    lav_error_add(&err, LAV_ERR_IO, LAV_NOWHERE, NULL, "lost after running out of memory");
    ck_assert_str_eq(unit_errors(err), "a.ttl:3: error: first\nhint: Try 2.\nerror: out of memory\n");
}
END_TEST

START_TEST(only_a_near_name_is_suggested) {
    LavSuggestion near = {.wanted = "heigth"}, far = {.wanted = "colour"};
    lav_suggest(&near, "weight", "ex:weight");
    lav_suggest(&near, "height", "ex:height");
    lav_suggest(&far, "height", "ex:height");
    ck_assert_str_eq(lav_suggestion_hint(arena, &near, NULL), "Did you mean ex:height?");
    ck_assert_ptr_null(far.best);
}
END_TEST

START_TEST(relative_paths_compare_whole_names) {
    ck_assert_str_eq(lav_path_relative(arena, "/a/bc", "/a/b/x"), "../b/x");
    ck_assert_str_eq(lav_path_relative(arena, "/a/b/c", "/a"), "../..");
    ck_assert_str_eq(lav_path_relative(arena, "/", "/a"), "a");
    ck_assert_str_eq(lav_path_relative(arena, "/a", "/a"), ".");
}
END_TEST

START_TEST(files_are_listed_in_order_without_hidden_ones) {
    unit_write("b/z", "");
    unit_write("a", "text");
    unit_write(".hidden", "");
    LavTexts paths = {0};
    LavStr text;
    ck_assert_int_eq(lav_list_files(arena, unit_path(""), &paths, NULL), LAV_OK);
    ck_assert_uint_eq(paths.count, 2);
    ck_assert_int_eq(lav_file_read(arena, paths.items[0], &text, NULL), LAV_OK);
    ck_assert_str_eq(text.data, "text");
}
END_TEST

START_TEST(a_library_that_has_moved_is_found_by_its_name) {
    const unsigned *version = NULL;
    const char *moved = lav_format(arena, "/moved/%s", lav_path_base(REDLAND_LIBRARY));
    LavError *err = NULL;
    ck_assert_ok(lav_library_load(moved, &(LavImport){"librdf_version_major", (void *)&version}, 1, NULL, &err), err);
    ck_assert_uint_eq(*version, 1);
}
END_TEST

START_TEST(a_missing_library_or_function_says_what_to_install) {
    void (*function)(void) = NULL;
    LavImport import = {"absent", (void *)&function};
    LavError *err = NULL;
    ck_assert_int_eq(lav_library_load("libabsent.so", &import, 1, "Install it.", &err), LAV_ERR_IO);
    ck_assert_int_eq(lav_library_load(REDLAND_LIBRARY, &import, 1, "Update it.", &err), LAV_ERR_IO);
    const char *errors = unit_errors(err);
    ck_assert_contains(errors, "libabsent.so");
    ck_assert_contains(errors, "hint: Install it.\n");
    ck_assert_contains(errors, "has no function absent\nhint: Update it.\n");
}
END_TEST

START_TEST(marks_give_the_same_bits_on_any_processor) {
    unsigned wrong = 0;
    for (unsigned bits = 0; bits < 1U << LAV_BLOCK; bits++) {
        LavMarks marks = {0};
        for (int i = 0; i < LAV_BLOCK; i++) marks[i] = (signed char)(bits >> i & 1 ? -1 : 0);
        wrong += lav_mark_bits(marks) != bits || lav_mark_bits_portably(marks) != bits;
    }
    ck_assert_uint_eq(wrong, 0);
}
END_TEST

static LavMarks is_odd_byte(LavBlock block) {
    return (block == 0) | (block >= 0x80);
}

/* Each text has its own allocation, so that a sanitizer sees any byte that is read outside it. */
START_TEST(a_span_ends_at_the_first_mark_wherever_that_is) {
    for (size_t length = 1; length <= 3 * LAV_BLOCK + 1; length++) {
        char *text = memset(malloc(length), 'x', length);
        ck_assert_uint_eq(lav_unmarked_span((LavStr){text, length}, is_odd_byte), length);
        for (size_t at = length; at-- > 0;) {
            memset(text, 'x', length);
            text[at] = at % 2 ? '\0' : '\xC3';
            if (at % 3 == 0) text[length - 1] = '\0';
            ck_assert_uint_eq(lav_unmarked_span((LavStr){text, length}, is_odd_byte), at);
        }
        free(text);
    }
    ck_assert_uint_eq(lav_unmarked_span((LavStr){0}, is_odd_byte), 0);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("base");
    TCase *tests = unit_case(suite, "base");
    tcase_add_test(tests, a_failed_allocation_marks_the_arena);
    tcase_add_test(tests, an_overflowing_size_fails);
    tcase_add_test(tests, a_loop_over_a_list_can_break_and_see_new_items);
    tcase_add_test(tests, a_map_keeps_its_entries_as_it_grows);
    tcase_add_test(tests, quoting_doubles_the_quote);
    tcase_add_test(tests, errors_keep_their_order);
    tcase_add_test(tests, only_a_near_name_is_suggested);
    tcase_add_test(tests, relative_paths_compare_whole_names);
    tcase_add_test(tests, files_are_listed_in_order_without_hidden_ones);
    tcase_add_test(tests, a_library_that_has_moved_is_found_by_its_name);
    tcase_add_test(tests, a_missing_library_or_function_says_what_to_install);
    tcase_add_test(tests, marks_give_the_same_bits_on_any_processor);
    tcase_add_test(tests, a_span_ends_at_the_first_mark_wherever_that_is);
    return suite;
}
