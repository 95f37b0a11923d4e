/* Each kind of relation but the joins, from the leaves up. */
#include <math.h>

#include "engine/split/placer.h"
#include "rewrite/pass/partials.h"
#include "rewrite/pass/pass.h"

/* Steps that are put off */

void lav_defer(LavPlacer *p, LavPlaced *placed, const LavRel *step) {
    LavRels steps = {0}; /* the list may be shared */
    LAV_EACH (earlier, placed->deferred) LAV_PUSH(p->arena, &steps, earlier);
    LAV_PUSH(p->arena, &steps, step);
    placed->deferred = steps;
}

bool lav_reads_deferred(const LavRel *rel, const LavPlaced *placed) {
    LAV_EACH (step, placed->deferred) {
        LAV_EACH (scalar, rel->scalars)
            if (lav_reads_from(scalar, step)) return true;
        LAV_EACH (def, rel->defs)
            if (def.value && lav_reads_from(def.value, step)) return true;
    }
    return false;
}

static bool defers_filter(const LavPlaced *placed) {
    LAV_EACH (step, placed->deferred)
        if (step->kind == LAV_REL_JOIN) return true;
    return false;
}

/* Whether it gives the same rows if it comes before the steps that are put off. */
static bool may_overtake(const LavRel *rel, const LavPlaced *input) {
    if (!input->deferred.count) return true;
    switch (rel->kind) {
    case LAV_REL_JOIN:
    case LAV_REL_EXTEND:
    case LAV_REL_ORDER: return !lav_reads_deferred(rel, input); /* SQLite keeps the order of what it is handed */
    case LAV_REL_SLICE: return rel->limit >= 0 && !defers_filter(input);
    default: return false;
    }
}

/* Relations of one input */

static bool stays(LavPlacer *p, const LavRel *rel, LavPlaced *placed) {
    const LavRel *over = lav_rel_over(p->b, *rel, placed->rel);
    if (!may_overtake(rel, placed) || !(over = lav_run_at(p, over, placed->at, placed->size.rows))) return false;
    placed->rel = over;
    return true;
}

static LavPlaced apply(LavPlacer *p, const LavRel *rel, LavPlaced placed) {
    if (!stays(p, rel, &placed)) {
        placed = lav_fetch_rows(p, placed);
        stays(p, rel, &placed);
    }
    placed.size = lav_estimate_over(placed.size, rel);
    return placed;
}

/* A test of a few rows against a large table is best made at that table. */
static bool goes_to_subquery(LavPlacer *p, const LavRel *step, LavPlaced *placed) {
    const LavStoredTable *table = lav_largest_table(step);
    if (!table || !table->backend || table->backend == placed->at) return false;
    LavPlaced moved = {.at = table->backend, .size = placed->size};
    moved.rel = lav_move(p, *placed, moved.at, lav_estimate_table(table).rows);
    if (!moved.rel || !stays(p, step, &moved)) return false;
    *placed = moved;
    return true;
}

/* A filter or an extension with one scalar. What is random is drawn for the rows that it was written for. */
static LavPlaced take_step(LavPlacer *p, LavRel step, const LavScalar *scalar, LavPlaced placed) {
    const LavRel *rel = lav_rel(p->b, step);
    if (scalar->random) return apply(p, rel, lav_fetch_rows(p, placed));
    if (!goes_to_subquery(p, rel, &placed) && !stays(p, rel, &placed)) lav_defer(p, &placed, rel);
    return placed;
}

LavPlaced lav_place_filter(LavPlacer *p, LavPlaced input, const LavScalar *condition) {
    LavRel filter = {.kind = LAV_REL_JOIN};
    LAV_PUSH(p->arena, &filter.scalars, condition);
    LavPlaced placed = take_step(p, filter, condition, input);
    placed.size = lav_estimate_filter(input.size, input.rel, condition);
    return placed;
}

static LavPlaced place_extend(LavPlacer *p, const LavRel *rel) {
    LavPlaced placed = lav_place(p, rel->inputs.items[0]);
    if (stays(p, rel, &placed)) return placed;
    LAV_EACH (def, rel->defs) {
        LavRel extend = {.kind = LAV_REL_EXTEND};
        LAV_PUSH(p->arena, &extend.defs, def);
        placed = take_step(p, extend, def.value, placed);
    }
    return placed;
}

/* Groups */

typedef struct {
    LavPlacer *p;
    const LavDialect *dialect;
} Engine;

static bool computes(void *context, const LavScalar *scalar) {
    const Engine *engine = context;
    return lav_dialect_runs(engine->dialect, &engine->p->domains,
                            &(LavRel){.kind = LAV_REL_EXTEND, .defs = {&(LavDef){.value = scalar}, 1, 1}});
}

