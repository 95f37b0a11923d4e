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
    write_list(w, gap, "ORDER BY ", block->order_by);
    if (!block->slice) return;
    lav_buf_puts(out, gap);
    w->dialect->slice(out, block->slice->limit, block->slice->offset);
}

const char *lav_sql_gap(const LavSqlWriter *w) {
    return w->in_exists ? " " : "\n    ";
}

const char *lav_sql_select_text(LavSqlWriter *w, const LavSqlBlock *block, LavTexts list) {
    size_t start = w->text.length;
    lav_sql_write_select(w, block, list, lav_sql_gap(w));
    return lav_sql_cut(w, start);
}

void lav_sql_spell_as_field(LavSqlWriter *w, const LavScalar *column, const char *alias, const char *field) {
    size_t start = w->text.length;
    lav_buf_puts(&w->text, alias);
    lav_buf_putc(&w->text, '.');
    w->dialect->quote(&w->text, field);
    w->spellings[column->id] = (LavSpelling){
        .text = lav_sql_cut(w, start), .size = 1, .source = strtoul(alias + 1, NULL, 10), .of_subquery = *alias != 't'};
}

const char *lav_sql_new_name(LavSqlWriter *w, char letter) {
    size_t start = w->text.length;
    lav_buf_printf(&w->text, "%c%zu", letter, ++w->names);
    return lav_sql_cut(w, start);
}

/* Subqueries */

/* It would hide a table of the same name, but no snapshot's has a colon. */
static void write_subquery_name(LavSqlWriter *w, const char *alias) {
    char name[32];
    snprintf(name, sizeof name, ":%s", alias);
    w->dialect->quote(&w->text, name);
}

static const char *field_name(LavSqlWriter *w, const LavScalar *column, size_t index) {
    size_t start = w->text.length;
    lav_buf_printf(&w->text, "%s_%zu", column->name, index + 1);
    return lav_sql_cut(w, start);
}

LavSqlBlock lav_sql_read_subquery(LavSqlWriter *w, const char *name, LavScalars columns) {
    LAV_EACH (column, columns) lav_sql_spell_as_field(w, column, name, field_name(w, column, column_index));
    LavSqlBlock reading = {.columns = columns};
    size_t start = w->text.length;
    write_subquery_name(w, name);
    lav_buf_printf(&w->text, " AS %s", name);
    LAV_PUSH(w->arena, &reading.from, (LavSqlSource){.table = lav_sql_cut(w, start)});
    return reading;
}

LavSqlBlock lav_sql_define_subquery(LavSqlWriter *w, const char *name, const char *query, LavScalars columns) {
    size_t start = w->text.length;
    write_subquery_name(w, name);
    LAV_EACH (column, columns) {
        const char *field = field_name(w, column, column_index);
        lav_buf_puts(&w->text, column_index ? ", " : "(");
        w->dialect->quote(&w->text, field);
    }
    /* Inside EXISTS, it might otherwise be run again for each row outside. */
    lav_buf_printf(&w->text, "%s AS %s", columns.count ? ")" : "", w->in_exists ? "MATERIALIZED (" : "(\n    ");
    lav_buf_puts(&w->text, query);
    lav_buf_putc(&w->text, ')');
    LAV_PUSH(w->arena, &w->subqueries, lav_sql_cut(w, start));
    return lav_sql_read_subquery(w, name, columns);
}

LavSqlBlock lav_sql_name_subquery(LavSqlWriter *w, const char *query, LavScalars columns) {
    return lav_sql_define_subquery(w, lav_sql_new_name(w, 'q'), query, columns);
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
    return lav_sql_name_subquery(w, lav_sql_select_text(w, &block, list), columns);
}

LavSqlBlock lav_sql_seal(LavSqlWriter *w, LavSqlBlock block) {
    if (!block.slice) block.slice = &barrier;
    return lav_sql_close(w, block);
}
