/* Following edges for as long as they lead to new solutions. */
#ifndef LAV_REWRITE_TRANSLATE_RECURSION_H
#define LAV_REWRITE_TRANSLATE_RECURSION_H

#include "rewrite/translate/automaton.h"
#include "rewrite/translate/translator.h"

typedef struct {
    LavSolutionsList edges;
    LavStates states; /* in which a solution can take them; with none, any */
} LavMove;

/* A step takes a solution and an edge whose `from` is the solution's `at`, in the same graph. It gives the solution
 * with the edge's terms in place of its own. */
typedef struct {
    LavSolutions first;
    LavVars vars; /* those of the solutions, beginning with any that the edges leave alone */
    LavVar at, from, state;
    LAV_VEC(LavMove) moves;
} LavRecursion;

LavBinding lav_state(LavTranslator *t, size_t number);
/* True if the scope has no such variable. */
const LavScalar *lav_in_state(LavTranslator *t, const LavScope *scope, LavVar var, LavStates states);

/* Each solution once, with the provenance of every edge on any way to it. */
LavSolutions lav_translate_recursion(LavTranslator *t, LavRecursion recursion);

#endif
