/* From another tool's mapping to a global graph and wrappers in a workspace. */
#ifndef LAV_IMPORT_IMPORT_H
#define LAV_IMPORT_IMPORT_H

#include "catalog/model.h"

typedef struct {
    const char *path; /* absolute */
    bool unchanged;
    const char *contents; /* in a few words */
} LavImported;
typedef LAV_VEC(LavImported) LavImportedFiles;

/* Writes all the files or none. `workspace` is the model of `root` as it is, or NULL if that has faults. */
LavStatus lav_import(LavArena *arena, const char *root, const LavModel *workspace, LavTexts mapping,
                     const LavImportOptions *opts, const LavMonitor *monitor, LavImportedFiles *out, LavError **err);

#endif
