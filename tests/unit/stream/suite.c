#include "unit/stream/suite.h"

Suite *unit_suite(void) {
    Suite *suite = suite_create("stream");
    add_feed_tests(suite);
    add_kernel_tests(suite);
    add_router_tests(suite);
    add_job_tests(suite);
    return suite;
}
