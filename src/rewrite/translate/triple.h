/* One triple pattern: the union of all that can give it. */
#ifndef LAV_REWRITE_TRANSLATE_TRIPLE_H
#define LAV_REWRITE_TRANSLATE_TRIPLE_H

#include "rewrite/translate/match.h"

/* A solution for each triple. */
LavSolutions lav_read_triple(LavTranslator *t, const LavMatch *match);
/* Adds the branches of that union, each as near to a plain scan as it can be. A triple may come more than once. */
void lav_add_triple_branches(LavTranslator *t, const LavMatch *match, LavSolutionsList *branches);

#endif
