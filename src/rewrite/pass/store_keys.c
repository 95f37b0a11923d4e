/* store-keys: no index can answer f(a) = g(b), so every pair would be tried. Computing g(b) into a stored relation
 * first gives the engine a column, which it indexes for this one query. Provided that:
 *   1. g(b) reads one input alone, and the other side reads some other, or something outside an EXISTS;
 *   2. the engine can't do better by going the other way, as in a plain join where the other side is a column;
 *   3. no other equality links the input to the other side, or to a column from outside an EXISTS. Storing reads the
 *      whole input, where that might look up a few rows. */
#include "rewrite/pass/pass.h"

/* One reading of an equality among a join's conditions. */
typedef struct {
    const LavRel *join;
    const LavScalar *equality, *key, *other;
} Match;

static bool is_computed(const LavScalar *scalar) {
    return scalar->args.count > 0 && !scalar->random;
}

/* A left join's right side keeps its own expressions as columns. */
static bool is_computed_by(const LavRel *input, const LavScalar *scalar) {
    const LavDef *def = input->kind == LAV_REL_EXTEND ? lav_def_find(&input->defs, scalar) : NULL;
    return lav_reads_only_from(scalar, input) && is_computed(def ? def->value : scalar);
}

/* A left join can look up only its right side. */
static size_t first_looked_up(const LavRel *join) {
    return join->kind == LAV_REL_LEFT_JOIN;
}

static bool can_use_index(const LavRel *join, const LavScalar *condition) {
    if (condition->kind != LAV_SCALAR_EQUAL) return false;
    LAV_EACH (side, condition->args) {
        for (size_t i = first_looked_up(join); side->kind == LAV_SCALAR_COLUMN && i < join->inputs.count; i++)
            if (lav_reads_from(side, join->inputs.items[i]) && !is_computed_by(join->inputs.items[i], side))
                return true;
    }
    return false;
}

/* The inputs that the other side reads, and all that indexes link to them. */
static LavRels linked_to_other(LavPassContext *c, const Match *match) {
    const LavRel *join = match->join;
    LavRels linked = {0};
    LAV_EACH (input, join->inputs)
        if (lav_reads_from(match->other, input)) LAV_PUSH(c->arena, &linked, input);
    LAV_EACH (known, linked) {
        LAV_EACH (condition, join->scalars) {
            if (condition == match->equality || !lav_reads_from(condition, known) || !can_use_index(join, condition))
                continue;
            LAV_EACH (input, join->inputs)
                if (lav_reads_from(condition, input)) LAV_PUSH_NEW(c->arena, &linked, input);
        }
    }
    return linked;
}

static bool is_correlated(const LavRel *join, const LavRel *input) {
    LAV_EACH (condition, join->scalars) {
        if (!can_use_index(join, condition) || !lav_reads_from(condition, input)) continue;
        LAV_EACH (side, condition->args)
            if (side->kind == LAV_SCALAR_COLUMN && !lav_reads_from(side, join)) return true;
    }
    return false;
}

static bool is_worth_storing(LavPassContext *c, const Match *match, const LavRel *input) {
    const LavScalar *other = match->other;
    if (input->kind == LAV_REL_PREVIOUS) return false; /* it has one row */
    if (input->stored || !is_computed_by(input, match->key) || !lav_reads_from(match->key, input)) return false;
    if (other->kind == LAV_SCALAR_CONSTANT || other->random) return false; /* 1 */
    bool is_own_column = !is_computed(other) && lav_reads_from(other, match->join);
    if (is_own_column && match->join->kind == LAV_REL_JOIN) return false; /* 2 */
    LavRels linked = linked_to_other(c, match);
    return !LAV_CONTAINS(linked, input) && !is_correlated(match->join, input); /* 1 and 3 */
}

/* The stored relation goes after the inputs that look it up: an engine can only guess at its size. */
static const LavRel *store(LavPassContext *c, const Match *match, const LavRel *input) {
    LavRel join = *match->join;
    LavScalars own = {0};
    LavDefs defs = {0};
    const LavScalar *key = lav_define(c->b, &defs, "key", match->key);
    join.scalars = (LavScalars){0};
    LAV_PUSH(c->arena, &join.scalars, lav_binary(c->b, LAV_SCALAR_EQUAL, key, match->other));
    LAV_EACH (condition, match->join->scalars) {
        LavScalars *place = !condition->random && lav_reads_only_from(condition, input) ? &own : &join.scalars;
        if (condition != match->equality) LAV_PUSH(c->arena, place, condition);
    }
    const LavRel *keyed = lav_rel_extend(c->b, lav_rel_filter_all(c->b, input, own), defs);
    const LavRel *stored = lav_rel_over(c->b, (LavRel){.kind = LAV_REL_SLICE, .limit = -1, .stored = true}, keyed);
    if (join.kind == LAV_REL_LEFT_JOIN) return lav_rel_with_input(c->b, &join, 1, stored);

    LavRels before = linked_to_other(c, match);
    join.inputs = (LavRels){0};
    LAV_EACH (each, match->join->inputs)
        if (LAV_CONTAINS(before, each)) LAV_PUSH(c->arena, &join.inputs, each);
    LAV_PUSH(c->arena, &join.inputs, stored);
    LAV_EACH (each, match->join->inputs)
        if (each != input && !LAV_CONTAINS(before, each)) LAV_PUSH(c->arena, &join.inputs, each);
    return lav_rel(c->b, join);
}

const LavRel *lav_store_keys(LavPassContext *c, const LavRel *rel) {
    if (rel->kind != LAV_REL_JOIN && rel->kind != LAV_REL_LEFT_JOIN) return rel;
    LAV_EACH (condition, rel->scalars) {
        for (size_t side = 0; condition->kind == LAV_SCALAR_EQUAL && side < 2; side++) {
            Match match = {rel, condition, condition->args.items[side], condition->args.items[1 - side]};
            for (size_t i = first_looked_up(rel); i < rel->inputs.count; i++) {
                const LavRel *input = rel->inputs.items[i];
                if (is_worth_storing(c, &match, input)) return lav_store_keys(c, store(c, &match, input));
            }
        }
    }
    return rel;
}
