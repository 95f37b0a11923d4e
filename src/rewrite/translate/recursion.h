/* Following edges for as long as they lead to new solutions. */
#ifndef LAV_REWRITE_TRANSLATE_RECURSION_H
#define LAV_REWRITE_TRANSLATE_RECURSION_H

#include "rewrite/translate/translator.h"

/* A step takes a solution and an edge whose `from` is the solution's `at`, in the same graph. It gives the solution
 * with the edge's terms in place of its own. */
typedef struct {
    LavSolutions first;
    LavSolutionsList edges;
    LavVars vars; /* those of the solutions, beginning with any that the edges leave alone */
    LavVar at, from;
    const LavVar *only_if; /* a boolean of the solution that must hold for it to go on; may be NULL */
} LavRecursion;

/* Each solution once, with the provenance of every edge on any way to it. */
LavSolutions lav_translate_recursion(LavTranslator *t, LavRecursion recursion);

#endif
