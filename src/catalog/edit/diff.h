/* The difference between two texts of a file, as `git diff` shows it. */
#ifndef LAV_CATALOG_EDIT_DIFF_H
#define LAV_CATALOG_EDIT_DIFF_H

#include "base/buf.h"

/* `old` has no data if the file is new. Lack of memory marks the arena or the buffer. */
void lav_write_text_diff(LavBuf *out, LavArena *arena, const char *name, LavStr old, LavStr new);

#endif
