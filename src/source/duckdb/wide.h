/* DuckDB's integers of 128 bits, as the units of a decimal. */
#ifndef LAV_SOURCE_DUCKDB_WIDE_H
#define LAV_SOURCE_DUCKDB_WIDE_H

#include "source/duckdb/api.h"
#include "term/numeral.h"

enum { LAV_WIDE_DIGITS = 38 };

static inline DuckHugeint lav_widen(int64_t number) {
    return (DuckHugeint){(uint64_t)number, number < 0 ? -1 : 0};
}

static inline bool lav_wide_is_narrow(DuckHugeint number) {
    return number.upper == lav_widen((int64_t)number.lower).upper;
}

/* units / 10^scale, with zeros to spare. `scale` is at most LAV_WIDE_DIGITS. */
LavStr lav_wide_write(DuckHugeint units, unsigned scale, char room[static LAV_NUMBER_ROOM]);
/* numeral × 10^scale. False unless that is whole, and has at most `width` digits. */
bool lav_wide_read(const LavNumeral *numeral, unsigned width, unsigned scale, DuckHugeint *out);

#endif
