/* Text in aligned columns, for people to read on a terminal. Lack of memory marks the arena or the buffer. */
#ifndef LAV_ENGINE_FORMAT_GRID_H
#define LAV_ENGINE_FORMAT_GRID_H

#include "base/buf.h"
#include "base/vec.h"

typedef struct {
    size_t width;
    bool right; /* aligned to the right */
} LavGridColumn;

typedef struct {
    LavArena *arena;
    size_t count; /* of columns */
    LavGridColumn *columns;
    LAV_VEC(LavStr) cells; /* row after row */
} LavGrid;

/* Appends `text` with whatever could steer a terminal spelt as an escape. Returns its width in character cells.
 * With a NULL `out` it only measures. */
size_t lav_display(LavBuf *out, LavStr text);

LavGrid lav_grid(LavArena *arena, size_t columns);
/* Adds the next cell, which is borrowed, and widens its column. */
void lav_grid_add(LavGrid *grid, LavStr text);
/* One line with a cell for each column. A cell that is too wide pushes the others to the right, and is never cut. */
void lav_grid_write_line(const LavGrid *grid, const LavStr *cells, LavBuf *out);
/* All the rows, each after `indent`. With `heading`, a rule follows the first. */
void lav_grid_write(const LavGrid *grid, const char *indent, bool heading, LavBuf *out);

#endif
