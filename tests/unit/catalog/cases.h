/* The small workspaces in cases/, each with what opening it gives.
 *
 * "=== name" begins a case, "--- folder/file" one of its files, and "--- result" what is expected: faults, global
 * graph, releases or quads. Files before the first case are in all of them. Each Turtle or TriG file gets the prefix
 * ex: on its first line. */
#ifndef LAV_TESTS_CATALOG_CASES_H
#define LAV_TESTS_CATALOG_CASES_H

#include "unit/catalog/catalog.h"

typedef struct {
    const char *title, *text;
} Section;

typedef struct {
    const char *name;
    LAV_VEC(Section) files;
    Section result;
} Case;
typedef LAV_VEC(Case) Cases;

/* The files of valid workspaces come first. */
enum { VALID_CASE_FILES = 3, CASE_FILES = 7 };

Cases read_cases(int number);
/* Makes the scratch folder that workspace. */
void set_up_case(Case one);

#endif
