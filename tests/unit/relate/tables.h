/* Generated tables. */
#ifndef LAV_TESTS_UNIT_RELATE_TABLES_H
#define LAV_TESTS_UNIT_RELATE_TABLES_H

#include "unit/unit.h"

/* What a column has in the row numbered `row`. Columns of different `salt` are independent. */
typedef const char *Maker(uint64_t row, uint64_t salt);
Maker row_number, small_code, yes_or_no, day_of_a_year, eighths, amount, word, hex_key, web_page;

typedef struct {
    const char *name;
    Maker *make;
    uint64_t salt;
} Column;

/* Ends with one that has no name. */
#define COLUMNS(...) ((const Column[]){__VA_ARGS__, {0}})

/* Writes a CSV file with the rows from `first` to before `end`, and gives its path. */
const char *write_table(const char *name, const Column *columns, uint64_t first, uint64_t end);

void add_affinity_tests(Suite *suite);
void add_digest_tests(Suite *suite);

#endif
