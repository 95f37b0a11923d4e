/* A table in memory, in which each cell is the number of a text. */
#ifndef LAV_REPAIR_FRAME_H
#define LAV_REPAIR_FRAME_H

#include <stdint.h>

#include "base/error.h"
#include "base/vec.h"

typedef struct LavFrame LavFrame;

/* It copies the names, and is freed with the arena. NULL if there is no memory. */
LavFrame *lav_frame_new(LavArena *arena, LavTexts names);
/* Copies a cell for each column. An empty one is missing. */
LavStatus lav_frame_add_row(LavFrame *frame, const LavStr *cells, LavError **err);

#endif
