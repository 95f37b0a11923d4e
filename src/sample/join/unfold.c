#include "sample/join/unfold.h"

#include "rewrite/pass/keys.h"

/* Computed columns are spelt out wherever they are read, which can double an expression at each step. */
enum { LARGEST_GROWTH = 4096 };

typedef struct {
    LavBuilder *b;
    LavArena *arena;
    bool is_too_large;
} Unfolding;

static LavInnerJoins unfold(Unfolding *u, const LavRel *rel);

/* One join */

static const LavScalar *spelt_out(Unfolding *u, const LavInnerJoin *join, const LavScalar *scalar) {
    const LavScalar *spelt = u->is_too_large ? scalar : lav_substitute(u->b, scalar, &join->computed);
    u->is_too_large |= spelt->size > scalar->size + LARGEST_GROWTH;
    return spelt;
}

static void add_conditions(Unfolding *u, LavInnerJoin *join, LavScalars conditions) {
    LAV_EACH (condition, conditions) lav_add_conjuncts(u->b, &join->conditions, spelt_out(u, join, condition));
}

static void compute(Unfolding *u, LavInnerJoin *join, const LavScalar *column, const LavScalar *value) {
    value = spelt_out(u, join, value);
    LAV_PUSH(u->arena, &join->computed, (LavDef){.column = column, .value = value});
}

static void append(Unfolding *u, LavInnerJoin *join, const LavInnerJoin *more) {
    LAV_EACH (input, more->inputs) LAV_PUSH(u->arena, &join->inputs, input);
    LAV_EACH (condition, more->conditions) LAV_PUSH(u->arena, &join->conditions, condition);
    LAV_EACH (def, more->computed) LAV_PUSH(u->arena, &join->computed, def);
}

/* Unions of them */

static void add(Unfolding *u, LavInnerJoins *joins, LavInnerJoin join) {
    LAV_EACH (condition, join.conditions)
        if (lav_never_holds(condition)) return;
    u->is_too_large |= joins->count == LAV_MOST_JOINS;
    if (!u->is_too_large) LAV_PUSH(u->arena, joins, join);
}

static LavInnerJoins whole(Unfolding *u, const LavRel *rel) {
    LavInnerJoins joins = {0};
    LavInnerJoin join = {0};
    if (!lav_rel_is_empty(rel) && LAV_PUSH(u->arena, &join.inputs, (LavJoinInput){.rel = rel})) add(u, &joins, join);
    return joins;
}

static void add_pairs(Unfolding *u, LavInnerJoins *joins, const LavInnerJoin *left, LavInnerJoins rights,
                      LavScalars conditions) {
    LAV_EACH (right, rights) {
        LavInnerJoin both = {0};
        append(u, &both, left);
        append(u, &both, &right);
        add_conditions(u, &both, conditions);
        add(u, joins, both);
    }
}

static LavInnerJoins unfold_join(Unfolding *u, const LavRel *rel) {
    LavInnerJoins joins = {0};
    LAV_PUSH(u->arena, &joins, (LavInnerJoin){0});
    LAV_EACH (input, rel->inputs) {
        LavInnerJoins lefts = joins, rights = unfold(u, input);
        LavScalars conditions = input_index + 1 == rel->inputs.count ? rel->scalars : (LavScalars){0};
        joins = (LavInnerJoins){0};
        LAV_EACH (left, lefts) add_pairs(u, &joins, &left, rights, conditions);
    }
    return joins;
}

static LavInnerJoins unfold_defs(Unfolding *u, const LavRel *rel) {
    LavInnerJoins joins = unfold(u, rel->inputs.items[0]);
    for (size_t i = 0; i < joins.count; i++)
        LAV_EACH (def, rel->defs) compute(u, &joins.items[i], def.column, def.value);
    return joins;
}

static LavInnerJoins unfold_union(Unfolding *u, const LavRel *rel) {
    LavInnerJoins joins = {0};
    LAV_EACH (branch, rel->inputs) {
        LavInnerJoins own = unfold(u, branch);
        LAV_EACH (join, own) {
            for (size_t i = 0; i < rel->defs.count && i < branch->defs.count; i++)
                compute(u, &join, rel->defs.items[i].column, branch->defs.items[i].column);
            add(u, &joins, join);
        }
    }
    return joins;
}

/* Optional parts */

