/* The indexes through which a plan would reach its rows. */
#ifndef LAV_REWRITE_ACCESS_H
#define LAV_REWRITE_ACCESS_H

#include "rewrite/plan.h"

typedef struct {
    const LavStoredTable *table;
    LAV_VEC(size_t) fields;
    bool sparse; /* it can do without the rows whose first field is NULL */
} LavIndex;
typedef LAV_VEC(LavIndex) LavIndexes;

/* Besides the tables' keys. The same one may be listed twice. */
LavIndexes lav_plan_indexes(LavBuilder *b, const LavRel *root);

#endif
