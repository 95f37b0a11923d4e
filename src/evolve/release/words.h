/* How a report names terms and places. Lack of memory marks the arena, and gives the empty text. */
#ifndef LAV_EVOLVE_RELEASE_WORDS_H
#define LAV_EVOLVE_RELEASE_WORDS_H

#include "base/words.h"
#include "catalog/model.h"

/* An IRI with the workspace's prefixes. */
const char *lav_term_shown(LavArena *arena, const LavModel *model, const char *iri);
/* A path from the workspace's root, unless they have nothing in common. What is no path stays as it is. */
const char *lav_place_shown(LavArena *arena, const LavModel *model, const char *location);

#endif
