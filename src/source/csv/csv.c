/* Tables of delimited text: which character separates their cells. */
#include "source/csv/rows.h"
#include "source/sheet/records.h"
#include "term/cursor.h"

/* How a separator splits the table, from worst to best. */
typedef enum { RAGGED_COLUMN, ONE_COLUMN, RAGGED, MOSTLY_EVEN, EVEN } Evenness;

typedef struct {
    char separator;
    LavHeaderGuess header;
    Evenness evenness;
} Reading;

static Evenness evenness_of(LavHeaderGuess header) {
    if (header.width < 2) return header.misfits || !header.width ? RAGGED_COLUMN : ONE_COLUMN;
    return !header.misfits ? EVEN : 2 * header.misfits <= header.rows ? MOSTLY_EVEN : RAGGED;
}

/* However unevenly, `a` splits every row, from one that `b` would pass over as a title. */
static bool splits_titles_of(const Reading *a, const Reading *b) {
    return a->header.line < b->header.line && a->header.width > 1 && !a->header.unsplit;
}

static bool is_better(const Reading *a, const Reading *b) {
    if (a->header.matches != b->header.matches) return a->header.matches > b->header.matches;
    /* Where the one column that is wanted is the whole header, it is no title, and its values are not to be split. */
    if (a->header.matches && a->header.rival_line != b->header.rival_line) return !a->header.rival_line;
    if (splits_titles_of(a, b) || splits_titles_of(b, a)) return splits_titles_of(a, b);
    if (a->evenness != b->evenness) return a->evenness > b->evenness;
    if (a->header.line != b->header.line) return a->header.line < b->header.line;
    return a->separator == '\t' || (b->separator != '\t' && a->header.width > b->header.width);
}

/* No wanted columns tell them apart, and neither is a tab, which is never in a name. */
static bool are_rivals(const LavScan *scan, const Reading *a, const Reading *b) {
    return !scan->selection->fields.count && a->evenness == EVEN && b->evenness == EVEN && a->header.rows &&
           a->header.line == b->header.line && a->separator != '\t' && b->separator != '\t';
}

/* Of equally good `separators`, the first is taken. */
static LavStatus choose_reading(LavCsvRows *rows, const char *separators, unsigned first_line, Reading *best) {
    LavScan *scan = rows->sheet.scan;
    for (const char *at = separators; *at && !best->header.is_certain; at++) {
        Reading reading = {.separator = *at};
        rows->separator = *at;
        LAV_TRY(lav_sheet_find_header(&rows->sheet, first_line, &reading.header));
        reading.evenness = evenness_of(reading.header);
        if (!scan->selection->is_lenient && are_rivals(scan, &reading, best))
            return lav_scan_fail(scan, reading.header.line, "Set lav:separator to the right one.",
                                 "the cells may be separated by \"%c\" or by \"%c\"", best->separator, *at);
        if (at == separators || is_better(&reading, best)) *best = reading;
    }
    return LAV_OK;
}

/* What Excel's first line, sep=; says, or zero. Saving it again may have quoted or padded it. */
static char declared_separator(LavStr start) {
    bool is_quoted = lav_take_char(&start, '"');
    if (!lav_take_word(&start, LAV_STR("sep=")) || !start.length) return '\0';
    LavStr separator = lav_take(&start, 1);
    if (!lav_is_separator(separator) || (is_quoted && !lav_take_char(&start, '"'))) return '\0';
    while (lav_take_char(&start, *separator.data)) continue;
    if (lav_take_until(&start, "\r\n").length) return '\0';
    return *separator.data;
}

static LavStatus scan_table(LavScan *scan, const char *separators) {
    LavCsvRows rows = lav_csv_rows(scan);
    char declared = declared_separator(lav_input_window(scan->input));
    const char given[] = {(char)(scan->selection->separator ? scan->selection->separator : declared), '\0'};
    Reading reading = {0};
    LAV_TRY(choose_reading(&rows, *given ? given : separators, declared ? 2 : 1, &reading));
    rows.separator = reading.separator;
    scan->suggests_commas = reading.separator == ';';
    if (!scan->selection->records) return lav_sheet_scan(&rows.sheet, &reading.header);
    /* That is meant for another format, so this document lacks it. */
    if (scan->purpose != LAV_SCAN_READ) LAV_TRY(lav_sheet_scan(&rows.sheet, &reading.header));
    scan->fit = (LavProbe){.found = scan->fit.found};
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

enum { SETTINGS = LAV_TAKES_DELIMITING | LAV_TAKES_MARGINS | LAV_TAKES_UNPIVOT };

const LavReader lav_reader_csv = {
    .names = {"csv"}, .has_columns = true, .table_settings = SETTINGS, .validate = validate, .scan = scan_csv};
const LavReader lav_reader_tsv = {
    .names = {"tsv"}, .has_columns = true, .table_settings = SETTINGS, .validate = validate, .scan = scan_tsv};
