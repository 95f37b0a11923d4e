/* What the tests of loading share. */
#ifndef LAV_TESTS_LOAD_H
#define LAV_TESTS_LOAD_H

#include <sys/types.h>

#include "engine/load/cache.h"
#include "unit/unit.h"

void add_cache_tests(Suite *suite);
void add_pipe_tests(Suite *suite);
void add_value_tests(Suite *suite);
void add_spelling_tests(Suite *suite);
void add_text_tests(Suite *suite);
void add_row_tests(Suite *suite);
void add_release_tests(Suite *suite);
void add_stream_tests(Suite *suite);
void add_snapshot_tests(Suite *suite);

/* The cache of the scratch folder. */
LavCache *open_cache(const LavMonitor *monitor);
void run_sql(LavCache *cache, const char *sql);
/* A line for each row, with '|' between its values and '-' for NULL. */
const char *select_rows(LavCache *cache, const char *sql);

/* Runs `work` in a new process, which must open its own cache. */
pid_t start_process(void (*work)(void));
void assert_process_succeeds(pid_t process);

#endif
