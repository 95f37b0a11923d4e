/* The user's leave. Unasked, a wrapper may make a plain GET with nothing of the user's in it. All else is a need, in a
 * line of words that names what goes where. The lines that are allowed are kept outside the workspace. */
#ifndef LAV_ENGINE_FETCH_LEAVE_H
#define LAV_ENGINE_FETCH_LEAVE_H

#include "catalog/model.h"
#include "source/fetch/fetch.h"

/* Adds the needs of one of its locations. With `foresees`, those of variables that are not set now too. */
void lav_location_needs(LavArena *arena, const char *root, const LavWrapper *wrapper, LavLocation location,
                        bool foresees, LavTexts *needs);

/* It holds for every wrapper, so that a new release needs none. */
typedef struct {
    const char *wrapper; /* that it was given to: its name, percent-encoded */
    const char *need;
} LavGrant;
typedef LAV_VEC(LavGrant) LavGrants;

bool lav_is_allowed(LavGrants allowed, const char *need);
LavStatus lav_allowed_read(LavArena *arena, const char *root, LavGrants *out, LavError **err);
LavStatus lav_allowed_write(LavArena *arena, const char *root, LavGrants allowed, LavError **err);

/* Those of `hosts`, and the servers that the wrappers name. NULL if there is no memory. */
const LavBounds *lav_bounds_of(LavArena *arena, LavWrappers wrappers, LavTexts hosts);

/* LAV_ERR_DENIED unless all that the location needs is allowed. */
LavStatus lav_check_leave(LavArena *arena, const char *root, const LavWrapper *wrapper, LavLocation location,
                          LavError **err);

#endif
