/* Making sets of tuples, and searching them by any columns. A search may build an index, so even a set that no longer
 * changes is for one thread at a time. */
#ifndef LAV_DATALOG_TUPLES_H
#define LAV_DATALOG_TUPLES_H

#include "datalog/knowledge.h"

/* Empty, with a copy of the name. NULL if there is no memory. */
LavTuples *lav_tuples_new(LavArena *arena, const LavSymbols *symbols, const char *name, size_t arity);
/* An empty set shares the cells and indexes of `more` until it grows. `tuples` may be NULL. */
void lav_tuples_include(LavTuples *tuples, const LavTuples *more);
/* Gives an empty set `count` tuples. The caller fills their cells, with no tuple twice. False if there is no memory. */
bool lav_tuples_allot(LavTuples *tuples, size_t count, uint64_t digest);

typedef unsigned LavColumnBits; /* the first column is the lowest bit */
typedef struct LavTupleIndex LavTupleIndex;
#define LAV_NO_TUPLE SIZE_MAX

/* Finds or makes it, for a set that is not empty. It has the tuples so far. NULL if there is no memory. */
const LavTupleIndex *lav_tuple_index(const LavTuples *tuples, LavColumnBits columns);
/* The numbers of the tuples that agree with `key` in the index's columns, in rising order, and then LAV_NO_TUPLE. No
 * other column of `key` is read. The set may grow meanwhile. */
size_t lav_tuple_index_first(const LavTupleIndex *index, const LavSymbol *key);
size_t lav_tuple_index_next(const LavTupleIndex *index, size_t number);

#endif
