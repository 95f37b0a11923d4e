/* order-joins: where every row is wanted, and one input leads to all the others by their keys, read that one once and
 * look the others up. Left to itself, an engine may drive it through an index that some other query asked for, which
 * reads the same rows in a far worse order.
 *
 * A step of a recursion runs once for each row, so it must start from that row, which an engine can't know is one. */
#include "rewrite/pass/keys.h"

static const LavRel *order_step(LavPassContext *c, const LavRel *join, const LavRel *previous) {
    LavRel ordered = {.kind = LAV_REL_JOIN, .scalars = join->scalars, .ordered = true};
    LAV_PUSH(c->arena, &ordered.inputs, previous);
    LAV_EACH (input, join->inputs) LAV_PUSH_NEW(c->arena, &ordered.inputs, input);
    return lav_rel(c->b, ordered);
}

/* A table of several values for each subject is in their order, so a subject's row is best read once, before them. */
static void put_owner_first(LavPassContext *c, LavRel *join) {
    const LavRel **inputs = join->inputs.items, *values = inputs[0];
    for (size_t i = 1; i < join->inputs.count; i++) {
        const LavRel *owner = inputs[i];
        if (!lav_key_leads(c->b, join->scalars, owner, values) || owner->table->rows * 2 > values->table->rows)
            continue;
        memmove(inputs + 1, inputs, i * sizeof(const LavRel *));
        inputs[0] = owner;
        return;
    }
}

const LavRel *lav_order_joins(LavPassContext *c, const LavRel *rel) {
    if (rel->kind != LAV_REL_JOIN || rel->inputs.count < 2) return rel;
    LAV_EACH (input, rel->inputs)
        if (input->kind == LAV_REL_PREVIOUS) return order_step(c, rel, input);
    LAV_EACH (condition, rel->scalars)
        if (lav_is_selective(condition)) return rel;
    if (lav_is_correlated(rel)) return rel;
    LAV_EACH (first, rel->inputs) {
        LavScalars columns = {0};
        lav_rel_columns(c->b, first, &columns);
        LavRels found = lav_determined_scans(c->b, rel, columns);
        LavRel ordered = {.kind = LAV_REL_JOIN, .scalars = rel->scalars, .ordered = true};
        LAV_PUSH(c->arena, &ordered.inputs, first);
        LAV_EACH (scan, found) {
            if (scan != first) LAV_PUSH(c->arena, &ordered.inputs, scan);
        }
        if (ordered.inputs.count < rel->inputs.count) continue;
        put_owner_first(c, &ordered);
        return lav_rel(c->b, ordered);
    }
    return rel;
}