/* A backend that can't compute a group can still merge the rows that are alike in all that the rest reads. */
static LavPlaced place_group(LavPlacer *p, const LavRel *rel) {
    LavPlaced placed = lav_place(p, rel->inputs.items[0]), whole = placed;
    if (!placed.at || stays(p, rel, &whole)) return apply(p, rel, placed);
    LavPartials partials = {.b = p->b, .input = placed.rel, .computer = {computes, &(Engine){p, placed.at->dialect}}};
    LAV_EACH (step, placed.deferred) {
        LAV_EACH (condition, step->scalars) lav_partials_keep(&partials, condition);
        LAV_EACH (def, step->defs) lav_partials_keep(&partials, def.value);
    }
    LavRel outer;
    const LavRel *inner = lav_partials_split(&partials, rel, &outer) ? lav_partials_group(&partials, placed.rel) : NULL;
    if (!inner || !(inner = lav_run_at(p, inner, placed.at, placed.size.rows))) return apply(p, rel, placed);
    lav_domains_learn(&p->domains, inner);
    placed.rel = inner;
    return apply(p, lav_rel(p->b, outer), lav_fetch_rows(p, placed));
}

/* Unions and recursions */

static const LavRel *unite_at(LavPlacer *p, const LavRel *rel, LavPlaceds branches, LavBackend *backend,
                              double most_rows) {
    LavRel united = *rel;
    united.inputs = (LavRels){0};
    LAV_EACH (branch, branches) {
        const LavRel *moved = lav_move_branch(p, branch, backend, most_rows);
        if (!moved) return NULL;
        LAV_PUSH(p->arena, &united.inputs, moved);
    }
    return lav_run_at(p, lav_rel(p->b, united), backend, most_rows);
}

static LavPlaced place_union(LavPlacer *p, const LavRel *rel) {
    LavPlaceds branches = {0};
    LavPlaced united = {0};
    double most_rows = 0;
    LAV_EACH (input, rel->inputs) {
        LavPlaced branch = lav_place(p, input);
        LAV_PUSH(p->arena, &branches, branch);
        united.size.rows += branch.size.rows;
        united.size.unfiltered += branch.size.unfiltered;
        if (!branch.at || branch.size.rows <= most_rows) continue;
        united.at = branch.at;
        most_rows = branch.size.rows;
    }
    if (united.at && (united.rel = unite_at(p, rel, branches, united.at, most_rows))) return united;
    return (LavPlaced){unite_at(p, rel, branches, NULL, 0), .size = united.size};
}

/* Constant rows or a recursion, neither of which has an input to follow. */
static LavPlaced place_whole(LavPlacer *p, const LavRel *rel) {
    const LavStoredTable *table = lav_largest_table(rel);
    double count = fmax((double)rel->count, 1);
    LavPlaced placed = {.at = table && table->backend ? table->backend : p->home,
                        .size = table ? lav_estimate_table(table) : (LavEstimate){count, count}};
    if (placed.at && (placed.rel = lav_bring(p, rel, placed.at, placed.size.rows))) return placed;
    return (LavPlaced){lav_bring(p, rel, NULL, 0), .size = placed.size};
}

static LavPlaced place_anew(LavPlacer *p, const LavRel *rel) {
    switch (rel->kind) {
    case LAV_REL_SCAN: return lav_place_scan(p, rel);
    case LAV_REL_VALUES:
    case LAV_REL_PREVIOUS:
    case LAV_REL_RECURSIVE: return place_whole(p, rel);
    case LAV_REL_MERGE:
    case LAV_REL_UNION: return place_union(p, rel);
    case LAV_REL_JOIN: return lav_place_join(p, rel);
    case LAV_REL_LEFT_JOIN: return lav_place_left_join(p, rel);
    case LAV_REL_EXTEND: return place_extend(p, rel);
    case LAV_REL_GROUP: return place_group(p, rel);
    default: return apply(p, rel, lav_place(p, rel->inputs.items[0]));
    }
}

/* A subquery is tried at several backends, and so are those inside it. */
LavPlaced lav_place(LavPlacer *p, const LavRel *rel) {
    if (lav_builder_step_stopped(p->b)) return (LavPlaced){rel, .size = {1, 1}};
    LavStr key = lav_address_as_key(p->arena, rel);
    const LavPlaced *known = lav_map_get(&p->placed, key);
    if (known) return *known;
    LavPlaced placed = place_anew(p, rel);
    if ((known = lav_memdup(p->arena, &placed, sizeof placed))) lav_map_put(p->arena, &p->placed, key, known);
    return placed;
}
