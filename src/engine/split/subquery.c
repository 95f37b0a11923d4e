/* What must run where the relation around it does: a correlated subquery, and the steps of a recursion. Whatever in
 * them stands by itself is placed by itself, and then moved. */
#include "engine/split/placer.h"

typedef struct {
    LavPlacer *p;
    const LavRel *user;
    LavBackend *backend;
    double most_rows;
    bool is_possible;
} Target;

/* What reads from outside */

typedef struct {
    LavArena *arena;
    LavMap defined;
    bool is_open;
} Openness;

static LavStr key_of(const LavScalar *column) {
    return (LavStr){(const char *)&column->id, sizeof column->id};
}

static void note_definitions(void *context, const LavRel *rel) {
    Openness *openness = context;
    LAV_EACH (def, rel->defs) lav_map_put(openness->arena, &openness->defined, key_of(def.column), def.column);
}

static void check_mention(void *context, const LavScalar *column) {
    Openness *openness = context;
    openness->is_open |= !lav_map_get(&openness->defined, key_of(column));
}

static bool reads_previous(const LavRel *rel) {
    LAV_EACH (input, rel->inputs)
        if (rel->kind != LAV_REL_RECURSIVE && reads_previous(input)) return true;
    return rel->kind == LAV_REL_PREVIOUS;
}

static bool is_open(LavPlacer *p, const LavRel *rel) {
    if (reads_previous(rel)) return true;
    Openness openness = {.arena = p->arena};
    lav_rel_visit(rel, note_definitions, &openness);
    lav_scalar_visit_columns(&(LavScalar){.kind = LAV_SCALAR_EXISTS, .rel = rel}, check_mention, &openness);
    return openness.is_open;
}

/* Scalars */

static bool has_subquery(const LavScalar *scalar) {
    LAV_EACH (arg, scalar->args)
        if (has_subquery(arg)) return true;
    return scalar->rel;
}

static const LavScalar *bring_subqueries(Target *t, const LavScalar *scalar) {
    if (!scalar || !t->is_possible || !has_subquery(scalar)) return scalar;
    LavScalar brought = *scalar;
    brought.args = (LavScalars){0};
    LAV_EACH (arg, scalar->args) LAV_PUSH(t->p->arena, &brought.args, bring_subqueries(t, arg));
    if (scalar->rel) {
        brought.rel = lav_bring(t->p, scalar->rel, t->backend, t->most_rows);
        t->is_possible &=
            brought.rel && (!t->backend || lav_dialect_correlates(t->backend->dialect, t->user, brought.rel));
    }
    return lav_scalar(t->p->b, brought);
}

const LavRel *lav_run_at(LavPlacer *p, const LavRel *rel, LavBackend *backend, double most_rows) {
    if (lav_arena_failed(p->arena)) return backend ? NULL : rel;
    Target t = {p, rel, backend, most_rows, !backend || lav_dialect_runs(backend->dialect, &p->domains, rel)};
    LavRel brought = *rel;
    brought.scalars = (LavScalars){0};
    brought.defs = (LavDefs){0};
    LAV_EACH (scalar, rel->scalars) LAV_PUSH(p->arena, &brought.scalars, bring_subqueries(&t, scalar));
    LAV_EACH (def, rel->defs) {
        def.value = bring_subqueries(&t, def.value);
        LAV_PUSH(p->arena, &brought.defs, def);
    }
    return t.is_possible ? lav_rel(p->b, brought) : NULL;
}

/* Relations */

static const LavRel *bring_join(LavPlacer *p, const LavRel *join, LavBackend *backend, double most_rows) {
    LavRel brought = {.kind = LAV_REL_JOIN}, closed = {.kind = LAV_REL_JOIN};
    LavPlaceds placed = {0};
    LAV_EACH (input, join->inputs) {
        if (!is_open(p, input)) {
            LAV_PUSH(p->arena, &closed.inputs, input);
            LAV_PUSH(p->arena, &placed, lav_place(p, input));
        } else if ((input = lav_bring(p, input, backend, most_rows))) {
            LAV_PUSH(p->arena, &brought.inputs, input);
        } else {
            return NULL;
        }
    }
    LavScalars own = {0};
    LAV_EACH (condition, join->scalars) {
        closed.scalars = (LavScalars){&condition, 1, 1};
        LavScalars *list = condition->random || is_open(p, &closed) ? &brought.scalars : &own;
        LAV_PUSH(p->arena, list, condition);
    }
    LavPlaceds linked = lav_join_linked(p, placed, &own);
    LAV_EACH (condition, own) LAV_PUSH(p->arena, &brought.scalars, condition);
    LAV_EACH (part, linked) {
        const LavRel *moved = lav_move(p, part, backend, most_rows);
        if (!moved) return NULL;
        LAV_PUSH(p->arena, &brought.inputs, moved);
    }
    return lav_run_at(p, lav_rel(p->b, brought), backend, most_rows);
}

static const LavRel *bring_input(LavPlacer *p, const LavRel *input, LavBackend *backend, double most_rows) {
    if (is_open(p, input)) return lav_bring(p, input, backend, most_rows);
    return (input->kind == LAV_REL_PROJECT ? lav_move_branch : lav_move)(p, lav_place(p, input), backend, most_rows);
}

const LavRel *lav_bring(LavPlacer *p, const LavRel *rel, LavBackend *backend, double most_rows) {
    if (lav_builder_step_stopped(p->b)) return backend ? NULL : rel;
    if (rel->kind == LAV_REL_SCAN) return lav_move(p, lav_place(p, rel), backend, most_rows);
    if (rel->kind == LAV_REL_JOIN) return bring_join(p, rel, backend, most_rows);
    LavRel brought = *rel;
    brought.inputs = (LavRels){0};
    LAV_EACH (input, rel->inputs) {
        if (!(input = bring_input(p, input, backend, most_rows))) return NULL;
        LAV_PUSH(p->arena, &brought.inputs, input);
    }
    return lav_run_at(p, lav_rel(p->b, brought), backend, most_rows);
}
