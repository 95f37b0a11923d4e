/* The nodes that a JSONPath selects, by every way that the library has of finding them. */
#ifndef LAV_TESTS_JSONPATH_NODES_H
#define LAV_TESTS_JSONPATH_NODES_H

#include "base/buf.h"
#include "source/json/value.h"
#include "unit/source/reading.h"

/* As document(), for tests that write too many to wait for the disk. */
LavDocument fleeting(const char *name, const char *text);
LavJsonValue *tree_of(LavDocument from);
/* As JSON, with `padding` spaces after each bracket and comma. */
void write_value(LavBuf *out, const LavJsonValue *value, int padding);
const char *text_of(const LavJsonValue *value);

/* As a JSON array; or else the errors, or how the ways disagree. */
const char *nodes(const char *json, const char *path);

void add_compliance_tests(Suite *suite);
void add_meaning_tests(Suite *suite);
void add_random_tests(Suite *suite);
void add_records_tests(Suite *suite);
void add_syntax_tests(Suite *suite);

#endif
