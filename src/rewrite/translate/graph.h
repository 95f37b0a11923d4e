/* The active graph (section 13 of the standard). Each wrapper is a named graph, as is each that an RDF source has.
 *
 * Under GRAPH ?g a pattern is matched in all of them at once: every solution binds a hidden variable to its graph, so
 * that joins keep the graphs apart, as subqueries and groups are made to. */
#ifndef LAV_REWRITE_TRANSLATE_GRAPH_H
#define LAV_REWRITE_TRANSLATE_GRAPH_H

#include "rewrite/translate/translator.h"

/* The default graph of the query. */
const LavActiveGraph *lav_default_graph(LavTranslator *t);
LavSolutions lav_translate_graph(LavTranslator *t, const LavOp *op, const LavScope *known);

/* Whether the wrapper's own triples are in the active graph, which is named. */
bool lav_graph_has_wrapper(const LavTranslator *t, const LavWrapper *wrapper);
/* Keeps the triples whose graph, the tagged `name`, is an active one, and binds the hidden variable to it if there is
 * one. */
void lav_match_graph(LavTranslator *t, LavSolutions *triples, LavBinding name, LavScalars *conditions);

/* Solutions that hold whatever the graph, once for each active one. */
LavSolutions lav_in_each_graph(LavTranslator *t, LavSolutions solutions);
/* `vars`, and the hidden variable if there is one. */
LavVars lav_with_graph(LavTranslator *t, LavVars vars);

#endif
