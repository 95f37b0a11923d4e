/* A merge, two at a time, so that its text is linear in its branches and a row meets few of them. */
#include "engine/sql/block.h"

/* The rows of some neighbouring branches. */
typedef struct {
    LavSqlBlock block;
    LavTexts fields;
    bool *given; /* by column: any of those branches has a value for it */
} Half;

typedef struct {
    LavSqlWriter *w;
    const LavRel *rel;
    LavScalars columns;
    LavTexts branches;
} Merge;

static Half name_half(const Merge *m, const char *query, bool *given) {
    Half half = {lav_sql_name_subquery(m->w, query, m->columns), .given = given};
    LAV_EACH (column, m->columns) LAV_PUSH(m->w->arena, &half.fields, m->w->spellings[column->id].text);
    return half;
}

/* On PostgreSQL this takes about two thirds of the time of grouping. */
static const char *join_fully(const Merge *m, Half first, Half second) {
    LavArena *arena = m->w->arena;
    LavTexts list = {0};
    LavSqlSource joined = {.joiner = "FULL JOIN", .table = second.block.from.items[0].table};
    LAV_EACH (one, first.fields) {
        const char *other = second.fields.items[one_index];
        if (one_index < m->rel->count) LAV_PUSH(arena, &joined.on, LAV_PHRASE(arena, "%s = %s", one, other));
        LAV_PUSH(arena, &list,
                 !second.given[one_index]  ? one
                 : !first.given[one_index] ? other
                                           : LAV_PHRASE(arena, "coalesce(%s, %s)", one, other));
    }
    LAV_PUSH(arena, &first.block.from, joined);
    return lav_sql_select_text(m->w, &first.block, list);
}

/* SQLite has no FULL JOIN before 3.39, and never hashes one. */
static const char *group_both(const Merge *m, Half first, Half second) {
    LavSqlWriter *w = m->w;
    LavSqlBlock both = {0};
    LavTexts list = {0};
    const char *table = LAV_PHRASE(w->arena, "(SELECT 1 AS wins, * FROM %s UNION ALL SELECT 0, * FROM %s)",
                                   first.block.from.items[0].table, second.block.from.items[0].table);
    LAV_PUSH(w->arena, &both.from, (LavSqlSource){.table = table});
    LAV_EACH (column, m->columns) {
        const char *name = lav_sql_field_name(w, column->name, column_index);
        size_t start = w->text.length;
        w->dialect->quote(&w->text, name);
        const char *field = lav_sql_cut(w, start);
        if (column_index < m->rel->count) {
            LAV_PUSH(w->arena, &both.group_by, field);
        } else {
            field = LAV_PHRASE(w->arena, "coalesce(max(%s) FILTER (WHERE wins), max(%s))", field, field);
        }
        LAV_PUSH(w->arena, &list, field);
    }
    return lav_sql_select_text(w, &both, list);
}

static Half merge_range(const Merge *m, size_t first, size_t count) {
    bool *given = LAV_NEW_ARRAY(m->w->arena, bool, m->columns.count);
    if (!given) return (Half){0};
    if (count == 1) {
        LAV_EACH (def, m->rel->inputs.items[first]->defs) given[def_index] = !lav_scalar_equal(def.value, &lav_null);
        return name_half(m, m->branches.items[first], given);
    }
    Half left = merge_range(m, first, count / 2), right = merge_range(m, first + count / 2, count - count / 2);
    if (lav_sql_stopped(m->w) || !left.block.from.items || !right.block.from.items) return (Half){0};
    for (size_t i = 0; i < m->columns.count; i++) given[i] = left.given[i] || right.given[i];
    return name_half(m, (m->w->typing ? join_fully : group_both)(m, left, right), given);
}

LavSqlBlock lav_sql_merge(LavSqlWriter *w, const LavRel *rel, LavTexts branches) {
    Merge m = {w, rel, .branches = branches};
    lav_rel_columns(w->builder, rel, &m.columns);
    return lav_sql_stopped(w) ? (LavSqlBlock){0} : merge_range(&m, 0, branches.count).block;
}
