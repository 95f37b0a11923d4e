#include "sample/join/divide.h"

#include "rewrite/pass/pass.h"
#include "sample/join/unfold.h"

#define NO_INPUT SIZE_MAX
#define SEVERAL_INPUTS (SIZE_MAX - 1)

/* One side of an equality between inputs. */
typedef struct {
    const LavScalar *value;
    size_t input;
    size_t leader; /* the first end that it must equal, which may be itself */
} End;

typedef struct {
    LavBuilder *b;
    LavArena *arena;
    const LavPlanOptions *options;
    const LavInnerJoin *join;
    LavScalars *own; /* conditions, by input */
    LAV_VEC(End) ends;
    LavScalars filters, outputs, group;
} Division;

/* Conditions */

static size_t input_read_by(const Division *d, const LavScalar *scalar) {
    size_t read = NO_INPUT;
    LAV_EACH (input, d->join->inputs)
        if (lav_reads_from(scalar, input.rel)) read = read == NO_INPUT ? input_index : SEVERAL_INPUTS;
    return read;
}

static size_t leader_of(Division *d, const LavScalar *value, size_t input) {
    LAV_EACH (end, d->ends)
        if (lav_scalar_equal(end.value, value)) return end.leader;
    size_t own = d->ends.count;
    LAV_PUSH(d->arena, &d->ends, (End){value, input, own});
    return own;
}

/* A tie takes NULL for a value like any other, so the inputs leave out those that must not match. */
static bool add_tie(Division *d, const LavScalar *condition) {
    if (condition->kind != LAV_SCALAR_EQUAL && condition->kind != LAV_SCALAR_SAME) return false;
    size_t inputs[2], leaders[2];
    for (size_t side = 0; side < 2; side++)
        if ((inputs[side] = input_read_by(d, lav_scalar_at(condition->args, side))) >= SEVERAL_INPUTS) return false;
    for (size_t side = 0; side < 2; side++) {
        const LavScalar *value = condition->args.items[side];
        leaders[side] = leader_of(d, value, inputs[side]);
        if (condition->kind == LAV_SCALAR_EQUAL)
            lav_add_conjuncts(d->b, &d->own[inputs[side]], lav_unary(d->b, LAV_SCALAR_NOT_NULL, value));
    }
    size_t first = leaders[leaders[1] < leaders[0]], second = leaders[leaders[1] >= leaders[0]];
    for (size_t i = 0; i < d->ends.count; i++)
        if (d->ends.items[i].leader == second) d->ends.items[i].leader = first;
    return true;
}

static void sort_conditions(Division *d) {
    LAV_EACH (condition, d->join->conditions) {
        size_t input = input_read_by(d, condition);
        if (input != SEVERAL_INPUTS) {
            lav_add_conjuncts(d->b, &d->own[input == NO_INPUT ? 0 : input], condition);
        } else if (!add_tie(d, condition)) {
            LAV_PUSH(d->arena, &d->filters, condition);
        }
    }
}

static size_t count_ties(const Division *d) {
    size_t count = 0;
    LAV_EACH (end, d->ends) count += end.leader == end_index;
    return count;
}

/* Statements */

static LavFragment *fragment_of(Division *d, LavRel project, const LavRel *input) {
    LavFragment fragment = {.root = lav_optimize(d->b, lav_rel_over(d->b, project, input), d->options)};
    return lav_memdup(d->arena, &fragment, sizeof fragment);
}

/* NULL if the input has no part in the tie. If it has several ends there, it holds them equal itself. */
static const LavScalar *end_in(Division *d, size_t input, size_t leader) {
    const LavScalar *first = NULL;
    LAV_EACH (end, d->ends) {
        if (end.input != input || end.leader != leader) continue;
        if (first) lav_add_conjuncts(d->b, &d->own[input], lav_binary(d->b, LAV_SCALAR_SAME, first, end.value));
        if (!first) first = end.value;
    }
    return first;
}

static LavTies define_ties(Division *d, size_t input, LavDefs *defs) {
    LavTies ties = 0, tie = 1;
    LAV_EACH (end, d->ends) {
        if (end.leader != end_index) continue;
        const LavScalar *value = end_in(d, input, end_index);
        if (value) lav_define(d->b, defs, "tie", value);
        if (value) ties |= tie;
        tie <<= 1;
    }
    return ties;
}

typedef struct {
    LavArena *arena;
    const LavRel *input;
    LavScalars found;
} Search;

static void note_column(void *context, const LavScalar *column) {
    Search *search = context;
    if (lav_rel_has_column(search->input, column)) LAV_PUSH_NEW(search->arena, &search->found, column);
}

static LavScalars columns_to_check(const Division *d, const LavRel *input) {
    Search search = {.arena = d->arena, .input = input};
    LAV_EACH (filter, d->filters) lav_scalar_visit_columns(filter, note_column, &search);
    LAV_EACH (output, d->outputs) lav_scalar_visit_columns(output, note_column, &search);
    return search.found;
}

