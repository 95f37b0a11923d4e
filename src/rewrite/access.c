/* An index costs about as much as ten scans, so we ask only for those on the way from where a join can start, such as
 * a name that is looked up, to its other tables. Which way it then goes is the engine's choice. */
#include "rewrite/access.h"

#include "rewrite/pass/keys.h"

enum { FEWEST_ROWS = 200, WIDEST_COVERING = 4 };

typedef struct {
    LavBuilder *b;
    LavIndexes indexes;
} Advice;

/* A join part of the way through. */
typedef struct {
    Advice *advice;
    LavScalars conditions;
    LavRel unreached;
} Route;

static void add_field(LavArena *arena, LavIndex *index, size_t field) {
    LAV_EACH (known, index->fields) {
        if (known == field) return;
    }
    LAV_PUSH(arena, &index->fields, field);
}

static bool is_given(const Route *route, const LavScalar *scalar) {
    return scalar != &lav_false && !scalar->random && !lav_reads_from(scalar, &route->unreached);
}

static void fix(const Route *route, const LavRel *scan, const LavScalar *column, const LavScalar *by, LavIndex *index) {
    const LavDef *def = lav_def_find(&scan->defs, column);
    if (def && is_given(route, by)) add_field(route->advice->b->arena, index, def->field);
}

static void add_fixed_by(const Route *route, const LavRel *scan, const LavScalar *condition, LavIndex *index) {
    const LavScalar *const *args = condition->args.items;
    size_t half = condition->args.count / 2;
    if (index->fields.count == 0) index->sparse = condition->kind == LAV_SCALAR_EQUAL;
    switch (condition->kind) {
    case LAV_SCALAR_EQUAL:
    case LAV_SCALAR_SAME: fix(route, scan, args[1], args[0], index); /* fall through */
    case LAV_SCALAR_IN: fix(route, scan, args[0], args[1], index); break;
    case LAV_SCALAR_FITS:
        for (size_t i = 0; i < half; i++) fix(route, scan, args[i], args[half + i], index);
        break;
    default: break;
    }
}

/* The fields of `input` that constants and what has been reached fix. */
static LavIndex fixed_fields(const Route *route, const LavRel *input) {
    LavIndex index = {.table = input->table};
    if (input->kind != LAV_REL_SCAN) return index;
    LAV_EACH (condition, route->conditions) add_fixed_by(route, input, condition, &index);
    return index;
}

static bool uses_key(const LavIndex *index) {
    LAV_EACH (field, index->fields) {
        if (field == 0 && index->table->key_indexed) return true;
    }
    return false;
}

static bool is_worth_making(const LavIndex *index) {
    return index->fields.count && index->table->rows >= FEWEST_ROWS && !uses_key(index);
}

static Route reach(Route route, const LavRel *input) {
    LavIndex index = fixed_fields(&route, input);
    bool is_new = is_worth_making(&index);
    if (is_new && input->ordered)
        LAV_EACH (def, input->defs) add_field(route.advice->b->arena, &index, def.field);
    if (is_new) LAV_PUSH(route.advice->b->arena, &route.advice->indexes, index);
    LavRels before = route.unreached.inputs;
    route.unreached.inputs = (LavRels){0};
    LAV_EACH (other, before) {
        if (other != input) LAV_PUSH(route.advice->b->arena, &route.unreached.inputs, other);
    }
    return route;
}

/* An input that can be looked up, by its key if any can; NULL if none can. */
static const LavRel *next_input(const Route *route) {
    const LavRel *next = NULL;
    if (lav_builder_stopped(route->advice->b)) return NULL;
    LAV_EACH (input, route->unreached.inputs) {
        LavIndex index = fixed_fields(route, input);
        if (uses_key(&index)) return input;
        if (index.fields.count && !next) next = input;
    }
    return next;
}

static void follow_from(Route route, const LavRel *start) {
    for (const LavRel *input = start; input; input = next_input(&route)) route = reach(route, input);
}

static void advise_join(Advice *advice, const LavRel *join) {
    Route route = {advice, join->scalars, *join};
    if (join->inputs.count == 0) return;
    if (join->ordered) {
        LAV_EACH (input, join->inputs) route = reach(route, input);
        return;
    }
    const LavRel *start = next_input(&route);
    LavIndex first = start ? fixed_fields(&route, start) : (LavIndex){0};
    if (uses_key(&first)) {
        follow_from(route, start);
        return;
    }
    const LavRel *largest = NULL;
    LAV_EACH (input, join->inputs) {
        if (lav_builder_stopped(advice->b)) return;
        if (input->kind != LAV_REL_SCAN || input->table->spelling || fixed_fields(&route, input).fields.count) {
            start = input;
            follow_from(route, input);
        } else if (!largest || input->table->rows > largest->table->rows) {
            largest = input;
        }
    }
    if (!start) follow_from(route, largest);
}

static void advise_left_join(Advice *advice, const LavRel *left_join) {
    Route route = {advice, left_join->scalars, lav_as_join(advice->b, left_join->inputs.items[1])};
    if (route.unreached.inputs.count == 1) reach(route, route.unreached.inputs.items[0]);
}

typedef struct {
    LavArena *arena;
    const LavRel *scan;
    LavIndex index;
} Covering;

static void cover(void *context, const LavScalar *column) {
    Covering *covering = context;
    const LavDef *def = lav_def_find(&covering->scan->defs, column);
    if (def) add_field(covering->arena, &covering->index, def->field);
}

/* A narrow index that has all that a group reads, in the order of its keys, saves both the table and the sort. */
static void advise_group(Advice *advice, const LavRel *group) {
    LavRel input = lav_as_join(advice->b, group->inputs.items[0]);
    if (group->count == 0 || input.inputs.count != 1 || input.inputs.items[0]->kind != LAV_REL_SCAN) return;
    Covering covering = {advice->b->arena, input.inputs.items[0], {.table = input.inputs.items[0]->table}};
    LAV_EACH (def, group->defs) {
        if (def_index < group->count && def.value->kind != LAV_SCALAR_COLUMN) return;
        lav_scalar_visit_columns(def.value, cover, &covering);
    }
    LAV_EACH (condition, input.scalars) {
        if (lav_is_selective(condition)) return;
        covering.index.sparse |=
            condition->kind == LAV_SCALAR_NOT_NULL && condition->args.items[0] == group->defs.items[0].value;
        lav_scalar_visit_columns(condition, cover, &covering);
    }
    if (covering.index.fields.count <= WIDEST_COVERING && is_worth_making(&covering.index))
        LAV_PUSH(advice->b->arena, &advice->indexes, covering.index);
}

static void advise(void *advice, const LavRel *rel) {
    if (rel->kind == LAV_REL_JOIN) advise_join(advice, rel);
    if (rel->kind == LAV_REL_LEFT_JOIN) advise_left_join(advice, rel);
    if (rel->kind == LAV_REL_GROUP) advise_group(advice, rel);
}

LavIndexes lav_plan_indexes(LavBuilder *b, const LavRel *root) {
    Advice advice = {.b = b};
    lav_rel_visit(root, advise, &advice);
    return advice.indexes;
}
