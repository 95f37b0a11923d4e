/* The sketches of an attribute's values under one way of reading them. Lack of memory marks the arena. */
#ifndef LAV_PROFILE_VALUE_SKETCH_H
#define LAV_PROFILE_VALUE_SKETCH_H

#include "profile/profile.h"
#include "profile/reading.h"
#include "sketch/distinct.h"
#include "sketch/frequent.h"

/* What all the attributes of a table share. */
typedef struct {
    LavArena *arena;   /* lasts as long as the pass */
    LavArena *scratch; /* anyone may reset it */
    LavMinHasher hasher;
    uint64_t seed;
    size_t exact_count, counters, numbers; /* the limit of each LavDistinct; the capacities of the other sketches */
} LavSketching;

/* The wider the table, the less room each attribute has. The arenas are borrowed. */
LavSketching lav_sketching(LavArena *arena, LavArena *scratch, size_t width, uint64_t seed);

typedef struct {
    LavDistinct distinct;
    uint32_t signature[LAV_MINHASH_SIZE];
} LavSetSketch;

void lav_set_sketch_init(LavSetSketch *set, const LavSketching *sketching);
void lav_set_sketch_add(LavSetSketch *set, const LavSketching *sketching, uint64_t hash);
LavSetProfile lav_set_sketch_profile(const LavSetSketch *set);
/* Their texts are canonical for `type`. */
LavFrequencies lav_frequencies(LavArena *arena, const LavFrequent *frequent, LavType type);

typedef struct LavValueSketch LavValueSketch;

LavValueSketch *lav_value_sketch_new(const LavSketching *sketching);
void lav_value_sketch_add(LavValueSketch *sketch, const LavMeaning *meaning, uint64_t times);
void lav_value_sketch_merge(LavValueSketch *sketch, const LavValueSketch *other);
/* The narrowest that holds them all. */
LavType lav_value_sketch_type(const LavValueSketch *sketch);
const LavDistinct *lav_value_sketch_distinct(const LavValueSketch *sketch);
/* Fills in the values, the range, the distribution and the frequent values, as those of `out->type`. */
void lav_value_sketch_profile(const LavValueSketch *sketch, LavArena *arena, LavAttributeProfile *out);

#endif
