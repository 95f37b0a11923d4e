/* Pieces of sentences. Lack of memory marks the arena, and gives the empty text. */
#ifndef LAV_EVOLVE_RELEASE_WORDS_H
#define LAV_EVOLVE_RELEASE_WORDS_H

#include "catalog/model.h"

/* With commas between them; NULL for none. */
const char *lav_joined(LavArena *arena, LavTexts texts);
/* The same for the first few, and then "and 7 more". */
const char *lav_some_of(LavArena *arena, LavTexts texts);
/* "1 row", "2 rows". */
const char *lav_amount(LavArena *arena, uint64_t count, const char *noun);
/* An IRI with the workspace's prefixes. */
const char *lav_term_shown(LavArena *arena, const LavModel *model, const char *iri);
/* A path from the workspace's root, unless they have nothing in common. What is no path stays as it is. */
const char *lav_place_shown(LavArena *arena, const LavModel *model, const char *location);

#endif
