/* push-filters: a condition on one input of a join moves into it, through projections, unions, groups and windows, down
 * to where an index can answer it. Provided that:
 *   1. it is not random, for it might then be drawn for other rows;
 *   2. it reads nothing from outside an EXISTS, which would make the input run again for each row out there;
 *   3. below a group, a merge or a window it keeps or drops whole groups;
 *   4. into the start of a recursion, it reads only what the steps leave alone. */
#include "rewrite/pass/pass.h"

static const LavRel *push(LavPassContext *c, const LavRel *rel, const LavScalar *condition);

static const LavRel *push_or_filter(LavPassContext *c, const LavRel *rel, const LavScalar *condition) {
    const LavRel *pushed = push(c, rel, condition);
    return pushed ? pushed : lav_rel_filter(c->b, rel, condition);
}

static const LavRel *push_below(LavPassContext *c, const LavRel *rel, const LavScalar *condition) {
    return lav_rel_with_input(c->b, rel, 0, push_or_filter(c, rel->inputs.items[0], condition));
}

/* Into the first `count` branches. */
static const LavRel *push_into_union(LavPassContext *c, const LavRel *rel, size_t count, const LavScalar *condition) {
    LavRel pushed = *rel;
    pushed.inputs = (LavRels){0};
    LAV_EACH (branch, rel->inputs) {
        if (branch->kind != LAV_REL_PROJECT) return NULL;
        LavDefs by_position = {0};
        LAV_EACH (def, rel->defs)
            LAV_PUSH(c->arena, &by_position, (LavDef){def.column, branch->defs.items[def_index].value, 0});
        if (branch_index < count) branch = push_below(c, branch, lav_substitute(c->b, condition, &by_position));
        LAV_PUSH(c->arena, &pushed.inputs, branch);
    }
    return lav_rel(c->b, pushed);
}

static bool keeps_whole_partitions(LavPassContext *c, const LavRel *window, const LavScalar *condition) {
    const LavScalar *function = window->defs.items[0].value;
    LavRel partition = {.kind = LAV_REL_VALUES};
    for (size_t i = 1; i < function->args.count; i++)
        LAV_PUSH(c->arena, &partition.defs, (LavDef){.column = function->args.items[i]});
    return function->kind == LAV_SCALAR_MAX_OVER && lav_reads_only_from(condition, &partition);
}

static bool keeps_whole_groups(const LavRel *group, const LavScalar *condition) {
    LavRel keys = *group;
    keys.defs.count = group->count;
    return group->count > 0 && lav_reads_only_from(condition, &keys);
}

/* NULL if it can't go any further down. */
static const LavRel *push(LavPassContext *c, const LavRel *rel, const LavScalar *condition) {
    switch (rel->kind) {
    case LAV_REL_UNION: return push_into_union(c, rel, rel->inputs.count, condition);
    case LAV_REL_MERGE:
        return keeps_whole_groups(rel, condition) ? push_into_union(c, rel, rel->inputs.count, condition) : NULL;
    case LAV_REL_RECURSIVE: return keeps_whole_groups(rel, condition) ? push_into_union(c, rel, 1, condition) : NULL;
    case LAV_REL_WINDOW: return keeps_whole_partitions(c, rel, condition) ? push_below(c, rel, condition) : NULL;
    case LAV_REL_GROUP:
        if (!keeps_whole_groups(rel, condition)) return NULL;
        /* fall through */
    case LAV_REL_PROJECT: return push_below(c, rel, lav_substitute(c->b, condition, &rel->defs));
    default: return NULL;
    }
}

const LavRel *lav_push_filters(LavPassContext *c, const LavRel *rel) {
    if (rel->kind != LAV_REL_JOIN) return rel;
    LavRel join = *rel;
    LavScalars staying = {0};
    LAV_EACH (condition, rel->scalars) {
        const LavRel *pushed = NULL;
        for (size_t i = 0; i < join.inputs.count && !pushed && !condition->random; i++) {
            if (lav_reads_only_from(condition, join.inputs.items[i])) pushed = push(c, join.inputs.items[i], condition);
            if (pushed) join.inputs = lav_rel_with_input(c->b, &join, i, pushed)->inputs;
        }
        if (!pushed) LAV_PUSH(c->arena, &staying, condition);
    }
    join.scalars = staying;
    return staying.count == rel->scalars.count ? rel : lav_from_join(c->b, join);
}
