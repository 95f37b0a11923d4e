/* Locations as a stranger may see them. */
#ifndef LAV_SOURCE_FETCH_DISCREET_H
#define LAV_SOURCE_FETCH_DISCREET_H

#include "base/arena.h"

/* One location or several, as written and with commands in backticks. "…" stands for a password, a key, a secret
 * variable's default, and all that follows a command's name. NULL for NULL, or if there is no memory. */
const char *lav_discreet(LavArena *arena, const char *locations);

#endif
