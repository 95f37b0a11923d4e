#include "unit/sample/suite.h"

LavStatus add_rows(LavBuf *out, LavStatus status, LavRows *const *rows) {
    if (status != LAV_OK) return status;
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    status = lav_rows_write(*rows, LAV_FORMAT_CSV, stream, NULL);
    fclose(stream);
    lav_buf_puts(out, text);
    lav_buf_puts(out, lav_rows_datasheet(*rows));
    free(text);
    lav_rows_free(*rows);
    return status == LAV_OK && out->failed ? LAV_ERR_NOMEM : status;
}

void check_without_memory(Work *work, int which) {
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

Suite *unit_suite(void) {
    Suite *suite = suite_create("sample");
    add_part_tests(suite);
    add_query_tests(suite);
    add_tailor_tests(suite);
    return suite;
}
