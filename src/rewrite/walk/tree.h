/* The pieces of an algebra tree, as flat lists. */
#ifndef LAV_REWRITE_WALK_TREE_H
#define LAV_REWRITE_WALK_TREE_H

#include "sparql/algebra.h"

typedef struct {
    LAV_VEC(const LavOp *) ops; /* those under EXISTS too */
    LavExprs exprs;
} LavTreeContents;

LavTreeContents lav_tree_contents(LavArena *arena, const LavOp *root);

#endif
