#include "source/sheet/records.h"

#include "source/column.h"
#include "source/sheet/footer.h"
#include "term/cursor.h"

typedef struct {
    LavScan *scan;
    LavSheet *sheet;
    LavSheetColumns columns;
    LavStr *values; /* for each field */
} Table;

static const LavSheetCell *cell_at(const LavSheetRow *row, size_t column) {
    static const LavSheetCell none;
    return column < row->cells.count ? &row->cells.items[column] : &none;
}

static LavStatus check_width(const Table *table, const LavSheetRow *row) {
    if (table->scan->selection->is_lenient) return LAV_OK;
    size_t count = row->cells.count, least = table->columns.named.end, most = table->columns.all.count;
    while (count > most && lav_sheet_is_blank(&row->cells.items[count - 1])) count--;
    if (count > most)
        return lav_scan_fail(table->scan, row->line,
                             "Put quotes around a cell that holds the separator. If the header or the separator was "
                             "mistaken, set lav:headerRow or lav:separator.",
                             "the row has %zu cells, but the header has %zu", count, most);
    if (count >= least || table->scan->selection->short_rows) return LAV_OK;
    return lav_scan_fail(
        table->scan, row->line,
        "The file may be cut short. For rows that only lack their last, empty cells, use lav:shortRows. "
        "For notes below the table, set lav:footerRows to their number.",
        "the row has %zu cell%s, but the header has %zu", count, count == 1 ? "" : "s", least);
}

static inline LavStatus set_field(const Table *table, size_t index, const LavSheetCell *cell, unsigned line) {
    LavScan *scan = table->scan;
    bool verbatim = scan->selection->verbatim;
    LavStr text = verbatim || cell->is_quoted ? (LavStr){cell->text, cell->length} : lav_sheet_text(cell);
    table->values[index] = text.length || (verbatim && cell->is_quoted) ? text : (LavStr){0};
    scan->fields[index].naturals = cell->natural;
    scan->fields[index].is_faulty = cell->is_faulty;
    scan->fields[index].hidden = cell->hidden;
    return cell->is_unchecked ? lav_scan_require_utf8(scan, text, line) : LAV_OK;
}

static LavStatus emit_unpivoted(const Table *table, const LavSheetRow *row, size_t column) {
    for (size_t i = 0; i < table->scan->selection->fields.count; i++) {
        LavUnpivotRole role = table->columns.picks[i].role;
        const LavSheetCell *name = &table->columns.all.items[column].name;
        if (role) LAV_TRY(set_field(table, i, role == LAV_UNPIVOT_NAME ? name : cell_at(row, column), row->line));
    }
    return lav_scan_emit(table->scan, row->line);
}

/* As in 0,5 and 12,25. With three digits, the comma may as well group thousands. */
static bool has_decimal_comma(const LavSheetRow *row) {
    LAV_EACH (cell, row->cells) {
        LavStr rest = lav_sheet_text(&cell);
        lav_take_char(&rest, '-');
        if (!lav_take_while(&rest, lav_ascii_is_digit).length || !lav_take_char(&rest, ',')) continue;
        size_t places = lav_take_while(&rest, lav_ascii_is_digit).length;
        if (places && places != 3 && !rest.length) return true;
    }
    return false;
}

static LavStatus emit(const Table *table, const LavSheetRow *row) {
    enum { FIRST_LINES = 100 };
    const LavSelection *selection = table->scan->selection;
    if (row->line <= FIRST_LINES) table->scan->suggests_commas |= has_decimal_comma(row);
    if (row->cells.count != table->columns.all.count && !table->sheet->is_sparse) LAV_TRY(check_width(table, row));
    for (size_t i = 0; i < selection->fields.count; i++)
        LAV_TRY(set_field(table, i, cell_at(row, table->columns.picks[i].column), row->line));
    if (!selection->unpivot) return lav_scan_emit(table->scan, row->line);
    LAV_EACH (column, table->columns.unpivoted) LAV_TRY(emit_unpivoted(table, row, column));
    return LAV_OK;
}

/* Each way of reading starts with the sheet on the first row below the header. */

static LavStatus read_all(const Table *table) {
    LavSheet *sheet = table->sheet;
    while (sheet->row.cells.count) {
        LAV_TRY(emit(table, &sheet->row));
        LAV_TRY(sheet->next(sheet));
    }
    return LAV_OK;
}

static LavStatus read_judging(const Table *table) {
    LavSheet *sheet = table->sheet;
    LavFooter footer = {.scan = table->scan,
                        .columns = &table->columns,
                        .may_be_short = sheet->is_sparse || table->scan->selection->short_rows};
    while (sheet->row.cells.count) {
        bool is_record = true;
        LAV_TRY(lav_footer_judge(&footer, &sheet->row, &is_record));
        if (is_record) LAV_TRY(emit(table, &sheet->row));
        LAV_TRY(sheet->next(sheet));
    }
    return lav_footer_end(&footer);
}

typedef struct {
    LavArena *arena;
    LavSheetRow row;
} Waiting;

/* A row is a record once `count` more have followed it. */
static LavStatus read_all_but_last(const Table *table, size_t count) {
    LavSheet *sheet = table->sheet;
    LavScan *scan = table->scan;
    Waiting *ring = LAV_NEW_ARRAY(scan->arena, Waiting, count);
    if (!ring) return lav_fail_nomem(scan->err);
    for (size_t seen = 0; sheet->row.cells.count; seen++) {
        Waiting *oldest = &ring[seen % count];
        if (seen >= count) LAV_TRY(emit(table, &oldest->row));
        if (!oldest->arena && !(oldest->arena = lav_inner_arena(scan->arena))) return lav_fail_nomem(scan->err);
        lav_arena_reset(oldest->arena);
        oldest->row = lav_sheet_copy_row(oldest->arena, &sheet->row);
        LAV_TRY(lav_arena_status(oldest->arena, scan->err));
        LAV_TRY(sheet->next(sheet));
    }
    return LAV_OK;
}

