/* The rows of a Parquet file, which DuckDB decodes. */
#include <inttypes.h>

#include "source/column.h"
#include "source/duckdb/rows.h"
#include "source/parquet/columns.h"
#include "source/parquet/values.h"
#include "source/reader.h"
#include "term/cursor.h"

typedef struct {
    uint64_t offset, length;
} ListEntry;

typedef struct {
    const LavParquetColumn *column; /* NULL if the file lacks it */
    size_t place;                   /* of its outermost column in a chunk */
    LavDuckVector *vectors;         /* in the chunk: that column's, and one after each step */
} Field;

typedef struct {
    LavScan *scan;
    LavParquet file;
    LavParquetColumns columns;
    Field *fields; /* as in the selection */
    LavArena *scratch;
    uint64_t row, rows;
} Table;

/* Choosing columns */

static LavNatural natural_of(const LavParquetColumn *column) {
    LavNatural natural = lav_parquet_natural(column->type);
    return natural ? natural : LAV_NATURAL_STRING;
}

static LavStatus select_column(Table *table, size_t field) {
    LavScan *scan = table->scan;
    LavFieldPath wanted = scan->selection->fields.items[field];
    LavColumnSearch search = lav_column_search(wanted.path);
    LAV_EACH (column, table->columns) lav_column_consider(&search, lav_str(column.name), column_index);
    if (search.count > 1)
        return lav_scan_fail(scan, 0, "Give them different names.", "%zu columns are named \"%s\"", search.count,
                             wanted.path);
    if (!search.count) {
        bool is_needed = !wanted.optional && scan->purpose == LAV_SCAN_READ && table->rows;
        return is_needed ? lav_scan_fail(scan, 0, NULL, "the file has no column \"%s\"", wanted.path) : LAV_OK;
    }
    const LavParquetColumn *column = table->fields[field].column = &table->columns.items[search.column];
    scan->fields[field] = (LavField){.count = scan->purpose != LAV_SCAN_READ,
                                     .list = column->is_list,
                                     .unpacked = column->is_list,
                                     .naturals = natural_of(column),
                                     .is_declared = true};
    scan->fit.found[field] = true;
    lav_scan_note(scan, &scan->in_records, lav_str(column->name), true);
    return LAV_OK;
}

static bool wants_type(const Table *table, DuckType type) {
    for (size_t i = 0; i < table->scan->selection->fields.count; i++)
        if (table->fields[i].column && table->fields[i].column->type == type) return true;
    return false;
}

static LavStatus refuse_inexact(const Table *table) {
    LavScan *scan = table->scan;
    bool *is_rounded = LAV_NEW_ARRAY(scan->arena, bool, table->columns.count);
    if (!is_rounded) return lav_fail_nomem(scan->err);
    if (wants_type(table, DUCK_DOUBLE))
        LAV_TRY(lav_parquet_find_rounded(&table->file, table->columns, is_rounded, scan->err));
    for (size_t i = 0; i < scan->selection->fields.count; i++) {
        const LavParquetColumn *column = table->fields[i].column;
        if (column && is_rounded[column - table->columns.items])
            return lav_scan_fail(scan, 0, "Save that column as text, or with fewer digits.",
                                 "the column \"%s\" has decimals of over 38 digits, which DuckDB would round",
                                 column->name);
        if (column && column->steps.count && !lav_parquet_natural(column->type))
            return lav_scan_fail(scan, 0, "Save that column as text.",
                                 "the column \"%s\" has a type that can't be read inside a struct or a list",
                                 column->name);
    }
    return LAV_OK;
}

/* Columns go by their numbers, so no name from the file is in the SQL. */
static const char *write_select(const Table *table) {
    LavScan *scan = table->scan;
    size_t *places = LAV_NEW_ARRAY(scan->arena, size_t, table->columns.count), count = 0;
    LavBuf sql = {0};
    lav_buf_puts(&sql, "SELECT true");
    for (size_t i = 0; places && i < scan->selection->fields.count; i++) {
        Field *field = &table->fields[i];
        if (!field->column) continue;
        size_t number = field->column->outermost;
        if (!places[number]) {
            places[number] = ++count;
            bool is_known = field->column->steps.count || lav_parquet_natural(field->column->type);
            lav_buf_printf(&sql, ", #%zu%s", number + 1, is_known ? "" : "::VARCHAR");
        }
        field->place = places[number];
        field->vectors = LAV_NEW_ARRAY(scan->arena, LavDuckVector, field->column->steps.count + 1);
    }
    lav_buf_printf(&sql, " FROM %s", table->file.table);
    return lav_buf_finish(&sql, scan->arena);
}

/* Rows */

static void find_vectors(const Field *field, DuckChunk *chunk) {
    DuckVector *vector = lav_duckdb.data_chunk_get_vector(chunk, field->place);
    field->vectors[0] = lav_duck_vector(vector);
    LAV_EACH (step, field->column->steps) {
        vector = step == LAV_INTO_LIST ? lav_duckdb.list_vector_get_child(vector)
                                       : lav_duckdb.struct_vector_get_child(vector, step);
        field->vectors[step_index + 1] = lav_duck_vector(vector);
    }
}

/* Lists within lists are run together. */
static void gather_from(LavGather *gather, const Field *field, size_t depth, size_t row) {
    const LavParquetColumn *column = field->column;
    const LavDuckVector *vector = &field->vectors[depth];
    if (lav_parquet_is_null(vector, row)) return;
    if (depth == column->steps.count) {
        lav_gather_add(gather, lav_parquet_text(gather->arena, vector, row, column->type == DUCK_TIMESTAMP_TZ));
    } else if (column->steps.items[depth] != LAV_INTO_LIST) {
        gather_from(gather, field, depth + 1, row);
    } else {
        ListEntry list = ((const ListEntry *)vector->data)[row];
        for (uint64_t i = 0; i < list.length; i++) {
            size_t before = gather->values.count;
            gather_from(gather, field, depth + 1, (size_t)(list.offset + i));
            lav_gather_keep_position(gather, before);
        }
    }
}

