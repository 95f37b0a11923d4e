/* Running a mapping: a row for each thing, with one value in each cell.
 *
 * A cell gets a value that feedback has pinned; or else one from the most preferred source that has any, and the
 * commonest of those. A query of the published wrappers must give the same, but lav:prefer knows nothing of feedback,
 * lookups or a source that contradicts itself. So the values that such a query would find are settled: made the same.
 */
#ifndef LAV_WRANGLE_FUSER_H
#define LAV_WRANGLE_FUSER_H

#include "wrangle/criteria.h"
#include "wrangle/things.h"

typedef struct {
    LavPool pool; /* of the clean values */
    const uint32_t *things;
    const bool *is_pinned, *is_violation; /* for each cell */
    size_t *ranks;                        /* for each table and column: the lower, the more it is preferred */
    size_t *owners;                       /* for each column, the node of whose instance it has one value */
    size_t node_count;

    /* What the last mapping gave. The first three are by record, and the others by row. */
    const LavTablePart *parts;
    LavSymbol *settled;
    uint32_t *suppliers; /* of each cell: its own record, or that of a lookup */
    uint32_t *row_of;    /* or LAV_NOT_POOLED */
    uint32_t row_count;
    uint32_t *firsts; /* of its records */
    LavSymbol *values;
    uint32_t *origins; /* the record that each value is from, or LAV_NOT_POOLED */

    struct LavFuserRoom *room;
} LavFuser;

LavStatus lav_fuser_open(const LavFiring *f, LavFuser *out);
LavStatus lav_fuse(LavFuser *fuser, LavSymbol mapping);

/* Of a column of the last mapping's rows, or with LAV_NOT_POOLED of all. NaN where there is nothing to measure. */
typedef struct {
    double by[LAV_CRITERIA];
} LavMetrics;
LavMetrics lav_measure_fused(const LavFuser *fuser, uint32_t column);

#endif
