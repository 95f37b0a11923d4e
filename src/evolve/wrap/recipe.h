/* A way to an attribute's values: a field, and the steps after it. */
#ifndef LAV_EVOLVE_WRAP_RECIPE_H
#define LAV_EVOLVE_WRAP_RECIPE_H

#include "evolve/wrap/sample.h"

typedef LAV_VEC(LavRecoding) LavRecodings;

/* Another attribute, which the expression reads. */
typedef struct {
    const char *name;
    const LavSampledField *field;
    const struct LavRecipe *steps; /* its own, if it is one of the draft's attributes anyway; else NULL */
} LavIngredient;

typedef struct LavRecipe {
    const LavSampledField *field; /* NULL if it is only computed */
    LavStr split;
    LavRecodings recode;
    const char *recode_file; /* that those come from; may be NULL */
    const char *expr;        /* may be NULL */
    LAV_VEC(LavIngredient) ingredients;
    LavTexts date_formats;
    char decimal_mark;
} LavRecipe;

/* Whether it is a constant, or is made from where the document is. */
static inline bool lav_is_placed(const LavRecipe *recipe) {
    return !recipe->field && !recipe->ingredients.count;
}

#endif
