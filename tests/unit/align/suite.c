#include "unit/align/sides.h"

Suite *unit_suite(void) {
    Suite *suite = suite_create("align");
    add_text_tests(suite);
    add_row_tests(suite);
    add_graph_tests(suite);
    return suite;
}
