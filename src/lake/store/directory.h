/* Finding a hash among sorted ones, in two looks at memory. */
#ifndef LAV_LAKE_STORE_DIRECTORY_H
#define LAV_LAKE_STORE_DIRECTORY_H

#include <stdint.h>

#include "base/vec.h"

#define LAV_ABSENT UINT32_MAX

typedef struct {
    LAV_VEC(uint64_t) hashes;
    LAV_VEC(uint32_t) starts; /* of equal ranges of all possible hashes, and the end of the last */
} LavDirectory;

/* Sets the starts. Lack of memory marks the arena. */
void lav_directory_finish(LavArena *arena, LavDirectory *directory);
/* Its place among the hashes, or LAV_ABSENT. */
uint32_t lav_directory_find(const LavDirectory *directory, uint64_t hash);
/* The same for each of many, which is quicker. */
void lav_directory_find_all(const LavDirectory *directory, const uint64_t *hashes, size_t count, uint32_t *places);

#endif
