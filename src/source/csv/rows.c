#include "source/csv/rows.h"

#include "base/ascii.h"
#include "base/block.h"

enum { MOST_CELLS = 1 << 20 };

typedef enum { SPLIT_DONE, SPLIT_UNCLOSED, SPLIT_STRAY_TEXT, SPLIT_TOO_WIDE, SPLIT_NO_MEMORY } Split;

/* The loops below need no test for the window's end, because line feeds stand there. */
typedef struct {
    char *at;
    const char *end;
    LavBlock separators; /* the one, in each byte */
    LavBlock passed;     /* the union of the blocks so far, which reach a little past the cursor */
    unsigned line_breaks;
    bool needs_unescaping;
} Cursor;

static char *skip_spaces(char *at) {
    while (*at == ' ') at++;
    return at;
}

LAV_INLINE bool ends_cell(const Cursor *cursor, char c) {
    return (unsigned char)c == cursor->separators[0] || c == '\n' || c == '\r';
}

/* The next line break, or byte that is the one in `stops`. */
LAV_INLINE char *pass_text(Cursor *cursor, char *at, LavBlock stops) {
    for (;; at += LAV_BLOCK) {
        LavBlock block = lav_block_at(at);
        unsigned found = lav_mark_bits((block == stops) | (block == '\n') | (block == '\r'));
        cursor->passed |= block;
        if (found) return at + __builtin_ctz(found);
    }
}

LAV_INLINE LavSheetCell cell_of(const Cursor *cursor, const char *text, const char *end, bool is_quoted) {
    return (LavSheetCell){.text = text,
                          .length = (uint32_t)(end - text),
                          .is_quoted = is_quoted,
                          .is_unchecked = lav_mark_bits(cursor->passed >= 0x80) != 0};
}

LAV_INLINE void split_plain(Cursor *cursor, LavSheetCell *cell) {
    char *text = cursor->at;
    cursor->needs_unescaping |= *text == '=';
    cursor->at = pass_text(cursor, text, cursor->separators);
    *cell = cell_of(cursor, text, cursor->at, false);
}

LAV_INLINE Split split_quoted(Cursor *cursor, LavSheetCell *cell) {
    char *text = cursor->at + 1, *at = text;
    unsigned line_breaks = 0;
    for (;; at++) {
        at = pass_text(cursor, at, (LavBlock){0} + '"');
        if (at == cursor->end) {
            cursor->at = at;
            return SPLIT_UNCLOSED;
        }
        if (*at != '"') {
            line_breaks += *at == '\n' || at[1] != '\n';
        } else if (at[1] == '"') {
            cursor->needs_unescaping = true;
            at++;
        } else {
            break;
        }
    }
    *cell = cell_of(cursor, text, at, true);
    cursor->at = skip_spaces(at + 1);
    if (!ends_cell(cursor, *cursor->at)) return SPLIT_STRAY_TEXT;
    cursor->line_breaks += line_breaks;
    return SPLIT_DONE;
}

LAV_INLINE Split split_cell(const LavCsvRows *rows, Cursor *cursor, LavSheetCell *cell) {
    char *start = cursor->at;
    cursor->at = skip_spaces(start);
    if (*cursor->at == '"' && rows->heeds_quotes) {
        Split split = split_quoted(cursor, cell);
        /* Much tab-separated text has no quoting, so there `"Weird Al" Yankovic` is a plain cell. */
        if (split != SPLIT_STRAY_TEXT || rows->separator != '\t') return split;
    }
    cursor->at = start;
    split_plain(cursor, cell);
    return SPLIT_DONE;
}

/* Leaves the cursor on the row's line break. */
LAV_INLINE Split split_row(LavCsvRows *rows, Cursor *cursor) {
    LavSheetRow *row = &rows->sheet.row;
    for (row->cells.count = 0;; cursor->at++) {
        if (row->cells.count == row->cells.capacity) {
            if (row->cells.count >= MOST_CELLS) return SPLIT_TOO_WIDE;
            if (!LAV_PUSH(rows->sheet.scan->arena, &row->cells, (LavSheetCell){0})) return SPLIT_NO_MEMORY;
            row->cells.count--;
        }
        Split split = split_cell(rows, cursor, &row->cells.items[row->cells.count++]);
        if (split != SPLIT_DONE || *cursor->at != rows->separator) return split;
    }
}

