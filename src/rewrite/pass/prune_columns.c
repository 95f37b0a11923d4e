/* prune-columns: a column that nothing reads is not computed. */
#include "rewrite/pass/pass.h"

/* `rel` with the definitions at the places where `model` has one that is used. */
static LavRel keep_used(LavPassContext *c, const LavRel *rel, const LavRel *model) {
    LavRel pruned = *rel;
    size_t keys = model->kind == LAV_REL_GROUP || model->kind == LAV_REL_MERGE ? model->count : 0;
    pruned.defs = (LavDefs){0};
    LAV_EACH (def, model->defs) {
        if (def_index < keys || c->used[def.column->id]) LAV_PUSH(c->arena, &pruned.defs, rel->defs.items[def_index]);
    }
    return pruned;
}

const LavRel *lav_prune_columns(LavPassContext *c, const LavRel *rel) {
    /* A union prunes its branches, and all that is below a distinct counts. */
    if (rel->kind == LAV_REL_RECURSIVE || rel->kind == LAV_REL_PREVIOUS) return rel;
    if (rel->kind == LAV_REL_PROJECT || rel->kind == LAV_REL_VALUES || rel->kind == LAV_REL_WINDOW) return rel;
    LavRel pruned = keep_used(c, rel, rel);
    if (pruned.defs.count == rel->defs.count) return rel;
    if (rel->kind == LAV_REL_EXTEND) return lav_rel_extend(c->b, rel->inputs.items[0], pruned.defs);
    if (rel->kind == LAV_REL_UNION || rel->kind == LAV_REL_MERGE) {
        pruned.inputs = (LavRels){0};
        LAV_EACH (branch, rel->inputs) LAV_PUSH(c->arena, &pruned.inputs, lav_rel(c->b, keep_used(c, branch, rel)));
    }
    return lav_rel(c->b, pruned);
}
