#include "base/heap.h"
#include "source/stream/parser.h"
#include "source/text/utf8.h"

/* A stray quote would otherwise hold the stream up for good. */
enum { MOST_LINES = 100 };

typedef enum { ROW_DONE, ROW_UNFINISHED, ROW_UNCLOSED, ROW_STRAY_TEXT } Ending;

char lav_guess_separator(LavStr header) {
    static const char usual[] = ",\t;|";
    size_t counts[sizeof usual - 1] = {0}, best = 0;
    bool is_quoted = false;
    for (size_t i = 0; i < header.length; i++) {
        is_quoted ^= header.data[i] == '"';
        if (!is_quoted && lav_ascii_is_one_of(header.data[i], usual)) counts[strchr(usual, header.data[i]) - usual]++;
    }
    for (size_t i = 1; i < LAV_COUNT(counts); i++)
        if (counts[i] > counts[best]) best = i;
    return usual[best];
}

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static bool is_blank(char c) {
    return c == ' ';
}

static LavStr take_plain(LavStr *rest, char separator) {
    size_t length = 0;
    while (length < rest->length && rest->data[length] != separator && !is_line_end(rest->data[length])) length++;
    return lav_take(rest, length);
}

static LavStr unescape(LavArena *arena, LavStr text) {
    char *plain = memchr(text.data, '"', text.length) ? lav_alloc_text(arena, text.length) : NULL;
    size_t length = 0;
    if (!plain) return text;
    for (size_t i = 0; i < text.length; i += 1 + (text.data[i] == '"')) plain[length++] = text.data[i];
    return (LavStr){plain, length};
}

/* `*rest` is after the opening quote. */
static Ending take_quoted(LavRecordParser *parser, LavStr *rest, size_t *lines, LavStr *cell) {
    const char *start = rest->data;
    for (;;) {
        if (!rest->length) return ROW_UNFINISHED;
        char c = *lav_take(rest, 1).data;
        if (c == '\n' && ++*lines > MOST_LINES) return ROW_UNCLOSED;
        if (c == '"' && !lav_take_char(rest, '"')) break;
    }
    *cell = unescape(parser->scratch, (LavStr){start, (size_t)(rest->data - 1 - start)});
    lav_take_while(rest, is_blank);
    return !rest->length || *rest->data == parser->separator || is_line_end(*rest->data) ? ROW_DONE : ROW_STRAY_TEXT;
}

static Ending take_cell(LavRecordParser *parser, LavStr *rest, size_t *lines, LavStr *cell) {
    LavStr after = *rest;
    lav_take_while(&after, is_blank);
    if (lav_take_char(&after, '"')) {
        Ending ending = take_quoted(parser, &after, lines, cell);
        /* Much tab-separated text has no quoting. */
        if (ending != ROW_STRAY_TEXT || parser->separator != '\t') return *rest = after, ending;
    }
    *cell = lav_str_trim(take_plain(rest, parser->separator));
    return ROW_DONE;
}

/* Leaves `*rest` at the row's line end. */
static Ending take_row(LavRecordParser *parser, LavStr *rest) {
    size_t lines = 1;
    do {
        LavStr cell = {0};
        Ending ending = take_cell(parser, rest, &lines, &cell);
        if (ending != ROW_DONE) return ending;
        if (!LAV_HEAP_PUSH(&parser->event.fields, (LavEventField){.text = cell.length ? cell : (LavStr){0}}))
            lav_arena_fail(parser->scratch);
    } while (lav_take_char(rest, parser->separator));
    return ROW_DONE;
}

static const char *fault_of(LavRecordParser *parser, Ending ending, LavStr text, size_t width) {
    size_t count = parser->event.fields.count;
    if (ending == ROW_STRAY_TEXT) return "a quoted cell goes on after its closing quote";
    if (ending != ROW_DONE) return "a quoted cell is never closed";
    if (width && count != width)
        return LAV_PHRASE(parser->scratch, "it has %zu cell%s, and the header %zu", count, count == 1 ? "" : "s",
                          width);
    return lav_is_utf8(text) ? NULL : "it is not UTF-8";
}

size_t lav_parse_csv_record(LavRecordParser *parser, LavStr window, bool is_whole, size_t width) {
    LavStr rest = window;
    parser->event.fields.count = 0;
    Ending ending = take_row(parser, &rest);
    if (!rest.length && !is_whole) return 0;
    parser->fault = fault_of(parser, ending, (LavStr){window.data, window.length - rest.length}, width);
    if (parser->fault) {
        /* Only its first line is given up, since a stray quote may have drawn in rows that are sound. */
        rest = window;
        take_plain(&rest, '\n');
        if (!rest.length && !is_whole) return 0;
    }
    parser->event.text = (LavStr){window.data, window.length - rest.length};
    lav_take_char(&rest, '\r');
    lav_take_char(&rest, '\n');
    return window.length - rest.length;
}
