/* Part of lavish.h, which is the header to include. */
#ifndef LAVISH_SAMPLE_H
#define LAVISH_SAMPLE_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

/** How a sample's rows are shared among its groups. */
typedef enum { LAV_ALLOCATION_EQUAL = 0, LAV_ALLOCATION_PROPORTIONAL = 1 } LavAllocation;

typedef struct {
    unsigned version;
    uint64_t rows;
    uint64_t seed;
    bool distinct;  /**< without replacement */
    const char *by; /**< the column whose values are the groups, or several with commas between; may be NULL */
    LavAllocation allocation;
    /** Of each group, or all of one that has fewer. It implies `distinct` and proportions. `rows` may then be 0, for
     * no more than that. */
    uint64_t at_least;
} LavSampleOptions;
#define LAV_SAMPLE_OPTIONS_INIT                                                                                        \
    { .version = 1 }

/** Uniform random rows of the answer, in random order, with a lav_rows_datasheet(). The join is not computed, and its
 * tables are read in SQLite whatever the query's engine. A query for which that can't be done is run whole, with a
 * warning. */
LAV_API LavStatus lav_query_sample(LavQuery *query, const LavSampleOptions *opts, LavRows **out, LavError **err);
/** The answer's size, likewise. `*out` has a row, or with `by` one for each group: the estimate, the low and high ends
 * of its 95% interval, and whether it is exact. If it is not, `rows` draws are made; by default a million. */
LAV_API LavStatus lav_query_estimate(LavQuery *query, const LavSampleOptions *opts, LavRows **out, LavError **err);

#ifdef __cplusplus
}
#endif

#endif
