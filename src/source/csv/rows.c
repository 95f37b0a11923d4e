#include "source/csv/rows.h"

enum { MOST_CELLS = 1 << 20 };

typedef enum { SPLIT_DONE, SPLIT_UNCLOSED, SPLIT_STRAY_TEXT, SPLIT_TOO_WIDE, SPLIT_NO_MEMORY } Split;

/* The loops below need no test for the window's end, because a line feed stands there. */
typedef struct {
    char *at;
    const char *end;
    unsigned line_breaks;
} Cursor;

static char *skip_spaces(char *at) {
    while (*at == ' ') at++;
    return at;
}

static void split_plain(const LavCsvRows *rows, Cursor *cursor, LavCsvCell *cell) {
    char *at = cursor->at;
    unsigned bits = 0;
    for (unsigned char byte; !rows->ends_cell[byte = (unsigned char)*at]; at++) bits |= byte;
    *cell = (LavCsvCell){.text = cursor->at, .length = (uint32_t)(at - cursor->at), .ascii = bits < 0x80};
    cursor->at = at;
}

static Split split_quoted(const LavCsvRows *rows, Cursor *cursor, LavCsvCell *cell) {
    *cell = (LavCsvCell){.text = cursor->at + 1, .quoted = true};
    char *at = cell->text;
    unsigned bits = 0, line_breaks = 0;
    for (;; at++) {
        for (unsigned char byte; (byte = (unsigned char)*at) != '"' && byte > '\r'; at++) bits |= byte;
        if (at == cursor->end) {
            cursor->at = at;
            return SPLIT_UNCLOSED;
        }
        if (*at != '"') {
            line_breaks += *at == '\n' || (*at == '\r' && at[1] != '\n');
        } else if (at[1] == '"') {
            cell->escaped = true;
            at++;
        } else {
            break;
        }
    }
    cell->length = (uint32_t)(at - cell->text);
    cell->ascii = bits < 0x80;
    cursor->at = skip_spaces(at + 1);
    if (!rows->ends_cell[(unsigned char)*cursor->at]) return SPLIT_STRAY_TEXT;
    cursor->line_breaks += line_breaks;
    return SPLIT_DONE;
}

static Split split_cell(const LavCsvRows *rows, Cursor *cursor, LavCsvCell *cell) {
    char *start = cursor->at;
    cursor->at = skip_spaces(start);
    if (*cursor->at == '"') {
        Split split = split_quoted(rows, cursor, cell);
        /* Much tab-separated text has no quoting, so there `"Weird Al" Yankovic` is a plain cell. */
        if (split != SPLIT_STRAY_TEXT || rows->separator != '\t') return split;
    }
    cursor->at = start;
    split_plain(rows, cursor, cell);
    return SPLIT_DONE;
}

/* Leaves the cursor on the row's line break. */
static Split split_row(LavCsvRows *rows, Cursor *cursor) {
    for (rows->cells.count = 0;; cursor->at++) {
        if (rows->cells.count == rows->cells.capacity) {
            if (rows->cells.count >= MOST_CELLS) return SPLIT_TOO_WIDE;
            if (!LAV_PUSH(rows->scan->arena, &rows->cells, (LavCsvCell){0})) return SPLIT_NO_MEMORY;
            rows->cells.count--;
        }
        Split split = split_cell(rows, cursor, &rows->cells.items[rows->cells.count++]);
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

/* A row that touches the end of the window may go on, if only from CR to LF, so it is split again in a fuller one. */
static LavStatus read_row(LavCsvRows *rows) {
    LavInput *input = rows->scan->input;
    for (;;) {
        Cursor cursor = {input->next, input->end, 0};
        Split split = split_row(rows, &cursor);
        if (input->ended || cursor.end - cursor.at > 1) {
            if (split != SPLIT_DONE) return fail_split(rows->scan, split, rows->line + cursor.line_breaks);
            if (*cursor.at == '\r' && cursor.at[1] == '\n') cursor.at++;
            rows->unended = cursor.at >= cursor.end;
            rows->length = (size_t)(cursor.at - input->next) + !rows->unended;
            rows->line_breaks = cursor.line_breaks + 1;
            return LAV_OK;
        }
        size_t held = lav_input_window(input).length;
        if (held >= LAV_LONGEST_TEXT)
            return lav_scan_fail(rows->scan, rows->line, "Look for a quote that is never closed.",
                                 "the row is longer than %d MB", LAV_LONGEST_TEXT_MB);
        LAV_TRY(lav_input_want(input, 2 * held + 1, rows->scan->err));
    }
}

bool lav_csv_is_blank(const LavCsvCell *cell) {
    return cell->length == 0 || (cell->text[0] <= ' ' && !lav_str_trim((LavStr){cell->text, cell->length}).length);
}

static bool is_blank_row(const LavCsvRows *rows) {
    for (size_t i = 0; i < rows->cells.count; i++)
        if (!lav_csv_is_blank(&rows->cells.items[i])) return false;
    return true;
}

LavStatus lav_csv_next(LavCsvRows *rows) {
    LavInput *input = rows->scan->input;
    do {
        input->next += rows->length;
        rows->line += rows->line_breaks;
        rows->cells.count = rows->length = rows->line_breaks = 0;
        if (input->ended && input->next == input->end) return LAV_OK;
        LAV_TRY(read_row(rows));
    } while (is_blank_row(rows));
    return LAV_OK;
}

void lav_csv_separate_by(LavCsvRows *rows, char separator) {
    rows->ends_cell[(unsigned char)rows->separator] = false;
    rows->ends_cell[(unsigned char)separator] = rows->ends_cell['\n'] = rows->ends_cell['\r'] = true;
    rows->separator = separator;
    rows->length = rows->line_breaks = 0;
}

LavStr lav_csv_take_text(LavCsvCell *cell) {
    if (cell->escaped) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < cell->length; i++)
            if ((cell->text[kept++] = cell->text[i]) == '"') i++;
        cell->length = kept;
        cell->escaped = false;
    }
    LavStr text = {cell->text, cell->length};
    bool padded = text.length && (text.data[0] <= ' ' || text.data[text.length - 1] <= ' ');
    return padded && !cell->quoted ? lav_str_trim(text) : text;
}
