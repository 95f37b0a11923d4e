/* How what was fetched from PostgreSQL is stored:
 *
 *   the length of the layout, in a word
 *   the layout
 *   for each row of the one relation that was fetched, and each of its fetched columns: a cell
 *
 * A cell is four bytes, little-endian, with its length plus one or zero for NULL, and then PostgreSQL's text. */
#ifndef LAV_SOURCE_POSTGRES_LAYOUT_H
#define LAV_SOURCE_POSTGRES_LAYOUT_H

#include "source/column.h"
#include "source/fetch/coder.h"
#include "source/source.h"

#define LAV_POSTGRES_FORMAT "postgresql"

enum { LAV_CELL_PREFIX = 4 };

typedef struct {
    const char *name;
    const char *type; /* its name in pg_type, or that of its elements; NULL if they are just text to us */
    bool is_array, is_fetched;

    /* Not stored */
    unsigned type_oid;    /* of a domain, that of its base type */
    int modifier, number; /* as in pg_attribute */
} LavPgColumn;

/* What one lav:records names. */
typedef struct {
    const char *records; /* may be NULL */
    const char *lacks;   /* what of it is not in the database; else NULL */
    bool lacks_column, is_fetched;
    LAV_VEC(LavPgColumn) columns;

    /* Not stored */
    const char *table; /* its name in SQL; NULL if it is a query */
    unsigned oid;      /* of that */
} LavPgRelation;

/* It has what every release reads, so that any one copy can tell which of them fit. */
typedef struct {
    LAV_VEC(LavPgRelation) relations;
    LavTexts tables; /* some that are there, if a relation is not */
} LavPgLayout;

void lav_pg_layout_code(LavCoder *coder, LavPgLayout *layout);
/* NULL if it has none. */
LavPgRelation *lav_pg_relation(const LavPgLayout *layout, const char *records);
LavColumnSearch lav_pg_column(const LavPgRelation *relation, const char *path);

#endif
