/* A linked instance is in the graph under one of its IRIs, and a query may name it by any. */
#ifndef LAV_REWRITE_LINKED_H
#define LAV_REWRITE_LINKED_H

#include "catalog/model.h"
#include "sparql/algebra.h"

/* A last step in building `algebra`, which nobody else has seen yet: puts that one in place of each. Predicates, the
 * names of graphs and CONSTRUCT's template stay as written. Lack of memory marks the arena. */
void lav_rename_linked(LavArena *arena, const LavModel *model, LavAlgebra *algebra);

#endif
