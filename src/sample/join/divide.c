#include "sample/join/divide.h"

#include "rewrite/pass/pass.h"
#include "sample/join/division.h"

/* Statements */

static LavFragment *fragment_of(LavDivision *d, LavRel project, const LavRel *input) {
    LavFragment fragment = {.root = lav_optimize(d->b, lav_rel_over(d->b, project, input), d->options)};
    return lav_memdup(d->arena, &fragment, sizeof fragment);
}

/* NULL if the input has no part in the tie. If it has several ends there, it holds them equal itself. */
static const LavScalar *end_in(LavDivision *d, size_t input, size_t leader) {
    const LavScalar *first = NULL;
    LAV_EACH (end, d->ends) {
        if (end.input != input || end.leader != leader) continue;
        if (first) lav_add_conjuncts(d->b, &d->own[input].scalars, lav_binary(d->b, LAV_SCALAR_SAME, first, end.value));
        if (!first) first = end.value;
    }
    return first;
}

static LavTies define_ties(LavDivision *d, size_t input, LavDefs *defs) {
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

static LavScalars columns_to_check(const LavDivision *d, const LavRel *input) {
    Search search = {.arena = d->arena, .input = input};
    LAV_EACH (filter, d->filters) lav_scalar_visit_columns(filter, note_column, &search);
    LAV_EACH (output, d->outputs) lav_scalar_visit_columns(output, note_column, &search);
    return search.found;
}

/* Adds the columns that it hands on to `candidate`. */
static void define_table(LavDivision *d, size_t index, bool has_group, LavScalars *candidate, LavJoinTable *table) {
    const LavRel *input = d->join.inputs.items[index].rel;
    LavRel project = {.kind = LAV_REL_PROJECT};
    LavScalars rest = columns_to_check(d, input);
    table->ties = define_ties(d, index, &project.defs);
    table->group_width = has_group ? d->group.count : 0;
    table->rest_width = rest.count;
    for (size_t i = 0; i < table->group_width; i++) lav_define(d->b, &project.defs, "group", d->group.items[i]);
    LAV_EACH (column, rest) {
        lav_define(d->b, &project.defs, column->name, column);
        LAV_PUSH(d->arena, candidate, column);
    }
    LAV_EACH (exclusion, table->exclusions)
        LAV_EACH (value, exclusion.values) lav_define(d->b, &project.defs, "key", value);
    if (!project.defs.count) lav_define(d->b, &project.defs, "any", &lav_true);
    table->rows = fragment_of(d, project, lav_from_join(d->b, d->own[index]));
}

static void define_check(LavDivision *d, LavScalars candidate, LavDividedJoin *out) {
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

static const char *divide_all(const LavDivision *like, LavInnerJoins joins, LavScalars outputs, LavScalars group,
                              LavDividedJoins *out);

static bool is_exact(LavArena *arena, const LavDividedJoin *join) {
    LavJoinStep steps[LAV_MOST_JOIN_TABLES];
    LavTableSize *sizes = LAV_NEW_ARRAY(arena, LavTableSize, join->tables.count);
    if (!sizes || join->has_filter) return false;
    LAV_EACH (table, join->tables) sizes[table_index].ties = lav_ties_with_group(&table);
    lav_order_tables(sizes, join->tables.count, steps);
    for (size_t i = 1; i < join->tables.count; i++)
        if (steps[i].parent == LAV_NO_PARENT) return false;
    return true;
}

/* The keys that a part has are its groups that have weight, if the weights are exact. Otherwise only the rows that are
 * drawn are searched for in it, which costs few draws: each that is rejected has a row in another join. */
static void place_absence(LavDivision *d, const LavAbsence *absence, LavJoinTable *tables) {
    LavExclusion exclusion = {.values = absence->values};
    size_t host = lav_input_read_by(&d->join, absence->values.items, absence->values.count);
    bool is_keyed = absence->keys.count && host != LAV_SEVERAL_INPUTS &&
                    !divide_all(d, absence->part, (LavScalars){0}, absence->keys, &exclusion.part) &&
                    !lav_builder_stopped(d->b);
    LAV_EACH (join, exclusion.part) is_keyed = is_keyed && is_exact(d->arena, &join);
    if (is_keyed) {
        LAV_PUSH(d->arena, &tables[host == LAV_NO_INPUT ? 0 : host].exclusions, exclusion);
    } else {
        LAV_PUSH(d->arena, &d->filters, absence->condition);
    }
}

static size_t count_ties(const LavDivision *d) {
    size_t count = 0;
    LAV_EACH (end, d->ends) count += end.leader == end_index;
    return count;
}

static const char *divide_join(LavDivision *d, LavDividedJoin *out) {
    if (d->join.inputs.count > LAV_MOST_JOIN_TABLES) return "joins too many tables";
    lav_gather_lookups(d);
    size_t count = d->join.inputs.count, group_table = lav_input_read_by(&d->join, d->group.items, d->group.count);
    if (group_table == LAV_SEVERAL_INPUTS) return "takes its groups from tables of which neither looks the other up";
    lav_sort_conditions(d);
    if (count_ties(d) > LAV_MOST_TIES) return "joins on too many columns";
    LavJoinTable *tables = LAV_NEW_ARRAY(d->arena, LavJoinTable, count);
    if (lav_builder_stopped(d->b)) return NULL;
    LAV_EACH (absence, d->join.absences) place_absence(d, &absence, tables);
    *out = (LavDividedJoin){{tables, count, count}, .has_filter = d->filters.count};
    LavScalars candidate = {0};
    LAV_PUSH(d->arena, &candidate, lav_column(d->b, "number"));
    for (size_t i = 0; i < count; i++)
        define_table(d, i, i == (group_table == LAV_NO_INPUT ? 0 : group_table), &candidate, &tables[i]);
    define_check(d, candidate, out);
    return NULL;
}

static LavScalars spelt_out(LavBuilder *b, const LavInnerJoin *join, LavScalars scalars) {
    LavScalars spelt = {0};
    LAV_EACH (scalar, scalars) LAV_PUSH(b->arena, &spelt, lav_substitute(b, scalar, &join->computed));
    return spelt;
}

static const char *divide_all(const LavDivision *like, LavInnerJoins joins, LavScalars outputs, LavScalars group,
                              LavDividedJoins *out) {
    LavBuilder *b = like->b;
    *out = (LavDividedJoins){0};
    LAV_EACH (join, joins) {
        LavDivision d = {
            b, b->arena, like->options, join, spelt_out(b, &join, outputs), .group = spelt_out(b, &join, group)};
        LavDividedJoin divided = {0};
        const char *obstacle = lav_builder_stopped(b) ? NULL : divide_join(&d, &divided);
        if (obstacle) return obstacle;
        LAV_PUSH(b->arena, out, divided);
    }
    return NULL;
}

const char *lav_divide_plan(LavPlan *plan, const LavPlanOptions *options, LavColumnNumbers group,
                            LavDividedJoins *out) {
    LavBuilder *b = &plan->builder;
    LavInnerJoins joins;
    LavScalars outputs = {0}, parts = {0};
    if (!lav_unfold_joins(b, plan->root, &joins)) return "has too many unions, optional parts or computed columns";
    LAV_EACH (def, plan->root->defs) LAV_PUSH(b->arena, &outputs, def.column);
    LAV_EACH (column, group) LAV_PUSH(b->arena, &parts, lav_scalar_at(outputs, column));
    return divide_all(&(LavDivision){.b = b, .options = options}, joins, outputs, parts, out);
}

void lav_list_statements(LavArena *arena, LavDividedJoins joins, LavFragments *out) {
    LAV_EACH (join, joins) {
        LAV_EACH (table, join.tables) {
            LAV_PUSH(arena, out, table.rows);
            LAV_EACH (exclusion, table.exclusions) lav_list_statements(arena, exclusion.part, out);
        }
        LAV_PUSH(arena, out, join.check);
    }
}
