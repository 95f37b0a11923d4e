/* The SPARQL algebra (section 18 of the standard). Trees live in an arena and never change once built. */
#ifndef LAV_SPARQL_ALGEBRA_H
#define LAV_SPARQL_ALGEBRA_H

#include "term/aggregate.h"

/* A place in a pattern. A blank node in a pattern is a hidden variable. */
typedef struct {
    bool is_var;
    LavVar var;
    LavTerm term;
} LavSlot;

typedef struct {
    LavSlot subject, predicate, object;
    LavWhere where;
} LavTriple;
typedef LAV_VEC(LavTriple) LavTriples;

typedef enum {
    LAV_PATH_LINK,
    LAV_PATH_INVERSE,
    LAV_PATH_SEQUENCE,
    LAV_PATH_ALTERNATIVE,
    LAV_PATH_ZERO_OR_MORE,
    LAV_PATH_ONE_OR_MORE,
    LAV_PATH_ZERO_OR_ONE,
    LAV_PATH_NEGATED
} LavPathKind;

typedef struct LavPath {
    LavPathKind kind;
    const struct LavPath *left, *right;
    LavTexts iris; /* one for LINK; for NEGATED, the forward links that are excluded */
} LavPath;

typedef struct {
    LavVar var; /* hidden; it stands for the aggregate in the expressions above the group */
    LavSetFunction function;
    const LavExpr *arg; /* NULL for COUNT(*) */
} LavAggregate;

typedef struct {
    const LavExpr *expr;
    bool descending;
} LavOrderKey;

typedef enum {
    LAV_OP_BGP,       /* triples; with none, the one empty solution */
    LAV_OP_PATH,      /* triples.items[0] with `path` for its predicate. Plain sequences and inverses are triples */
    LAV_OP_VALUES,    /* vars, and row_count rows of cells */
    LAV_OP_JOIN,      /* left, right */
    LAV_OP_LEFT_JOIN, /* left, right, and expr or NULL */
    LAV_OP_UNION,     /* left, right */
    LAV_OP_MINUS,     /* left, right */
    LAV_OP_FILTER,    /* left, expr */
    LAV_OP_EXTEND,    /* left, var, expr */
    LAV_OP_GRAPH,     /* left, name */
    LAV_OP_SERVICE,   /* left, name, silent */
    LAV_OP_GROUP,     /* left, vars, aggregates. A key that is an expression is an EXTEND below */
    LAV_OP_ORDER,     /* left, order */
    LAV_OP_PROJECT,   /* left, vars. Every subquery has one, and it hides the other variables */
    LAV_OP_DISTINCT,  /* left, which is a PROJECT. REDUCED leaves no trace */
    LAV_OP_SLICE      /* left, offset, limit */
} LavOpKind;

typedef struct LavOp LavOp;
struct LavOp {
    LavOpKind kind;
    LavWhere where;
    const LavOp *left, *right;
    const LavExpr *expr;
    LavVar var;
    LavVars vars;
    LavTriples triples;
    const LavPath *path;
    LavSlot name;
    bool silent;
    const LavTerm *cells; /* row by row; UNDEF is unbound */
    size_t row_count;
    LAV_VEC(LavAggregate) aggregates;
    LAV_VEC(LavOrderKey) order;
    int64_t offset, limit; /* -1 for no limit */
};

typedef enum { LAV_FORM_SELECT, LAV_FORM_ASK, LAV_FORM_CONSTRUCT, LAV_FORM_DESCRIBE } LavQueryForm;

/* A whole query. */
typedef struct {
    LavQueryForm form;
    LavWhere where;
    const LavOp *op;
    LavTexts var_names;   /* without "?". A hidden variable's begins with '.', which no query can write */
    LavVars columns;      /* of SELECT, in order */
    LavTriples construct; /* its blank nodes are terms, to be renamed for each solution */
    LAV_VEC(LavSlot) describe;
    LavTexts from, from_named;
    LavPrefixes prefixes; /* those given, then those declared */
    LavExprs regex_calls; /* every REGEX and REPLACE */
    LavExprs operations;  /* every comparison and every sum or product of two */
} LavAlgebra;

/* One line, such as (join (bgp (?s ex:p ?o)) (values (?s) (ex:a))). */
void lav_op_write(LavBuf *out, const LavAlgebra *algebra, const LavOp *op);

#endif
