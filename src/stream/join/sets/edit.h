/* Strings by their characters: their grams, and how many edits lie between two. Lack of memory marks the arena. */
#ifndef LAV_STREAM_JOIN_SETS_EDIT_H
#define LAV_STREAM_JOIN_SETS_EDIT_H

#include <stdint.h>

#include "base/arena.h"

typedef struct {
    const int32_t *codes;
    size_t count;
} LavCharacters;

LavCharacters lav_characters_of(LavArena *arena, LavStr text);

/* The count + q - 1 runs of q characters, each distinct as bytes. q is at most 3. */
LavStr *lav_grams_of(LavArena *arena, LavCharacters text, unsigned q);

/* Levenshtein's distance, or `most` + 1 if it is more. `row` has room for 2 × `most` + 2. */
uint32_t lav_edits_within(LavCharacters a, LavCharacters b, uint32_t most, uint32_t *row);

#endif
