#include "source/stream/signs.h"

#include "source/column.h"
#include "term/cursor.h"

bool lav_names_json_lines(LavStr name) {
    return lav_ascii_is_any_of(name, (const char *const[]){"jsonl", "ndjson", "json", NULL});
}

bool lav_names_delimited(LavStr name) {
    return lav_ascii_is_any_of(name, (const char *const[]){"csv", "tsv", NULL});
}

bool lav_starts_as_utf16(LavStr start) {
    return lav_take_text(&start, LAV_STR("\xFF\xFE")) || lav_take_text(&start, LAV_STR("\xFE\xFF"));
}

bool lav_starts_as_document(LavStr start) {
    LavStr after = start;
    if (lav_take_char(&after, '[')) {
        lav_take_while(&after, lav_ascii_is_space);
        return lav_take_char(&after, '{') || lav_str_is(after, "]");
    }
    return lav_take_text(&after, LAV_STR("<?xml")) || lav_take_text(&after, LAV_STR("PAR1")) ||
           lav_take_text(&after, LAV_STR("SQLite format")) ||
           lav_str_is(lav_str_trim(lav_take_until(&start, "\n")), "{");
}

/* The first line may be what is left of a record, as after `tail -c`. */
bool lav_starts_as_json(LavStr start) {
    if (lav_take_char(&start, '{')) return true;
    lav_take_until(&start, "\n");
    return lav_take_text(&start, LAV_STR("\n{"));
}

size_t lav_gap_at(LavStr window, bool is_whole) {
    LavStr rest = window;
    for (LavStr line = rest;; rest = line) {
        if (lav_take_text(&line, LAV_STR(LAV_BYTE_ORDER_MARK))) continue;
        while (lav_take_char(&line, ' ') || lav_take_char(&line, '\t')) continue;
        if (!line.length && is_whole) return window.length;
        if (!lav_take_char(&line, '\n') && !lav_take_char(&line, '\r')) return window.length - rest.length;
    }
}

static bool is_known(LavColumnKeys known, LavStr text) {
    if (!text.length || lav_ascii_is_digit(*text.data)) return false;
    uint64_t wanted = lav_column_key(text);
    LAV_EACH (key, known)
        if (key == wanted) return true;
    return false;
}

bool lav_is_later_header(const LavEvent *row, LavColumnKeys known) {
    size_t width = row->fields.count, unknown = 0;
    LAV_EACH (cell, row->fields)
        if (!is_known(known, cell.text) && 2 * ++unknown > width) return false;
    return width - unknown > 1;
}
