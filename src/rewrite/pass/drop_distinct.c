/* drop-distinct: rows differ already if their columns decide the row of every table that they come from. */
#include "rewrite/pass/keys.h"

const LavRel *lav_drop_distinct(LavPassContext *c, const LavRel *rel) {
    if (!rel->distinct) return rel;
    LavRel join = lav_as_join(c->b, rel->inputs.items[0]);
    LavScalars shown = {0};
    LAV_EACH (def, rel->defs) LAV_PUSH(c->arena, &shown, def.value);
    if (lav_determined_scans(c->b, &join, shown).count < join.inputs.count) return rel;
    return lav_rel_extend(c->b, rel->inputs.items[0], rel->defs);
}
