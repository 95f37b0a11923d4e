/* A release that is handed in as text, and not as a file. Its relative paths start at the workspace's root. */
#ifndef LAV_CATALOG_SUBMISSION_H
#define LAV_CATALOG_SUBMISSION_H

#include "catalog/install.h"

#define LAV_DRAFT_NAME "<draft>"

typedef struct {
    LavArena *arena;
    const char *root;
    LavStr text;          /* terminated */
    const char *revision; /* that the catalog must still have, or start with; may be NULL. Each install sets it */
    bool is_confined;     /* it is from a stranger, who may name these hosts */
    LavTexts hosts;

    const char *path; /* that stands for it */
} LavSubmission;

/* Makes `install`, which then borrows the submission, one of this text. */
LavStatus lav_submit(LavSubmission *submission, LavInstall *install, LavError **err);

#endif
