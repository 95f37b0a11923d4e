/* Where triples come from: a wrapper's snapshot, the union of several, or a merged table. */
#ifndef LAV_REWRITE_TRANSLATE_PROPERTY_H
#define LAV_REWRITE_TRANSLATE_PROPERTY_H

#include "rewrite/translate/translator.h"

/* Variables that no query has. */
#define LAV_VAR_SUBJECT ((LavVar)-1)
#define LAV_VAR_OBJECT ((LavVar)-2)
#define LAV_VAR_SOURCE ((LavVar)-3)
#define LAV_VAR_RELEASE ((LavVar)-4)
#define LAV_VAR_LANGUAGE ((LavVar)-5)
#define LAV_VAR_STANDING ((LavVar)-6)

/* A scan of the wrapper's snapshot, with no columns yet. */
LavRel lav_snapshot_scan(LavTranslator *t, const LavWrapper *wrapper);
/* The maker's term in the rows of `scan`, to which the columns for it are added. */
LavBinding lav_maker_binding(LavTranslator *t, const LavMaker *maker, const LavWrapper *wrapper, LavRel *scan);
/* Adds the condition that `term` is bound, and so it is. */
LavBinding lav_require(LavTranslator *t, LavBinding term, LavScalars *conditions);
/* Adds the conditions that no lav:replaces has deleted `node`, which is from this maker. */
void lav_require_lasting(LavTranslator *t, const LavMaker *maker, const LavBinding *node, LavScalars *conditions);
/* NULL unless provenance was asked for. */
const LavScalar *lav_wrapper_provenance(LavTranslator *t, const LavWrapper *wrapper);

/* The property's triples, each once, in LAV_VAR_SUBJECT and, unless it is a class, LAV_VAR_OBJECT. */
LavSolutions lav_translate_property(LavTranslator *t, const LavProperty *property);
/* The same in the active graph, which is named: a branch for each quad, which may give a triple more than once. */
LavSolutionsList lav_own_triples(LavTranslator *t, const LavProperty *property);

#endif
