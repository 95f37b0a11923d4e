#include "engine/sql/block.h"

static const LavRel barrier = {.kind = LAV_REL_SLICE, .limit = -1};

/* Text */

static void write_list(LavSqlWriter *w, const char *before, const char *keyword, LavTexts texts) {
    LAV_EACH (text, texts) {
        if (text_index == 0) lav_buf_puts(&w->text, before);
        lav_buf_puts(&w->text, text_index ? ", " : keyword);
        lav_buf_puts(&w->text, text);
    }
}

void lav_sql_write_select(LavSqlWriter *w, const LavSqlBlock *block, LavTexts list, const char *gap) {
    LavBuf *out = &w->text;
    lav_buf_puts(out, block->distinct ? "SELECT DISTINCT" : "SELECT");
    write_list(w, "", " ", list);
    if (!list.count) lav_buf_puts(out, " 1");
    LAV_EACH (source, block->from) {
        if (source_index == 0 || source.joiner) lav_buf_puts(out, gap);
        lav_buf_puts(out, source_index == 0 ? "FROM" : source.joiner ? source.joiner : ",");
        lav_buf_putc(out, ' ');
        lav_buf_puts(out, source.table);
        if (source.on.count) lav_buf_puts(out, " ON ");
        lav_sql_connect(w, source.on, " AND ");
    }
    if (block->where.count) {
        char separator[sizeof "\n      AND "];
        snprintf(separator, sizeof separator, "%s%sAND ", gap, gap[0] == '\n' ? "  " : "");
        lav_buf_printf(out, "%sWHERE ", gap);
        lav_sql_connect(w, block->where, separator);
    }
    write_list(w, gap, "GROUP BY ", block->group_by);
    LAV_EACH (key, block->order_by)
        lav_buf_printf(out, "%s%s%s%s", key_index ? "" : gap, key_index ? ", " : "ORDER BY ", key.value, key.order);
    if (!block->slice) return;
    lav_buf_puts(out, gap);
    w->dialect->slice(out, block->slice->limit, block->slice->offset);
}

const char *lav_sql_gap(const LavSqlWriter *w) {
    return w->in_exists || w->nests ? " " : "\n    ";
}

const char *lav_sql_select_text(LavSqlWriter *w, const LavSqlBlock *block, LavTexts list) {
    size_t start = w->text.length;
    lav_sql_write_select(w, block, list, lav_sql_gap(w));
    return lav_sql_cut(w, start);
}

static const char *field_text(LavSqlWriter *w, const char *alias, const char *field) {
    size_t start = w->text.length;
    lav_buf_puts(&w->text, alias);
    lav_buf_putc(&w->text, '.');
    w->dialect->quote(&w->text, field);
    return lav_sql_cut(w, start);
}

void lav_sql_spell_as_field(LavSqlWriter *w, const LavScalar *column, const char *alias, const char *field) {
    w->spellings[column->id] = (LavSpelling){.text = field_text(w, alias, field),
                                             .size = 1,
                                             .source = strtoul(alias + 1, NULL, 10),
                                             .of_subquery = *alias != 't'};
}

const char *lav_sql_new_name(LavSqlWriter *w, char letter) {
    size_t start = w->text.length;
    lav_buf_printf(&w->text, "%c%zu", letter, ++w->names);
    return lav_sql_cut(w, start);
}

/* Subqueries */

/* It would hide a table of the same name, but no snapshot's has a colon. */
void lav_sql_write_subquery_name(LavSqlWriter *w, const char *alias) {
    char name[32];
    snprintf(name, sizeof name, ":%s", alias);
    w->dialect->quote(&w->text, name);
}

const char *lav_sql_field_name(LavSqlWriter *w, const char *name, size_t index) {
    size_t start = w->text.length;
    lav_buf_printf(&w->text, "%s_%zu", name, index + 1);
    return lav_sql_cut(w, start);
}

static const char *field_at(LavSqlWriter *w, LavScalars columns, size_t index) {
    return lav_sql_field_name(w, index < columns.count ? columns.items[index]->name : "key", index);
}

