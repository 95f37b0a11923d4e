#include "unit/walk/suite.h"

const char *understood(const char *text) {
    LavBuf line = {0};
    const LavWalk *walk = parsed(text).walk;
    ck_assert_msg(walk, "not a walk: %s", text);
    lav_walk_write(&line, walk, "; ");
    return lav_buf_finish(&line, arena);
}

const char *meaning(const char *text) {
    LavBuf line = {0};
    char *rest = NULL, *query = lav_strdup(arena, strstr(parsed(text).sparql, "SELECT"));
    for (const char *word = strtok_r(query, " \n", &rest); word; word = strtok_r(NULL, " \n", &rest))
        lav_buf_printf(&line, "%s%s", line.length ? " " : "", word);
    return lav_buf_finish(&line, arena);
}

Suite *unit_suite(void) {
    Suite *suite = suite_create("walk");
    add_form_tests(suite);
    add_meaning_tests(suite);
    add_mdm_tests(suite);
    add_fault_tests(suite);
    add_coverage_tests(suite);
    return suite;
}
