/* The values that one may be a misspelling of, and which of them suits a row. */
#ifndef LAV_REPAIR_NEAREST_H
#define LAV_REPAIR_NEAREST_H

#include "repair/spellings.h"
#include "repair/witness.h"

enum { LAV_MOST_TIED = 8 };

/* Those at the fewest edits. */
typedef struct {
    uint32_t items[LAV_MOST_TIED];
    uint32_t count;
    bool has_more;
    LavTypo typo; /* the least like a mistake among them */
} LavNearValues;

void lav_near_values_add(LavNearValues *near, uint32_t value, LavTypo typo);

typedef struct {
    uint32_t value;    /* LAV_BLANK if none stands out, or the row speaks against it */
    bool is_borne_out; /* by the row's other cells */
} LavPick;

/* Where the row can't tell, one that is far commoner in the table stands out. */
LavPick lav_pick_for_row(const LavMending *m, LavCellPlace place, const LavNearValues *near);

#endif
