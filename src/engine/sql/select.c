/* Relations as SELECTs. As many as SQL's order of clauses allows go into one block. A block that can take no more
 * becomes a named subquery, so that however deep a plan is, its text is flat. */
#include "engine/sql/block.h"
#include "engine/sql/joins.h"
#include "engine/sql/typed.h"
#include "rewrite/pass/pass.h"

/* Past these, an expression is computed once instead of being spelt out wherever its column is read. */
enum { LARGEST_SPELT_OUT = 32, DEEPEST_SPELT_OUT = 6 };

/* A block to which tables, conditions or groups can still be added. */
static LavSqlBlock open_block(LavSqlWriter *w, const LavRel *rel) {
    LavSqlBlock block = lav_sql_block_of(w, rel);
    return block.slice || (block.order_by.count && !w->typing) ? lav_sql_close(w, block) : block;
}

LavSqlBlock lav_sql_unordered_block(LavSqlWriter *w, const LavRel *rel) {
    LavSqlBlock block = open_block(w, rel);
    block.order_by.count = 0;
    return block;
}

static LavScalars columns_of(LavSqlWriter *w, LavDefs defs) {
    LavScalars columns = {0};
    LAV_EACH (def, defs) LAV_PUSH(w->arena, &columns, def.column);
    return columns;
}

/* SQL's equality would confuse 0 and -0. So rows are grouped by another key, and any value stands for its group. */
static bool needs_other_key(const LavSqlWriter *w, const LavScalar *value) {
    return lav_is_odd_real(lav_sql_domain(w, value));
}

/* In the domains of the columns of `whole`. The block is grouped by the first `key_count`. */
static LavTexts values_of(LavSqlWriter *w, LavSqlBlock *block, LavDefs defs, size_t key_count, const LavRel *whole) {
    LavTexts values = {0};
    for (size_t i = 0; i < key_count && i < defs.count; i++)
        LAV_PUSH(w->arena, &block->group_by, lav_sql_key(w, defs.items[i].value));
    for (size_t i = 0; i < defs.count && i < whole->defs.count; i++) {
        const LavScalar *value = defs.items[i].value;
        LavDomain domain = lav_sql_domain(w, whole->defs.items[i].column);
        const char *text = lav_sql_value_as(w, value, domain);
        if (i < key_count && needs_other_key(w, value)) text = lav_sql_fill(w, "min($)", text);
        if (w->typing && whole->kind == LAV_REL_RECURSIVE) text = lav_sql_in_exact_type(w, text, domain);
        LAV_PUSH(w->arena, &values, text);
    }
    return values;
}

/* The relations */

static void spell_as_text(LavSqlWriter *w, const LavScalar *column, const char *from_text) {
    LavSpelling *spelling = &w->spellings[column->id];
    spelling->native = spelling->text;
    spelling->from_text = from_text;
    spelling->text = lav_sql_fill(w, lav_sql_cast(w, (LavDomain){.kind = LAV_DOMAIN_TEXT}), spelling->native);
}

static LavSqlBlock scan(LavSqlWriter *w, const LavRel *rel) {
    const char *alias = lav_sql_new_name(w, 't');
    const LavStoredTable *table = rel->table;
    LAV_EACH (def, rel->defs) {
        lav_sql_spell_as_field(w, def.column, alias, table->columns.items[def.field].name);
        if (table->from_text && table->from_text[def.field]) spell_as_text(w, def.column, table->from_text[def.field]);
        w->spellings[def.column->id].complete = table->columns.items[def.field].facts.complete;
    }
    size_t start = w->text.length;
    table->spelling ? lav_buf_puts(&w->text, table->spelling) : w->dialect->quote(&w->text, table->name);
    lav_buf_printf(&w->text, " AS %s", alias);
    LavSqlBlock block = {.columns = columns_of(w, rel->defs)};
    LAV_PUSH(w->arena, &block.from, (LavSqlSource){.table = lav_sql_cut(w, start)});
    return block;
}

