/* How one release differs from another, as far as their wrappers tell. No data is read. */
#ifndef LAV_EVOLVE_RELEASE_DIFF_H
#define LAV_EVOLVE_RELEASE_DIFF_H

#include "catalog/model.h"

/* What a change means for the global graph. */
typedef enum {
    LAV_EFFECT_NONE,
    LAV_EFFECT_ABSORBED, /* the new mapping fills the same */
    LAV_EFFECT_GAINED,
    LAV_EFFECT_LOST
} LavEffect;

typedef struct {
    const char *kind;
    const char *subject;   /* the feature, relation or concept; may be NULL */
    const char *old, *new; /* either may be NULL */
    bool is_breaking;      /* a reader of the old shape would fail or go wrong */
    LavEffect effect;
    const char *wrapper; /* the new one, unless it is gone */
} LavDelta;
typedef LAV_VEC(LavDelta) LavDeltas;

/* The source's wrappers of that version, which may be none. */
LavWrappers lav_wrappers_of_version(LavArena *arena, const LavSource *source, const char *version);

/* The releases may be of different models. Names are shown as `model` has them. Lack of memory marks the arena. */
LavDeltas lav_diff(LavArena *arena, const LavModel *model, LavWrappers old, LavWrappers new);

/* Greater the more features they share, and if they have the same records. Zero if they have nothing in common. */
size_t lav_wrapper_kinship(LavArena *arena, const LavModel *model, const LavWrapper *old, const LavWrapper *new);

const char *lav_effect_name(LavEffect effect);

#endif