static LavStatus take_field(const Table *table, size_t index, size_t row) {
    LavScan *scan = table->scan;
    const Field *field = &table->fields[index];
    bool is_list = field->column->is_list;
    LavGather gather = {table->scratch, .list = is_list, .unpacked = is_list, .naturals = natural_of(field->column)};
    gather_from(&gather, field, 0, row);
    LAV_EACH (text, gather.values)
        if (text.length > LAV_LONGEST_TEXT)
            return lav_scan_fail(scan, (unsigned)table->row, NULL, "a value is longer than %d MB", LAV_LONGEST_TEXT_MB);
    lav_scan_set_field(scan, index, &gather);
    scan->fields[index].is_declared = true;
    return LAV_OK;
}

/* A row's number stands for its line. */
static LavStatus emit_row(Table *table, size_t row) {
    LavScan *scan = table->scan;
    lav_arena_reset(table->scratch);
    table->row++;
    for (size_t i = 0; i < scan->selection->fields.count; i++)
        if (table->fields[i].column) LAV_TRY(take_field(table, i, row));
    LAV_TRY(lav_arena_status(table->scratch, scan->err));
    return lav_scan_emit(scan, (unsigned)table->row);
}

static LavStatus emit_rows(Table *table) {
    LavScan *scan = table->scan;
    LavDuckStatement *statement;
    LAV_TRY(refuse_inexact(table));
    if (wants_type(table, DUCK_TIMESTAMP_TZ)) LAV_TRY(lav_parquet_keep_nanoseconds(&table->file, scan->err));
    const char *sql = write_select(table);
    LAV_TRY(lav_arena_status(scan->arena, scan->err));
    LAV_TRY(lav_duck_start(scan->arena, table->file.connection, sql, "reading Parquet", &statement, scan->err));
    for (;;) {
        DuckChunk *chunk;
        LavError *faults = NULL;
        LavStatus st = lav_duck_fetch(statement, &chunk, &faults);
        LAV_TRY(lav_parquet_outcome(&table->file, st, faults, scan->err));
        if (!chunk) break;
        for (size_t i = 0; i < scan->selection->fields.count; i++)
            if (table->fields[i].column) find_vectors(&table->fields[i], chunk);
        for (size_t row = 0, count = lav_duckdb.data_chunk_get_size(chunk); row < count; row++)
            LAV_TRY(emit_row(table, row));
    }
    if (table->row == table->rows) return LAV_OK;
    return lav_scan_fail(scan, 0, "The file may be damaged; fetch or save it again.",
                         "the Parquet file has %" PRIu64 " rows, but says that it has %" PRIu64, table->row,
                         table->rows);
}

/* The file */

static LavStatus ask_row_count(Table *table, LavArena *arena, LavError **err) {
    LavDuckRows *rows;
    const LavValue *row;
    const char *sql = lav_format(arena, "SELECT num_rows FROM parquet_file_metadata(%s)", table->file.path);
    LAV_TRY(lav_duck_select(arena, table->file.connection, sql, 1, &rows, err));
    LAV_TRY(lav_duck_next(rows, &row, err));
    table->rows = row ? (uint64_t)row->integer : 0;
    return LAV_OK;
}

static LavStatus count_rows(Table *table) {
    LavError *faults = NULL;
    LavStatus st = ask_row_count(table, table->scratch, &faults);
    lav_arena_reset(table->scratch);
    return lav_parquet_outcome(&table->file, st, faults, table->scan->err);
}

static LavStatus scan_file(LavScan *scan) {
    size_t count = scan->selection->fields.count;
    Table table = {scan, .fields = LAV_NEW_ARRAY(scan->arena, Field, count)};
    LAV_TRY(lav_parquet_open(scan->arena, scan->document, scan->monitor, &table.file, scan->err));
    if (!table.fields || !(table.scratch = lav_inner_arena(scan->arena))) return lav_fail_nomem(scan->err);
    LAV_TRY(lav_parquet_columns(&table.file, &table.columns, scan->err));
    LAV_TRY(count_rows(&table));
    scan->fit.has_records_path = true;
    scan->fit.has_records = table.rows > 0;
    scan->fit.header = LAV_HEADER_WHOLE;
    LAV_EACH (column, table.columns) lav_scan_note(scan, &scan->in_records, lav_str(column.name), false);
    for (size_t i = 0; i < count; i++) LAV_TRY(select_column(&table, i));
    return scan->purpose == LAV_SCAN_READ ? emit_rows(&table) : LAV_OK;
}

/* The fifth byte begins a header in Thrift, which no text has there. */
static bool recognises(LavStr start) {
    return lav_take_text(&start, LAV_STR("PAR1\x15"));
}

static LavStatus validate(LavArena *arena, const LavSelection *selection, LavError **err) {
    (void)arena;
    if (!selection->records) return LAV_OK;
    return lav_fail(err, LAV_ERR_MAPPING, selection->where, "Remove it: each row is a record.",
                    "lav:records does not apply to the format parquet");
}

const LavReader lav_reader_parquet = {.names = {"parquet"},
                                      .has_columns = true,
                                      .opens_itself = true,
                                      .recognises = recognises,
                                      .validate = validate,
                                      .scan = scan_file};
