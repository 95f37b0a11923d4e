#include "source/xlsx/worksheet.h"

#include "source/xlsx/merges.h"
#include "source/xlsx/strings.h"
#include "source/xlsx/style.h"
#include "term/cursor.h"

/* The depths of the elements. */
enum { WORKSHEET = 1, SHEET_DATA, ROW, CELL };

typedef struct {
    LavSheet sheet; /* first, so that a pointer to it is one to the whole */
    const LavWorkbook *book;
    const char *name;
    LavCellStyles styles;
    LavSharedStrings strings;
    LavMerges *merges;

    LavArena *pass; /* holds the part until the next seek */
    LavPart *part;
    unsigned first_line;
    LavArena *scratch; /* holds the row's texts */
    size_t row_size;
    LavBuf text;
} Worksheet;

/* Cells */

typedef enum { NUMBER, SHARED, INLINE, COMPUTED_TEXT, BOOLEAN, ERROR, DATE, UNKNOWN } Type;

/* What a <c> says, beside its text. */
typedef struct {
    LavCellAddress address;
    Type type;
    LavNumberFormat format;
    bool has_formula, has_value, is_sum;
} Stored;

static Type type_named(LavStr name) {
    static const char *const names[] = {"n", "s", "inlineStr", "str", "b", "e", "d"};
    Type type = NUMBER;
    while (name.length && type < UNKNOWN && !lav_str_is(name, names[type])) type++;
    return type;
}

static LavStatus fail_cell(const Worksheet *worksheet, const Stored *stored) {
    return lav_scan_fail(worksheet->sheet.scan, worksheet->sheet.row.line, LAV_DAMAGED_BOOK_HINT,
                         "the cell in column %u is malformed", stored->address.column + 1);
}

/* Without an address, a cell follows the one before it. */
static LavStatus read_attributes(const Worksheet *worksheet, unsigned column, Stored *out) {
    LavStr address = lav_part_attribute(worksheet->part, "r");
    unsigned style = 0;
    *out = (Stored){.address = {column}, .type = type_named(lav_part_attribute(worksheet->part, "t"))};
    lav_xlsx_read_count(lav_part_attribute(worksheet->part, "s"), &style);
    if (style < worksheet->styles.count) out->format = worksheet->styles.items[style];
    bool is_placed = address.length ? lav_take_address(&address, &out->address) : column < LAV_XLSX_COLUMNS;
    return is_placed && out->type != UNKNOWN ? LAV_OK : fail_cell(worksheet, &(Stored){.address = {column}});
}

/* Such as C2, $C$2 or C$2. */
static bool take_reference(LavStr *rest, LavCellAddress *out, bool *is_fixed) {
    lav_take_char(rest, '$');
    LavStr letters = lav_take_while(rest, lav_ascii_is_letter);
    *is_fixed = lav_take_char(rest, '$');
    *out = (LavCellAddress){.column = LAV_XLSX_COLUMNS};
    lav_take_address(&letters, out);
    return lav_xlsx_read_count(lav_take_while(rest, lav_ascii_is_digit), &out->row);
}

/* Whether it adds up several rows above it, as SUM(C2:C9) and C2+C3+C4 in C10 do. A running total, SUM(C$2:C9), is no
 * such, nor is C8+C9. */
static bool sums_column(LavStr formula, unsigned column, unsigned row) {
    bool is_subtotal = lav_take_text(&formula, LAV_STR("SUBTOTAL("));
    if (is_subtotal && (lav_take_until(&formula, ","), lav_take_char(&formula, ',')) &&
        memchr(formula.data, '[', formula.length))
        return true; /* over a table's column, by its name */
    bool is_range = is_subtotal || lav_take_text(&formula, LAV_STR("SUM("));
    size_t count = 0, fixed = 0;
    do {
        LavCellAddress cell;
        bool is_fixed;
        if (!take_reference(&formula, &cell, &is_fixed) || cell.column != column || cell.row >= row) return false;
        count++;
        fixed += is_fixed;
    } while (lav_take_char(&formula, is_range ? ':' : '+'));
    return is_range ? count == 2 && fixed != 1 : count > 2;
}

/* The formula comes first, so the value is what stays in `text`. */
static LavStatus read_children(Worksheet *worksheet, Stored *stored) {
    LavPart *part = worksheet->part;
    LavBuf *text = &worksheet->text;
    text->length = 0;
    while (lav_part_next_child(part, CELL)) {
        if (lav_part_is(part, "f")) {
            lav_part_add_text(part, text);
            stored->has_formula = true;
            stored->is_sum = sums_column(lav_buf_str(text), stored->address.column, worksheet->sheet.row.line);
            text->length = 0;
        } else if (lav_part_is(part, "v") || lav_part_is(part, "is")) {
            text->length = 0;
            stored->has_value = true;
            (lav_part_is(part, "v") ? lav_part_add_text : lav_xlsx_add_rich_text)(part, text);
        }
    }
    return lav_part_status(part);
}

/* Libraries that write formulas can't compute them, and store nothing, or a 0 with a request to compute it. */
static bool is_uncomputed(const Worksheet *worksheet, const Stored *stored, LavStr text) {
    if (!stored->has_formula) return false;
    if (!text.length) return !stored->has_value || stored->type != COMPUTED_TEXT;
    return worksheet->book->awaits_calculation && lav_str_is(text, "0");
}

static LavStatus take_shared(Worksheet *worksheet, const Stored *stored, LavStr number, LavSheetCell *out) {
    unsigned index = 0;
    LavStr text = {0};
    if (lav_xlsx_read_count(number, &index))
        LAV_TRY(lav_shared_string(&worksheet->strings, index, &worksheet->text, &text));
    *out = lav_xlsx_cell(text, LAV_NATURAL_STRING);
    return text.data ? LAV_OK : fail_cell(worksheet, stored);
}

