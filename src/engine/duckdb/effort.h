/* How much of its data a query goes through, as far as its algebra tells. */
#ifndef LAV_ENGINE_DUCKDB_EFFORT_H
#define LAV_ENGINE_DUCKDB_EFFORT_H

#include "catalog/model.h"
#include "sparql/algebra.h"

typedef enum {
    LAV_EFFORT_LOOKS_UP,
    LAV_EFFORT_STOPS_EARLY,
    LAV_EFFORT_LISTS, /* the rows of one table, as they are */
    /* These go through all rows. */
    LAV_EFFORT_JOINS,
    LAV_EFFORT_SORTS,
    LAV_EFFORT_GROUPS
} LavEffort;

LavEffort lav_effort(const LavModel *model, const LavAlgebra *algebra);

#endif
