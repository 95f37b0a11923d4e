/* SPARQL's set functions, a value at a time. */
#ifndef LAV_TERM_AGGREGATE_H
#define LAV_TERM_AGGREGATE_H

#include "term/expr.h"

typedef enum {
    LAV_AGGREGATE_COUNT,
    LAV_AGGREGATE_SUM,
    LAV_AGGREGATE_AVG,
    LAV_AGGREGATE_MIN,
    LAV_AGGREGATE_MAX,
    LAV_AGGREGATE_SAMPLE,
    LAV_AGGREGATE_GROUP_CONCAT
} LavAggregateKind;

typedef struct {
    LavAggregateKind kind;
    bool distinct;         /* GROUP_CONCAT then also sorts, so that a gathered cell is the same on every run */
    const char *separator; /* GROUP_CONCAT */
    bool partial;          /* SUM: it rounds nothing, so with floats or doubles its result is a LAV_PARTIAL_SUM */
    bool of_partials;      /* SUM: it adds up such results */
} LavSetFunction;

/* The datatype of a literal whose text is "f" for a float or "d" for a double, and then addends after spaces: decimals,
 * and those of real_sum.h. */
#define LAV_PARTIAL_SUM "partial sum"

typedef struct LavAccumulator LavAccumulator;

const char *lav_aggregate_name(LavAggregateKind kind);

/* Borrows `function`. NULL if there is no memory. */
LavAccumulator *lav_accumulator_new(const LavSetFunction *function);
/* An unbound term spoils SUM, AVG and GROUP_CONCAT, and the others pass over it. Faults go to the evaluator. */
void lav_accumulator_add(LavAccumulator *accumulator, LavEvaluator *evaluator, LavTerm term);
/* The same as adding it so many times, which is at least once. Not for GROUP_CONCAT. */
void lav_accumulator_add_times(LavAccumulator *accumulator, LavEvaluator *evaluator, LavTerm term, int64_t times);
/* Lives in the evaluator's arena. */
LavTerm lav_accumulator_result(LavAccumulator *accumulator, LavEvaluator *evaluator);
void lav_accumulator_free(LavAccumulator *accumulator);

#endif
