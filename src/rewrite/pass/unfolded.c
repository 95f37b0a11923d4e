/* Join(A, Distinct(Window(U))) => Distinct(Window(Join(A, U))). Provided that:
 *   1. A's rows are numbered, and the number is in the DISTINCT and in each partition, so that they stay apart;
 *   2. the join keeps or drops whole partitions. Where it is by value, a copy of U first gives A the subjects that have
 *      the value in any row. */
#include "rewrite/pass/unfolded.h"

#include "rewrite/pass/keys.h"

typedef struct {
    LavBuilder *b;
    const LavRel *distinct;
    const LavRel *rows;      /* U */
    const LavRel *from;      /* A, numbered; may be NULL */
    const LavScalar *number; /* likewise */
} Unfolded;

static bool is_settling(const LavRel *rel) {
    LAV_EACH (condition, rel->scalars)
        if (condition->random) return false;
    if (rel->kind == LAV_REL_JOIN) return rel->inputs.count == 1;
    return rel->kind == LAV_REL_WINDOW && rel->defs.count == 1 && rel->defs.items[0].value->kind == LAV_SCALAR_MAX_OVER;
}

static const LavRel *rows_below(const LavRel *rel) {
    do rel = rel->inputs.items[0];
    while (is_settling(rel));
    return rel;
}

static bool reads_in_place(const LavRel *rel) {
    LAV_EACH (input, rel->inputs)
        if (reads_in_place(input)) return true;
    return rel->table && rel->table->in_place;
}

bool lav_is_unfolded(const LavRel *rel) {
    if (rel->kind != LAV_REL_PROJECT || !rel->distinct) return false;
    const LavRel *rows = rows_below(rel);
    return (rows->kind == LAV_REL_UNION || rows->kind == LAV_REL_SCAN) && reads_in_place(rows);
}

static bool is_in_each_partition(const Unfolded *u, const LavScalar *column) {
    for (const LavRel *rel = u->distinct; rel != u->rows; rel = rel->inputs.items[0]) {
        LavScalars args = rel->kind == LAV_REL_WINDOW ? rel->defs.items[0].value->args : (LavScalars){0};
        if (args.count && lav_vec_find(args.items + 1, args.count - 1, column) == args.count - 1) return false;
    }
    return true;
}

static LavDefs all_columns(LavBuilder *b, const LavRel *rel) {
    LavScalars columns = {0};
    LavDefs defs = {0};
    if (rel) lav_rel_columns(b, rel, &columns);
    LAV_EACH (column, columns) LAV_PUSH(b->arena, &defs, (LavDef){column, column, 0});
    return defs;
}

static const LavRel *join_from(const Unfolded *u, const LavRel *rel, LavScalars conditions) {
    return u->from ? lav_rel_pair(u->b, LAV_REL_JOIN, u->from, rel, conditions)
                   : lav_rel_filter_all(u->b, rel, conditions);
}

/* Candidates (2) */

static bool is_stored_in_each_branch(const Unfolded *u, size_t position) {
    LAV_EACH (branch, u->rows->inputs) {
        const LavScalar *value = branch->defs.items[position].value;
        if (branch->kind != LAV_REL_PROJECT || value->kind != LAV_SCALAR_COLUMN ||
            !lav_holds_in(branch->inputs.items[0], lav_unary(u->b, LAV_SCALAR_NOT_NULL, value)))
            return false;
    }
    return u->rows->kind == LAV_REL_UNION;
}

static void add_own_tests(const Unfolded *u, LavScalars *tests) {
    const LavRel *top = u->distinct->inputs.items[0];
    for (; top != u->rows && top->kind == LAV_REL_JOIN; top = top->inputs.items[0])
        LAV_EACH (condition, top->scalars)
            LAV_EACH (def, u->rows->defs)
                if (!is_in_each_partition(u, def.column) && lav_picks(condition, def.column))
                    LAV_PUSH(u->b->arena, tests, condition);
}

/* Pairs `from` with the subjects, and returns the equalities that lead from those to their rows. */
static LavScalars find_subjects(Unfolded *u, LavScalars tests) {
    LavBuilder *b = u->b;
    LavDefs renames = {0};
    LavScalars renamed = {0}, equalities = {0};
    LavRel subjects = {.kind = LAV_REL_PROJECT, .distinct = true, .defs = all_columns(b, u->from)};
    const LavRel *copy = lav_rel_copy(b, u->rows, &renames);
    LAV_EACH (test, tests) LAV_PUSH(b->arena, &renamed, lav_substitute(b, test, &renames));
    LAV_EACH (def, u->rows->defs) {
        if (!is_in_each_partition(u, def.column) || !is_stored_in_each_branch(u, def_index)) continue;
        const LavScalar *part =
            lav_define(b, &subjects.defs, def.column->name, lav_substitute(b, def.column, &renames));
        LAV_PUSH(b->arena, &equalities, lav_binary(b, LAV_SCALAR_EQUAL, def.column, part));
    }
    u->from = lav_rel_over(b, subjects, join_from(u, copy, renamed));
    return equalities;
}

/* The join */

static const LavRel *with_join_below(const Unfolded *u, const LavRel *rel, LavScalars equalities) {
    if (rel == u->rows) return join_from(u, rel, equalities);
    LavRel over = *rel;
    if (rel->kind == LAV_REL_WINDOW && u->number) {
        LavDef def = rel->defs.items[0];
        LavScalars args = {0};
        LAV_EACH (arg, def.value->args) LAV_PUSH(u->b->arena, &args, arg);
        LAV_PUSH(u->b->arena, &args, u->number);
        over.defs = (LavDefs){0};
        LAV_PUSH(u->b->arena, &over.defs, (LavDef){def.column, lav_scalar_with(u->b, def.value, args), 0});
    }
    return lav_rel_over(u->b, over, with_join_below(u, rel->inputs.items[0], equalities));
}

static void number_rows(Unfolded *u, const LavRel *from) {
    LavRel window = {.kind = LAV_REL_WINDOW};
    u->number = lav_define(u->b, &window.defs, "row", lav_apply(u->b, LAV_SCALAR_ROW_NUMBER, (LavScalars){0}));
    u->from = lav_rel_over(u->b, window, from);
}

const LavRel *lav_unfolded_for(LavBuilder *b, const LavRel *unfolded, const LavRel *from, LavScalars ties) {
    Unfolded u = {b, unfolded, .rows = rows_below(unfolded)};
    LavScalars by_subject = {0}, by_value = {0};
    if (from) number_rows(&u, from);
    LAV_EACH (tie, ties) {
        const LavScalar *below = lav_substitute(b, tie, &unfolded->defs);
        LAV_EACH (column, below->args) {
            LavScalars *list = is_in_each_partition(&u, column) ? &by_subject : &by_value;
            if (lav_def_find(&u.rows->defs, column)) LAV_PUSH(b->arena, list, below);
        }
    }
    LavRel distinct = {.kind = LAV_REL_PROJECT, .distinct = true, .defs = all_columns(b, u.from)};
    LAV_EACH (def, unfolded->defs) LAV_PUSH(b->arena, &distinct.defs, def);
    add_own_tests(&u, &by_value);
    if (!by_subject.count && by_value.count) by_subject = find_subjects(&u, by_value);
    if (!by_subject.count) return NULL;
    return lav_rel_over(b, distinct, with_join_below(&u, unfolded->inputs.items[0], by_subject));
}
