/* store-keys: no index can answer f(a) = g(b), so every pair would be tried. Computing g(b) into a stored relation
 * first gives the engine a column, which it indexes for this one query. Provided that:
 *   1. g(b) reads one input alone, and the other side reads some other, or something outside an EXISTS;
 *   2. the engine can't do better by going the other way, as in a plain join where the other side is a column. */
#include "rewrite/pass/pass.h"

static bool is_computed(const LavScalar *scalar) {
    return scalar->args.count > 0 && !scalar->random;
}

static const LavRel *stored(LavPassContext *c, const LavRel *rel) {
    return lav_rel_over(c->b, (LavRel){.kind = LAV_REL_SLICE, .limit = -1}, rel);
}

/* A left join's right side keeps its own expressions as columns. */
static bool is_computed_column(const LavRel *input, const LavScalar *scalar) {
    const LavDef *def = input->kind == LAV_REL_EXTEND ? lav_def_find(&input->defs, scalar) : NULL;
    return def && is_computed(def->value);
}

static bool is_worth_storing(const LavRel *join, const LavRel *input, const LavScalar *key, const LavScalar *other) {
    if (other->kind == LAV_SCALAR_CONSTANT || other->random || lav_reads_from(other, input)) return false; /* 1 */
    if (!(is_computed(key) || is_computed_column(input, key)) || !lav_reads_only_from(key, input)) return false;
    return join->kind == LAV_REL_LEFT_JOIN || is_computed(other) || !lav_reads_from(other, join); /* 2 */
}

static const LavRel *store(LavPassContext *c, const LavRel *join, size_t index, const LavScalar *equality,
                           size_t side) {
    const LavRel *input = join->inputs.items[index];
    LavRel rest = *join;
    LavScalars own = {0};
    LavDefs defs = {0};
    const LavScalar *key = lav_define(c->b, &defs, "key", equality->args.items[side]);
    rest.scalars = (LavScalars){0};
    LAV_PUSH(c->arena, &rest.scalars, lav_binary(c->b, LAV_SCALAR_EQUAL, key, equality->args.items[1 - side]));
    LAV_EACH (condition, join->scalars) {
        LavScalars *place = !condition->random && lav_reads_only_from(condition, input) ? &own : &rest.scalars;
        if (condition != equality) LAV_PUSH(c->arena, place, condition);
    }
    input = lav_rel_extend(c->b, lav_rel_filter(c->b, input, lav_apply(c->b, LAV_SCALAR_AND, own)), defs);
    return lav_rel_with_input(c->b, &rest, index, stored(c, input));
}

const LavRel *lav_store_keys(LavPassContext *c, const LavRel *rel) {
    if (rel->kind != LAV_REL_JOIN && rel->kind != LAV_REL_LEFT_JOIN) return rel;
    LAV_EACH (condition, rel->scalars) {
        for (size_t side = 0; condition->kind == LAV_SCALAR_EQUAL && side < 2; side++) {
            const LavScalar *key = condition->args.items[side], *other = condition->args.items[1 - side];
            for (size_t i = rel->kind == LAV_REL_LEFT_JOIN; i < rel->inputs.count; i++) {
                if (is_worth_storing(rel, rel->inputs.items[i], key, other))
                    return lav_store_keys(c, store(c, rel, i, condition, side));
            }
        }
    }
    return rel;
}
