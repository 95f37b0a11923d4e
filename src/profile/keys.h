/* Candidate keys, in one pass. The first rows are kept as hashes and searched, and what is a key of those is then
 * checked against the rest. Equal texts have equal hashes, so a collision can hide a key but never make one.
 * Lack of memory marks the arena. */
#ifndef LAV_PROFILE_KEYS_H
#define LAV_PROFILE_KEYS_H

#include "profile/profile.h"

typedef struct LavKeyFinder LavKeyFinder;

LavKeyFinder *lav_key_finder_new(LavArena *arena, size_t width);
/* A hash for each attribute, or 0 for what no key may have. */
void lav_key_finder_add(LavKeyFinder *finder, const uint64_t *row);
/* They live in the finder's arena. `*are_all` is false if there may be others. */
LavCandidateKeys lav_key_finder_finish(LavKeyFinder *finder, bool *are_all);

#endif
