/* The records of all tables as one array, with a cell for each column. The knowledge base has them value by value. */
#ifndef LAV_WRANGLE_POOL_H
#define LAV_WRANGLE_POOL_H

#include "repair/frame.h"
#include "term/term.h"
#include "wrangle/transducer.h"

/* What lav_pool_read() reads, besides the values. */
#define LAV_POOL_READS "table column position helper match record dropped"
#define LAV_NOT_POOLED UINT32_MAX

typedef enum {
    LAV_TABLE_SOURCE,
    LAV_TABLE_REFERENCE,
    LAV_TABLE_MASTER,
    LAV_TABLE_EXAMPLES,
    LAV_TABLE_KINDS
} LavTableKind;
extern const char *const lav_table_kinds[LAV_TABLE_KINDS];

typedef struct {
    LavSymbol name;
    LavDatatype datatype;
    size_t node; /* of the target: 0 for what has a row each, and others for what that refers to */
    bool is_key; /* of its node */
} LavPoolColumn;

typedef struct {
    LavSymbol name;
    LavTableKind kind;
    uint32_t index;
    uint32_t first, end; /* of its records */
    LavSymbol *fields;   /* that matches each column; empty for none */
} LavPoolTable;

typedef struct {
    const LavFiring *f;
    LAV_VEC(LavPoolColumn) columns; /* the target's, and then the helpers, which only serve to join */
    size_t target_width;
    LAV_VEC(LavPoolTable *) tables;
    uint32_t count;
    LavSymbol *ids;
    const LavPoolTable **table_of;
    bool *is_dropped;
    LavSymbol *cells; /* a missing one is empty, as are all of a dropped record */
} LavPool;

/* The cells are those of `values`, a relation of a table, a record, a column and a value. It is in the firing's arena.
 */
LavStatus lav_pool_read(const LavFiring *f, const char *values, LavPool *out);
/* With cells of its own, and sharing the rest. */
LavStatus lav_pool_copy(const LavPool *pool, LavPool *out);
/* Puts the tuples of another such relation in the place of their cells. */
void lav_pool_overlay(const LavPool *pool, const char *values);

static inline LavSymbol *lav_pool_row(const LavPool *pool, uint32_t record) {
    return pool->cells + (size_t)record * pool->columns.count;
}

/* These give NULL or LAV_NOT_POOLED for what is unknown. */
const LavPoolTable *lav_pool_table(const LavPool *pool, LavSymbol name);
uint32_t lav_pool_column(const LavPool *pool, LavSymbol name);
uint32_t lav_pool_record(const LavPool *pool, LavSymbol table, LavSymbol id);
/* The index in `cells` for a tuple that begins with a table, a record and a column; or SIZE_MAX. */
size_t lav_pool_cell(const LavPool *pool, const LavSymbol *tuple);
/* A flag for each cell, set for the tuples of such a relation. NULL if there is no memory. */
bool *lav_pool_marks(const LavPool *pool, const char *relation);

/* Whether the target's rows have a key among its columns, which then says which records are the same thing. */
bool lav_pool_has_key(const LavPool *pool);
/* How many of the target's columns its fields match. */
size_t lav_pool_matched(const LavPool *pool, const LavPoolTable *table);
/* The table's records in their order: a source's with every column, and a context's with those that it matches. */
LavStatus lav_pool_frame(const LavPool *pool, const LavPoolTable *table, const LavFrame **out);

/* "TABLE:RECORD". */
LavSymbol lav_record_name(const LavFiring *f, LavSymbol table, LavSymbol id);

#endif
