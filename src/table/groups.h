/* Groups: the rows that agree on some columns. */
#ifndef LAV_TABLE_GROUPS_H
#define LAV_TABLE_GROUPS_H

#include "base/error.h"
#include "base/vec.h"
#include "term/term.h"

typedef LAV_VEC(size_t) LavColumnNumbers;

/* The index of the name that is `wanted`, or else of the only one that is but for its case; or else the count. */
size_t lav_column_named(LavTexts names, LavStr wanted);
/* Each of `wanted` is a name, or several with commas between. `owner` has the columns, as in "the answer". */
LavStatus lav_find_columns(LavArena *arena, LavTexts names, const char *const *wanted, size_t count, const char *owner,
                           LavColumnNumbers *out, LavError **err);

/* What people call the row's group: its one value as it is, or several as a line of CSV. A missing one is empty, and
 * accents are composed. Lack of memory marks `out` or `scratch`. */
void lav_write_group(LavBuf *out, LavArena *scratch, const LavTerm *row, LavColumnNumbers columns);

#endif
