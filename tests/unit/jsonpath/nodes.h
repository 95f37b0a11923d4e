/* The nodes that a JSONPath selects, by every way that the library has of finding them. */
#ifndef LAV_TESTS_JSONPATH_NODES_H
#define LAV_TESTS_JSONPATH_NODES_H

#include "base/buf.h"
#include "source/json/value.h"
#include "unit/source/reading.h"

LavJsonValue *tree_of(LavDocument from);
/* As JSON, with `padding` spaces after each bracket and comma. */
void write_value(LavBuf *out, const LavJsonValue *value, int padding);
const char *text_of(const LavJsonValue *value);

/* One value in two files, of which the second has so much white space that its tokens come a few at a time. */
typedef struct {
    LavDocument tight, wide;
} Sample;

Sample sample_of(const char *json);
/* As a JSON array; or else the errors, or how the ways disagree. */
const char *nodes_in(Sample sample, const char *path);

static inline const char *nodes(const char *json, const char *path) {
    return nodes_in(sample_of(json), path);
}

void add_compliance_tests(Suite *suite);
void add_meaning_tests(Suite *suite);
void add_random_tests(Suite *suite);
void add_records_tests(Suite *suite);
void add_syntax_tests(Suite *suite);

#endif
