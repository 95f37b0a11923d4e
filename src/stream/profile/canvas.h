/* A drawing in SVG that grows downwards, with labels on the left, time across the middle and legends on the right.
 * Lack of memory marks its arena or its buffer. */
#ifndef LAV_STREAM_PROFILE_CANVAS_H
#define LAV_STREAM_PROFILE_CANVAS_H

#include "stream/profile/axis.h"

enum { LAV_CANVAS_MARGIN = 24, LAV_PLOT_LEFT = 230, LAV_PLOT_RIGHT = 830, LAV_CANVAS_WIDTH = 1100 };
enum { LAV_CANVAS_CELL = 8, LAV_CANVAS_LINE = 15 }; /* of a character */

#define LAV_INK "#1f2328"
#define LAV_FAINT_INK "#6e7781"
#define LAV_PAPER "#f6f8fa"

typedef struct {
    LavArena *arena;
    LavBuf body;
    int top; /* of what comes next */
    LavInterval when;
    LavTimeAxis axis; /* of that */
} LavCanvas;

typedef struct {
    int left, top, right, bottom;
} LavCanvasBox;

int lav_canvas_x(const LavCanvas *canvas, LavTime time);
/* `y` is the middle of the line, and `anchor` is "start", "middle" or "end". A text wider than `room` loses its middle.
 */
void lav_canvas_text(LavCanvas *canvas, int x, int y, const char *anchor, const char *colour, int room,
                     const char *text);
/* `tip`, which may be NULL, shows under the pointer. */
void lav_canvas_box(LavCanvas *canvas, LavCanvasBox box, const char *colour, const char *tip);
/* These two move `top` down. */
void lav_canvas_heading(LavCanvas *canvas, const char *title, const char *subtitle);
void lav_canvas_axis(LavCanvas *canvas);

/* Fails if saving would overwrite anything but such a drawing. */
LavStatus lav_canvas_check_place(LavArena *arena, const char *path, LavError **err);
LavStatus lav_canvas_save(LavCanvas *canvas, const char *path, LavError **err);

#endif
