/* A job that keeps the history of its streams, or with no streams, a question to the checkpoint of such a job. What is
 * made of the history is its role's. */
#ifndef LAV_STREAM_PROFILE_WATCH_H
#define LAV_STREAM_PROFILE_WATCH_H

#include "stream/job.h"
#include "stream/profile/canvas.h"
#include "stream/profile/listing.h"
#include "stream/profile/question.h"

typedef struct LavWatch LavWatch;

/* The functions that have no status mark the arena that they are given. */
typedef struct {
    const char *kind, *recipe; /* as for any job */
    void *state;
    LavTexts columns;
    bool lists_findings; /* as its rows; or else they are notes, and the rows are its answer */
    LavTime reach;       /* of a question with --to and no --from; 0 for all time */

    /* These may be NULL. `begin` gets what `save` wrote in a job of this kind, or nothing. */
    LavStatus (*begin)(LavWatch *watch, LavStr saved, LavError **err);
    void (*save)(const LavWatch *watch, LavBuf *out);
    LavStatus (*on_drift)(LavWatch *watch, const LavStreamFinding *drift, LavError **err);
    /* All the records before `watermark` are in the history. It is LAV_FOREVER at the end. */
    LavStatus (*advance)(LavWatch *watch, LavTime watermark, LavError **err);

    LavStatus (*answer)(LavWatch *watch, LavArena *arena, LavInterval when, LavError **err);
    void (*draw)(const LavWatch *watch, LavCanvas *canvas);
    void (*summarise)(const LavWatch *watch, LavArena *arena, LavBuf *out);
} LavWatchRole;

struct LavWatch {
    LavArena *arena;
    const LavMonitor *monitor;
    const LavStreamOptions *stream;
    const LavWatchOptions *opts;
    const LavWatchRole *role;
    LavWatchQuestion question;
    LavStreamHistory *history;
    LavJob job;         /* without streams, it has only an outlet */
    LavArena *scratch;  /* for a finding */
    bool is_for_people; /* its output is text, not rows */
};

LavStatus lav_watch(LavArena *arena, const LavStreamOptions *stream, const LavWatchOptions *opts,
                    const LavWatchRole *role, const LavMonitor *monitor, LavError **err);

/* For roles */

/* The interval that answers the question, on the edges of buckets. Empty if there are no records. */
LavInterval lav_watch_interval(const LavWatch *watch);
/* Tells of a finding that is within the question: as the one row of `row`, or as the sentence. */
LavStatus lav_watch_tell(LavWatch *watch, LavInterval when, const LavListing *row, const char *sentence,
                         LavError **err);
/* Fails if the journal has forgotten any that the question may want. */
LavStatus lav_watch_check_journal(const LavWatch *watch, const LavJournal *journal, LavError **err);
/* Writes an answer. With `common`, that is the interval in the first two cells of every row. */
LavStatus lav_watch_put_rows(LavWatch *watch, const LavListing *rows, const LavInterval *common, LavError **err);
/* Frees `lines`. */
LavStatus lav_watch_put_lines(LavWatch *watch, LavArena *arena, LavBuf *lines, LavError **err);
/* A table of how far each stream has got. */
void lav_watch_summarise_streams(const LavWatch *watch, LavArena *arena, LavBuf *out);

#endif
