/* What the catalog's tests share. Folders are relative to the scratch folder. */
#ifndef LAV_TESTS_CATALOG_H
#define LAV_TESTS_CATALOG_H

#include "catalog/catalog.h"
#include "unit/unit.h"

#define PREFIX "@prefix ex: <http://example.org/> . "

void add_case_tests(Suite *suite);
void add_export_tests(Suite *suite);
void add_install_tests(Suite *suite);
void add_kept_tests(Suite *suite);
void add_mdm_tests(Suite *suite);
void add_link_tests(Suite *suite);
void add_memory_tests(Suite *suite);
void add_model_tests(Suite *suite);
void add_syntax_tests(Suite *suite);

/* The catalog must be valid, and ends with the test. */
const LavCatalog *open_catalog(const char *folder);
const LavModel *open_model(const char *folder);
/* The warnings and then the errors of opening it, with their hints. */
const char *complaints(const char *folder);

const char *read_text(const char *path);
/* Every file and folder at any depth, hidden ones too, with the files' contents. */
const char *tree_of(const char *folder);
void remove_tree(const char *folder);

#endif
