#include "wrangle/pool.h"

#include "base/heap.h"

const char *const lav_table_kinds[LAV_TABLE_KINDS] = {"source", "reference", "master", "examples"};

static void read_columns(LavPool *pool) {
    const LavFiring *f = pool->f;
    LAV_EACH_TUPLE (place, lav_input(f, "position")) {
        const LavSymbol *column = LAV_RECALL(lav_input(f, "column"), place[0]);
        if (!column) continue;
        LavDatatype datatype = column[1] ? lav_datatype(lav_text_of(f, column[1])) : lav_datatype_of(LAV_TYPE_STRING);
        LAV_PUSH(f->arena, &pool->columns,
                 (LavPoolColumn){column[0], datatype, lav_count_of(f, column[2]), lav_symbol_is(f, column[3], "key")});
    }
    pool->target_width = pool->columns.count;
    LAV_EACH_TUPLE (helper, lav_input(f, "helper"))
        LAV_PUSH(f->arena, &pool->columns,
                 (LavPoolColumn){.name = helper[0], .datatype = lav_datatype_of(LAV_TYPE_STRING)});
}

static void read_table(LavPool *pool, const LavSymbol *tuple) {
    const LavFiring *f = pool->f;
    LavPoolTable *table = LAV_NEW(f->arena, LavPoolTable);
    LavSymbol *fields = LAV_NEW_ARRAY(f->arena, LavSymbol, pool->columns.count + 1);
    if (!table || !fields) return;
    *table =
        (LavPoolTable){.name = tuple[0], .index = (uint32_t)pool->tables.count, .first = pool->count, .fields = fields};
    for (LavTableKind kind = 0; kind < LAV_TABLE_KINDS; kind++)
        if (lav_symbol_is(f, tuple[1], lav_table_kinds[kind])) table->kind = kind;
    LAV_EACH_TUPLE (record, lav_input(f, "record")) pool->count += record[0] == table->name;
    table->end = pool->count;
    LAV_EACH_TUPLE (match, lav_input(f, "match")) {
        uint32_t column = lav_pool_column(pool, match[2]);
        if (match[0] == table->name && column != LAV_NOT_POOLED) fields[column] = match[1];
    }
    LAV_PUSH(f->arena, &pool->tables, table);
}

static void read_records(LavPool *pool) {
    const LavFiring *f = pool->f;
    const LavTuples *dropped = lav_input(f, "dropped");
    LAV_EACH_TUPLE (tuple, lav_input(f, "record")) {
        const LavPoolTable *table = lav_pool_table(pool, tuple[0]);
        size_t record = table->first + lav_count_of(f, tuple[2]);
        pool->ids[record] = tuple[1];
        pool->table_of[record] = table;
        pool->is_dropped[record] = LAV_RECALL(dropped, tuple[0], tuple[1]) != NULL;
    }
}

LavStatus lav_pool_read(const LavFiring *f, const char *values, LavPool *out) {
    *out = (LavPool){.f = f};
    read_columns(out);
    LAV_EACH_TUPLE (table, lav_input(f, "table")) read_table(out, table);
    out->ids = LAV_LARGE_ARRAY(f->arena, LavSymbol, out->count);
    out->table_of = LAV_LARGE_ARRAY(f->arena, const LavPoolTable *, out->count);
    out->is_dropped = LAV_LARGE_ARRAY(f->arena, bool, out->count);
    out->cells = LAV_LARGE_ARRAY(f->arena, LavSymbol, out->count * out->columns.count);
    LAV_TRY(lav_firing_status(f));
    read_records(out);
    lav_pool_overlay(out, values);
    return lav_firing_status(f);
}

LavStatus lav_pool_copy(const LavPool *pool, LavPool *out) {
    size_t cells = pool->count * pool->columns.count;
    *out = *pool;
    if (!(out->cells = LAV_LARGE_ARRAY(pool->f->arena, LavSymbol, cells))) return lav_fail_nomem(pool->f->err);
    memcpy(out->cells, pool->cells, cells * sizeof *out->cells);
    return LAV_OK;
}