static void write_row(LavSqlWriter *w, const LavRel *rel, size_t row) {
    LAV_EACH (def, rel->defs) {
        const LavScalar *value = lav_scalar_at(rel->scalars, row * rel->defs.count + def_index);
        if (def_index) lav_buf_puts(&w->text, ", ");
        lav_buf_puts(&w->text, lav_sql_value_as(w, value, lav_sql_domain(w, def.column)));
    }
    if (!rel->defs.count) lav_buf_puts(&w->text, rel->count ? "1" : "NULL");
}

static LavSqlBlock values(LavSqlWriter *w, const LavRel *rel) {
    size_t start = w->text.length;
    for (size_t row = 0; row < rel->count; row++) {
        lav_buf_puts(&w->text, row ? ", (" : "VALUES (");
        write_row(w, rel, row);
        lav_buf_putc(&w->text, ')');
    }
    if (rel->count == 0) {
        lav_buf_puts(&w->text, "SELECT ");
        write_row(w, rel, 0);
        lav_buf_puts(&w->text, " WHERE 1 = 0");
    }
    return lav_sql_name_subquery(w, lav_sql_cut(w, start), columns_of(w, rel->defs));
}

/* `whole` is the union or the recursion of which it is a branch, or itself. */
static const char *projection(LavSqlWriter *w, const LavRel *rel, const LavRel *whole) {
    LavSqlBlock block = lav_sql_unordered_block(w, rel->inputs.items[0]);
    bool groups = false;
    LAV_EACH (def, rel->defs) groups |= rel->distinct && needs_other_key(w, def.value);
    block.distinct = rel->distinct && !groups;
    LavTexts list = values_of(w, &block, rel->defs, groups ? rel->defs.count : 0, whole);
    return lav_sql_select_text(w, &block, list);
}

static void write_union(LavSqlWriter *w, const char **branches, size_t count);

static void write_enclosed_union(LavSqlWriter *w, const char **branches, size_t count) {
    lav_buf_puts(&w->text, "SELECT * FROM (");
    write_union(w, branches, count);
    lav_buf_printf(&w->text, ") AS %s", lav_sql_new_name(w, 'u'));
}

static void write_union(LavSqlWriter *w, const char **branches, size_t count) {
    size_t most = w->dialect->most_branches, step = 1;
    while (count > step * most) step *= most;
    for (size_t i = 0; i < count; i += step) {
        if (i) lav_buf_printf(&w->text, "%sUNION ALL%s", lav_sql_gap(w), lav_sql_gap(w));
        if (step == 1) {
            lav_buf_puts(&w->text, branches[i]);
        } else {
            write_enclosed_union(w, branches + i, count - i < step ? count - i : step);
        }
    }
}

static LavSqlBlock unite(LavSqlWriter *w, const LavRel *rel) {
    LavTexts branches = {0};
    LAV_EACH (branch, rel->inputs) LAV_PUSH(w->arena, &branches, projection(w, branch, rel));
    if (rel->kind == LAV_REL_MERGE) return lav_sql_merge(w, rel, branches);
    size_t start = w->text.length;
    /* Under WITH RECURSIVE, DuckDB gives a bare union the types of its first branch. */
    (w->typing && w->recurs ? write_enclosed_union : write_union)(w, branches.items, branches.count);
    return lav_sql_name_subquery(w, lav_sql_cut(w, start), columns_of(w, rel->defs));
}

/* The standard has one step, which reads the rows of the last round once. */
static void write_steps_as_one(LavSqlWriter *w, const char *name, LavTexts branches) {
    lav_buf_printf(&w->text, "%s%sUNION%s(", branches.items[0], lav_sql_gap(w), lav_sql_gap(w));
    if (w->typing->recursion == LAV_RECURS_ONCE) {
        lav_buf_puts(&w->text, "WITH ");
        lav_sql_write_subquery_name(w, name);
        lav_buf_puts(&w->text, " AS (SELECT * FROM ");
        lav_sql_write_subquery_name(w, name);
        lav_buf_puts(&w->text, ") ");
    }
    write_union(w, branches.items + 1, branches.count - 1);
    lav_buf_putc(&w->text, ')');
}

