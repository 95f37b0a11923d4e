/* What the parts of the diff share. Two releases may be of different models, so terms are compared by their IRIs. */
#ifndef LAV_EVOLVE_RELEASE_DIFFER_H
#define LAV_EVOLVE_RELEASE_DIFFER_H

#include "evolve/release/diff.h"

/* One of the two things that are compared. */
typedef struct {
    LavWrappers release;
    const LavWrapper *wrapper; /* the one in hand; NULL if only the other release has one */
} LavEdition;

typedef struct {
    LavArena *arena;
    const LavModel *model;
    LavEdition old, new;
    LavDeltas deltas;
} LavDiffer;

/* For the wrappers in hand. */
void lav_delta_add(LavDiffer *d, LavDelta delta);
/* The same, unless its two texts are equal. */
void lav_delta_add_if_changed(LavDiffer *d, LavDelta delta);

/* These need both wrappers. */
void lav_diff_settings(LavDiffer *d);
void lav_diff_fields(LavDiffer *d);
/* For two attributes that fill the same. Their expressions apart, since those of a split or a merge belong to that. */
void lav_diff_expressions(LavDiffer *d, const LavAttribute *old, const LavAttribute *new);
void lav_diff_values(LavDiffer *d, const LavAttribute *old, const LavAttribute *new);

/* "ex:teamName via ex:homeTeam", which stands for the same in every release; NULL if it fills no feature. */
const char *lav_filled_by(const LavDiffer *d, const LavAttribute *attribute);
/* The wrapper's attribute that fills that, or NULL. */
const LavAttribute *lav_filler_of(const LavDiffer *d, const LavWrapper *wrapper, const char *filled);
bool lav_release_fills(const LavDiffer *d, LavWrappers release, const char *filled);

/* NULL for no expression. */
const char *lav_expr_shown(const LavDiffer *d, const LavWrapper *wrapper, const LavExpr *expr);

#endif
