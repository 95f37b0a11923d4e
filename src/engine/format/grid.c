#include "engine/format/grid.h"

#include <stdio.h>
#include <utf8proc.h>

/* One very long cell should not push every row's later columns off the screen. */
enum { WIDEST_COLUMN = 72, GAP = 2 };

/* Controls, line separators, and the marks that reverse the direction of what follows. */
static bool steers_terminal(utf8proc_int32_t c) {
    return c < ' ' || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

static size_t add_escape(LavBuf *out, char letter, int digits, unsigned code) {
    char escape[16];
    int length = snprintf(escape, sizeof escape, "\\%c%.*X", letter, digits, code);
    if (out) lav_buf_puts(out, escape);
    return (size_t)length;
}

static size_t add_control(LavBuf *out, utf8proc_int32_t c) {
    switch (c) {
    case '\t': return add_escape(out, 't', 0, 0);
    case '\n': return add_escape(out, 'n', 0, 0);
    case '\r': return add_escape(out, 'r', 0, 0);
    default: return add_escape(out, 'u', 4, (unsigned)c);
    }
}

/* Shows the first character of `*text`, or the first byte if that is not UTF-8, and moves past it. */
static size_t display_character(LavBuf *out, LavStr *text) {
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text->data;
    utf8proc_int32_t c = 0;
    utf8proc_ssize_t size = utf8proc_iterate(bytes, (utf8proc_ssize_t)text->length, &c);
    LavStr character = {text->data, size < 0 ? 1 : (size_t)size};
    *text = (LavStr){text->data + character.length, text->length - character.length};
    if (size < 0) return add_escape(out, 'x', 2, bytes[0]);
    if (steers_terminal(c)) return add_control(out, c);
    if (out) lav_buf_add(out, character);
    return (size_t)utf8proc_charwidth(c);
}

size_t lav_display(LavBuf *out, LavStr text) {
    size_t width = 0;
    while (width < text.length && text.data[width] >= ' ' && text.data[width] <= '~') width++;
    if (out) lav_buf_add(out, (LavStr){text.data, width});
    if (width == text.length) return width;
    for (LavStr rest = {text.data + width, text.length - width}; rest.length;) width += display_character(out, &rest);
    return width;
}

LavGrid lav_grid(LavArena *arena, size_t columns) {
    LavGrid grid = {.arena = arena, .columns = columns ? LAV_NEW_ARRAY(arena, LavGridColumn, columns) : NULL};
    grid.count = grid.columns ? columns : 0;
    return grid;
}

void lav_grid_add(LavGrid *grid, LavStr text) {
    if (!grid->count) return;
    LavGridColumn *column = &grid->columns[grid->cells.count % grid->count];
    size_t width = lav_display(NULL, text);
    if (width > WIDEST_COLUMN) width = WIDEST_COLUMN;
    if (width > column->width) column->width = width;
    LAV_PUSH(grid->arena, &grid->cells, text);
}

static void add_spaces(LavBuf *out, size_t count) {
    if (!lav_buf_reserve(out, count)) return;
    memset(out->data + out->length, ' ', count);
    out->length += count;
}

static size_t room_left(LavGridColumn column, size_t width) {
    return column.width > width ? column.width - width : 0;
}

void lav_grid_write_line(const LavGrid *grid, const LavStr *cells, LavBuf *out) {
    size_t owed = 0; /* spaces that are written only if more text follows */
    for (size_t i = 0; i < grid->count; i++) {
        LavGridColumn column = grid->columns[i];
        if (column.right) owed += room_left(column, lav_display(NULL, cells[i]));
        if (cells[i].length) {
            add_spaces(out, owed);
            owed = 0;
        }
        size_t width = lav_display(out, cells[i]);
        owed += (column.right ? 0 : room_left(column, width)) + (column.width ? GAP : 0);
    }
    lav_buf_putc(out, '\n');
}

static void write_rule(const LavGrid *grid, const char *indent, LavBuf *out) {
    lav_buf_puts(out, indent);
    for (size_t i = 0, drawn = 0; i < grid->count; i++) {
        if (grid->columns[i].width && drawn++) add_spaces(out, GAP);
        for (size_t n = 0; n < grid->columns[i].width; n++) lav_buf_puts(out, "─");
    }
    lav_buf_putc(out, '\n');
}

void lav_grid_write(const LavGrid *grid, const char *indent, bool heading, LavBuf *out) {
    for (size_t start = 0; grid->count && start + grid->count <= grid->cells.count; start += grid->count) {
        lav_buf_puts(out, indent);
        lav_grid_write_line(grid, grid->cells.items + start, out);
        if (heading && start == 0) write_rule(grid, indent, out);
    }
}
