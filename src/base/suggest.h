/* "Did you mean": the candidate nearest to a misspelt name. */
#ifndef LAV_BASE_SUGGEST_H
#define LAV_BASE_SUGGEST_H

#include "base/vec.h"

/* Start with {.wanted = name}. */
typedef struct {
    const char *wanted;
    const char *best; /* NULL while nothing is near enough */
    size_t distance;
} LavSuggestion;

/* Compares `candidate` with the wanted name, and if it is the nearest so far, remembers it as `shown`. */
void lav_suggest(LavSuggestion *suggestion, const char *candidate, const char *shown);
/* "Did you mean X?", or else `otherwise`. */
const char *lav_suggestion_hint(LavArena *arena, const LavSuggestion *suggestion, const char *otherwise);
/* "Did you mean X?" for one of `names`, or else "It has" and the first `most` of them. NULL if there are none. */
const char *lav_advise_name(LavArena *arena, const char *wanted, LavTexts names, size_t most);

#endif
