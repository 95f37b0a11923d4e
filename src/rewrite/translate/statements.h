/* Triples that no property gives: those of RDF sources, and each wrapper's lav:source and lav:version. */
#ifndef LAV_REWRITE_TRANSLATE_STATEMENTS_H
#define LAV_REWRITE_TRANSLATE_STATEMENTS_H

#include "rewrite/translate/match.h"

/* Whether RDF sources may have a triple of this pattern. */
bool lav_rdf_may_match(const LavTranslator *t, LavTriple triple);
/* They repeat only where the active graph is the merge of several. */
LavSolutions lav_rdf_triples(LavTranslator *t, const LavMatch *match);
/* The active ones among their named graphs, in the graph's variable. */
LavSolutions lav_rdf_graph_names(LavTranslator *t);

/* These are in no graph: a pattern finds them, in any, only by naming the predicate. */
bool lav_asks_of_wrappers(const LavTranslator *t, LavTriple triple);
LavSolutions lav_wrapper_triples(LavTranslator *t, LavTriple triple);

/* Whether a tagged term is one of the IRIs. */
const LavScalar *lav_is_one_of(LavTranslator *t, const LavBinding *term, LavTexts iris);

#endif