/* Whether only one row of `rel` can go with given values of the columns of `other`. */
static bool is_determined(Unfolding *u, const LavRel *rel, const LavRel *other, LavScalars conditions) {
    LavRel join = lav_as_join(u->b, rel);
    LavScalars known = {0};
    join.scalars.capacity = join.scalars.count; /* they are shared */
    LAV_EACH (condition, conditions) LAV_PUSH(u->arena, &join.scalars, condition);
    lav_rel_columns(u->b, other, &known);
    return lav_determined_scans(u->b, &join, known).count == join.inputs.count;
}

static const LavRel *required_part(const LavRel *rel) {
    return rel->kind == LAV_REL_LEFT_JOIN ? required_part(rel->inputs.items[0]) : rel;
}

/* Makes the optional part a part of an input, provided that:
 *   1. its conditions read no other;
 *   2. the result is no larger than the two together: each row finds one partner, or each partner one row. */
static bool absorb(Unfolding *u, LavInnerJoin *join, const LavRel *left_join) {
    const LavRel *part = left_join->inputs.items[1];
    LavScalars conditions = {0};
    LavJoinInput *host = NULL;
    LAV_EACH (condition, left_join->scalars) lav_add_conjuncts(u->b, &conditions, spelt_out(u, join, condition));
    for (LavJoinInput *input = join->inputs.items; input < join->inputs.items + join->inputs.count; input++) {
        LAV_EACH (condition, conditions) {
            if (!lav_reads_from(condition, input->rel)) continue;
            if (host && host != input) return false; /* 1 */
            host = input;
        }
    }
    if (!host) return false;
    if (!is_determined(u, part, host->rel, conditions)) { /* 2 */
        bool is_one_table = lav_as_join(u->b, part).inputs.count == 1;
        if (host->is_repeated || !is_one_table || !is_determined(u, required_part(host->rel), part, conditions))
            return false;
        host->is_repeated = true;
    }
    host->rel = lav_rel_pair(u->b, LAV_REL_LEFT_JOIN, host->rel, part, conditions);
    return true;
}

static void keep_unmatched(Unfolding *u, LavInnerJoin *join, const LavRel *left_join) {
    const LavRel *part = left_join->inputs.items[1];
    LavScalar matches = {.kind = LAV_SCALAR_EXISTS, .rel = lav_rel_filter_all(u->b, part, left_join->scalars)};
    const LavScalar *has_none = lav_unary(u->b, LAV_SCALAR_NOT, spelt_out(u, join, lav_scalar(u->b, matches)));
    lav_add_conjuncts(u->b, &join->conditions, has_none);
    LavScalars columns = {0};
    lav_rel_columns(u->b, part, &columns);
    LAV_EACH (column, columns) compute(u, join, column, &lav_null);
}

static LavInnerJoins unfold_left_join(Unfolding *u, const LavRel *rel) {
    LavInnerJoins joins = {0}, lefts = unfold(u, rel->inputs.items[0]), rights = unfold(u, rel->inputs.items[1]);
    LAV_EACH (left, lefts) {
        if (!absorb(u, &left, rel)) {
            add_pairs(u, &joins, &left, rights, rel->scalars);
            keep_unmatched(u, &left, rel);
        }
        add(u, &joins, left);
    }
    return joins;
}

/* Any relation */

static bool has_join(const LavRel *rel) {
    LAV_EACH (input, rel->inputs)
        if (has_join(input)) return true;
    return rel->inputs.count > 1 && (rel->kind == LAV_REL_JOIN || rel->kind == LAV_REL_LEFT_JOIN);
}

static LavInnerJoins unfold(Unfolding *u, const LavRel *rel) {
    if (u->is_too_large || lav_builder_step_stopped(u->b)) return (LavInnerJoins){0};
    if (!rel->inputs.count || rel->distinct) return whole(u, rel);
    switch (rel->kind) {
    case LAV_REL_JOIN: return unfold_join(u, rel);
    case LAV_REL_LEFT_JOIN: return unfold_left_join(u, rel);
    case LAV_REL_UNION: return has_join(rel) ? unfold_union(u, rel) : whole(u, rel);
    case LAV_REL_PROJECT:
    case LAV_REL_EXTEND:
    case LAV_REL_ORDER: return unfold_defs(u, rel);
    default: return whole(u, rel);
    }
}

bool lav_unfold_joins(LavBuilder *b, const LavRel *root, LavInnerJoins *out) {
    Unfolding u = {b, b->arena, false};
    *out = unfold(&u, root);
    return !u.is_too_large;
}
