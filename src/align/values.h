/* A side's values, normalised, with what it means to share each. They have the numbers of the side's spellings. */
#ifndef LAV_ALIGN_VALUES_H
#define LAV_ALIGN_VALUES_H

#include "align/statements.h"

/* A shingle, in few enough bits for tables of them to stay in the processor's cache. */
typedef uint16_t LavShingle;
enum { LAV_SHINGLE_COUNT = UINT16_MAX + 1 };

typedef struct {
    uint64_t hash;                      /* 0 if it is no evidence: hidden, or without a letter or digit */
    uint32_t first_shingle, first_word; /* the next value's are the ends */
    /* In bits: how unlikely it is that an instance has this value by chance. It is PARIS's inverse functionality, but
     * for the one value: a rare surname says more than a common one. */
    float rarity;
    uint32_t uses; /* by how many statements, in this spelling */
} LavSideValue;

typedef struct {
    bool numbered; /* its values differ only in their digits */
    bool is_key;   /* it has many values, and few of them twice */
    float rarity;  /* the mean of its statements' */
} LavAttributeTraits;

typedef struct {
    LavSideValue *items;
    size_t count;
    LAV_VEC(LavShingle) shingles; /* each value's, once each */
    LAV_VEC(uint32_t) words;      /* the hashes of each value's, if it has several */
    uint32_t *shingle_uses;       /* by how many statements; NULL without shingles */
    LavAttributeTraits *attributes;
} LavSideValues;

/* False if there is no memory. Free them even so. */
bool lav_values_make(const LavSide *side, bool with_shingles, LavSideValues *out);
void lav_values_free(LavSideValues *values);

typedef struct {
    LavShingle *items;
    size_t count;
} LavShingles;

static inline LavShingles lav_value_shingles(const LavSideValues *values, uint32_t value) {
    uint32_t first = values->items[value].first_shingle;
    return (LavShingles){values->shingles.items + first, values->items[value + 1].first_shingle - first};
}

#endif
