#ifndef LAV_PROFILE_PERCENT_H
#define LAV_PROFILE_PERCENT_H

#include <stdint.h>

#include "base/buf.h"

/* For people. Only none is "0%", and only all "100%". Lack of memory marks the arena, and gives the empty text. */
const char *lav_percent_text(LavArena *arena, uint64_t part, uint64_t whole);

#endif
