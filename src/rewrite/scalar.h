/* The expressions of a relational plan. They have SQL's meaning, with NULL for both "unbound" and "error".
 *
 * Scalars and relations never change once built. Their constructors never return NULL: without memory they mark the
 * arena and give a harmless stand-in, so that planning needs one check, at its end. */
#ifndef LAV_REWRITE_SCALAR_H
#define LAV_REWRITE_SCALAR_H

#include "base/monitor.h"
#include "rewrite/shape.h"
#include "term/aggregate.h"

/* When it is interrupted, or has built too much, it marks its arena, so that all stops as if memory had run out. */
typedef struct {
    LavArena *arena;
    const LavMonitor *monitor;
    size_t column_count, node_count;
    size_t start_size; /* of its arena, before it built anything */
    size_t heap_size;  /* of what is being built outside that */
    unsigned steps;
} LavBuilder;

/* For long work that builds little. */
bool lav_builder_stopped(LavBuilder *b);
/* The same for a step that is quick: it looks only now and then. */
bool lav_builder_step_stopped(LavBuilder *b);
/* A copy of a relation or a scalar, or NULL once building has stopped. */
const void *lav_build(LavBuilder *b, const void *node, size_t size);
/* Ends a stage that builds. */
LavStatus lav_builder_status(const LavBuilder *b, LavError **err);

typedef enum {
    LAV_SCALAR_CONSTANT,
    LAV_SCALAR_COLUMN,
    LAV_SCALAR_AND,
    LAV_SCALAR_OR,
    LAV_SCALAR_NOT,
    LAV_SCALAR_EQUAL,
    LAV_SCALAR_NOT_EQUAL,
    LAV_SCALAR_LESS,
    LAV_SCALAR_LESS_OR_EQUAL,
    LAV_SCALAR_GREATER,
    LAV_SCALAR_GREATER_OR_EQUAL,
    LAV_SCALAR_SAME, /* equal, or both NULL */
    LAV_SCALAR_FITS, /* two terms' parts in `shape`: the second is unbound or is the first, which is bound */
    LAV_SCALAR_IN,
    LAV_SCALAR_IS_NULL,
    LAV_SCALAR_NOT_NULL,
    LAV_SCALAR_ADD,
    LAV_SCALAR_SUBTRACT,
    LAV_SCALAR_MULTIPLY,
    LAV_SCALAR_CONCAT,
    LAV_SCALAR_COALESCE,
    LAV_SCALAR_WHEN, /* condition, value, condition, value…; NULL if none holds */
    LAV_SCALAR_EXISTS,
    LAV_SCALAR_CALL,
    LAV_SCALAR_DESCENDING, /* around a sort key */
    LAV_SCALAR_PARTITION,  /* around the first argument of ROW_NUMBER: the numbers start again for each value */

    /* Aggregates */
    LAV_SCALAR_COUNT, /* with no argument, of rows */
    LAV_SCALAR_SUM,
    LAV_SCALAR_MIN,
    LAV_SCALAR_MAX,
    LAV_SCALAR_LIST, /* the texts, separated by commas */
    LAV_SCALAR_FOLD, /* a call of LAV_CALL_FOLD */

    /* Windows */
    LAV_SCALAR_MAX_OVER,  /* of the first argument, among the rows that agree on the others */
    LAV_SCALAR_ROW_NUMBER /* in the order of the arguments */
} LavScalarKind;

typedef enum {
    LAV_CALL_VALUE,        /* one part of the expression's value in the shape `result`; NULL if it has another shape */
    LAV_CALL_TEST,         /* its effective boolean value */
    LAV_CALL_SORT_KEY,     /* bytes that sort as it does */
    LAV_CALL_BLANK_NUMBER, /* its lav_blank_number() */
    LAV_CALL_ROW,          /* bytes that are equal only for equal inputs */
    LAV_CALL_MAGNITUDE,    /* to group doubles by: those that are alike in it can be added as integers */
    /* `function` over the first input, in the one-part shape `result`. There may be a second: for a partial sum its
     * LAV_CALL_MAGNITUDE, which is a key of the group, and for others the number of rows that this one stands for. */
    LAV_CALL_FOLD
} LavCallKind;

typedef struct {
    LavVar var;
    LavShape shape;
    bool bound; /* in every row for which the result counts */
} LavCallInput;

/* Work that SQL can't do exactly as SPARQL defines it, and so hands back to us. Its arguments are its inputs' parts. */
typedef struct {
    LavCallKind kind;
    const char *label; /* for people */
    const LavExpr *expr;
    LavSetFunction function;
    LAV_VEC(LavCallInput) inputs;
    LavShape result;
    size_t part;
} LavCall;

typedef struct LavRel LavRel;
typedef struct LavScalar LavScalar;
typedef LAV_VEC(const LavScalar *) LavScalars;

struct LavScalar {
    LavScalarKind kind;
    LavScalars args;
    size_t size;    /* nodes, were it written out */
    bool random;    /* evaluating it twice may differ */
    bool distinct;  /* aggregates */
    LavValue value; /* CONSTANT */
    size_t id;      /* COLUMN: unique in the plan, from 1 */
    const char *name;
    const LavShape *shape; /* FITS */
    const LavRel *rel;     /* EXISTS; it may use the columns around it */
    const LavCall *call;   /* CALL, FOLD */
};

extern const LavScalar lav_null, lav_true, lav_false;

const LavScalar *lav_scalar(LavBuilder *b, LavScalar scalar);
const LavScalar *lav_column(LavBuilder *b, const char *name);
const LavScalar *lav_constant(LavBuilder *b, LavValue value);
const LavScalar *lav_integer(LavBuilder *b, int64_t value);

/* These work out what constant arguments decide. */
const LavScalar *lav_apply(LavBuilder *b, LavScalarKind kind, LavScalars args);
const LavScalar *lav_unary(LavBuilder *b, LavScalarKind kind, const LavScalar *arg);
const LavScalar *lav_binary(LavBuilder *b, LavScalarKind kind, const LavScalar *left, const LavScalar *right);
/* `scalar` with other arguments. */
const LavScalar *lav_scalar_with(LavBuilder *b, const LavScalar *scalar, LavScalars args);

bool lav_scalar_equal(const LavScalar *a, const LavScalar *b);
bool lav_is_true(const LavScalar *scalar);
/* Constant, and so never true: false or NULL. */
bool lav_never_holds(const LavScalar *scalar);
/* Whether it holds just where all its arguments do. */
bool lav_is_conjunction(const LavScalar *condition);
/* Adds the conjuncts of `condition` that are neither true nor there already. */
void lav_add_conjuncts(LavBuilder *b, LavScalars *conditions, const LavScalar *condition);

/* Item `index`, or NULL if the list was cut short for lack of memory. */
static inline const LavScalar *lav_scalar_at(LavScalars scalars, size_t index) {
    return index < scalars.count ? scalars.items[index] : &lav_null;
}

#endif
