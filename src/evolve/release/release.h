/* What is behind LavRelease: a file of wrappers that has been tried, and may then be registered. */
#ifndef LAV_EVOLVE_RELEASE_RELEASE_H
#define LAV_EVOLVE_RELEASE_RELEASE_H

#include "catalog/submission.h"
#include "engine/fetch/fetcher.h"
#include "evolve/release/impact.h"

struct LavRelease {
    LavArena *arena; /* owns the release itself */
    LavWorkspace *workspace;
    LavReleaseOptions opts;
    const char *path;         /* as it was given */
    LavSubmission submission; /* if it was given as text */
    const char *revision;     /* likewise */
    LavInstalled file;
    struct LavTrial *trial;
    const LavImpact *impact;
    bool is_written;
    const LavMonitor *listener;
    LavMonitor monitor; /* passes warnings on to the listener, and keeps their messages */
    LavTexts warnings;
};

/* For one that has its options, path and listener. `queries` are the saved queries' files. */
LavStatus lav_release_measure(LavRelease *release, const char *root, LavTexts queries, LavFetchPolicy fetching,
                              LavError **err);
/* Freezes what is to be frozen, and writes the file and what `check` and `freeze` will need of it. */
LavStatus lav_release_commit(LavRelease *release, LavError **err);

/* Whether it would overwrite another edition unasked. Only text is tried that far. */
static inline bool lav_release_clashes(const LavRelease *release) {
    return release->file.replaces && !release->opts.replace;
}

bool lav_release_is_refused(const LavRelease *release);
/* "written", "unchanged", "refused" or "would be written". */
const char *lav_release_status(const LavRelease *release);

/* The report */

void lav_release_write_text(LavArena *arena, const LavRelease *release, LavBuf *out);
void lav_release_write_json(LavArena *arena, const LavRelease *release, bool in_one_line, LavBuf *out);

/* What both suggest. NULL if there is no memory. */
const char *lav_freeze_command(LavArena *arena, const LavModel *model, const LavWrapper *wrapper);
const char *lav_accept_command(LavArena *arena, const LavTwins *twins);
/* Of the first `most` twins. */
const char *lav_recode_advice(LavArena *arena, const LavInstanceCounts *counts, size_t most);

#endif
