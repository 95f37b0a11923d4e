#ifndef LAV_TESTS_STREAM_SUITE_H
#define LAV_TESTS_STREAM_SUITE_H

#include "unit/unit.h"

void add_feed_tests(Suite *suite);
void add_kernel_tests(Suite *suite);
void add_router_tests(Suite *suite);
void add_job_tests(Suite *suite);

#endif
