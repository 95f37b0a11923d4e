#include "draw/layout.h"

#include <limits.h>

#include "draw/seating.h"
#include "draw/stacking.h"
#include "draw/text.h"

enum { TITLE_HEIGHT = 30, TALLEST_TITLE = 120, PIN_ROOM = 10, NOTE_GAP = 16, LABEL_HEIGHT = 16, LOOP_HEIGHT = 12 };
enum { SEAT_GAP = 50, LEAST_BEND = 36, WIDEST_BEND = 220, STEEPNESS = 7 };

typedef struct {
    LavArena *arena;
    const LavDiagram *diagram;
    LavLayout *out;
    LavColumns columns;
    int stride;     /* from one column of cards to the next; 1 leaves none for labels */
    size_t numbers; /* of the blocks and pins so far */
} Laying;

static int larger(int a, int b) {
    return a > b ? a : b;
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static int width_of(const Laying *l, const char *text, int cell) {
    return lav_drawn_width(lav_without_middle(l->arena, text, LAV_LONGEST_CAPTION), cell);
}

static bool add_block(Laying *l, LavBlock *block) {
    block->number = l->numbers++;
    return LAV_PUSH(l->arena, &l->columns.items[block->column], block);
}

/* Cards */

static int caption_width(const Laying *l, LavCaption caption) {
    int note = caption.note ? NOTE_GAP + width_of(l, caption.note, LAV_NOTE_CELL) : 0;
    return 2 * LAV_PADDING + width_of(l, caption.text, LAV_NAME_CELL) + note;
}

static void add_cards(Laying *l, const LavSeat *seats) {
    size_t rows = 0;
    LAV_EACH (card, l->diagram->cards) rows += card.rows.count;
    int pitch = TITLE_HEIGHT + SEAT_GAP + (int)(rows * LAV_ROW_HEIGHT / (l->diagram->cards.count + 1));
    LAV_EACH (card, l->diagram->cards) {
        LavBlock *block = &l->out->cards[card_index];
        *block = (LavBlock){.y = seats[card_index].row * pitch,
                            .width = caption_width(l, card.title),
                            .title_height = TITLE_HEIGHT,
                            .column = seats[card_index].column * l->stride};
        LAV_EACH (row, card.rows) block->width = larger(block->width, caption_width(l, row));
        add_block(l, block);
    }
}

/* A title grows with the arrows that it has on one side. */
static void set_height(LavBlock *block, const LavCard *card) {
    int counts[2] = {0};
    LAV_EACH (pin, block->pins) counts[lav_pin_is_on_right(pin)] += pin->is_loose;
    block->title_height = smaller(TALLEST_TITLE, larger(TITLE_HEIGHT, larger(counts[0], counts[1]) * PIN_ROOM));
    block->height = block->title_height + (int)card->rows.count * LAV_ROW_HEIGHT;
    LAV_EACH (pin, block->pins)
        if (!pin->is_loose) pin->down += block->title_height;
}

/* Arrows */

static LavPin pin_at_port(const Laying *l, LavPort port) {
    LavPin pin = {.block = &l->out->cards[port.card], .is_loose = port.row == LAV_TITLE};
    if (!pin.is_loose) pin.down = (int)port.row * LAV_ROW_HEIGHT + LAV_ROW_HEIGHT / 2;
    return pin;
}

static void add_bend(Laying *l, LavRoute *route, LavPin from, LavPin to) {
    LavPin *pins = lav_memdup(l->arena, (LavPin[]){from, to}, 2 * sizeof *pins);
    if (!pins) return;
    for (int i = 0; i < 2; i++) {
        pins[i].other = &pins[1 - i];
        pins[i].number = l->numbers++;
        LAV_PUSH(l->arena, &pins[i].block->pins, &pins[i]);
    }
    LAV_PUSH(l->arena, &route->bends, pins);
}

/* NULL if there is no memory. */
static LavBlock *add_passage(Laying *l, int column, int y, const char *label) {
    LavBlock *block = LAV_NEW(l->arena, LavBlock);
    if (!block) return NULL;
    *block = (LavBlock){.y = y, .column = column, .height = label ? LABEL_HEIGHT : 0};
    if (label) block->width = width_of(l, label, LAV_NOTE_CELL);
    return add_block(l, block) ? block : NULL;
}

/* Between cards of one column it goes out to its label on their right, and comes back below that. */
static void add_hairpin(Laying *l, const LavArrow *arrow, LavRoute *route, LavPin tail, LavPin head) {
    LavBlock *turn = add_passage(l, tail.block->column + 1, (tail.block->y + head.block->y) / 2, arrow->label.text);
    if (!turn) return;
    int upper = turn->height, lower = turn->height += LOOP_HEIGHT;
    bool descends = tail.block->y <= head.block->y;
    add_bend(l, route, tail, (LavPin){.block = turn, .down = descends ? upper : lower});
    add_bend(l, route, (LavPin){.block = turn, .down = descends ? lower : upper}, head);
    route->label = turn;
}

static void add_route(Laying *l, const LavArrow *arrow, LavRoute *route) {
    LavPin last = pin_at_port(l, arrow->from), head = pin_at_port(l, arrow->to);
    const LavBlock *from = last.block, *to = head.block;
    int span = abs(to->column - from->column), step = to->column > from->column ? 1 : -1;
    if (!span) {
        add_hairpin(l, arrow, route, last, head);
        return;
    }
    for (int i = 1; i < span; i++) {
        const char *label = i == (span / 2 | 1) ? arrow->label.text : NULL;
        LavBlock *block = add_passage(l, from->column + i * step, from->y + (to->y - from->y) / span * i, label);
        if (!block) return;
        if (label) route->label = block;
        LavPin pin = {.block = block, .down = block->height};
        add_bend(l, route, last, pin);
        last = pin;
    }
    add_bend(l, route, last, head);
}

/* The whole */

/* The farther an arrow must rise between two columns, the more room it gets to. */
static int room_after(LavColumn column) {
    int rise = 0;
    LAV_EACH (block, column)
        LAV_EACH (pin, block->pins)
            if (lav_pin_is_on_right(pin)) rise = larger(rise, abs(lav_pin_y(pin) - lav_pin_y(pin->other)));
    return smaller(WIDEST_BEND, LEAST_BEND + rise / STEEPNESS);
}

static bool is_hairpin(const LavBlock *block) {
    return !block->title_height && !lav_pin_is_on_right(block->pins.items[0]) &&
           !lav_pin_is_on_right(block->pins.items[1]);
}

static void place_columns(const Laying *l) {
    int x = 0;
    LAV_EACH (column, l->columns) {
        int width = 0;
        LAV_EACH (block, column) width = larger(width, block->width);
        LAV_EACH (block, column) {
            block->x = x;
            if (!is_hairpin(block)) block->width = width;
            l->out->width = x + width;
        }
        if (column.count) x += width + room_after(column) * 2 / l->stride;
    }
}

static void move_to_top(const Laying *l) {
    int top = INT_MAX;
    LAV_EACH (column, l->columns)
        if (column.count) top = smaller(top, column.items[0]->y);
    LAV_EACH (column, l->columns) {
        LAV_EACH (block, column) {
            block->y -= top;
            l->out->height = larger(l->out->height, block->y + block->height);
        }
    }
}

/* With one for labels after the last. */
static LavColumns new_columns(const Laying *l, const LavSeat *seats) {
    int last = 0;
    for (size_t i = 0; i < l->diagram->cards.count; i++) last = larger(last, seats[i].column * l->stride);
    size_t count = (size_t)last + 2;
    return (LavColumns){LAV_NEW_ARRAY(l->arena, LavColumn, count), count, count};
}

bool lav_lay_out_diagram(LavArena *arena, const LavDiagram *diagram, LavLayout *out) {
    Laying l = {arena, diagram, out, .stride = diagram->is_by_hue ? 1 : 2};
    *out = (LavLayout){.cards = LAV_NEW_ARRAY(arena, LavBlock, diagram->cards.count + 1),
                       .routes = LAV_NEW_ARRAY(arena, LavRoute, diagram->arrows.count + 1)};
    const LavSeat *seats = lav_seat_cards(arena, diagram);
    if (seats) l.columns = new_columns(&l, seats);
    if (!l.columns.items || !out->cards || !out->routes) return false;
    add_cards(&l, seats);
    LAV_EACH (arrow, diagram->arrows) add_route(&l, &arrow, &out->routes[arrow_index]);
    if (lav_arena_failed(arena)) return false;
    LAV_EACH (card, diagram->cards) set_height(&out->cards[card_index], &card);
    lav_stack_blocks(arena, l.columns, diagram->is_by_hue ? 2 : 0);
    place_columns(&l);
    move_to_top(&l);
    return !lav_arena_failed(arena);
}
