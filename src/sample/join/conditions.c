/* Where each condition of a join is tested. */
#include "rewrite/pass/keys.h"
#include "sample/join/division.h"

/* False unless it has two, each of which reads one input. */
static bool find_sides(const LavDivision *d, const LavScalar *condition, size_t *inputs) {
    if (condition->args.count != 2) return false;
    LAV_EACH (side, condition->args) inputs[side_index] = lav_input_read_by(&d->join, &side, 1);
    return inputs[0] < LAV_SEVERAL_INPUTS && inputs[1] < LAV_SEVERAL_INPUTS;
}

/* Groups from several tables */

/* With the first `count` of `lookups`. False if the group reads yet others, and then nothing has changed. */
static bool gather(LavDivision *d, size_t host, LavRels lookups, size_t count) {
    LavDivision gathered = *d;
    LavRel both = {.kind = LAV_REL_JOIN};
    gathered.join.inputs = (LavJoinInputs){0};
    LAV_EACH (input, d->join.inputs) {
        bool is_looked_up = !input.is_repeated && LAV_INDEX_OF(lookups, lav_required_part(input.rel)) < count;
        if (input_index == host || is_looked_up) {
            LAV_PUSH(d->arena, &both.inputs, input.rel);
        } else {
            LAV_PUSH(d->arena, &gathered.join.inputs, input);
        }
    }
    LAV_PUSH(d->arena, &gathered.join.inputs, (LavJoinInput){.rel = lav_rel(d->b, both)});
    if (lav_input_read_by(&gathered.join, d->group.items, d->group.count) == LAV_SEVERAL_INPUTS) return false;
    *d = gathered;
    return true;
}

void lav_gather_lookups(LavDivision *d) {
    if (lav_input_read_by(&d->join, d->group.items, d->group.count) != LAV_SEVERAL_INPUTS) return;
    LavRel all = {.kind = LAV_REL_JOIN, .scalars = d->join.conditions};
    LAV_EACH (input, d->join.inputs) LAV_PUSH(d->arena, &all.inputs, lav_required_part(input.rel));
    LAV_EACH (host, d->join.inputs) {
        LavScalars known = {0};
        lav_rel_columns(d->b, host.rel, &known);
        LavRels lookups = lav_determined_scans(d->b, &all, known);
        for (size_t count = 1; count <= lookups.count; count++)
            if (gather(d, host_index, lookups, count)) return;
    }
}

/* Ties */

static size_t leader_of(LavDivision *d, const LavScalar *value, size_t input) {
    LAV_EACH (end, d->ends)
        if (lav_scalar_equal(end.value, value)) return end.leader;
    size_t own = d->ends.count;
    LAV_PUSH(d->arena, &d->ends, (LavTieEnd){value, input, own});
    return own;
}

/* A tie takes NULL for a value like any other, so the inputs leave out those that must not match. */
static bool add_tie(LavDivision *d, const LavScalar *condition) {
    if (condition->kind != LAV_SCALAR_EQUAL && condition->kind != LAV_SCALAR_SAME) return false;
    size_t inputs[2], leaders[2];
    if (!find_sides(d, condition, inputs)) return false;
    for (size_t side = 0; side < 2; side++) {
        const LavScalar *value = condition->args.items[side];
        leaders[side] = leader_of(d, value, inputs[side]);
        if (condition->kind == LAV_SCALAR_EQUAL)
            lav_add_conjuncts(d->b, &d->own[inputs[side]].scalars, lav_unary(d->b, LAV_SCALAR_NOT_NULL, value));
    }
    size_t first = leaders[leaders[1] < leaders[0]], second = leaders[leaders[1] >= leaders[0]];
    for (size_t i = 0; i < d->ends.count; i++)
        if (d->ends.items[i].leader == second) d->ends.items[i].leader = first;
    return true;
}

/* Ranges */

/* One row with the least or the greatest `value` of an input. */
static const LavRel *extreme_of(LavDivision *d, LavRel input, LavScalarKind kind, const LavScalar *value,
                                const LavScalar **column) {
    LavRel group = {.kind = LAV_REL_GROUP};
    LavDefs renames = {0};
    const LavRel *copy = lav_rel_copy(d->b, lav_rel(d->b, input), &renames);
    *column = lav_define(d->b, &group.defs, "extreme", lav_unary(d->b, kind, lav_substitute(d->b, value, &renames)));
    return lav_rel_over(d->b, group, copy);
}

/* Where x < y, x is below the greatest y, and y above the least x. Leaving the other rows out is often enough to show
 * that a group, or the whole join, is empty. `whole` is as `own` was before any was narrowed. */
static void narrow(LavDivision *d, const LavRel *whole, const LavScalar *filter) {
    bool rises = filter->kind == LAV_SCALAR_LESS || filter->kind == LAV_SCALAR_LESS_OR_EQUAL;
    bool falls = filter->kind == LAV_SCALAR_GREATER || filter->kind == LAV_SCALAR_GREATER_OR_EQUAL;
    size_t inputs[2];
    if (!(rises || falls) || !find_sides(d, filter, inputs)) return;
    for (size_t side = 0, other = 1; side < 2; side++, other--) {
        const LavScalar *sides[] = {filter->args.items[0], filter->args.items[1]};
        LavScalarKind kind = rises == (side == 0) ? LAV_SCALAR_MAX : LAV_SCALAR_MIN;
        const LavRel *extreme = extreme_of(d, whole[inputs[other]], kind, sides[other], &sides[other]);
        LavRel *own = &d->own[inputs[side]];
        LAV_PUSH(d->arena, &own->inputs, extreme);
        lav_add_conjuncts(d->b, &own->scalars, lav_binary(d->b, filter->kind, sides[0], sides[1]));
    }
}

/* All conditions */

void lav_sort_conditions(LavDivision *d) {
    size_t count = d->join.inputs.count;
    if (!(d->own = LAV_NEW_ARRAY(d->arena, LavRel, count))) return;
    LAV_EACH (input, d->join.inputs) {
        d->own[input_index].kind = LAV_REL_JOIN;
        LAV_PUSH(d->arena, &d->own[input_index].inputs, input.rel);
    }
    LAV_EACH (condition, d->join.conditions) {
        size_t input = lav_input_read_by(&d->join, &condition, 1);
        if (input != LAV_SEVERAL_INPUTS) {
            lav_add_conjuncts(d->b, &d->own[input == LAV_NO_INPUT ? 0 : input].scalars, condition);
        } else if (!add_tie(d, condition)) {
            LAV_PUSH(d->arena, &d->filters, condition);
        }
    }
    const LavRel *whole = lav_memdup(d->arena, d->own, count * sizeof *d->own);
    LAV_EACH (filter, d->filters)
        if (whole) narrow(d, whole, filter);
}
