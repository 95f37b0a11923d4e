/* What the tests of the SPARQL parser share. */
#ifndef LAV_TESTS_SPARQL_H
#define LAV_TESTS_SPARQL_H

#include "sparql/parse.h"
#include "unit/unit.h"

/* ":", "foaf:", "rdf:" and "xsd:", and "torn:", about which files disagree. */
const LavPrefixes *known_prefixes(void);

void add_algebra_tests(Suite *suite);
void add_fault_tests(Suite *suite);

#endif
