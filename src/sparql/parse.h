/* Text to algebra: the whole SPARQL 1.1 query grammar. Results live in `arena` and borrow nothing from `text`. */
#ifndef LAV_SPARQL_PARSE_H
#define LAV_SPARQL_PARSE_H

#include "sparql/algebra.h"

/* Beyond these a query is LAV_ERR_UNSUPPORTED. Depth counts the operators, expressions and paths on the way from the
 * root of a tree to a leaf, through EXISTS too, so whoever reads a tree may recurse over it. */
enum { LAV_SPARQL_MAX_NESTING = 200, LAV_SPARQL_MAX_DEPTH = 1000 };
/* And beyond these, which keep planning short. Lists in VALUES and IN may be of any length. */
enum {
    LAV_SPARQL_MAX_PATTERNS = 1000,
    LAV_SPARQL_MAX_KEYS = 1000,
    LAV_SPARQL_MAX_CONDITIONS = 20000,
    LAV_SPARQL_MAX_VARS = 5000,
    LAV_SPARQL_MAX_PREFIXES = 10000,
    LAV_SPARQL_MAX_IRI_BYTES = 256 << 20 /* that prefixes and the base add to the text */
};

/* `start` is where the text begins, for errors; a zero line or column is 1. `prefixes` need no declaring, and may be
 * NULL; their strings and the file's name are borrowed. Triples of a group that only filters separate are one BGP.
 * An update, and a call to an unknown function IRI in an otherwise valid query, are LAV_ERR_UNSUPPORTED. */
LavStatus lav_sparql_parse(LavArena *arena, LavStr text, LavWhere start, const LavPrefixes *prefixes, LavAlgebra **out,
                           LavError **err);
/* The same with a base for relative IRIs, which may be NULL. */
LavStatus lav_sparql_parse_at(LavArena *arena, LavStr text, LavWhere start, const char *base,
                              const LavPrefixes *prefixes, LavAlgebra **out, LavError **err);

/* One expression, without aggregates or EXISTS. A variable is its index in `var_names`, to which new ones are added. */
LavStatus lav_sparql_parse_expr(LavArena *arena, LavStr text, LavWhere start, const LavPrefixes *prefixes,
                                LavTexts *var_names, const LavExpr **out, LavError **err);

/* Whether the text, after comments and declarations, begins as a query or an update does, and so is not a walk. */
bool lav_sparql_looks_like(LavStr text);

#endif
