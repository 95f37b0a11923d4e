/* Documents that are files on this machine. */
#ifndef LAV_SOURCE_LOCAL_H
#define LAV_SOURCE_LOCAL_H

#include "source/input.h"

/* The format that a location's scheme stands for, or NULL. */
static inline const char *lav_scheme_format(const char *location) {
    return lav_starts_with(location, LAV_SQLITE_SCHEME) ? "sqlite" : NULL;
}

/* Sets the size and the stamp of the document at `document->location`. */
LavStatus lav_local_stamp(LavDocument *document, LavError **err);
/* Whether the file is no longer as it was when stamped. */
bool lav_local_changed(const LavDocument *document);
LavStatus lav_fail_changed(const LavDocument *document, LavError **err);

LavStatus lav_local_open(LavArena *arena, const LavDocument *document, LavStream **out, LavError **err);

#endif
