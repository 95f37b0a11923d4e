/* A profile for people to read on a terminal. */
#ifndef LAV_PROFILE_DRAWING_H
#define LAV_PROFILE_DRAWING_H

#include "profile/profile.h"

/* Lack of memory marks the arena or the buffer. */
void lav_profile_draw(LavArena *arena, const LavTableProfile *table, LavBuf *out);

#endif