/* False if it is malformed. */
static bool interpret(const Worksheet *worksheet, const Stored *stored, LavStr text, LavSheetCell *out) {
    LavArena *arena = worksheet->scratch;
    LavStr word = lav_str_trim(text);
    bool is_true = lav_str_is(word, "1") || lav_str_is(word, "true");
    switch (stored->type) {
    case NUMBER: return lav_xlsx_number(arena, word, stored->format, worksheet->book->calendar, out);
    case DATE: return lav_xlsx_date(arena, word, stored->format, out);
    case BOOLEAN:
        *out = lav_xlsx_cell(lav_str(is_true ? "true" : "false"), LAV_NATURAL_BOOLEAN);
        return is_true || lav_str_is(word, "0") || lav_str_is(word, "false");
    case ERROR: *out = lav_xlsx_faulty_cell(lav_str_copy(arena, word)); return true;
    default: *out = lav_xlsx_cell(lav_xlsx_unescape(arena, text), LAV_NATURAL_STRING); return true;
    }
}

static LavStatus read_value(Worksheet *worksheet, const Stored *stored, LavSheetCell *out) {
    LavStr text = lav_buf_str(&worksheet->text);
    *out = (LavSheetCell){0};
    if (is_uncomputed(worksheet, stored, text)) {
        *out = lav_xlsx_faulty_cell(LAV_STR("#NOT-CALCULATED!"));
        return LAV_OK;
    }
    if (!text.length) return LAV_OK;
    if (stored->type == SHARED) return take_shared(worksheet, stored, lav_str_trim(text), out);
    bool is_sound = interpret(worksheet, stored, text, out);
    LAV_TRY(lav_arena_status(worksheet->scratch, worksheet->sheet.scan->err));
    return is_sound ? LAV_OK : fail_cell(worksheet, stored);
}

static LavStatus read_cell(Worksheet *worksheet, unsigned *column) {
    LavScan *scan = worksheet->sheet.scan;
    LavSheetRow *row = &worksheet->sheet.row;
    Stored stored;
    LavSheetCell cell;
    LAV_TRY(read_attributes(worksheet, *column, &stored));
    LAV_TRY(read_children(worksheet, &stored));
    LAV_TRY(read_value(worksheet, &stored, &cell));
    *column = stored.address.column;
    cell.is_sum = stored.is_sum;
    if ((worksheet->row_size += cell.length) > LAV_LONGEST_TEXT)
        return lav_scan_fail(scan, row->line, NULL, "the row is longer than %d MB", LAV_LONGEST_TEXT_MB);
    return !cell.length || lav_xlsx_put_cell(scan->arena, row, *column, cell) ? LAV_OK : lav_fail_nomem(scan->err);
}

/* Rows */

static LavStatus read_row(Worksheet *worksheet) {
    LavSheetRow *row = &worksheet->sheet.row;
    if (!lav_xlsx_read_count(lav_part_attribute(worksheet->part, "r"), &row->line)) row->line++;
    lav_arena_reset(worksheet->scratch);
    worksheet->row_size = row->cells.count = 0;
    for (unsigned column = 0; lav_part_find_child(worksheet->part, ROW, "c"); column++)
        LAV_TRY(read_cell(worksheet, &column));
    return lav_part_status(worksheet->part);
}

static LavStatus next_row(LavSheet *sheet) {
    Worksheet *worksheet = (Worksheet *)sheet;
    LavSheetRow *row = &sheet->row;
    unsigned last_line = row->line;
    while (lav_part_find_child(worksheet->part, SHEET_DATA, "row")) {
        LAV_TRY(read_row(worksheet));
        if (!lav_sheet_filling(row).count) continue;
        LAV_TRY(lav_merges_fill(worksheet->merges, row));
        row->follows_gap = row->line > last_line + 1;
        if (row->line >= worksheet->first_line) return LAV_OK;
    }
    row->cells.count = 0;
    LAV_TRY(lav_part_finish(worksheet->part));
    return lav_shared_strings_finish(&worksheet->strings);
}

static LavStatus seek(LavSheet *sheet, unsigned line, bool looks_ahead) {
    Worksheet *worksheet = (Worksheet *)sheet;
    lav_arena_reset(worksheet->pass);
    lav_merges_restart(worksheet->merges, looks_ahead ? 0 : line);
    worksheet->first_line = line;
    sheet->row.line = 0;
    LAV_TRY(lav_part_open(worksheet->pass, &worksheet->book->package, worksheet->name, &worksheet->part));
    lav_part_find_child(worksheet->part, WORKSHEET, "sheetData");
    return lav_part_status(worksheet->part);
}

LavStatus lav_worksheet_open(const LavWorkbook *book, const char *part, LavSheet **out) {
    LavScan *scan = book->package.scan;
    Worksheet *worksheet = LAV_NEW(scan->arena, Worksheet);
    if (!worksheet) return lav_fail_nomem(scan->err);
    *worksheet =
        (Worksheet){.sheet = {.scan = scan, .next = next_row, .seek = seek, .is_sparse = true, .has_types = true},
                    .book = book,
                    .name = part,
                    .strings = {.book = book},
                    .pass = lav_inner_arena(scan->arena),
                    .scratch = lav_inner_arena(scan->arena)};
    *out = &worksheet->sheet;
    lav_own_buf(scan->arena, &worksheet->text);
    LAV_TRY(lav_arena_status(scan->arena, scan->err));
    LAV_TRY(lav_workbook_styles(book, &worksheet->styles));
    return lav_merges_read(&book->package, part, &worksheet->merges);
}
