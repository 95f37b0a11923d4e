/* The typed model, kept in the cache as an image (base/image.h). A command that finds it current neither reads nor
 * checks the catalog's files. */
#ifndef LAV_CATALOG_KEPT_KEPT_H
#define LAV_CATALOG_KEPT_KEPT_H

#include "base/image.h"
#include "base/overhear.h"
#include "catalog/build.h"

typedef struct {
    const LavModel *model;
    LavWarnings warnings; /* that building it gave */
    LavLooks looks;
    uint64_t link_seal; /* of the links' clusters, which have a file of their own */
} LavKeptModel;

extern const LavLayout lav_kept_model_layout;

typedef struct {
    const char *folder;
    uint64_t seal; /* a hash of the program, and of this copy of the workspace */
} LavKeeping;

/* Whether each gives what it gave. */
bool lav_looks_hold(LavArena *arena, LavLooks looks);

/* It makes the cache's folder. */
bool lav_can_keep_model(const LavBuild *b, LavKeeping *out);
/* NULL unless it was kept under this seal, and all that its build looked at is as it was. */
const LavKeptModel *lav_model_recall(LavArena *arena, LavKeeping keeping);
/* If it can't be written, there is simply none. */
void lav_model_keep(const LavBuild *b, LavKeeping keeping, LavWarnings warnings);

#endif
