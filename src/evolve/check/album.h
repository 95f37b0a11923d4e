/* A wrapper's portraits in the cache, each under a hash of all that it was made from. Any fault in the file only means
 * that they are made again. */
#ifndef LAV_EVOLVE_CHECK_ALBUM_H
#define LAV_EVOLVE_CHECK_ALBUM_H

#include "catalog/model.h"
#include "evolve/check/portrait.h"

typedef struct {
    LavArena *arena;
    const char *path;
    LavStr text;  /* as it was found */
    LavMap known; /* portraits by their keys */
    LavBuf kept;  /* the text that it will have */
} LavAlbum;

/* `*out` ends with `arena`. */
LavStatus lav_album_open(LavArena *arena, const LavModel *model, const LavWrapper *wrapper, LavAlbum **out,
                         LavError **err);
/* NULL if it, or `album`, is absent. */
const LavPortrait *lav_album_find(const LavAlbum *album, uint64_t key);
/* Only what is kept, again or for the first time, is saved. `album` may be NULL. */
void lav_album_keep(LavAlbum *album, uint64_t key, const LavPortrait *portrait);
LavStatus lav_album_save(LavAlbum *album, LavError **err);

#endif
