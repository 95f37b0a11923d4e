/* A profile's figures as RDF terms, so that rows, drawings and the catalog all say the same. What is unknown is
 * unbound. Terms borrow from the profile or live in the arena, which lack of memory marks. */
#ifndef LAV_PROFILE_FIGURES_H
#define LAV_PROFILE_FIGURES_H

#include "profile/profile.h"

/* Those of one attribute, in the order of the columns. */
typedef enum {
    LAV_FIGURE_TYPE,
    LAV_FIGURE_ROWS,
    LAV_FIGURE_MISSING,
    LAV_FIGURE_DISTINCT,
    LAV_FIGURE_VALUES,
    LAV_FIGURE_MIN,
    LAV_FIGURE_Q1,
    LAV_FIGURE_MEDIAN,
    LAV_FIGURE_Q3,
    LAV_FIGURE_MAX,
    LAV_FIGURE_MEAN,
    LAV_FIGURE_DEVIATION,
    LAV_FIGURE_SKEWNESS,
    LAV_FIGURE_KURTOSIS,
    LAV_FIGURE_MIN_LENGTH,
    LAV_FIGURE_MAX_LENGTH,
    LAV_FIGURE_TOP,
    LAV_FIGURE_TOP_COUNT,
    LAV_FIGURE_PATTERN,
    LAV_FIGURE_PATTERN_COUNT,
    LAV_FIGURE_KEY,
    LAV_FIGURE_ESTIMATED,
    LAV_FIGURES
} LavFigure;

void lav_attribute_figures(LavArena *arena, const LavTableProfile *table, size_t index,
                           LavTerm out[static LAV_FIGURES]);

LavTerm lav_count_term(LavArena *arena, uint64_t count);
/* One of the attribute's values, such as a frequent one. */
LavTerm lav_value_term(const LavAttributeProfile *attribute, LavStr text);
LavTerm lav_percentile_term(LavArena *arena, const LavAttributeProfile *attribute, size_t percent);
/* Eight hexadecimal digits for each place. */
LavTerm lav_signature_term(LavArena *arena, const LavSetProfile *set);

#endif
