/* The files that a wrangle publishes. */
#ifndef LAV_WRANGLE_PUBLISH_FILES_H
#define LAV_WRANGLE_PUBLISH_FILES_H

#include "wrangle/publish/publish.h"

/* Each begins with this, which tells it from a file of the user's. */
#define LAV_PUBLISHED_HEADING "# Written by `lavish wrangle`, which replaces it at each run."

/* The first two are the catalog's. */
enum {
    LAV_PUBLISHED_ONTOLOGY,
    LAV_PUBLISHED_WRAPPERS,
    LAV_PUBLISHED_QUERY,
    LAV_PUBLISHED_RULES,
    LAV_PUBLISHED_LINKS,
    LAV_PUBLISHED_FILES
};

LavStatus lav_save_published(const LavPublisher *p, LavBuf texts[static LAV_PUBLISHED_FILES], LavHints *hints);

#endif