static LavSqlBlock recursive(LavSqlWriter *w, const LavRel *rel) {
    const char *around = w->recursion, *name = w->recursion = lav_sql_new_name(w, 'r');
    bool nested = w->nests;
    LavTexts branches = {0};
    LAV_EACH (branch, rel->inputs) {
        LavRel once = *branch;
        once.distinct = rel->inputs.count == 1;
        LAV_PUSH(w->arena, &branches, projection(w, &once, rel));
        w->nests = w->typing != NULL;
    }
    w->nests = nested;
    w->recursion = around;
    w->recurs = true;
    size_t start = w->text.length;
    if (w->typing && branches.count > 2) {
        write_steps_as_one(w, name, branches);
    } else {
        LAV_EACH (branch, branches) {
            if (branch_index) lav_buf_printf(&w->text, "%sUNION%s", lav_sql_gap(w), lav_sql_gap(w));
            lav_buf_puts(&w->text, branch);
        }
    }
    return lav_sql_define_subquery(w, name, lav_sql_cut(w, start), columns_of(w, rel->defs));
}

static LavSqlBlock group(LavSqlWriter *w, const LavRel *rel) {
    LavSqlBlock block = lav_sql_unordered_block(w, rel->inputs.items[0]);
    /* With neither keys nor aggregates, there is one row whatever the input. */
    if (rel->defs.count == 0) return (LavSqlBlock){0};
    LavTexts list = values_of(w, &block, rel->defs, rel->count, rel);
    return lav_sql_name_subquery(w, lav_sql_select_text(w, &block, list), columns_of(w, rel->defs));
}

static void append(LavSqlWriter *w, LavSqlBlock *block, LavSqlBlock more, const char *joiner) {
    LAV_EACH (source, more.from) {
        if (source_index == 0) source.joiner = joiner;
        LAV_PUSH(w->arena, &block->from, source);
    }
    LAV_EACH (condition, more.where) LAV_PUSH(w->arena, &block->where, condition);
    LAV_EACH (column, more.columns) LAV_PUSH(w->arena, &block->columns, column);
    block->computes |= more.computes;
}

/* Adds those of the conditions that need none of the inputs from `first` on, and returns the others. */
static LavScalars add_conditions(LavSqlWriter *w, LavSqlBlock *block, LavScalars conditions, LavRels inputs,
                                 size_t first) {
    LavRel later = {.kind = LAV_REL_JOIN, .inputs = {.items = inputs.items + first, .count = inputs.count - first}};
    LavScalars waiting = {0};
    LAV_EACH (condition, conditions) {
        if (later.inputs.count && lav_reads_from(condition, &later)) {
            LAV_PUSH(w->arena, &waiting, condition);
        } else {
            LAV_PUSH(w->arena, &block->where, lav_sql_condition(w, condition));
        }
    }
    return waiting;
}

static LavSqlBlock join(LavSqlWriter *w, const LavRel *rel) {
    LavSqlBlock block = {0};
    LavScalars conditions = rel->scalars;
    if (rel->inputs.count > w->dialect->most_tables) rel = lav_sql_in_tied_order(w->arena, rel);
    LAV_EACH (input, rel->inputs) {
        LavSqlBlock more = open_block(w, input);
        if (block.from.count + more.from.count > w->dialect->most_tables) {
            conditions = add_conditions(w, &block, conditions, rel->inputs, input_index);
            block = lav_sql_seal(w, block);
        }
        append(w, &block, more, rel->ordered || input->stored ? w->dialect->join_in_order : NULL);
        if (rel->inputs.count == 1) block.order_by = more.order_by;
    }
    LAV_EACH (condition, conditions) LAV_PUSH(w->arena, &block.where, lav_sql_condition(w, condition));
    return block;
}

/* In standard SQL a comma binds less tightly than JOIN, whose condition can't see past it. */
static bool hides_tables(const LavSqlWriter *w, const LavSqlBlock *block) {
    LAV_EACH (source, block->from) {
        if (w->typing && source_index && !source.joiner) return true;
    }
    return false;
}

