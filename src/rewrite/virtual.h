/* Tables that are stored nowhere. The planner scans them like any other, and expand-virtuals then puts their
 * definitions in their place. */
#ifndef LAV_REWRITE_VIRTUAL_H
#define LAV_REWRITE_VIRTUAL_H

#include "rewrite/rel.h"

/* A wrapper's snapshot, as it follows from a table at a backend. Its scalars are patterns, which are copied for each
 * scan.
 */
struct LavVirtual {
    const LavRel *scan;
    LavScalars conditions; /* over that: the rows that count */
    LavScalars values;     /* over that: one for each of the snapshot's columns */
    /* Sets of the snapshot's columns, on each of which no two rows agree unless one is NULL. */
    LAV_VEC(LAV_VEC(size_t)) unique;
};

#endif