static LavStatus fail_split(const LavScan *scan, Split split, unsigned line) {
    switch (split) {
    case SPLIT_UNCLOSED:
        return lav_scan_fail(scan, line, "The file may be cut short. Inside a quoted cell, write a quote twice.",
                             "a quoted cell is never closed");
    case SPLIT_STRAY_TEXT:
        return lav_scan_fail(scan, line, "Inside a quoted cell, write a quote twice.",
                             "a quoted cell goes on after its closing quote");
    case SPLIT_TOO_WIDE: return lav_scan_fail(scan, line, NULL, "the row has over %d cells", MOST_CELLS);
    default: return lav_fail_nomem(scan->err);
    }
}

/* A title need not be valid CSV. */
LAV_INLINE Split split_as_one(LavCsvRows *rows, Cursor *cursor, char *start) {
    LavSheetRow *row = &rows->sheet.row;
    *cursor = (Cursor){.at = start, .end = cursor->end};
    while (*cursor->at != '\n' && *cursor->at != '\r') cursor->at++;
    row->cells.items[0] = (LavSheetCell){.text = start, .length = (uint32_t)(cursor->at - start), .is_unchecked = true};
    row->cells.count = 1;
    row->is_malformed = true;
    return SPLIT_DONE;
}

/* Whether each line of the row would be one of its width, as where ditto marks or inches pair up by chance. In prose a
 * space follows a comma. */
static bool swallows_rows(const LavCsvRows *rows, const char *end) {
    size_t width = rows->sheet.row.cells.count, cells = 1;
    for (const char *at = rows->sheet.scan->input->next + rows->passed; at < end; at++) {
        if (*at == rows->separator && *at != '\t' && at[1] == ' ') return false;
        cells += *at == rows->separator;
        if (!lav_ends_line(at, end)) continue;
        if (cells != width) return false;
        cells = 1;
    }
    return width > 1 && cells == width;
}

LAV_INLINE void pass_row(LavCsvRows *rows, Cursor cursor) {
    LavSheetRow *row = &rows->sheet.row;
    if (*cursor.at == '\r' && cursor.at[1] == '\n') cursor.at++;
    rows->ends_in_return = *cursor.at == '\r';
    row->is_unended = cursor.at >= cursor.end;
    row->line = rows->next_line;
    rows->passed = (size_t)(cursor.at - rows->sheet.scan->input->next) + !row->is_unended;
    rows->next_line += cursor.line_breaks + 1;
    rows->needs_unescaping = cursor.needs_unescaping;
}

/* A row that touches the end of the window may go on, if only from CR to LF, so it is split again in a fuller one. */
static LavStatus read_row(LavCsvRows *rows) {
    LavScan *scan = rows->sheet.scan;
    LavInput *input = scan->input;
    for (;;) {
        Cursor cursor = {input->next + rows->passed, input->end,
                         .separators = (LavBlock){0} + (uint8_t)rows->separator};
        size_t held = lav_input_window(input).length;
        Split split = split_row(rows, &cursor);
        bool is_whole = input->ended || cursor.end - cursor.at > 1;
        if (!is_whole && held < LAV_LONGEST_TEXT) {
            LAV_TRY(lav_input_want(input, 2 * held + 1, scan->err));
            continue;
        }
        if (rows->looks_ahead && split != SPLIT_NO_MEMORY && (split != SPLIT_DONE || !is_whole)) {
            split = split_as_one(rows, &cursor, input->next + rows->passed);
        } else if (!is_whole) {
            return lav_scan_fail(scan, rows->next_line, "Look for a quote that is never closed.",
                                 "the row is longer than %d MB", LAV_LONGEST_TEXT_MB);
        }
        if (split != SPLIT_DONE) return fail_split(scan, split, rows->next_line + cursor.line_breaks);
        if (cursor.line_breaks && !rows->looks_ahead && !scan->selection->quotes && swallows_rows(rows, cursor.at))
            return lav_scan_fail(scan, rows->next_line,
                                 "If quotes are only text in this file, set lav:quotes to false. If the cell has "
                                 "several lines, set it to true.",
                                 "a quote makes one cell of %u lines, each of which looks like a row",
                                 cursor.line_breaks + 1);
        pass_row(rows, cursor);
        return LAV_OK;
    }
}

