#include "stream/profile/canvas.h"

#include <math.h>

#include "base/clock.h"
#include "base/file.h"
#include "draw/text.h"
#include "stream/profile/listing.h"
#include "term/cursor.h"

#define START "<svg class=\"lavish-streams\""

int lav_canvas_x(const LavCanvas *canvas, LavTime time) {
    return LAV_PLOT_LEFT + (int)lround(lav_time_axis_place(&canvas->axis, time) * (LAV_PLOT_RIGHT - LAV_PLOT_LEFT));
}

static const char *fitted(LavArena *arena, const char *text, int room) {
    const char *shown = text;
    for (int most = room / LAV_CANVAS_CELL; most > 2 && lav_drawn_width(shown, LAV_CANVAS_CELL) > room; most -= 2)
        shown = lav_without_middle(arena, text, (size_t)most);
    return shown;
}

void lav_canvas_text(LavCanvas *canvas, int x, int y, const char *anchor, const char *colour, int room,
                     const char *text) {
    enum { BASELINE = 4 };
    lav_buf_printf(&canvas->body, "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\" fill=\"%s\">", x, y + BASELINE, anchor,
                   colour);
    lav_put_xml_text(&canvas->body, lav_str(fitted(canvas->arena, text, room)));
    lav_buf_puts(&canvas->body, "</text>\n");
}

void lav_canvas_box(LavCanvas *canvas, LavCanvasBox box, const char *colour, const char *tip) {
    if (box.bottom <= box.top) return;
    lav_buf_printf(&canvas->body, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\">", box.left, box.top,
                   box.right > box.left ? box.right - box.left : 1, box.bottom - box.top, colour);
    if (tip) {
        lav_buf_puts(&canvas->body, "<title>");
        lav_put_xml_text(&canvas->body, lav_str(tip));
        lav_buf_puts(&canvas->body, "</title>");
    }
    lav_buf_puts(&canvas->body, "</rect>\n");
}

void lav_canvas_heading(LavCanvas *canvas, const char *title, const char *subtitle) {
    int y = canvas->top + LAV_CANVAS_MARGIN;
    lav_buf_puts(&canvas->body, "<g font-weight=\"bold\">");
    lav_canvas_text(canvas, LAV_CANVAS_MARGIN, y, "start", LAV_INK, LAV_PLOT_LEFT - 2 * LAV_CANVAS_MARGIN, title);
    lav_buf_puts(&canvas->body, "</g>\n");
    lav_canvas_text(canvas, LAV_PLOT_LEFT, y, "start", LAV_FAINT_INK, LAV_CANVAS_WIDTH - LAV_PLOT_LEFT, subtitle);
    canvas->top = y + LAV_CANVAS_LINE;
}

/* The part of its text that tells it from its neighbours. */
static const char *tick_text(LavArena *arena, LavTime time, LavTime step) {
    LavStr clock = lav_str(lav_time_text(arena, time)), date = lav_take_until(&clock, "T");
    lav_take_char(&clock, 'T');
    if (time % (LAV_DAY * LAV_TIME_MS) == 0) return LAV_PHRASE(arena, "%.*s", LAV_STR_ARGS(date));
    size_t length = step < LAV_MINUTE * LAV_TIME_MS ? strlen("10:00:00") : strlen("10:00");
    return LAV_PHRASE(arena, "%.*s", (int)length, clock.data);
}

static void draw_ticks(LavCanvas *canvas) {
    enum { MOST_TICKS = 7, TICK = 4, ROOM = 11 * LAV_CANVAS_CELL };
    LavTime unit = LAV_TIME_SECOND, length = canvas->axis.length;
    while (lav_coarser_span(unit) <= length / MOST_TICKS * 2) unit = lav_coarser_span(unit);
    LavTime step = unit;
    while (length / step >= MOST_TICKS) step += unit;
    int free_from = 0;
    for (LavTime time = lav_grid_cell(canvas->when.from - 1, step).to; time <= canvas->when.to;) {
        LavTime shown = lav_time_axis_shown(&canvas->axis, time);
        int x = lav_canvas_x(canvas, time);
        if (shown == time && x >= free_from) {
            lav_canvas_box(canvas, (LavCanvasBox){x, canvas->top, x, canvas->top + TICK}, LAV_FAINT_INK, NULL);
            lav_canvas_text(canvas, x, canvas->top + LAV_CANVAS_LINE, "middle", LAV_FAINT_INK, ROOM,
                            tick_text(canvas->arena, time, step));
            free_from = x + ROOM - LAV_CANVAS_CELL;
        }
        time = lav_grid_cell(shown == time ? time : shown - 1, step).to;
    }
}

void lav_canvas_axis(LavCanvas *canvas) {
    const LavTimeAxis *axis = &canvas->axis;
    int line = canvas->top;
    draw_ticks(canvas);
    canvas->top += 2 * LAV_CANVAS_LINE;
    for (const LavInterval *skip = axis->skips; skip < axis->skips + axis->skip_count; skip++) {
        int x = (lav_canvas_x(canvas, skip->from) + lav_canvas_x(canvas, skip->to)) / 2;
        lav_canvas_text(canvas, x, line, "middle", LAV_INK, 2 * LAV_CANVAS_CELL, "//");
        lav_canvas_text(
            canvas, LAV_PLOT_LEFT, canvas->top, "start", LAV_FAINT_INK, LAV_CANVAS_WIDTH - LAV_PLOT_LEFT,
            LAV_PHRASE(canvas->arena, "// skips %s, which has no records", lav_interval_text(canvas->arena, *skip)));
        canvas->top += LAV_CANVAS_LINE;
    }
}

LavStatus lav_canvas_check_place(LavArena *arena, const char *path, LavError **err) {
    if (!lav_has_extension(path, ".svg"))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Name a file that ends in .svg.", "--draw cannot be \"%s\"",
                        path);
    const char *folder = lav_path_folder(arena, path);
    if (folder && !lav_is_folder(folder))
        return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(path), "Make it, or name another file.",
                        "its folder is not there");
    LavStr start = {0};
    if (lav_is_file(path)) LAV_TRY(lav_file_read_start(arena, path, strlen(START), &start, err));
    if (!start.length || lav_take_text(&start, LAV_STR(START))) return lav_arena_status(arena, err);
    return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(path), "Name another file, or remove this one.",
                    "this file is there, and is no drawing of streams");
}

LavStatus lav_canvas_save(LavCanvas *canvas, const char *path, LavError **err) {
    const char *svg = lav_format(canvas->arena,
                                 START " xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\""
                                       " font-family=\"monospace\" font-size=\"13\">\n"
                                       "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n%s</svg>\n",
                                 LAV_CANVAS_WIDTH, canvas->top + LAV_CANVAS_MARGIN, lav_buf_str(&canvas->body).data);
    if (canvas->body.failed || lav_arena_failed(canvas->arena)) return lav_fail_nomem(err);
    return lav_file_replace(path, lav_str(svg), err);
}
