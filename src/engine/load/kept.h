/* Rows that are kept in .lavish/state, because their documents may not give them again.
 *
 * Such a file is a copy (source/fetch/copy.h), and so has a format version and is replaced whole or not at all. It has
 * a part for each document, with its rows in their frozen form. */
#ifndef LAV_ENGINE_LOAD_KEPT_H
#define LAV_ENGINE_LOAD_KEPT_H

#include "engine/load/transcript.h"

typedef enum {
    LAV_KEPT_ASIDE,    /* what its snapshot had of documents that it no longer reads */
    LAV_KEPT_APPROVED, /* what was last found to be good */
    LAV_KEPT_DOUBTED   /* has no rows: it is there while the later ones are known to be wrong */
} LavKeptKind;

/* The rows that one document gave. */
typedef struct {
    const char *location;
    uint64_t stamp;       /* that it had then */
    uint64_t fingerprint; /* that the wrapper had */
    int64_t time;         /* by the wall clock */
    LavDocument rows;
} LavKeptRows;

typedef struct {
    bool exists;
    LAV_VEC(LavKeptRows) documents;
    LavMap by_location;
} LavKept;

/* Whether a document's location is a file's, and not that of a copy. */
static inline bool lav_is_local_location(const char *location) {
    return location[0] == '/';
}

/* They can be read as long as the arena lasts. */
LavStatus lav_kept_open(LavArena *arena, const char *root, const LavWrapper *wrapper, LavKeptKind kind, LavKept *out,
                        LavError **err);
LavStatus lav_kept_remove(LavArena *arena, const char *root, const LavWrapper *wrapper, LavKeptKind kind,
                          LavError **err);

static inline const LavKeptRows *lav_kept_at(const LavKept *kept, const char *location) {
    return lav_map_get(&kept->by_location, lav_str(location));
}

/* Starts a file, which is removed with the arena unless it is finished. */
LavStatus lav_kept_begin(LavArena *arena, const char *root, const LavWrapper *wrapper, const LavMonitor *monitor,
                         LavTranscript **out, LavError **err);
/* Adds a document's rows: `kept.rows` if that has an extent, and otherwise the lines since the last document. */
LavStatus lav_kept_add(LavTranscript *lines, LavKeptRows kept, LavError **err);
LavStatus lav_kept_finish(LavTranscript *lines, LavKeptKind kind, LavError **err);

#endif