/* Escapes */

static void halve_quotes(LavSheetCell *cell, char *into) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cell->length; i++)
        if ((into[kept++] = cell->text[i]) == '"') i++;
    cell->text = into;
    cell->length = kept;
}

/* ="007" is how a file keeps a spreadsheet from reading a text as a number. */
static bool is_text_formula(const LavSheetCell *cell) {
    if (cell->length < 3 || memcmp(cell->text, "=\"", 2) != 0) return false;
    uint32_t i = 2;
    while (i + 1 < cell->length && (cell->text[i] != '"' || cell->text[i + 1] == '"')) i += 1 + (cell->text[i] == '"');
    return i + 1 == cell->length && cell->text[i] == '"';
}

/* In place, unless the text is to be split again. */
static void unescape(const LavCsvRows *rows, LavSheetCell *cell) {
    const LavScan *scan = rows->sheet.scan;
    if (!memchr(cell->text, '"', cell->length)) return;
    char *into = rows->looks_ahead ? lav_alloc_text(scan->arena, cell->length)
                                   : scan->input->next + (cell->text - scan->input->next);
    if (!into) return;
    if (cell->is_quoted) halve_quotes(cell, into);
    if (scan->selection->verbatim || !is_text_formula(cell)) return;
    cell->text += 2;
    cell->length -= 3;
    cell->is_quoted = true;
    halve_quotes(cell, into);
}

/* The sheet */

/* DOS ends a file with Ctrl-Z. */
static bool is_blank_row(const LavSheetRow *row) {
    for (size_t i = 0; i < row->cells.count; i++)
        if (!lav_sheet_is_blank(&row->cells.items[i]))
            return row->cells.count == 1 && lav_str_is(lav_sheet_text(row->cells.items), "\x1A");
    return true;
}

static LavStatus next_row(LavSheet *sheet) {
    LavCsvRows *rows = (LavCsvRows *)sheet;
    LavSheetRow *row = &sheet->row;
    LavInput *input = sheet->scan->input;
    for (row->follows_gap = false;;) {
        if (!rows->looks_ahead) input->next += rows->passed, rows->passed = 0;
        row->cells.count = 0;
        row->is_malformed = false;
        bool is_exhausted = input->ended || rows->passed >= LAV_LONGEST_TEXT;
        if (is_exhausted && input->next + rows->passed == input->end) return LAV_OK;
        bool follows_return = rows->ends_in_return;
        LAV_TRY(read_row(rows));
        if (!is_blank_row(row)) break;
        row->follows_gap |= !follows_return || rows->ends_in_return; /* CR CR LF is one line end, converted twice */
    }
    for (size_t i = 0; rows->needs_unescaping && rows->heeds_quotes && i < row->cells.count; i++)
        unescape(rows, &row->cells.items[i]);
    return LAV_OK;
}

static LavStatus seek(LavSheet *sheet, unsigned line, bool looks_ahead) {
    LavCsvRows *rows = (LavCsvRows *)sheet;
    LavInput *input = sheet->scan->input;
    for (; rows->window_line < line; input->next++) {
        LAV_TRY(lav_input_want(input, 2, sheet->scan->err));
        if (input->next == input->end) break;
        rows->window_line += lav_ends_line(input->next, input->end);
    }
    rows->looks_ahead = looks_ahead;
    rows->next_line = rows->window_line;
    rows->passed = 0;
    return LAV_OK;
}

LavCsvRows lav_csv_rows(LavScan *scan) {
    return (LavCsvRows){.sheet = {.scan = scan, .next = next_row, .seek = seek},
                        .heeds_quotes = scan->selection->quotes != LAV_QUOTES_ARE_TEXT,
                        .window_line = 1};
}
