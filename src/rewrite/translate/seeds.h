/* seed-paths: in `?x ex:name "Ann" . ?x ex:knows+ ?y`, the path is followed from the nodes that the first pattern
 * gives, and not from all. That pattern is translated once more for it. Provided that:
 *   1. the path's solutions will be joined with the pattern's, and the pattern always binds the variable;
 *   2. the pattern gives the same each time, as triples, paths and VALUES do. */
#ifndef LAV_REWRITE_TRANSLATE_SEEDS_H
#define LAV_REWRITE_TRANSLATE_SEEDS_H

#include "rewrite/translate/translator.h"

/* A variable's terms are among those that `op` gives to `var`. */
struct LavOrigin {
    const LavOp *op;
    LavVar var;
    const LavActiveGraph *graph;
    LavScope known;
    bool narrow; /* constants probably keep them few */
};

/* Notes `op`, which was translated with `known`, as the origin of what its solutions always bind. */
LavSolutions lav_note_origins(LavTranslator *t, const LavOp *op, const LavScope *known, LavSolutions solutions);
/* For a variable that both bind. */
const LavOrigin *lav_better_origin(const LavBinding *a, const LavBinding *b);

typedef enum { LAV_ANCHOR_NONE, LAV_ANCHOR_WIDE, LAV_ANCHOR_NARROW, LAV_ANCHOR_CONSTANT } LavAnchor;

/* How good it is to start a path at this end. */
LavAnchor lav_anchor(LavTranslator *t, LavSlot end, const LavScope *known);
/* For an end with an anchor: solutions that bind `var`, and any graph's variable, to each term that it may have,
 * perhaps repeated. With `nodes_only`, a variable's terms must be subjects or objects in the active graph. */
LavSolutions lav_seeds(LavTranslator *t, LavSlot end, const LavScope *known, LavVar var, bool nodes_only);
/* The same for every subject and object in the active graph. */
LavSolutions lav_all_nodes(LavTranslator *t, LavVar var);

#endif
