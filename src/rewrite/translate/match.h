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
    bool in_rdf, of_wrappers; /* it may be one of those in statements.h */
    LavTexts excluded;        /* predicates that it may not have */
    LavTripleRole role;
} LavMatch;
typedef LAV_VEC(LavMatch) LavMatches;

/* Whether it can have terms of any shape. */
static inline bool lav_match_is_open(const LavMatch *match) {
    return match->in_rdf || match->of_wrappers;
}

/* Its properties are those whose predicate, class and shapes agree with the triple's constants, and with `known`. */
LavMatch lav_match_alone(LavTranslator *t, LavTriple triple, LavTexts excluded, const LavScope *known);
/* For a triple of variables: the properties of nodes of this shape, and of those that such nodes lead to. */
LavMatch lav_match_onwards(LavTranslator *t, LavTriple triple, LavShape subject);
LavMatches lav_match_pattern(LavTranslator *t, const LavOp *bgp, const LavScope *known);

/* If some variable that joins triples can be a node of several spaces, up to `most`: that variable in each. Taking them
 * one at a time, a plan joins on keys where it would have joined on tagged terms. */
LavScope lav_match_cases(LavTranslator *t, LavMatches matches, size_t most);

#endif
