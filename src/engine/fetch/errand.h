/* An errand: one location's document, from its source or from its copy in .lavish/state, as the policy has it. */
#ifndef LAV_ENGINE_FETCH_ERRAND_H
#define LAV_ENGINE_FETCH_ERRAND_H

#include "engine/fetch/fetcher.h"
#include "source/fetch/fetch.h"

/* Where copies are. Either may be NULL. */
typedef struct {
    const char *folder; /* in which they are kept */
    const char *other;  /* in which they are only looked for */
} LavState;

typedef struct {
    LavFetchJob job; /* its arena is the errand's own */
    LavFetchPolicy policy;
    LavState state;
    const char *name;   /* of its copy, without the extension */
    LavTexts readers;   /* the names of the outlooks' wrappers */
    LavError *obstacle; /* why it can't go to the source; may be NULL */
    uint64_t rows_hash; /* of the job's rows */
    bool knows_rows;    /* it has rows, and they could be read */

    /* What came of it */
    LavStatus status;
    LavError *faults; /* with LAV_OK, those for which the copy is an old one */
    const LavCopy *copy;
    const LavDocument *document;
    bool is_earlier;                        /* the copy is an old one, since another is fetching the source */
    bool has_other_rows, has_other_secrets; /* than the copy was fetched with */
} LavErrand;

/* The file of the copy called `name`; with a `reader`, of the last one that this wrapper fitted. */
const char *lav_copy_path(LavArena *arena, const char *folder, const char *name, const char *reader);

/* On any thread. */
void lav_errand_run(LavErrand *errand);
/* Hands over its faults, or tells of what is doubtful in its document. */
LavStatus lav_errand_report(LavErrand *errand, const LavMonitor *monitor, LavError **err);

#endif
