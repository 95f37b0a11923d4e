/* One attribute during the pass. Lack of memory marks the sketching's arenas. */
#ifndef LAV_PROFILE_ATTRIBUTE_H
#define LAV_PROFILE_ATTRIBUTE_H

#include "profile/value_sketch.h"

typedef struct LavAttributeSketch LavAttributeSketch;

/* Whether cells with different hashes may have one value, as 1e3 and 1000 do among numbers. */
typedef enum { LAV_SYNONYMS_NONE, LAV_SYNONYMS_UNKNOWN, LAV_SYNONYMS_SOME } LavSynonyms;

LavAttributeSketch *lav_attribute_sketch_new(const LavSketching *sketching);
/* Gives a hash of the cell's text, without the zeros that end a fraction; or 0 if it is missing or a list. */
uint64_t lav_attribute_sketch_add(LavAttributeSketch *sketch, LavCell cell);
/* Whether the values so far are numbers, and only a comma can be their decimal mark. */
bool lav_attribute_sketch_has_decimal_commas(LavAttributeSketch *sketch);
/* Fills in all but the name. Nothing can be added after it. `among_commas`, 1.234 is not assumed to be a decimal. */
LavSynonyms lav_attribute_sketch_finish(LavAttributeSketch *sketch, bool among_commas, LavArena *arena,
                                        LavAttributeProfile *out);

#endif
