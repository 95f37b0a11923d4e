/* How the terms of one variable lie in SQL columns, which are called its parts. All parts are NULL if it is unbound. */
#ifndef LAV_REWRITE_SHAPE_H
#define LAV_REWRITE_SHAPE_H

#include "catalog/model.h"
#include "term/native.h"

typedef enum {
    LAV_SHAPE_TAGGED,  /* any term, in one part */
    LAV_SHAPE_LITERAL, /* a native value of `datatype`, in one part */
    LAV_SHAPE_NODE     /* a part for each column of the space's key, and with `blanks` one more: 0 for an IRI, or the
                          number of a blank node, whose key may have gaps */
} LavShapeKind;

typedef struct {
    LavShapeKind kind;
    LavDatatype datatype;
    bool regular, small; /* as in LavColumnFacts */
    bool resource;       /* a tagged term that is never a literal */
    const LavSpace *space;
    bool blanks;
} LavShape;

#define LAV_TAGGED ((LavShape){.kind = LAV_SHAPE_TAGGED})

/* Strings and booleans are always regular. */
LavShape lav_shape_literal(LavDatatype datatype);
LavShape lav_shape_node(const LavSpace *space, bool blanks);

static inline size_t lav_shape_width(LavShape shape) {
    return shape.kind == LAV_SHAPE_NODE ? shape.space->key.count + shape.blanks : 1;
}

/* The part that is NULL only if the variable is unbound. */
static inline size_t lav_shape_witness(LavShape shape) {
    return shape.blanks ? shape.space->key.count : 0;
}

LavType lav_shape_part_type(LavShape shape, size_t part);
/* A name for a part of something called `name`. */
const char *lav_shape_part_name(LavArena *arena, LavShape shape, size_t part, const char *name);

/* Whether they are the same kind, datatype and space, whatever is known of their values. */
bool lav_shape_alike(LavShape a, LavShape b);
/* Whether some term has both. */
bool lav_shapes_overlap(LavShape a, LavShape b);
/* The sharpest shape that holds the terms of both. */
LavShape lav_shape_union(LavShape a, LavShape b);

/* Both ways between a term and its parts. Results borrow from the input or live in `arena`; `scratch` is any buffer,
 * and marks the arena if it fails. Encoding is false if the shape has no such term. A blank node's label lacks
 * its key, so only LAV_SHAPE_TAGGED encodes one. */
bool lav_shape_encode(LavArena *arena, LavBuf *scratch, LavShape shape, LavTerm term, LavValue *parts);
LavTerm lav_shape_decode(LavArena *arena, LavBuf *scratch, const LavShape *shape, const LavValue *parts);

/* The last part of a node with this term, in a shape with `blanks`. */
int64_t lav_blank_number(LavTerm term);

#endif
