/* An attribute's values in some rows, in a form in which an earlier release's and a recipe's can be compared. */
#ifndef LAV_EVOLVE_WRAP_SERIES_H
#define LAV_EVOLVE_WRAP_SERIES_H

#include <math.h>

#include "evolve/wrap/recipe.h"

typedef struct {
    LavStr text;    /* canonical */
    double place;   /* on the number line, or in Unix time; NaN for anything else */
    uint64_t loose; /* a hash that disregards case, accents, punctuation and zeros in front */
} LavDatum;

/* Those of one row, without gaps. */
typedef struct {
    const LavDatum *items;
    size_t count;
} LavData;

typedef struct {
    LAV_VEC(LavData) rows;
    size_t values, unreadable;
    unsigned places; /* the most that a number has after its point */
    bool has_lists;  /* some row has several values */
} LavSeries;

void lav_series_add(LavArena *arena, LavSeries *series, const LavTerm *terms, size_t count);

static inline double lav_unreadable_share(const LavSeries *series) {
    return series->unreadable ? (double)series->unreadable / (double)(series->values + series->unreadable) : 0;
}

/* NULL unless the row has just one. */
static inline const LavDatum *lav_only_datum(const LavSeries *series, size_t row) {
    return series->rows.items[row].count == 1 ? series->rows.items[row].items : NULL;
}

/* How recipes are tried: on which rows, and with which of a wrapper's settings for all its attributes. */
typedef struct {
    const LavWrapJob *job;
    const LavSample *sample;
    const LavWrapper *like; /* may be NULL */
    const size_t *order;    /* of the sample's rows; NULL for their own */
} LavTrial;

/* What the loader would make of the first `rows` rows. `feature` is NULL for text. An expression that does not parse
 * gives no values. Lack of memory marks the arena. */
LavSeries lav_try_recipe(LavArena *arena, const LavTrial *trial, const LavRecipe *recipe, const LavFeature *feature,
                         size_t rows);

#endif
