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

Suite *unit_suite(void) {
    Suite *suite = suite_create("sample");
    add_part_tests(suite);
    add_query_tests(suite);
    add_tailor_tests(suite);
    return suite;
}