static LavStatus read_records(Table *table) {
    LavScan *scan = table->scan;
    const LavSelection *selection = scan->selection;
    if (selection->unpivot && !table->columns.unpivoted.count && scan->fit.has_records)
        return lav_scan_fail(scan, 0, "It is a regular expression for a column's whole name.",
                             "no column matches the pattern \"%s\" of lav:unpivot", selection->unpivot);
    if (selection->footer_rows) return read_all_but_last(table, selection->footer_rows);
    bool are_all_records = selection->has_footer_rows || selection->is_lenient || !table->sheet->seek;
    return are_all_records ? read_all(table) : read_judging(table);
}

/* Only its values tell whether a column that the header doesn't declare is one. */
static LavStatus survey(Table *table) {
    LavSheet *sheet = table->sheet;
    bool may_have_more = sheet->is_sparse;
    LAV_EACH (column, table->columns.all) may_have_more |= !column.is_listed;
    while (may_have_more && table->scan->exhaustive && sheet->row.cells.count) {
        if (!sheet->is_sparse && sheet->row.cells.count > table->columns.all.count)
            sheet->row.cells.count = table->columns.all.count;
        lav_sheet_mark_used(table->scan, &table->columns, &sheet->row);
        LAV_TRY(sheet->next(sheet));
    }
    lav_sheet_note_columns(table->scan, &table->columns);
    return LAV_OK;
}

static LavStatus read_header(Table *table) {
    LavScan *scan = table->scan;
    LAV_TRY(lav_sheet_read_columns(table->sheet, &table->columns));
    if (!(table->values = LAV_NEW_ARRAY(scan->arena, LavStr, scan->selection->fields.count)))
        return lav_fail_nomem(scan->err);
    for (size_t i = 0; i < scan->selection->fields.count; i++)
        scan->fields[i] = (LavField){.values = &table->values[i], .count = scan->fit.found[i]};
    scan->fit.header = table->sheet->row.is_unended ? LAV_HEADER_UNENDED : LAV_HEADER_WHOLE;
    if (!scan->selection->lacks_header) LAV_TRY(table->sheet->next(table->sheet));
    scan->fit.has_records_path = true;
    scan->fit.has_records = table->sheet->row.cells.count > 0;
    return LAV_OK;
}

/* Another release may have the right row, so to a probe this one merely doesn't fit. */
static LavStatus lack_header(LavScan *scan) {
    unsigned line = scan->selection->header_row;
    scan->fit.lacks = lav_format(scan->arena, "a header in row %u (lav:headerRow)", line);
    if (scan->purpose != LAV_SCAN_READ && !scan->exhaustive) return LAV_OK;
    return lav_scan_fail(scan, 0, "Count from 1, and count empty rows too.",
                         "row %u, which lav:headerRow names, is empty", line);
}

static LavStatus fail_doubt(LavScan *scan, const LavHeaderGuess *header) {
    return lav_scan_fail(scan, header->line, "Set lav:headerRow to the right one.",
                         "the header may be row %u, %s, or row %u, where the table seems to start", header->line,
                         header->matches ? "which names a wanted column" : "which is broader than those above it",
                         header->rival_line);
}

static LavStatus check_guess(LavScan *scan, const LavHeaderGuess *header) {
    const LavSelection *selection = scan->selection;
    if (header->rival_line && (scan->purpose == LAV_SCAN_READ || scan->exhaustive)) return fail_doubt(scan, header);
    if (header->matches || selection->header_row || selection->lacks_header) return LAV_OK;
    if (scan->exhaustive && !selection->fields.count && header->follows_details)
        lav_warn(scan->monitor, LAV_OK, (LavWhere){.file = scan->document->location, .line = header->line}, NULL,
                 "this row is taken to be the header, and those above it are left out");
    bool is_by_position = selection->fields.count && !selection->unpivot;
    LAV_EACH (field, selection->fields) is_by_position &= *field.path == '[';
    if (scan->purpose != LAV_SCAN_READ || !is_by_position || !header->has_numbers) return LAV_OK;
    return lav_scan_fail(scan, header->line, "Set lav:headerRow to its number, or to 0 if the table has no header.",
                         "the row may be the header or a record");
}

LavStatus lav_sheet_scan(LavSheet *sheet, const LavHeaderGuess *header) {
    LavScan *scan = sheet->scan;
    Table table = {.scan = scan, .sheet = sheet};
    unsigned given = scan->selection->header_row;
    if (header) LAV_TRY(check_guess(scan, header));
    if (header) LAV_TRY(sheet->seek(sheet, given ? given : header->line, false));
    LAV_TRY(sheet->next(sheet));
    if (given && (!sheet->row.cells.count || sheet->row.line != given)) return lack_header(scan);
    LAV_TRY(read_header(&table));
    if (!table.columns.all.count) scan->fit.header = LAV_HEADER_BLANK;
    if (scan->purpose == LAV_SCAN_SURVEY) return survey(&table);
    bool is_typed = scan->purpose == LAV_SCAN_DESCRIBE && sheet->has_types;
    return scan->purpose == LAV_SCAN_READ || is_typed ? read_records(&table) : LAV_OK;
}
