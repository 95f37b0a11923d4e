/* Which properties can give the triples of a basic graph pattern, and which triples need not be read at all. */
#ifndef LAV_REWRITE_TRANSLATE_MATCH_H
#define LAV_REWRITE_TRANSLATE_MATCH_H

#include "rewrite/translate/translator.h"

typedef enum {
    LAV_TRIPLE_READ,
    LAV_TRIPLE_IMPLIED, /* its subject has this class in every solution of the others */
    LAV_TRIPLE_IN_KEY   /* its object is part of the key of a node that the others bind */
} LavTripleRole;

typedef struct {
    LavTriple triple;
    LavProperties properties;
    LavTripleRole role;
} LavMatch;
typedef LAV_VEC(LavMatch) LavMatches;

/* The properties whose predicate, class and shapes agree with the triple's constants. */
LavProperties lav_match_triple(LavTranslator *t, LavTriple triple);
LavMatches lav_match_pattern(LavTranslator *t, const LavOp *bgp, const LavScope *known);

/* If some variable that joins triples can be a node of several spaces, up to `most`: that variable in each. Taking them
 * one at a time, a plan joins on keys where it would have joined on tagged terms. */
LavScope lav_match_cases(LavTranslator *t, LavMatches matches, size_t most);

#endif
