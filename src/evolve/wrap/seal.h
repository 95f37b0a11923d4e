/* A draft's last line has a hash of the rest, which tells whether writing over it would lose anyone's work. */
#ifndef LAV_EVOLVE_WRAP_SEAL_H
#define LAV_EVOLVE_WRAP_SEAL_H

#include "base/error.h"

LavStr lav_sealed(LavArena *arena, LavStr text);
/* An error if there is a file at `path` that has anything but a sealed text. */
LavStatus lav_check_unedited(LavArena *arena, const char *path, LavError **err);

#endif
