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
    bool partial;          /* SUM: rounds nothing, so that its result may be of use only to another SUM */
} LavSetFunction;

typedef struct LavAccumulator LavAccumulator;

const char *lav_aggregate_name(LavAggregateKind kind);

/* Borrows `function`. NULL if there is no memory. */
LavAccumulator *lav_accumulator_new(const LavSetFunction *function);
/* An unbound term spoils SUM, AVG and GROUP_CONCAT, and the others pass over it. Faults go to the evaluator. */
void lav_accumulator_add(LavAccumulator *accumulator, LavEvaluator *evaluator, LavTerm term);
/* Lives in the evaluator's arena. */
LavTerm lav_accumulator_result(LavAccumulator *accumulator, LavEvaluator *evaluator);
void lav_accumulator_free(LavAccumulator *accumulator);

#endif
