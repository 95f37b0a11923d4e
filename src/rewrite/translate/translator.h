/* What the files of the translation share. Each operator of the algebra becomes a relation and the bindings over it. */
#ifndef LAV_REWRITE_TRANSLATE_TRANSLATOR_H
#define LAV_REWRITE_TRANSLATE_TRANSLATOR_H

#include "rewrite/plan.h"
#include "rewrite/translate/binding.h"

typedef struct {
    bool is_named;         /* one of the named graphs, or the merge of several; or else the virtual graph */
    const LavTexts *among; /* their names; NULL for all */
    bool varies;           /* it is each of them in turn, and `var` says which */
    LavVar var;
} LavActiveGraph;

typedef struct {
    LavBuilder *b;
    LavArena *arena;
    const LavModel *model;
    const LavAlgebra *algebra;
    const LavPlanOptions *options;
    const LavFacts *facts;  /* may be NULL */
    const LavRdfFacts *rdf; /* likewise */
    LavNeeds *needs;        /* set while we only find out what the query needs */
    const LavOp *ucq;       /* the BGP to run as a union of conjunctive queries, if any */
    const LavScope *outer;  /* inside EXISTS: the solution under test */
    const LavActiveGraph *graph;
    LavTexts fresh_names; /* of the variables that translation adds after the query's own */
    bool has_paths;
    LAV_VEC(struct LavGrowingMerge *) merges; /* of what is read in place */
    LavMap tables;                            /* by name */
    LavStatus status;                         /* the first fault; translation goes on with no solutions in its place */
    LavError **err;
} LavTranslator;

typedef struct {
    const LavRel *rel;
    LavScope scope;
    const LavScalar *provenance; /* NULL unless it was asked for and some wrapper is read */
} LavSolutions;
typedef LAV_VEC(LavSolutions) LavSolutionsList;

static inline bool lav_pass_on(const LavTranslator *t, LavPass pass) {
    return !t->options->without[pass];
}

/* A named graph has its wrapper's own triples, whatever other releases say. */
static inline LavConflicts lav_conflicts(const LavTranslator *t) {
    return t->graph->is_named ? LAV_CONFLICTS_KEEP : t->options->conflicts;
}

static inline LavSlot lav_var_slot(LavVar var) {
    return (LavSlot){.is_var = true, .var = var};
}

/* translate.c */

/* `known` binds variables with which the solutions will be joined, so that those of other shapes may be left out. */
LavSolutions lav_translate_op(LavTranslator *t, const LavOp *op, const LavScope *known);
/* Records a fault, unless there is one already, and gives no solutions. */
LavSolutions lav_refuse(LavTranslator *t, LavWhere where, const char *hint, const char *message);
LavVar lav_fresh_var(LavTranslator *t, const char *name);
/* Whether the query itself names it. */
bool lav_var_is_visible(const LavTranslator *t, LavVar var);
/* For columns. */
const char *lav_var_name(const LavTranslator *t, LavVar var);
/* Inside EXISTS, keeps the solutions that agree with the one under test. */
LavSolutions lav_correlate(LavTranslator *t, LavSolutions solutions);

/* solutions.c */

LavSolutions lav_solutions_none(LavTranslator *t);
/* Every pair of compatible solutions, one from each. */
LavSolutions lav_solutions_join(LavTranslator *t, LavSolutionsList inputs);
LavSolutions lav_solutions_union(LavTranslator *t, LavSolutionsList inputs);
/* A projection of `input` to the variables of `united`, in its shapes. */
const LavRel *lav_union_branch(LavTranslator *t, LavSolutions input, const LavScope *united, bool provenance);
/* Adds to `defs` the columns that such projections fill. The solutions have no relation yet. */
LavSolutions lav_define_solutions(LavTranslator *t, LavScope united, bool provenance, LavDefs *defs);
/* In place of any binding that `var` had. */
void lav_solutions_bind(LavTranslator *t, LavSolutions *solutions, LavVar var, LavBinding term);
LavSolutions lav_solutions_distinct(LavTranslator *t, LavSolutions solutions);
/* Starts `group` with these keys, and returns their bindings above it. */
LavScope lav_group_by(LavTranslator *t, const LavScope *keys, LavRel *group);
/* Adds `binding`, or if its variable is bound already, the condition that they agree. */
void lav_scope_join(LavTranslator *t, LavScope *scope, LavBinding binding, LavScalars *conditions);
/* For look-ups: `near` hides `far`, which may be NULL. */
LavScope lav_scope_over(LavTranslator *t, const LavScope *near, const LavScope *far);
LavScope lav_scope_keep(LavTranslator *t, const LavScope *scope, LavVars vars);
/* Gives `value` columns in the solutions. If it is random, it is drawn once for each, however often it is used. */
LavBinding lav_compute_once(LavTranslator *t, LavBinding value, const char *name, LavSolutions *solutions);
/* The empty provenance where `provenance` is NULL, in C or in SQL. */
const LavScalar *lav_provenance_or_none(LavTranslator *t, const LavScalar *provenance);
/* Either may be NULL. */
const LavScalar *lav_provenance_join(LavTranslator *t, const LavScalar *left, const LavScalar *right);
/* Adds the provenance of a whole group to `defs`. */
const LavScalar *lav_provenance_gather(LavTranslator *t, const LavScalar *provenance, LavDefs *defs);

/* pattern.c, conjunctive.c and triple.c */

LavSolutions lav_translate_bgp(LavTranslator *t, const LavOp *bgp, const LavScope *known);
LavSolutions lav_translate_ucq(LavTranslator *t, const LavOp *bgp);
/* Puts `term` in a triple's slot. */
void lav_match_exactly(LavTranslator *t, LavScope *scope, LavSlot slot, LavBinding term, LavScalars *conditions);
/* The same for a wrapper's term. Those are canonical, so a constant 180.0 can but mean the one written 180. */
void lav_match_slot(LavTranslator *t, LavScope *scope, LavSlot slot, LavBinding term, LavScalars *conditions);

/* expression.c */

LavBinding lav_translate_value(LavTranslator *t, const LavExpr *expr, const LavScope *scope);
/* True, false, or NULL for an error. */
const LavScalar *lav_translate_test(LavTranslator *t, const LavExpr *expr, const LavScope *scope);

/* The rest */

LavSolutions lav_translate_values(LavTranslator *t, const LavOp *op);
LavSolutions lav_translate_path(LavTranslator *t, const LavOp *op, const LavScope *known);
LavSolutions lav_translate_group(LavTranslator *t, const LavOp *op);
/* An operator that is a slice, distinct, projection or order, with those of them that are below it. */
LavSolutions lav_translate_modifiers(LavTranslator *t, const LavOp *op);
/* Solutions that tie keep the order of the query's own ORDER BY. */
void lav_sort_answer(LavTranslator *t, LavVar var, bool descending, LavSolutions *solutions);

/* From a query's solutions to its triples, in the three variables of `parts`. */
LavSolutions lav_construct(LavTranslator *t, LavSolutions solutions, LavVars parts);
LavSolutions lav_describe(LavTranslator *t, LavSolutions solutions, LavVars parts);

#endif
