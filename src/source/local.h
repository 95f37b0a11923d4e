/* Documents that are files on this machine. */
#ifndef LAV_SOURCE_LOCAL_H
#define LAV_SOURCE_LOCAL_H

#include <sys/stat.h>

#include "source/input.h"

/* Of a SQLite database. */
enum { LAV_SMALLEST_PAGE = 512 };

/* The format that a location's scheme stands for, or NULL. */
static inline const char *lav_scheme_format(const char *location) {
    return lav_starts_with(location, LAV_SQLITE_SCHEME) ? "sqlite" : NULL;
}

/* A number that changes whenever the contents of that file or folder do. */
uint64_t lav_stamp_of(const char *path, const struct stat *info);
/* Sets the size and the stamp of the document at `document->location`. */
LavStatus lav_local_stamp(LavDocument *document, LavError **err);
/* Whether the file, or the archive that it is in, is no longer as it was when stamped. */
bool lav_local_changed(const LavDocument *document);
LavStatus lav_fail_changed(const LavDocument *document, LavError **err);

/* `*out` is the document with an extent, which stays open as long as the arena. */
LavStatus lav_local_hold(LavArena *arena, const LavDocument *document, LavDocument *out, LavError **err);
/* From a document with an extent. `*count` is less than `room` only at its end. */
LavStatus lav_local_read_at(const LavDocument *document, uint64_t position, char *into, size_t room, size_t *count,
                            LavError **err);
LavStatus lav_local_open(LavArena *arena, const LavDocument *document, LavStream **out, LavError **err);

/* Copies what is left of `bytes` to a file without a name, which lasts as long as the arena, and makes that the extent
 * of `document`. */
LavStatus lav_local_spool(LavArena *arena, LavInput *bytes, LavDocument *document, LavError **err);
/* The same for all that comes from a pipe, since a document is read more than once. */
LavStatus lav_local_spool_pipe(LavArena *arena, int descriptor, const LavMonitor *monitor, LavDocument *document,
                               LavError **err);
/* The file or pipe at `path` as a document with an extent, and no stamp. */
LavStatus lav_local_take(LavArena *arena, const char *path, const LavMonitor *monitor, LavDocument *out,
                         LavError **err);

#endif