void lav_pool_overlay(const LavPool *pool, const char *values) {
    LAV_EACH_TUPLE (tuple, lav_input(pool->f, values)) {
        size_t cell = lav_pool_cell(pool, tuple);
        if (cell != SIZE_MAX && !pool->is_dropped[cell / pool->columns.count]) pool->cells[cell] = tuple[3];
    }
}

const LavPoolTable *lav_pool_table(const LavPool *pool, LavSymbol name) {
    LAV_EACH (table, pool->tables)
        if (table->name == name) return table;
    return NULL;
}

uint32_t lav_pool_column(const LavPool *pool, LavSymbol name) {
    LAV_EACH (column, pool->columns)
        if (column.name == name) return (uint32_t)column_index;
    return LAV_NOT_POOLED;
}

uint32_t lav_pool_record(const LavPool *pool, LavSymbol table, LavSymbol id) {
    const LavSymbol *tuple = LAV_RECALL(lav_input(pool->f, "record"), table, id);
    return tuple ? lav_pool_table(pool, table)->first + (uint32_t)lav_count_of(pool->f, tuple[2]) : LAV_NOT_POOLED;
}

size_t lav_pool_cell(const LavPool *pool, const LavSymbol *tuple) {
    uint32_t record = lav_pool_record(pool, tuple[0], tuple[1]), column = lav_pool_column(pool, tuple[2]);
    return record == LAV_NOT_POOLED || column == LAV_NOT_POOLED ? SIZE_MAX : record * pool->columns.count + column;
}

bool *lav_pool_marks(const LavPool *pool, const char *relation) {
    bool *marks = LAV_LARGE_ARRAY(pool->f->arena, bool, pool->count * pool->columns.count);
    LAV_EACH_TUPLE (tuple, lav_input(pool->f, relation)) {
        size_t cell = lav_pool_cell(pool, tuple);
        if (marks && cell != SIZE_MAX) marks[cell] = true;
    }
    return marks;
}

bool lav_pool_has_key(const LavPool *pool) {
    LAV_EACH (column, pool->columns)
        if (column.is_key && !column.node) return true;
    return false;
}

size_t lav_pool_matched(const LavPool *pool, const LavPoolTable *table) {
    size_t count = 0;
    for (size_t i = 0; i < pool->target_width; i++) count += table->fields[i] != LAV_EMPTY_SYMBOL;
    return count;
}

LavStatus lav_pool_frame(const LavPool *pool, const LavPoolTable *table, const LavFrame **out) {
    const LavFiring *f = pool->f;
    LavTexts names = {0};
    LAV_VEC(size_t) columns = {0};
    LAV_EACH (column, pool->columns) {
        if (table->kind != LAV_TABLE_SOURCE && !table->fields[column_index]) continue;
        LAV_PUSH(f->arena, &names, lav_text_of(f, column.name));
        LAV_PUSH(f->arena, &columns, column_index);
    }
    LavStr *cells = LAV_NEW_ARRAY(f->arena, LavStr, columns.count + 1);
    LavFrame *frame = lav_frame_new(f->arena, names);
    if (!(*out = frame) || lav_arena_failed(f->arena)) return lav_fail_nomem(f->err);
    for (uint32_t record = table->first; record < table->end; record++) {
        LAV_EACH (column, columns) cells[column_index] = lav_str_of(f, lav_pool_row(pool, record)[column]);
        LAV_TRY(lav_frame_add_row(frame, cells, f->err));
    }
    return LAV_OK;
}

LavSymbol lav_record_name(const LavFiring *f, LavSymbol table, LavSymbol id) {
    LavBuf name = {0};
    lav_buf_printf(&name, "%s:", lav_text_of(f, table));
    lav_buf_add(&name, lav_str_of(f, id));
    if (name.failed) lav_arena_fail(f->arena);
    LavSymbol symbol = lav_symbol(f->in->symbols, lav_buf_str(&name));
    lav_buf_free(&name);
    return symbol;
}
