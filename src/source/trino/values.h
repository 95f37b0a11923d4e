/* Trino's values as the cells of a copy, which has them as PostgreSQL spells them. */
#ifndef LAV_SOURCE_TRINO_VALUES_H
#define LAV_SOURCE_TRINO_VALUES_H

#include "source/postgres/layout.h"
#include "source/trino/page.h"

LavPgColumn lav_trino_copied_column(const LavTrinoColumn *column);

/* Whether the cluster must convert its values first. */
bool lav_trino_needs_converting(const LavTrinoType *type);
/* SQL for `operand` as it is to be fetched. */
void lav_trino_write_converted(LavBuf *out, const LavTrinoType *type, const char *operand);

/* Without data for NULL. It borrows from `value`, or lives in `arena`. */
LavStr lav_trino_cell(LavArena *arena, const LavTrinoType *type, const LavJsonToken *value);

#endif
