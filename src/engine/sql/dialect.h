/* How one engine spells what SQL engines spell differently. In a pattern, $ stands for an operand. */
#ifndef LAV_ENGINE_SQL_DIALECT_H
#define LAV_ENGINE_SQL_DIALECT_H

#include "rewrite/domain.h"

typedef enum {
    LAV_RECURS_NEVER,
    LAV_RECURS_ONCE, /* a recursive query may name itself only once */
    LAV_RECURS_FREELY
} LavRecursion;

/* Where EXISTS may read the columns around it. */
typedef enum {
    LAV_CORRELATES_AT_TOP,   /* in its outermost conditions, and not for a left join */
    LAV_CORRELATES_UNJOINED, /* anywhere but in a left join's conditions and in a recursion */
    LAV_CORRELATES_FREELY
} LavCorrelation;

/* What is asked only of an engine whose columns have types. */
typedef struct {
    const char *text, *bytes, *date_time;   /* the types whose names differ */
    unsigned most_digits;                   /* of a decimal; 0 for any number of them */
    bool holds_nul;                         /* in text */
    const char *date_text, *date_time_text; /* patterns for their canonical text */
    const char *real_key;                   /* a pattern that is equal for two NaNs, and not for 0 and -0 */
    /* After a text, where its order may not be that of code points: what makes it so, and what undoes that. */
    const char *by_code_point, *by_default;
    const char *bytes_as_text, *text_as_bytes; /* patterns, where min() and max() take no bytes */
    bool hashes_same;                          /* it can join on `same` without comparing all pairs */
    LavRecursion recursion;
    LavCorrelation correlation;
    size_t most_stages; /* of a statement, where it scans or redistributes rows; 0 for any number */
} LavSqlTypes;

typedef struct {
    const char *name;
    void (*quote)(LavBuf *out, const char *identifier);
    void (*literal)(LavBuf *out, LavValue value);
    /* `limit` is -1 for none. With no offset either, it keeps the query from being merged into the one around it, if
     * that can be said. */
    void (*slice)(LavBuf *out, int64_t limit, int64_t offset);
    /* Literals that are at most, and at least, every native value of a type. */
    const char *(*lowest)(LavType type);
    const char *highest;
    const char *same;                 /* the operator for which NULL equals NULL */
    const char *untyped;              /* before a column: its declared type takes no part in a comparison */
    const char *join_in_order;        /* makes the table on its right the inner loop */
    const char *list, *distinct_list; /* patterns for the aggregate that joins texts with commas */
    size_t most_parameters, most_tables, most_branches;
    /* Past this many bytes, a WITH is kept apart from its SELECT, with which it would be copied for each branch of a
     * union. */
    size_t longest_with;
    const LavSqlTypes *typing;            /* NULL where any column takes any value */
    const struct LavCallSpellings *calls; /* see calls/calls.h */
} LavDialect;

extern const LavDialect lav_dialect_sqlite, lav_dialect_duckdb, lav_dialect_postgres, lav_dialect_trino;

/* For a dialect with `typing`, and a domain that it holds. */

/* The type of its columns, to create a table with or to cast to. */
void lav_dialect_type(LavBuf *out, const LavDialect *dialect, LavDomain domain);
/* One of its values, or NULL, which is safe as an operand. It has that type, or one that widens to it. */
void lav_dialect_constant(LavBuf *out, const LavDialect *dialect, LavDomain domain, LavValue value);

#endif
