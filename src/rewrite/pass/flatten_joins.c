/* flatten-joins: gathers the scans of a pattern in one join, with the optional parts and then the computed columns
 * above it. The other passes look for that form. */
#include "rewrite/pass/pass.h"

static const LavRel *splice_joins(LavPassContext *c, const LavRel *join) {
    LavRel flat = {.kind = LAV_REL_JOIN};
    bool spliced = false;
    LAV_EACH (input, join->inputs) {
        LavRel inner = lav_as_join(c->b, input);
        spliced |= input->kind == LAV_REL_JOIN;
        LAV_EACH (part, inner.inputs) LAV_PUSH(c->arena, &flat.inputs, part);
        LAV_EACH (condition, inner.scalars) lav_add_conjuncts(c->b, &flat.scalars, condition);
    }
    LAV_EACH (condition, join->scalars) {
        spliced |= lav_is_conjunction(condition) || lav_is_true(condition);
        lav_add_conjuncts(c->b, &flat.scalars, condition);
    }
    return spliced ? lav_from_join(c->b, flat) : join;
}

/* Join(Extend(A), B) => Extend(Join(A, B)), and so for the left of a left join. What is random has a slice above it,
 * and so is never met here. */
static const LavRel *lift_extend(LavPassContext *c, const LavRel *join, size_t index) {
    const LavRel *extend = join->inputs.items[index];
    LavRel below = *join;
    below.scalars = (LavScalars){0};
    if (!lav_substitute_all(c->b, join->scalars, &extend->defs, &below.scalars)) return join;
    const LavRel *joined = lav_rel_with_input(c->b, &below, index, extend->inputs.items[0]);
    return lav_rel_extend(c->b, lav_flatten_joins(c, joined), extend->defs);
}

/* Join(LeftJoin(A, B), C) => LeftJoin(Join(A, C), B), provided that:
 *   1. the conditions that read B stay above;
 *   2. unless C is absent, there are none such, for they might be all that ties C to the rest. */
static const LavRel *lift_left_join(LavPassContext *c, const LavRel *join, size_t index) {
    const LavRel *left_join = join->inputs.items[index];
    LavRel below = *join;
    LavScalars above = {0};
    below.scalars = (LavScalars){0};
    LAV_EACH (condition, join->scalars) {
        LavScalars *side = lav_reads_from(condition, left_join->inputs.items[1]) ? &above : &below.scalars;
        LAV_PUSH(c->arena, side, condition);
    }
    if (join->inputs.count == 1 ? below.scalars.count == 0 : above.count > 0) return join;
    const LavRel *joined = lav_flatten_joins(c, lav_rel_with_input(c->b, &below, index, left_join->inputs.items[0]));
    return lav_rel_filter_all(c->b, lav_rel_with_input(c->b, left_join, 0, joined), above);
}

const LavRel *lav_flatten_joins(LavPassContext *c, const LavRel *rel) {
    if (rel->kind == LAV_REL_LEFT_JOIN)
        return rel->inputs.items[0]->kind == LAV_REL_EXTEND ? lift_extend(c, rel, 0) : rel;
    if (rel->kind == LAV_REL_JOIN) rel = splice_joins(c, rel);
    if (rel->kind != LAV_REL_JOIN) return rel;
    LAV_EACH (input, rel->inputs) {
        const LavRel *lifted = input->kind == LAV_REL_EXTEND      ? lift_extend(c, rel, input_index)
                               : input->kind == LAV_REL_LEFT_JOIN ? lift_left_join(c, rel, input_index)
                                                                  : rel;
        if (lifted != rel) return lifted;
    }
    return rel;
}
