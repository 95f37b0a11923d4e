/* All the links of a workspace, as the files in links/ have them, and changing those files. */
#ifndef LAV_LINKS_BOOK_H
#define LAV_LINKS_BOOK_H

#include "base/lock.h"
#include "catalog/links/read.h"
#include "links/lines.h"

/* Those that the command writes. The first three are in the order of LavLinkState. */
typedef enum { LAV_FILE_PROPOSED, LAV_FILE_ACCEPTED, LAV_FILE_REJECTED, LAV_FILE_ATTRIBUTES, LAV_OWN_FILES } LavOwnFile;

/* Start with the first two. */
typedef struct {
    const char *root;
    const LavMonitor *monitor;
    LavArena *arena;
    bool is_current; /* the links are those of the files that have this stamp */
    uint64_t stamp;
    LavLinkList links;
    LavMap by_key;
} LavBook;

/* A book while no other process changes its files. */
typedef struct {
    LavBook *book;
    LavArena *arena; /* holds the lock */
    const char *folder;
    const char *own_paths[LAV_OWN_FILES];
    LAV_VEC(LavLinkFile) files;
} LavOpenBook;

/* Takes the lock, and reads the files again if they have changed, which frees the earlier links. */
LavStatus lav_book_open(LavArena *arena, LavBook *book, LavLockKind lock, LavOpenBook *out, LavError **err);
/* The same, but it lets go of the lock. */
LavStatus lav_book_read(LavBook *book, LavError **err);
void lav_book_free(LavBook *book);

static inline LavLinkRecord *lav_book_link(const LavBook *book, LavStr key) {
    return lav_map_get(&book->by_key, key);
}

/* After the `files` have changed. Decisions on known links are noted in place, so that a review of many proposals does
 * not parse them all again for each answer. */
void lav_book_note(LavOpenBook *open, LavChanges changes);

#endif
