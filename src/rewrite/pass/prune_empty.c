/* prune-empty: what can have no rows is not run, nor is a union's branch or an optional part that can add none. */
#include "rewrite/pass/pass.h"

static LavDefs columns_as(LavPassContext *c, const LavRel *rel, const LavScalar *value) {
    LavScalars columns = {0};
    LavDefs defs = {0};
    lav_rel_columns(c->b, rel, &columns);
    LAV_EACH (column, columns) LAV_PUSH(c->arena, &defs, (LavDef){.column = column, .value = value});
    return defs;
}

static const LavRel *empty_like(LavPassContext *c, const LavRel *rel) {
    return lav_rel(c->b, (LavRel){.kind = LAV_REL_VALUES, .defs = columns_as(c, rel, NULL)});
}

static bool is_impossible(LavScalars conditions) {
    LAV_EACH (condition, conditions) {
        if (lav_never_holds(condition)) return true;
    }
    return false;
}

static const LavRel *prune_union(LavPassContext *c, const LavRel *rel) {
    LavRel pruned = *rel;
    pruned.inputs = (LavRels){0};
    LAV_EACH (branch, rel->inputs) {
        if (!lav_rel_is_empty(branch)) LAV_PUSH(c->arena, &pruned.inputs, branch);
    }
    if (pruned.inputs.count == rel->inputs.count) return rel;
    return pruned.inputs.count ? lav_rel(c->b, pruned) : empty_like(c, rel);
}

const LavRel *lav_prune_empty(LavPassContext *c, const LavRel *rel) {
    if (rel->kind == LAV_REL_UNION || rel->kind == LAV_REL_MERGE ||
        (rel->kind == LAV_REL_RECURSIVE && !lav_rel_is_empty(rel->inputs.items[0])))
        return prune_union(c, rel);
    if (rel->kind == LAV_REL_GROUP && rel->count == 0) return rel;
    if (rel->kind == LAV_REL_LEFT_JOIN && !lav_rel_is_empty(rel->inputs.items[0])) {
        const LavRel *right = rel->inputs.items[1];
        if (!lav_rel_is_empty(right) && !is_impossible(rel->scalars)) return rel;
        return lav_rel_extend(c->b, rel->inputs.items[0], columns_as(c, right, &lav_null));
    }
    LAV_EACH (input, rel->inputs) {
        if (lav_rel_is_empty(input)) return empty_like(c, rel);
    }
    return rel->kind == LAV_REL_JOIN && is_impossible(rel->scalars) ? empty_like(c, rel) : rel;
}