/* After the columns come those of `key_count` sort keys. Not all engines let a column be without a name. */
static void write_fields(LavSqlWriter *w, LavScalars columns, size_t key_count) {
    size_t count = columns.count + key_count;
    if (!count && w->typing) count = 1;
    for (size_t i = 0; i < count; i++) {
        const char *field = field_at(w, columns, i);
        lav_buf_puts(&w->text, i ? ", " : "(");
        w->dialect->quote(&w->text, field);
    }
    if (count) lav_buf_putc(&w->text, ')');
}

static LavSqlBlock read_table(LavSqlWriter *w, const char *table, const char *name, LavScalars columns) {
    LAV_EACH (column, columns) lav_sql_spell_as_field(w, column, name, field_at(w, columns, column_index));
    LavSqlBlock reading = {.columns = columns};
    LAV_PUSH(w->arena, &reading.from, (LavSqlSource){.table = table});
    return reading;
}

LavSqlBlock lav_sql_read_subquery(LavSqlWriter *w, const char *name, LavScalars columns) {
    size_t start = w->text.length;
    lav_sql_write_subquery_name(w, name);
    lav_buf_printf(&w->text, " AS %s", name);
    return read_table(w, lav_sql_cut(w, start), name, columns);
}

static LavSqlBlock define(LavSqlWriter *w, const char *name, const char *query, LavScalars columns, size_t key_count) {
    size_t start = w->text.length;
    lav_sql_write_subquery_name(w, name);
    write_fields(w, columns, key_count);
    /* Inside EXISTS, SQLite might otherwise run it again for each row outside. */
    lav_buf_puts(&w->text, !w->in_exists ? " AS (\n    " : w->typing ? " AS (" : " AS MATERIALIZED (");
    lav_buf_puts(&w->text, query);
    lav_buf_putc(&w->text, ')');
    LAV_PUSH(w->arena, &w->subqueries, lav_sql_cut(w, start));
    return lav_sql_read_subquery(w, name, columns);
}

static LavSqlBlock nest(LavSqlWriter *w, const char *name, const char *query, LavScalars columns, size_t key_count) {
    size_t start = w->text.length;
    lav_buf_printf(&w->text, "(%s) AS %s", query, name);
    write_fields(w, columns, key_count);
    return read_table(w, lav_sql_cut(w, start), name, columns);
}

LavSqlBlock lav_sql_define_subquery(LavSqlWriter *w, const char *name, const char *query, LavScalars columns) {
    return define(w, name, query, columns, 0);
}

LavSqlBlock lav_sql_name_subquery(LavSqlWriter *w, const char *query, LavScalars columns) {
    return (w->nests ? nest : define)(w, lav_sql_new_name(w, 'q'), query, columns, 0);
}

/* SQLite gives a subquery's rows in their order. An engine that works in parallel must be told it again. */
static LavSqlBlock close_in_order(LavSqlWriter *w, LavSqlBlock block, LavTexts list, LavScalars columns) {
    LavSqlBlock inner = block;
    if (!block.slice || block.slice == &barrier) inner.order_by.count = 0;
    LAV_EACH (key, block.order_by) LAV_PUSH(w->arena, &list, key.value);
    const char *query = lav_sql_select_text(w, &inner, list), *name = lav_sql_new_name(w, 'q');
    LavSqlBlock reading = (w->nests ? nest : define)(w, name, query, columns, block.order_by.count);
    LAV_EACH (key, block.order_by) {
        key.value = field_text(w, name, field_at(w, columns, columns.count + key_index));
        LAV_PUSH(w->arena, &reading.order_by, key);
    }
    return reading;
}

LavSqlBlock lav_sql_close(LavSqlWriter *w, LavSqlBlock block) {
    LavScalars columns = {0};
    LavTexts list = {0};
    if (lav_sql_stopped(w)) return (LavSqlBlock){0};
    LAV_EACH (column, block.columns) {
        if (!w->used[column->id]) continue;
        LAV_PUSH(w->arena, &columns, column);
        LAV_PUSH(w->arena, &list, lav_sql_value(w, column));
    }
    if (w->typing && block.order_by.count) return close_in_order(w, block, list, columns);
    return lav_sql_name_subquery(w, lav_sql_select_text(w, &block, list), columns);
}

LavSqlBlock lav_sql_seal(LavSqlWriter *w, LavSqlBlock block) {
    if (!block.slice) block.slice = &barrier;
    return lav_sql_close(w, block);
}
