/* The reasons to think that two attributes mean the same, and the ranking that follows from them. */
#ifndef LAV_ALIGN_REASONS_H
#define LAV_ALIGN_REASONS_H

#include "align/align.h"
#include "align/name.h"
#include "align/summary.h"

/* All that is known of an attribute. */
typedef struct {
    LavAttributeName name;
    const LavSummary *summary;
} LavPortrait;
typedef LAV_VEC(LavPortrait) LavPortraits;

/* Each is from 0 to 1, and is the score that it would give alone. */
typedef struct {
    float rows;   /* they agree in the instances that match */
    float values; /* they share values beyond chance */
    float looks;  /* their shingles or distributions, and their patterns, are alike */
    float names;
    float overlap; /* no reason: how far they hold the same values, by chance or not */
} LavReasons;

/* For each attribute of one side with each of another. */
typedef struct {
    LavPortraits left, right; /* borrowed */
    LavReasons *cells;
} LavReasonGrid;

static inline LavReasons *lav_reasons_at(const LavReasonGrid *grid, size_t left, size_t right) {
    return &grid->cells[left * grid->right.count + right];
}

/* Finds all reasons but `rows`. */
LavStatus lav_reasons_find(LavArena *arena, LavPortraits left, LavPortraits right, const LavMonitor *monitor,
                           LavReasonGrid *out, LavError **err);
void lav_reasons_add_rows(LavReasonGrid *grid, const LavSide *left, const LavSide *right,
                          const LavAlignment *alignment);

/* These give pairs in order of falling score, and then of their attributes. Lack of memory marks the arena. */

/* Those whose score is at least `least`. */
LavPairs lav_reasons_rank(LavArena *arena, const LavReasonGrid *grid, double least);
/* Those that could tell matching rows, scored by how far they hold the same values. */
LavPairs lav_reasons_overlaps(LavArena *arena, const LavReasonGrid *grid);
/* Those of `ranked` whose attributes are in no pair that was taken before. */
LavPairs lav_reasons_one_to_one(LavArena *arena, const LavReasonGrid *grid, LavPairs ranked);

#endif
