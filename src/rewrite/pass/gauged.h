/* The part of order-joins that looks at the data. No count of distinct values tells how many rows pass a pattern or a
 * range, or have one value of a skewed column. But a small table, or a sample of a large one, is quickly asked. */
#ifndef LAV_REWRITE_PASS_GAUGED_H
#define LAV_REWRITE_PASS_GAUGED_H

#include "rewrite/pass/pass.h"

typedef struct LavGauge {
    /* The number of rows of a projection over the cache's tables. After a failure, which it remembers, any number. */
    uint64_t (*count)(struct LavGauge *gauge, const LavRel *rows);
    uint64_t cache_bytes; /* of tables, that the engine keeps in memory */
} LavGauge;

const LavRel *lav_order_by_gauge(LavBuilder *b, const LavRel *root, LavGauge *gauge);

/* For that: of an ordered join of scans, the table to start from instead, lest it be read at random; or NULL. */
const LavRel *lav_outgrown_table(const LavRel *join, uint64_t cache_bytes);

#endif