/* Adds the columns that it hands on to `candidate`. */
static LavJoinTable define_table(Division *d, size_t index, bool has_group, LavScalars *candidate) {
    const LavRel *input = d->join->inputs.items[index].rel;
    LavRel project = {.kind = LAV_REL_PROJECT};
    LavScalars rest = columns_to_check(d, input);
    LavJoinTable table = {.ties = define_ties(d, index, &project.defs),
                          .group_width = has_group ? d->group.count : 0,
                          .rest_width = rest.count};
    for (size_t i = 0; i < table.group_width; i++) lav_define(d->b, &project.defs, "group", d->group.items[i]);
    LAV_EACH (column, rest) {
        lav_define(d->b, &project.defs, column->name, column);
        LAV_PUSH(d->arena, candidate, column);
    }
    if (!project.defs.count) lav_define(d->b, &project.defs, "any", &lav_true);
    table.rows = fragment_of(d, project, lav_rel_filter_all(d->b, input, d->own[index]));
    return table;
}

static void define_check(Division *d, LavScalars candidate, LavDividedJoin *out) {
    LavFragment *source = out->candidates = LAV_NEW(d->arena, LavFragment);
    if (!source || !(source->wanted = LAV_NEW_ARRAY(d->arena, bool, candidate.count))) return;
    LavRel scan = {.kind = LAV_REL_SCAN, .table = &source->table}, project = {.kind = LAV_REL_PROJECT};
    source->table.name = "sample:candidates";
    LAV_EACH (column, candidate) {
        source->wanted[column_index] = true;
        LAV_PUSH(d->arena, &source->table.columns,
                 (LavStoredColumn){.name = LAV_PHRASE(d->arena, "c%zu", column_index)});
        LAV_PUSH(d->arena, &scan.defs, (LavDef){.column = column, .field = column_index});
    }
    if (lav_arena_failed(d->arena)) return;
    lav_define(d->b, &project.defs, "number", candidate.items[0]);
    LAV_EACH (output, d->outputs) lav_define(d->b, &project.defs, "value", output);
    out->check = fragment_of(d, project, lav_rel_filter_all(d->b, lav_rel(d->b, scan), d->filters));
}

/* Joins */

static size_t find_group_table(const Division *d) {
    size_t table = NO_INPUT;
    LAV_EACH (part, d->group) {
        size_t read = input_read_by(d, part);
        if (read != NO_INPUT) table = table == NO_INPUT || table == read ? read : SEVERAL_INPUTS;
    }
    return table == NO_INPUT ? 0 : table;
}

static const char *divide_join(Division *d, LavDividedJoin *out) {
    if (d->join->inputs.count > LAV_MOST_JOIN_TABLES) return "joins too many tables";
    if (!(d->own = LAV_NEW_ARRAY(d->arena, LavScalars, d->join->inputs.count))) return NULL;
    sort_conditions(d);
    if (count_ties(d) > LAV_MOST_TIES) return "joins on too many columns";
    *out = (LavDividedJoin){.group_table = d->group.count ? find_group_table(d) : LAV_NONE,
                            .has_filter = d->filters.count};
    if (out->group_table == SEVERAL_INPUTS) return "takes its groups from several tables";
    LavScalars candidate = {0};
    LAV_PUSH(d->arena, &candidate, lav_column(d->b, "number"));
    for (size_t i = 0; i < d->join->inputs.count; i++) {
        LavJoinTable table = define_table(d, i, i == out->group_table, &candidate);
        LAV_PUSH(d->arena, &out->tables, table);
    }
    define_check(d, candidate, out);
    return NULL;
}

const char *lav_divide_plan(LavPlan *plan, const LavPlanOptions *options, LavColumnNumbers group,
                            LavDividedJoins *out) {
    LavBuilder *b = &plan->builder;
    LavInnerJoins joins;
    *out = (LavDividedJoins){0};
    if (!lav_unfold_joins(b, plan->root, &joins)) return "has too many unions, optional parts or computed columns";
    LAV_EACH (join, joins) {
        Division d = {.b = b, .arena = b->arena, .options = options, .join = &join};
        LavDividedJoin divided = {0};
        LAV_EACH (def, plan->root->defs) LAV_PUSH(d.arena, &d.outputs, lav_substitute(b, def.column, &join.computed));
        LAV_EACH (column, group) LAV_PUSH(d.arena, &d.group, lav_scalar_at(d.outputs, column));
        const char *obstacle = lav_builder_stopped(b) ? NULL : divide_join(&d, &divided);
        if (obstacle) return obstacle;
        LAV_PUSH(d.arena, out, divided);
    }
    return NULL;
}
