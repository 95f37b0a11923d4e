/* From SPARQL algebra to a relational plan over wrappers. docs/architecture.md follows a query through it. */
#ifndef LAV_REWRITE_PLAN_H
#define LAV_REWRITE_PLAN_H

#include "rewrite/rdf.h"
#include "rewrite/rel.h"
#include "sparql/algebra.h"

/* Every optimisation. The first few are made while translating, and the others, in this order, on the plan. */
typedef enum {
    LAV_PASS_NARROW_SHAPES,
    LAV_PASS_DROP_IMPLIED,
    LAV_PASS_SEED_PATHS,
    LAV_PASS_USE_MERGES,
    LAV_PASS_NATIVE_EXPRESSIONS,
    LAV_PASS_PRUNE_EMPTY,
    LAV_PASS_FLATTEN_JOINS,
    LAV_PASS_PUSH_FILTERS,
    LAV_PASS_MERGE_SCANS,
    LAV_PASS_MERGE_OPTIONALS,
    LAV_PASS_PRUNE_COLUMNS,
    LAV_PASS_DROP_DISTINCT,
    LAV_PASS_AGGREGATE_EARLY,
    LAV_PASS_CHAIN_OPTIONALS,
    LAV_PASS_STORE_KEYS,
    LAV_PASS_ORDER_JOINS,
    LAV_PASS_COUNT
} LavPass;

typedef struct {
    LavConflicts conflicts;
    LavPlanKind kind;
    bool provenance;
    bool without[LAV_PASS_COUNT];
    const char *sort_by; /* a column of the finished answer; or NULL */
    bool descending;
    const LavMonitor *monitor; /* may interrupt planning; or NULL */
} LavPlanOptions;

const char *lav_pass_label(LavPass pass);
/* Sets `without` from names separated by commas, or "all". */
LavStatus lav_passes_switch_off(const char *names, LavPlanOptions *options, LavError **err);

typedef struct {
    const char *name;
    LavShape shape; /* its parts follow those of the output before */
} LavOutput;

typedef struct {
    LavBuilder builder;
    const LavRel *root;
    LAV_VEC(LavOutput) outputs;
    bool is_ask;     /* the answer is whether there is a row */
    bool is_graph;   /* each row is a triple */
    bool provenance; /* a last column lists wrappers' indexes, with commas around them, perhaps more than once */
} LavPlan;

/* The names of the columns that have terms. */
LavTexts lav_answer_columns(LavArena *arena, const LavAlgebra *algebra);

/* What must be loaded before a query is planned. */
typedef struct {
    LavProperties properties;
    LavProperties mergeable; /* those that the plan would read from merged tables */
    LavQuads own_quads;      /* read in their wrappers' named graphs */
    bool rdf_tables[LAV_RDF_TABLE_COUNT];
} LavNeeds;

/* Adds to `needs`. It meets every fault that planning would. `rdf` may be NULL, but then so must the facts' be. */
LavStatus lav_plan_needs(LavArena *arena, const LavModel *model, const LavAlgebra *algebra,
                         const LavPlanOptions *options, const LavRdfFacts *rdf, LavNeeds *needs, LavError **err);
/* `facts` may be NULL. */
LavStatus lav_plan(LavArena *arena, const LavModel *model, const LavAlgebra *algebra, const LavPlanOptions *options,
                   const LavFacts *facts, LavPlan *out, LavError **err);

#endif
