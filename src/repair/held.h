/* A table that is read into a frame, with all that it takes to give its cells back as they came. */
#ifndef LAV_REPAIR_HELD_H
#define LAV_REPAIR_HELD_H

#include "repair/repair.h"
#include "table/table.h"

/* All of a cell but its text. */
typedef struct {
    LavTerm term;
    LavCell whole; /* with values only for a list */
} LavCellForm;

typedef struct {
    const char *name;
    LavFrame *frame;
    LAV_VEC(unsigned) lines; /* for each row; 0 where the table has none */
    LAV_VEC(LavCellForm) forms;
    LAV_VEC(uint32_t) form_of; /* row after row */
} LavFramedTable;

/* `*out` is in the arena, and borrows nothing. */
LavStatus lav_hold_table(LavArena *arena, const LavTable *table, LavFramedTable **out, LavError **err);
/* The rows borrow both. A changed cell gets the type that its value has elsewhere in the column, or that suits it. */
LavStatus lav_repaired_rows(const LavFramedTable *held, const LavRepairs *repairs, LavRows **out, LavError **err);

#endif
