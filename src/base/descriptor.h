/* Open files. What returns false or -1 sets errno. */
#ifndef LAV_BASE_DESCRIPTOR_H
#define LAV_BASE_DESCRIPTOR_H

#include "base/error.h"

/* $TMPDIR, or /tmp. */
const char *lav_temporary_directory(void);
/* A file there without a name, so that no end of the process leaves it behind. It is closed with the arena. */
LavStatus lav_spool_open(LavArena *arena, int *out, LavError **err);
/* Closes it with the arena; at once if there is no memory. */
LavStatus lav_own_descriptor(LavArena *arena, int descriptor, LavError **err);

/* All its bytes, in memory for reading while the arena lasts. The descriptor may be closed meanwhile. */
LavStatus lav_map_descriptor(LavArena *arena, int descriptor, const char *path, LavStr *out, LavError **err);

bool lav_write_at(int descriptor, LavStr bytes, uint64_t offset);
/* All `count` bytes. */
bool lav_read_at(int descriptor, void *into, size_t count, uint64_t offset);

#endif
