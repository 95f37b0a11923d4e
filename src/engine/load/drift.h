/* What it means that a wrapper fits a document, and the error for a document that no release fits. */
#ifndef LAV_ENGINE_LOAD_DRIFT_H
#define LAV_ENGINE_LOAD_DRIFT_H

#include "engine/load/reach.h"

/* Zero if it fits. Otherwise how many paths the document lacks, which without the records path is all of them. */
size_t lav_misfit(const LavSelection *selection, const LavProbe *probe);

/* For a document without records that fits only for that: how it starts, as a failed download might. */
LavHeader lav_stray_header(const LavSelection *selection, LavProbe probe);

/* How a document differs from what a wrapper expects. */
typedef struct {
    const char *location;
    const LavWrapper *wrapper;
    LavTexts gone, added;
} LavDrift;

/* The first of a stream's records that no release fits, and how many there are. It is zeroed for a document. */
typedef struct {
    unsigned line;
    uint64_t count;
} LavDriftedRecords;

/* Always fails. It compares the document, or the one record that this has, with the release that comes nearest to
 * fitting. */
LavStatus lav_fail_drift(LavArena *arena, const LavReached *reached, LavDriftedRecords records,
                         const LavMonitor *monitor, LavDrift *out, LavError **err);

/* A document that `reader` reads because `newer`, of a later release, doesn't fit it. */
typedef struct {
    const LavWrapper *reader, *newer;
    LavDocument document;
} LavFallback;

/* Against `newer`. The fields added are those that neither ignores and the reader's release doesn't read. */
LavStatus lav_fallback_drift(LavArena *arena, const LavFallback *fallback, const LavMonitor *monitor, LavDrift *out,
                             LavError **err);
/* If there are any, one of them is probably a field that is gone, under a new name. */
const char *lav_rename_message(LavArena *arena, const LavFallback *fallback, const LavDrift *drift);
const char *lav_rename_hint(LavArena *arena, const LavFallback *fallback);

/* The commands that draft and register a release for the document, as the end of a sentence. These three give NULL if
 * there is no memory. */
const char *lav_release_advice(LavArena *arena, const LavSource *source, const LavDocument *document);

#endif
