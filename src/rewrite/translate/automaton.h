/* A property path as an automaton without empty moves (Glushkov's), so that one recursion follows all of it. */
#ifndef LAV_REWRITE_TRANSLATE_AUTOMATON_H
#define LAV_REWRITE_TRANSLATE_AUTOMATON_H

#include "sparql/algebra.h"

enum { LAV_MOST_LINKS = 1000 };

typedef LAV_VEC(size_t) LavStates;

typedef struct {
    const LavPath *link; /* an IRI or a negated set */
    bool backwards;
    LavStates from; /* ascending */
    size_t to;
} LavTransition;

/* It starts in state 0. */
typedef struct {
    LAV_VEC(LavTransition) transitions;
    LavStates accepting; /* ascending */
    size_t state_count;
} LavAutomaton;

size_t lav_path_links(const LavPath *path);
/* Whether it leads from a node to itself without any triple. */
bool lav_path_may_be_empty(const LavPath *path);
/* For a path of at most LAV_MOST_LINKS, read from its end if `backwards`. */
LavAutomaton lav_automaton(LavArena *arena, const LavPath *path, bool backwards);

#endif
