/* Runs the readers on small documents, and shows what they give as text. */
#ifndef LAV_TESTS_READING_H
#define LAV_TESTS_READING_H

#include "source/source.h"
#include "unit/unit.h"

/* Writes and locates a file. */
LavDocument document(const char *name, const char *text);
LavDocument binary_document(const char *name, LavStr bytes);
/* `head`, then `count` times `body` with each # as its number, then `tail`. */
const char *repeated(const char *head, const char *body, unsigned count, const char *tail);

/* `paths` are separated by " & ". One that ends in ? is optional. */
LavSelection selection(const char *records, const char *paths);

/* Records end in ; and their fields are separated by |. A list is in brackets, a gap is -, and what isn't plain
 * starts with ! or, if it is faulty, ?. After a failure, the errors instead. */
const char *rows(LavDocument from, const char *records, const char *paths);
const char *selected_rows(LavDocument from, LavSelection wanted);
/* The line of each record. */
const char *lines(LavDocument from, const char *records, const char *paths);
/* "no path", "no records", or a 1 or 0 for each field. */
const char *fit(LavDocument from, const char *records, const char *paths);
const char *unread(LavDocument from, const char *records, const char *paths);
const char *faults(const char *location, const char *records, const char *paths);

void add_locate_tests(Suite *suite);
void add_relations_tests(Suite *suite);
void add_csv_tests(Suite *suite);
void add_table_tests(Suite *suite);
void add_arff_tests(Suite *suite);
void add_xlsx_tests(Suite *suite);
void add_fields_tests(Suite *suite);
void add_json_tests(Suite *suite);
void add_sqlite_tests(Suite *suite);
void add_xml_tests(Suite *suite);
void add_packing_tests(Suite *suite);
void add_encoding_tests(Suite *suite);

#endif
