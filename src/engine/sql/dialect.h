/* How one engine spells what SQL engines spell differently. */
#ifndef LAV_ENGINE_SQL_DIALECT_H
#define LAV_ENGINE_SQL_DIALECT_H

#include "term/native.h"

typedef struct {
    const char *name;
    void (*quote)(LavBuf *out, const char *identifier);
    void (*literal)(LavBuf *out, LavValue value);
    /* `limit` is -1 for none. The engine must not merge a query that has this clause into the one around it. */
    void (*slice)(LavBuf *out, int64_t limit, int64_t offset);
    /* Literals that are at most, and at least, every native value of a type. */
    const char *(*lowest)(LavType type);
    const char *highest;
    const char *same;          /* the operator for which NULL equals NULL */
    const char *untyped;       /* before a column: its declared type takes no part in a comparison */
    const char *join_in_order; /* makes the table on its right the inner loop */
    const char *list;          /* the aggregate that joins texts with commas */
    size_t most_parameters, most_tables, most_branches;
    /* Past this many bytes, a WITH is kept apart from its SELECT, with which it would be copied for each branch of a
     * union. */
    size_t longest_with;
} LavDialect;

extern const LavDialect lav_dialect_sqlite, lav_dialect_duckdb, lav_dialect_postgres, lav_dialect_trino;

#endif
