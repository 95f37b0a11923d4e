#include "source/parquet/columns.h"

#include "source/duckdb/rows.h"
#include "source/duckdb/wide.h"

/* Takes the name, which is DuckDB's. */
static const char *name_within(LavArena *arena, const char *outer, char *name) {
    const char *joined = lav_format(arena, "%s%s%s", lav_or_empty(outer), outer ? "." : "", lav_or_empty(name));
    lav_duckdb.free(name);
    return lav_or_empty(joined);
}

static LavParquetColumn step_into(LavArena *arena, LavParquetColumn column, size_t step) {
    column.steps.capacity = 0; /* its siblings share the steps so far */
    LAV_PUSH(arena, &column.steps, step);
    column.is_list |= step == LAV_INTO_LIST;
    return column;
}

/* Takes the type. A map is a list of structs, each with a key and a value. */
static void add_columns(LavArena *arena, LavParquetColumn column, DuckLogicalType *type, LavParquetColumns *out) {
    column.type = lav_duckdb.get_type_id(type);
    if (column.type == DUCK_LIST || column.type == DUCK_MAP) {
        add_columns(arena, step_into(arena, column, LAV_INTO_LIST), lav_duckdb.list_type_child_type(type), out);
    } else if (column.type == DUCK_STRUCT) {
        for (size_t i = 0; i < lav_duckdb.struct_type_child_count(type); i++) {
            LavParquetColumn field = step_into(arena, column, i);
            field.name = name_within(arena, column.name, lav_duckdb.struct_type_child_name(type, i));
            add_columns(arena, field, lav_duckdb.struct_type_child_type(type, i), out);
        }
    } else {
        LAV_PUSH(arena, out, column);
    }
    lav_duckdb.destroy_logical_type(&type);
}

LavStatus lav_parquet_columns(const LavParquet *file, LavParquetColumns *out, LavError **err) {
    DuckPrepared *all = NULL;
    LavError *faults = NULL;
    LavStatus st = LAV_OK;
    const char *sql = lav_format(file->arena, "SELECT * FROM %s", file->table);
    *out = (LavParquetColumns){0};
    if (!sql) return lav_fail_nomem(err);
    if (lav_duckdb.prepare(file->connection->handle, sql, &all) != DUCK_SUCCESS)
        st = lav_duck_fail(file->connection, lav_duckdb.prepare_error(all), &faults);
    for (size_t i = 0; st == LAV_OK && i < lav_duckdb.prepared_statement_column_count(all); i++) {
        const char *name = name_within(file->arena, NULL, lav_duckdb.prepared_statement_column_name(all, i));
        add_columns(file->arena, (LavParquetColumn){name, .outermost = i},
                    lav_duckdb.prepared_statement_column_logical_type(all, i), out);
    }
    lav_duckdb.destroy_prepare(&all);
    LAV_TRY(lav_parquet_outcome(file, st, faults, err));
    return lav_arena_status(file->arena, err);
}

typedef LAV_VEC(bool) Flags;

static LavStatus find_long_decimals(const LavParquet *file, LavArena *arena, Flags *out, LavError **err) {
    LavDuckRows *rows;
    const LavValue *row;
    const char *sql =
        lav_format(arena, "SELECT coalesce(precision, 0) > %d FROM parquet_schema(%s) WHERE type IS NOT NULL",
                   LAV_WIDE_DIGITS, file->path);
    LAV_TRY(lav_duck_select(arena, file->connection, sql, 1, &rows, err));
    for (;;) {
        LAV_TRY(lav_duck_next(rows, &row, err));
        if (!row) return lav_arena_status(file->arena, err);
        LAV_PUSH(file->arena, out, row->integer != 0);
    }
}

/* The schema's leaves are the columns, unless a variant has several. Then any column of doubles may be the one. */
LavStatus lav_parquet_find_rounded(const LavParquet *file, LavParquetColumns columns, bool *is_rounded,
                                   LavError **err) {
    Flags is_long = {0};
    LavError *faults = NULL;
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? find_long_decimals(file, arena, &is_long, &faults) : lav_fail_nomem(&faults);
    lav_arena_free(arena);
    LAV_TRY(lav_parquet_outcome(file, st, faults, err));
    bool has_any = is_long.count && memchr(is_long.items, true, is_long.count);
    LAV_EACH (column, columns)
        is_rounded[column_index] =
            column.type == DUCK_DOUBLE && (is_long.count == columns.count ? is_long.items[column_index] : has_any);
    return LAV_OK;
}
