/* Tables of delimited text: the header, and the columns that a selection names. */
#include "source/column.h"
#include "source/csv/rows.h"

typedef struct {
    LavScan *scan;
    LavCsvRows rows;
    size_t width;       /* of the header */
    size_t named_width; /* without the unnamed columns that trailing separators make */
    size_t *columns;    /* for each field */
    LavStr *values;     /* for each field */
} Table;

static LavStr column_name(const LavCsvRows *header, size_t column) {
    const LavCsvCell *cell = &header->cells.items[column];
    return lav_str_trim((LavStr){cell->text, cell->length});
}

static LavColumnSearch find_column(const LavCsvRows *header, const char *path) {
    LavColumnSearch search = lav_column_search(path);
    for (size_t i = 0; i < header->cells.count; i++) lav_column_consider(&search, column_name(header, i), i);
    return search;
}

/* How well `separator` splits the header: first by the selected columns that appear, then by the number of cells. */
static LavStatus rate_separator(Table *table, char separator, uint64_t *rating) {
    LavError **err = table->scan->err, *faults = NULL;
    table->scan->err = &faults;
    lav_csv_separate_by(&table->rows, separator);
    LavStatus status = lav_csv_next(&table->rows);
    table->scan->err = err;
    *rating = 0;
    if (status == LAV_ERR_SOURCE) {
        lav_error_free(faults);
        return LAV_OK;
    }
    lav_error_append(err, faults);
    LAV_TRY(status);
    *rating = table->rows.cells.count;
    LAV_EACH (field, table->scan->selection->fields)
        if (find_column(&table->rows, field.path).count) *rating += UINT32_MAX;
    return LAV_OK;
}

/* Of equally good `separators`, the first is taken. */
static LavStatus read_header(Table *table, const char *separators) {
    char best = separators[0];
    uint64_t best_rating = 1; /* that of a header which isn't split at all */
    for (; *separators; separators++) {
        uint64_t rating = 0;
        LAV_TRY(rate_separator(table, *separators, &rating));
        if (rating > best_rating) best = *separators, best_rating = rating;
    }
    lav_csv_separate_by(&table->rows, best);
    LAV_TRY(lav_csv_next(&table->rows));
    table->width = table->rows.cells.count;
    for (size_t i = 0; i < table->width; i++) {
        LavCsvCell *cell = &table->rows.cells.items[i];
        LAV_TRY(lav_scan_require_utf8(table->scan, lav_csv_take_text(cell), table->rows.line));
        if (!lav_csv_is_blank(cell)) table->named_width = i + 1;
        lav_scan_note(table->scan, &table->scan->in_records, column_name(&table->rows, i), false);
        lav_scan_note(table->scan, &table->scan->outermost, column_name(&table->rows, i), false);
    }
    return LAV_OK;
}

static LavStatus select_columns(Table *table) {
    LavScan *scan = table->scan;
    table->columns = LAV_NEW_ARRAY(scan->arena, size_t, scan->selection->fields.count);
    table->values = LAV_NEW_ARRAY(scan->arena, LavStr, scan->selection->fields.count);
    if (!table->columns || !table->values) return lav_fail_nomem(scan->err);
    LAV_EACH (field, scan->selection->fields) {
        LavColumnSearch found = find_column(&table->rows, field.path);
        size_t count = found.count;
        table->columns[field_index] = found.column;
        if (count > 1)
            return lav_scan_fail(scan, table->rows.line, "Give the columns different names.",
                                 "%zu columns are named \"%s\"", count, field.path);
        scan->fit.found[field_index] = count;
        scan->fields[field_index] = (LavField){.values = &table->values[field_index], .count = count};
        if (count) lav_scan_note(scan, &scan->in_records, column_name(&table->rows, found.column), true);
    }
    return LAV_OK;
}

static LavStatus check_width(const Table *table) {
    const LavCsvRows *rows = &table->rows;
    size_t count = rows->cells.count;
    while (count > table->width && lav_csv_is_blank(&rows->cells.items[count - 1])) count--;
    if (count >= table->named_width && count <= table->width) return LAV_OK;
    bool is_short = count < table->named_width;
    return lav_scan_fail(table->scan, rows->line,
                         is_short ? LAV_TRUNCATED_HINT : "Put quotes around a cell that holds the separator.",
                         "the row has %zu cell%s, but the header has %zu", count, count == 1 ? "" : "s",
                         is_short ? table->named_width : table->width);
}

static LavStatus emit_row(Table *table) {
    LavCsvRows *rows = &table->rows;
    bool verbatim = table->scan->selection->verbatim;
    if (rows->cells.count != table->width) LAV_TRY(check_width(table));
    for (size_t i = 0; i < table->scan->selection->fields.count; i++) {
        table->values[i] = (LavStr){0};
        if (table->columns[i] >= rows->cells.count) continue;
        LavCsvCell *cell = &rows->cells.items[table->columns[i]];
        LavStr text = lav_csv_take_text(cell);
        if (verbatim) text = (LavStr){cell->text, cell->length};
        if (!cell->ascii) LAV_TRY(lav_scan_require_utf8(table->scan, text, rows->line));
        if (text.length || (verbatim && cell->quoted)) table->values[i] = text;
    }
    return lav_scan_emit(table->scan, rows->line);
}

static LavStatus scan_table(LavScan *scan, const char *separators) {
    Table table = {.scan = scan, .rows = {.scan = scan, .line = 1}};
    const char given[] = {scan->selection->separator, '\0'};
    LAV_TRY(read_header(&table, *given ? given : separators));
    if (scan->selection->records) return LAV_OK; /* meant for another format, so this document lacks it */
    LAV_TRY(select_columns(&table));
    scan->fit.header = table.rows.unended ? LAV_HEADER_UNENDED : LAV_HEADER_WHOLE;
    LAV_TRY(lav_csv_next(&table.rows));
    scan->fit.has_records_path = true;
    scan->fit.has_records = table.rows.cells.count > 0;
    while (scan->purpose == LAV_SCAN_READ && table.rows.cells.count) {
        LAV_TRY(emit_row(&table));
        LAV_TRY(lav_csv_next(&table.rows));
    }
    return LAV_OK;
}

static LavStatus scan_csv(LavScan *scan) {
    return scan_table(scan, ",;\t|");
}

static LavStatus scan_tsv(LavScan *scan) {
    return scan_table(scan, "\t,;|");
}

static LavStatus validate(LavArena *arena, const LavSelection *selection, LavError **err) {
    (void)arena;
    if (!selection->records) return LAV_OK;
    return lav_fail(err, LAV_ERR_MAPPING, selection->where, "Remove lav:records: each row is a record.",
                    "a CSV or TSV file has no records path");
}

const LavReader lav_reader_csv = {.names = {"csv"}, .has_columns = true, .validate = validate, .scan = scan_csv};
const LavReader lav_reader_tsv = {.names = {"tsv"}, .has_columns = true, .validate = validate, .scan = scan_tsv};
