/* The order and the heights of the blocks in each column of a layout. */
#ifndef LAV_DRAW_STACKING_H
#define LAV_DRAW_STACKING_H

#include "draw/layout.h"

typedef LAV_VEC(LavBlock *) LavColumn;
typedef LAV_VEC(LavColumn) LavColumns;

/* Moves the blocks from where they roughly are until arrows run as level as they can, and none overlap. The first
 * `kept` columns keep their order. Lack of memory marks the arena. */
void lav_stack_blocks(LavArena *arena, LavColumns columns, size_t kept);

#endif
