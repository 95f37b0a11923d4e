/* Making a column's reading from patterns of SQL, in which @ stands for the column. */
#ifndef LAV_ENGINE_INPLACE_READING_H
#define LAV_ENGINE_INPLACE_READING_H

#include "engine/inplace/inplace.h"

typedef struct {
    LavArena *arena;
    const char *sql;
} LavOperand;

/* The texts are never NULL: lack of memory marks the arena. */
LavOperand lav_operand_named(LavArena *arena, const LavDialect *dialect, const char *column);
const char *lav_fill_operand(LavOperand operand, const char *pattern);

/* One that is regular and one to one, with any number of digits. `inexact` may be NULL. */
LavColumnReading lav_reading(LavOperand operand, LavDomainKind kind, const char *value, const char *inexact);

/* Several values may come to be one. */
static inline LavColumnReading lav_lossy(LavColumnReading reading) {
    reading.is_one_to_one = false;
    return reading;
}

#endif
