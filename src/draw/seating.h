/* Which column each card of a diagram stands in, and roughly how high. */
#ifndef LAV_DRAW_SEATING_H
#define LAV_DRAW_SEATING_H

#include "draw/diagram.h"

typedef struct {
    int column, row;
} LavSeat;

/* One for each card. Cards with an arrow between them sit close, so chains fold and stars spread, and the whole is
 * shaped like a page. NULL if there is no memory. */
LavSeat *lav_seat_cards(LavArena *arena, const LavDiagram *diagram);

#endif
