/* Variables in a plan: which scalars hold each one's terms, and how two of them are compared and combined. */
#ifndef LAV_REWRITE_TRANSLATE_BINDING_H
#define LAV_REWRITE_TRANSLATE_BINDING_H

#include "rewrite/rel.h"

typedef struct LavOrigin LavOrigin;

typedef struct {
    LavVar var;
    LavShape shape;
    LavScalars parts;
    bool optional;           /* it may be unbound */
    const LavOrigin *origin; /* for seed-paths; may be NULL */
} LavBinding;

/* A variable that is not in a scope is unbound there. */
typedef LAV_VEC(LavBinding) LavScope;

/* NULL if there is none. */
LavBinding *lav_scope_find(const LavScope *scope, LavVar var);

LavBinding lav_binding_of(LavBuilder *b, LavShape shape, const LavScalar *part, bool optional);
LavBinding lav_binding_unbound(LavBuilder *b, LavShape shape);
/* In the sharpest shape that needs no space: native for a canonical literal, else tagged. */
LavBinding lav_binding_constant(LavBuilder *b, LavTerm term);
/* False if `shape` has no such term. */
bool lav_binding_encode(LavBuilder *b, LavTerm term, LavShape shape, LavBinding *out);
/* Unbound unless its parts are constants. */
LavTerm lav_binding_term(LavBuilder *b, const LavBinding *binding);

const LavScalar *lav_binding_witness(const LavBinding *binding);
const LavScalar *lav_binding_is_bound(LavBuilder *b, const LavBinding *binding);

/* The same terms in a shape from lav_shape_union(). */
LavBinding lav_binding_widen(LavBuilder *b, const LavBinding *binding, LavShape shape);
/* The same terms in new columns, whose definitions are added to `defs`. */
LavBinding lav_binding_define(LavBuilder *b, const LavBinding *binding, const char *name, LavDefs *defs);
/* The first if it is bound, else the second. */
LavBinding lav_binding_coalesce(LavBuilder *b, const LavBinding *first, const LavBinding *second);

/* sameTerm, where both are bound. Elsewhere it may be anything. */
const LavScalar *lav_binding_same(LavBuilder *b, const LavBinding *left, const LavBinding *right);
/* Holds if either is unbound, or both are the same. */
const LavScalar *lav_binding_compatible(LavBuilder *b, const LavBinding *left, const LavBinding *right);

/* Hands `call` to our evaluator, with `inputs` for its variables. */
const LavScalar *lav_call(LavBuilder *b, LavCall call, LavScope inputs);
/* The same, for a call with one input, as variable 0. That is also its expression, unless it has one. */
const LavScalar *lav_call_on(LavBuilder *b, LavCall call, const LavBinding *input);

#endif
