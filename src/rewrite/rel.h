/* Relational plans: bags of rows, with no RDF left in them. Nothing here belongs to one SQL engine. */
#ifndef LAV_REWRITE_REL_H
#define LAV_REWRITE_REL_H

#include "rewrite/facts.h"
#include "rewrite/scalar.h"

typedef enum {
    /* These have the columns of their `defs` alone. */
    LAV_REL_SCAN,    /* of `table`. Several columns may show the same field */
    LAV_REL_VALUES,  /* `count` rows of constant `scalars` */
    LAV_REL_PROJECT, /* perhaps `distinct` */
    LAV_REL_UNION,   /* of projections, by position */
    /* The same, but rows that agree on the first `count` columns become one, which has the first value that there is
     * for each other column. No projection has two such rows, and no row with a NULL there agrees with any. */
    LAV_REL_MERGE,
    LAV_REL_GROUP, /* the first `count` defs are the keys, and the others hold aggregates */
    /* The set of the first projection's rows and of all that the others, its steps, make from rows of the set. The
     * first `count` columns pass through every step unchanged. */
    LAV_REL_RECURSIVE,
    LAV_REL_PREVIOUS, /* in a step, once and in its outermost join: the row of the set that it starts from */

    /* These have their inputs' columns too. */
    LAV_REL_JOIN,      /* of any number of inputs, where all `scalars` hold. Of one it is a filter, of none one row */
    LAV_REL_LEFT_JOIN, /* of two, on `scalars` */
    LAV_REL_EXTEND,
    LAV_REL_WINDOW,
    LAV_REL_ORDER, /* by `scalars` */
    LAV_REL_SLICE  /* nothing moves across it, so what is below is computed once for each row */
} LavRelKind;

typedef struct {
    const LavScalar *column;
    const LavScalar *value; /* NULL in a scan, values, a union or a merge */
    size_t field;           /* in a scan: an index into the table's columns */
} LavDef;
typedef LAV_VEC(LavDef) LavDefs;
typedef LAV_VEC(const LavRel *) LavRels;

struct LavRel {
    LavRelKind kind;
    LavRels inputs;
    LavDefs defs;
    LavScalars scalars;
    const LavStoredTable *table;
    size_t count;
    bool distinct;
    bool ordered;          /* JOIN: loop over the inputs in this order. SCAN: read an index with all its fields */
    bool stored;           /* SLICE of all rows: computed once, and looked up from the inputs before it in a join */
    int64_t offset, limit; /* SLICE; -1 for no limit */
};

const LavRel *lav_rel(LavBuilder *b, LavRel rel);
/* `rel` with this one input. */
const LavRel *lav_rel_over(LavBuilder *b, LavRel rel, const LavRel *input);
const LavRel *lav_rel_pair(LavBuilder *b, LavRelKind kind, const LavRel *left, const LavRel *right,
                           LavScalars conditions);
/* These three return `input` if there is nothing to add. */
const LavRel *lav_rel_filter(LavBuilder *b, const LavRel *input, const LavScalar *condition);
const LavRel *lav_rel_filter_all(LavBuilder *b, const LavRel *input, LavScalars conditions);
const LavRel *lav_rel_extend(LavBuilder *b, const LavRel *input, LavDefs defs);
/* `rel` with input `index` replaced. */
const LavRel *lav_rel_with_input(LavBuilder *b, const LavRel *rel, size_t index, const LavRel *input);

/* Adds a definition, and returns its new column. */
const LavScalar *lav_define(LavBuilder *b, LavDefs *defs, const char *name, const LavScalar *value);
/* The column for a field of a scan that is being built. */
const LavScalar *lav_scan_field(LavBuilder *b, LavRel *scan, size_t field);
/* NULL if `column` is not among them. */
const LavDef *lav_def_find(const LavDefs *defs, const LavScalar *column);

static inline bool lav_rel_shows_inputs(const LavRel *rel) {
    return rel->kind >= LAV_REL_JOIN;
}

static inline bool lav_rel_is_empty(const LavRel *rel) {
    return rel->kind == LAV_REL_VALUES && rel->count == 0;
}

bool lav_rel_has_column(const LavRel *rel, const LavScalar *column);
void lav_rel_columns(LavBuilder *b, const LavRel *rel, LavScalars *columns);

/* Visits every relation in the tree, those inside EXISTS too, from the root down. */
void lav_rel_visit(const LavRel *rel, void (*visit)(void *context, const LavRel *rel), void *context);
/* Visits every mention of a column, those inside EXISTS too. */
typedef void LavColumnVisitor(void *context, const LavScalar *column);
void lav_scalar_visit_columns(const LavScalar *scalar, LavColumnVisitor *visit, void *context);
/* For each column's id, whether anything reads it. NULL once building has stopped. */
bool *lav_rel_used_columns(LavBuilder *b, const LavRel *root);

/* An indented tree, one relation a line. */
void lav_rel_write(LavBuf *out, const LavRel *rel);

#endif
