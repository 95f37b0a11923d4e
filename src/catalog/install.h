/* Changing a workspace's files: making one, and copying ontologies and wrappers into it. */
#ifndef LAV_CATALOG_INSTALL_H
#define LAV_CATALOG_INSTALL_H

#include "catalog/postscript.h"
#include "catalog/view.h"

/* Makes ontologies/, wrappers/ and queries/, and gives each that is empty a file, so that git keeps it. */
LavStatus lav_catalog_init(const char *folder, LavError **err);

typedef struct {
    const char *from, *to; /* absolute */
    bool unchanged;        /* the workspace had it already */
    LavWrappers wrappers;  /* those that the file declares */
    const LavModel *model; /* of the whole workspace with it */
    LavStr text;           /* of the file at `from` */
    bool replaces;         /* a file with other contents */
} LavInstalled;

typedef struct {
    const char *const *files;
    const LavStr *texts; /* unless NULL, what to write, and `files` are then absolute paths in the workspace */
    size_t count;
    LavStr unsaved;            /* unless it has no data, the text of the only file, whose path is then absolute */
    bool replace;              /* a different file at the target is overwritten, not refused */
    bool wrappers_only;        /* an ontology is refused */
    LavView view;              /* of the model */
    bool only_tries;           /* nothing is written */
    bool is_locked;            /* the caller holds the lock on the workspace's folder */
    const LavInstalled *tried; /* may be NULL; what such a try gave, so that the files are not read again */
    LavIgnoredList ignored;    /* is added to the copy of the only file */
    /* May be NULL. Sees each file that is to be copied, once it is parsed and before anything that it names is used. */
    LavStatus (*screen)(void *context, const LavRdfFile *file, LavRdfFiles present, LavError **err);
    /* May be NULL. Has the last word before anything is written. `added` are the wrappers of all the files. */
    LavStatus (*verify)(void *context, const LavModel *model, LavWrappers added, LavError **err);
    void *context;
} LavInstall;

/* Validates the workspace as it would be, then copies the files in, all or none. `out` has an entry for each file, and
 * `arena` owns the model behind them. Waits for any other install into the same workspace. */
LavStatus lav_catalog_install(LavArena *arena, const char *root, const LavInstall *install, const LavMonitor *monitor,
                              LavInstalled *out, LavError **err);

#endif