static LavSqlBlock left_join(LavSqlWriter *w, const LavRel *rel) {
    LavSqlBlock left = open_block(w, rel->inputs.items[0]);
    if (left.from.count == 0 || left.from.count >= w->dialect->most_tables) left = lav_sql_seal(w, left);
    if (hides_tables(w, &left)) left = lav_sql_close(w, left);
    size_t outer_names = w->outer_names, exists_count = w->exists_count;
    w->outer_names = w->names;
    LavSqlBlock right = lav_sql_unordered_block(w, rel->inputs.items[1]);
    bool has_exists = w->typing && w->exists_count > exists_count;
    if (right.from.count != 1 || right.computes || has_exists) right = lav_sql_close(w, right);
    LAV_EACH (column, right.columns) w->spellings[column->id].complete = false;
    LavTexts on = right.where;
    LAV_EACH (condition, rel->scalars) LAV_PUSH(w->arena, &on, lav_sql_condition(w, condition));
    w->outer_names = outer_names;
    if (on.count == 0) LAV_PUSH(w->arena, &on, "1 = 1");
    if (right.from.count) right.from.items[0].on = on;
    right.where = (LavTexts){0};
    append(w, &left, right, "LEFT JOIN");
    return left;
}

static LavSqlBlock extend(LavSqlWriter *w, LavSqlBlock block, LavDefs defs) {
    bool large = false;
    size_t exists_count = w->exists_count;
    LAV_EACH (def, defs) {
        LavSpelling spelling = w->spellings[def.column->id] = lav_sql_spell(w, def.value);
        large |= spelling.size > LARGEST_SPELT_OUT || spelling.depth > DEEPEST_SPELT_OUT;
        block.computes |= def.value->kind != LAV_SCALAR_COLUMN || !LAV_CONTAINS(block.columns, def.value);
        LAV_PUSH(w->arena, &block.columns, def.column);
    }
    if (large) return lav_sql_seal(w, block);
    /* Its columns may be read where an engine takes no subquery. */
    return w->typing && w->exists_count > exists_count ? lav_sql_close(w, block) : block;
}

static LavSqlBlock project(LavSqlWriter *w, const LavRel *rel) {
    if (!w->typing || rel->distinct) return lav_sql_name_subquery(w, projection(w, rel, rel), columns_of(w, rel->defs));
    LavSqlBlock block = extend(w, lav_sql_block_of(w, rel->inputs.items[0]), rel->defs);
    block.columns = columns_of(w, rel->defs);
    return lav_sql_close(w, block);
}

static LavSqlBlock order(LavSqlWriter *w, const LavRel *rel) {
    LavSqlBlock block = lav_sql_unordered_block(w, rel->inputs.items[0]);
    LAV_EACH (key, rel->scalars) LAV_PUSH(w->arena, &block.order_by, lav_sql_sort_key(w, key));
    return block;
}

static LavSqlBlock slice(LavSqlWriter *w, const LavRel *rel) {
    LavSqlBlock block = lav_sql_block_of(w, rel->inputs.items[0]);
    if (block.slice) block = lav_sql_close(w, block);
    block.slice = rel;
    return rel->limit < 0 && rel->offset == 0 ? lav_sql_close(w, block) : block;
}

LavSqlBlock lav_sql_block_of(LavSqlWriter *w, const LavRel *rel) {
    if (lav_sql_stopped(w)) return (LavSqlBlock){0};
    switch (rel->kind) {
    case LAV_REL_SCAN: return scan(w, rel);
    case LAV_REL_VALUES: return values(w, rel);
    case LAV_REL_PROJECT: return project(w, rel);
    case LAV_REL_MERGE:
    case LAV_REL_UNION: return unite(w, rel);
    case LAV_REL_GROUP: return group(w, rel);
    case LAV_REL_RECURSIVE: return recursive(w, rel);
    case LAV_REL_PREVIOUS: return lav_sql_read_subquery(w, w->recursion, columns_of(w, rel->defs));
    case LAV_REL_JOIN: return join(w, rel);
    case LAV_REL_LEFT_JOIN: return left_join(w, lav_sql_tie_optional_part(w->arena, rel));
    case LAV_REL_EXTEND: return extend(w, lav_sql_block_of(w, rel->inputs.items[0]), rel->defs);
    case LAV_REL_WINDOW: return lav_sql_close(w, extend(w, open_block(w, rel->inputs.items[0]), rel->defs));
    case LAV_REL_ORDER: return order(w, rel);
    case LAV_REL_SLICE: break;
    }
    return slice(w, rel);
}
