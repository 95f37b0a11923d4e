/* The functions that an expression can call. BOUND, IF, COALESCE and sameTerm are kinds of expression instead. */
#ifndef LAV_TERM_FUNCTION_H
#define LAV_TERM_FUNCTION_H

#include "term/expr.h"

/* A built-in in any case, an operator ("+" and "-" take one argument or two) or a cast's IRI. NULL if unknown.
 * IRI and URI take the base IRI as a second argument, and BNODE a term that stands for the solution. These are not
 * the user's to write. */
const LavFunction *lav_function_find(LavStr name);
const char *lav_function_name(const LavFunction *function);
bool lav_function_accepts(const LavFunction *function, size_t arg_count);
/* Lists them all. NULL past the last. */
const LavFunction *lav_function_at(size_t index);

#endif
