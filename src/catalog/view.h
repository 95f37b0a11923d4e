/* A view: the model of a workspace with only some of its releases, or with other rows for some wrappers.
 *
 * Every wrapper is still there, with the same index, since each has a say in what is fetched and in what has drifted.
 * Those that are left out are marked absent. What differs from the workspace's own has tables of its own in the cache.
 */
#ifndef LAV_CATALOG_VIEW_H
#define LAV_CATALOG_VIEW_H

#include "catalog/frozen.h"

/* The releases of a source that count, by their ranks. */
typedef struct {
    const char *source;
    size_t oldest, newest;
} LavPeriod;

/* As if the wrapper with this IRI were frozen. */
typedef struct {
    const char *wrapper;
    LavFrozen frozen;
} LavStandIn;

typedef struct {
    LAV_VEC(LavPeriod) periods;
    LAV_VEC(LavStandIn) stand_ins;
} LavView;

/* Reads the workspace's files again, without warnings. The model lasts as long as `arena`, and so must `view`. */
LavStatus lav_view_open(LavArena *arena, const char *root, LavView view, const LavModel **out, LavError **err);

#endif
