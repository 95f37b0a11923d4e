#include "unit/links/links.h"

Suite *unit_suite(void) {
    Suite *suite = suite_create("links");
    add_finding_cases(suite);
    add_line_cases(suite);
    add_store_cases(suite);
    return suite;
}
