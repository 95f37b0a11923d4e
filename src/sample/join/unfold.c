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

size_t lav_input_read_by(const LavInnerJoin *join, const LavScalar *const *scalars, size_t count) {
    size_t read = LAV_NO_INPUT;
    LAV_EACH (input, join->inputs) {
        bool is_read = false;
        for (size_t i = 0; i < count && !is_read; i++) is_read = lav_reads_from(scalars[i], input.rel);
        if (is_read) read = read == LAV_NO_INPUT ? input_index : LAV_SEVERAL_INPUTS;
    }
    return read;
}

static const LavScalar *spelt_out(Unfolding *u, const LavInnerJoin *join, const LavScalar *scalar) {
    const LavScalar *spelt = u->is_too_large ? scalar : lav_substitute(u->b, scalar, &join->computed);
    u->is_too_large |= spelt->size > scalar->size + LARGEST_GROWTH;
    return spelt;
}

static void compute(Unfolding *u, LavInnerJoin *join, const LavScalar *column, const LavScalar *value) {
    value = spelt_out(u, join, value);
    LAV_PUSH(u->arena, &join->computed, (LavDef){.column = column, .value = value});
}

static void append(Unfolding *u, LavInnerJoin *join, const LavInnerJoin *more) {
    LAV_EACH (input, more->inputs) LAV_PUSH(u->arena, &join->inputs, input);
    LAV_EACH (condition, more->conditions) LAV_PUSH(u->arena, &join->conditions, condition);
    LAV_EACH (def, more->computed) LAV_PUSH(u->arena, &join->computed, def);
    LAV_EACH (absence, more->absences) LAV_PUSH(u->arena, &join->absences, absence);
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

/* The ways in which a variable that may be unbound agrees with another: each but the last is an IS NULL. Any other
 * condition has itself for its one way. */
static LavScalars ways_of(Unfolding *u, const LavScalar *condition) {
    LavScalars args = condition->args, ways = {0}, equalities = {0};
    bool is_choice = condition->kind == LAV_SCALAR_OR;
    for (size_t i = 0; i + 1 < args.count; i++) is_choice &= args.items[i]->kind == LAV_SCALAR_IS_NULL;
    if (is_choice) return args;
    if (condition->kind == LAV_SCALAR_FITS) {
        size_t width = args.count / 2;
        for (size_t i = 0; i < width; i++)
            LAV_PUSH(u->arena, &equalities, lav_binary(u->b, LAV_SCALAR_EQUAL, args.items[i], args.items[width + i]));
        LAV_PUSH(u->arena, &ways, lav_unary(u->b, LAV_SCALAR_IS_NULL, lav_scalar_at(args, width)));
        condition = lav_apply(u->b, LAV_SCALAR_AND, equalities);
    }
    LAV_PUSH(u->arena, &ways, condition);
    return ways;
}

/* Each way makes a join of its own, in which an equality is a tie, and not a filter on a product. */
static void add_under(Unfolding *u, LavInnerJoins *joins, LavInnerJoin join, LavScalars conditions) {
    LAV_EACH (condition, conditions) {
        const LavScalar *spelt = spelt_out(u, &join, condition);
        LavScalars ways =
            lav_input_read_by(&join, &spelt, 1) == LAV_SEVERAL_INPUTS ? ways_of(u, spelt) : (LavScalars){0};
        for (size_t i = 0; i + 1 < ways.count && !u->is_too_large; i++) {
            LavInnerJoin unbound = {0};
            size_t done = condition_index + 1;
            append(u, &unbound, &join);
            lav_add_conjuncts(u->b, &unbound.conditions, ways.items[i]);
            add_under(u, joins, unbound, (LavScalars){conditions.items + done, .count = conditions.count - done});
            lav_add_conjuncts(u->b, &join.conditions, lav_unary(u->b, LAV_SCALAR_NOT, ways.items[i]));
        }
        lav_add_conjuncts(u->b, &join.conditions, ways.count ? ways.items[ways.count - 1] : spelt);
    }
    add(u, joins, join);
}

static void add_pairs(Unfolding *u, LavInnerJoins *joins, const LavInnerJoin *left, LavInnerJoins rights,
                      LavScalars conditions) {
    LAV_EACH (right, rights) {
        LavInnerJoin both = {0};
        append(u, &both, left);
        append(u, &both, &right);
        add_under(u, joins, both, conditions);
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

static bool has_join(const LavRel *rel) {
    LAV_EACH (input, rel->inputs)
        if (has_join(input)) return true;
    return rel->inputs.count > 1 && (rel->kind == LAV_REL_JOIN || rel->kind == LAV_REL_LEFT_JOIN);
}

/* Whether only one row of `rel` can go with given values of the columns of `other`. */
static bool is_determined(Unfolding *u, const LavRel *rel, const LavRel *other, LavScalars conditions) {
    LavRel join = lav_as_join(u->b, rel);
    LavScalars known = {0};
    join.scalars.capacity = join.scalars.count; /* they are shared */
    LAV_EACH (condition, conditions) LAV_PUSH(u->arena, &join.scalars, condition);
    lav_rel_columns(u->b, other, &known);
    return lav_determined_scans(u->b, &join, known).count == join.inputs.count;
}

/* Makes the optional part a part of an input, provided that:
 *   1. its conditions read no other;
 *   2. the result is no larger than the two together: each row finds one partner, or each partner one row. */
static bool absorb(Unfolding *u, LavInnerJoin *join, const LavRel *left_join) {
    const LavRel *part = left_join->inputs.items[1];
    LavScalars conditions = {0};
    LAV_EACH (condition, left_join->scalars) lav_add_conjuncts(u->b, &conditions, spelt_out(u, join, condition));
    size_t read = lav_input_read_by(join, conditions.items, conditions.count);
    if (read == LAV_NO_INPUT || read == LAV_SEVERAL_INPUTS) return false; /* 1 */
    LavJoinInput *host = &join->inputs.items[read];
    if (!is_determined(u, part, host->rel, conditions)) { /* 2 */
        if (host->is_repeated || has_join(part) || !is_determined(u, lav_required_part(host->rel), part, conditions))
            return false;
        host->is_repeated = true;
    }
    host->rel = lav_rel_pair(u->b, LAV_REL_LEFT_JOIN, host->rel, part, conditions);
    return true;
}

/* Without what has no say in whether it has a row under the conditions. */
static const LavRel *deciding_part(const LavRel *part, LavScalars conditions) {
    if (part->kind != LAV_REL_LEFT_JOIN && part->kind != LAV_REL_EXTEND) return part;
    const LavRel *added = part->kind == LAV_REL_EXTEND ? &(LavRel){.defs = part->defs} : part->inputs.items[1];
    LAV_EACH (condition, conditions)
        if (lav_reads_from(condition, added)) return part;
    return deciding_part(part->inputs.items[0], conditions);
}

/* The first key is a constant, which the first value equals where the conditions on the left alone hold. */
static bool find_keys(Unfolding *u, const LavRel *left, const LavRel *part, LavScalars conditions, LavAbsence *out) {
    LavScalars on_left = {0}, on_part = {0};
    LAV_PUSH(u->arena, &out->values, &lav_true);
    LAV_PUSH(u->arena, &out->keys, &lav_true);
    LAV_EACH (condition, conditions) {
        if (!lav_reads_from(condition, part) || !lav_reads_from(condition, left)) {
            LavScalars *side = lav_reads_from(condition, part) ? &on_part : &on_left;
            LAV_PUSH(u->arena, side, condition);
            continue;
        }
        if (condition->kind != LAV_SCALAR_EQUAL && condition->kind != LAV_SCALAR_SAME) return false;
        bool is_turned = lav_reads_from(condition->args.items[0], part);
        const LavScalar *value = condition->args.items[is_turned], *key = condition->args.items[!is_turned];
        if (lav_reads_from(value, part) || lav_reads_from(key, left)) return false;
        size_t earlier = LAV_INDEX_OF(out->values, value);
        if (earlier < out->values.count) {
            LAV_PUSH(u->arena, &on_part, lav_binary(u->b, LAV_SCALAR_SAME, lav_scalar_at(out->keys, earlier), key));
        } else {
            LAV_PUSH(u->arena, &out->values, value);
            LAV_PUSH(u->arena, &out->keys, key);
        }
        if (condition->kind == LAV_SCALAR_EQUAL)
            LAV_PUSH(u->arena, &on_left, lav_unary(u->b, LAV_SCALAR_NOT_NULL, value));
    }
    if (!out->values.items) return false;
    out->values.items[0] = lav_binary(u->b, LAV_SCALAR_WHEN, lav_apply(u->b, LAV_SCALAR_AND, on_left), &lav_true);
    out->part = unfold(u, lav_rel_filter_all(u->b, part, on_part));
    return true;
}

static LavAbsence absence_of(Unfolding *u, const LavRel *left_join) {
    const LavRel *part = deciding_part(left_join->inputs.items[1], left_join->scalars);
    LavScalar matches = {.kind = LAV_SCALAR_EXISTS, .rel = lav_rel_filter_all(u->b, part, left_join->scalars)};
    LavAbsence absence = {0};
    if (!find_keys(u, left_join->inputs.items[0], part, left_join->scalars, &absence)) absence = (LavAbsence){0};
    absence.condition = lav_unary(u->b, LAV_SCALAR_NOT, lav_scalar(u->b, matches));
    return absence;
}

static void keep_unmatched(Unfolding *u, LavInnerJoin *join, const LavRel *part, LavAbsence absence) {
    LavScalars values = absence.values, columns = {0};
    absence.values = (LavScalars){0};
    absence.condition = spelt_out(u, join, absence.condition);
    LAV_EACH (value, values) LAV_PUSH(u->arena, &absence.values, spelt_out(u, join, value));
    LAV_PUSH(u->arena, &join->absences, absence);
    lav_rel_columns(u->b, part, &columns);
    LAV_EACH (column, columns) compute(u, join, column, &lav_null);
}

static LavInnerJoins unfold_left_join(Unfolding *u, const LavRel *rel) {
    const LavRel *part = rel->inputs.items[1];
    LavInnerJoins joins = {0}, lefts = unfold(u, rel->inputs.items[0]), rights = {0};
    LavAbsence absence = {0};
    LAV_EACH (left, lefts) {
        if (!absorb(u, &left, rel)) {
            if (!absence.condition) rights = unfold(u, part), absence = absence_of(u, rel);
            add_pairs(u, &joins, &left, rights, rel->scalars);
            keep_unmatched(u, &left, part, absence);
        }
        add(u, &joins, left);
    }
    return joins;
}

/* Any relation */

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
