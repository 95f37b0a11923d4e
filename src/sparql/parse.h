/* Text to algebra: the whole SPARQL 1.1 query grammar. Results live in `arena` and borrow nothing from `text`. */
#ifndef LAV_SPARQL_PARSE_H
#define LAV_SPARQL_PARSE_H

#include "sparql/algebra.h"

/* `start` is where the text begins, for errors; a zero line or column is 1. `prefixes` need no declaring, and may be
 * NULL. Triples of a group that only filters separate are one BGP. */
LavStatus lav_sparql_parse(LavArena *arena, LavStr text, LavWhere start, const LavPrefixes *prefixes, LavAlgebra **out,
                           LavError **err);

/* One expression, without aggregates or EXISTS. A variable is its index in `var_names`, to which new ones are added. */
LavStatus lav_sparql_parse_expr(LavArena *arena, LavStr text, LavWhere start, const LavPrefixes *prefixes,
                                LavTexts *var_names, const LavExpr **out, LavError **err);

#endif
