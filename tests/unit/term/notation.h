/* A brief notation for tests, which leaves them free of the SPARQL parser.
 *
 * Terms:        12  1.5  1e0  true  'text'  'text'@en  '12'^^xsd:int  <iri>  _:b  error
 * Expressions:  (+ 1 (STRLEN ?a)), with the variables ?a to ?d, and EXISTS */
#ifndef LAV_TESTS_TERM_NOTATION_H
#define LAV_TESTS_TERM_NOTATION_H

#include "term/expr.h"
#include "unit/unit.h"

/* Takes the next term, and the spaces after it. */
LavTerm take_term(LavStr *rest);
LavTerm term_of(const char *text);
const LavExpr *expr_of(const char *text);
const char *shown(LavTerm term);

/* The result, or the errors if the evaluator has a fault. */
const char *outcome(LavEvaluator *evaluator, LavTerm result);
/* With every variable unbound. Also checks that the result is what lav_expr_type() promised. */
const char *evaluated(const char *expr, bool loose);

#define assert_gives(expr, expected) ck_assert_str_eq(evaluated(expr, false), expected)
#define assert_loosely_gives(expr, expected) ck_assert_str_eq(evaluated(expr, true), expected)

#endif
