/* A table's rows, with each cell as the number of its value among its column's. They are kept to be gone through again,
 * once the columns are known: in memory, and past a limit in a temporary file. */
#ifndef LAV_LAKE_READ_CELLS_H
#define LAV_LAKE_READ_CELLS_H

#include "base/monitor.h"
#include "base/vec.h"

/* For a cell that is empty, has several values, or has one that there was no room for. */
#define LAV_NO_VALUE UINT32_MAX

typedef struct LavCells LavCells;

/* NULL if there is no memory. */
LavCells *lav_cells_new(LavArena *arena, size_t width);
/* `*row` is for the caller to fill. */
LavStatus lav_cells_add_row(LavCells *cells, uint32_t **row, LavError **err);

typedef void LavCellsVisitor(void *context, const uint32_t *row);

LavStatus lav_cells_visit(const LavCells *cells, LavCellsVisitor *visit, void *context, const LavMonitor *monitor,
                          LavError **err);

#endif
