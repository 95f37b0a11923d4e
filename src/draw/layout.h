/* Where everything of a diagram is, in pixels.
 *
 * Columns of cards alternate with columns of labels. An arrow has a block of its own in each column that it passes,
 * which it crosses straight, and it bends only between columns. So nothing overlaps, and lines cross only lines. */
#ifndef LAV_DRAW_LAYOUT_H
#define LAV_DRAW_LAYOUT_H

#include "draw/diagram.h"

enum { LAV_NAME_CELL = 8, LAV_NOTE_CELL = 7, LAV_PADDING = 10, LAV_ROW_HEIGHT = 22, LAV_LONGEST_CAPTION = 48 };

typedef struct LavBlock LavBlock;

/* Where an arrow meets a block. */
typedef struct LavPin {
    LavBlock *block;
    int down;             /* from its top */
    struct LavPin *other; /* at the far end of the bend, in the next column or the one before */
    bool is_loose;        /* it may be anywhere beside a card's title */
    size_t number;        /* settles ties */
} LavPin;
typedef LAV_VEC(LavPin *) LavPins;

struct LavBlock {
    int x, y, width, height;
    int title_height; /* 0 unless it is a card */
    int column;
    LavPins pins;
    int wish; /* the y that its neighbours pull it to */
    size_t number;
};

typedef struct {
    LavPins bends;         /* the pin at which each begins, from the arrow's tail to its head */
    const LavBlock *label; /* the line runs through it at its pins, and the text is above */
} LavRoute;

typedef struct {
    LavBlock *cards;
    LavRoute *routes;
    int width, height;
} LavLayout;

static inline int lav_pin_y(const LavPin *pin) {
    return pin->block->y + pin->down;
}

static inline bool lav_pin_is_on_right(const LavPin *pin) {
    return pin->other->block->column > pin->block->column;
}

static inline int lav_pin_x(const LavPin *pin) {
    return pin->block->x + (lav_pin_is_on_right(pin) ? pin->block->width : 0);
}

/* False if there is no memory. */
bool lav_lay_out_diagram(LavArena *arena, const LavDiagram *diagram, LavLayout *out);

#endif
