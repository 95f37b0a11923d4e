/* A table's row as bytes, with its lists and types, and such rows as a table again. */
#ifndef LAV_SAMPLE_TAILOR_CELLS_H
#define LAV_SAMPLE_TAILOR_CELLS_H

#include "engine/format/rows.h"
#include "sample/packed.h"
#include "table/groups.h"

/* Of the current row. `columns` has the place of each cell in the table that is made later. */
void lav_cells_pack(LavBuf *out, const LavRows *rows, LavColumnNumbers columns);

typedef LAV_VEC(uint32_t) LavItemNumbers;

/* The rows borrow the first two. `*arena` is freed with them. NULL if there is no memory. */
LavRows *lav_cells_rows(LavTexts names, const LavPackedRows *items, LavItemNumbers chosen, LavArena **arena);

#endif
