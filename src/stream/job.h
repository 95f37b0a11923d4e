/* What all work on streams has in common: a feed, an outlet, and a checkpoint that keeps the two in step. */
#ifndef LAV_STREAM_JOB_H
#define LAV_STREAM_JOB_H

#include "stream/feed/feed.h"
#include "stream/outlet.h"

typedef struct {
    const char *kind;   /* such as "join" */
    const char *recipe; /* its own options that a checkpoint depends on, as a command line has them */
    LavTexts columns;
    LavTime lateness;         /* unless the user says */
    bool needs_time;          /* so a file that is not followed must have a field for it */
    const char *other_output; /* that the job writes itself, and that may be no other of its files; or NULL */
} LavJobPlan;

typedef struct {
    LavArena *arena;
    const LavMonitor *monitor;
    LavFeed *feed;
    LavOutlet *outlet;
    uint64_t id; /* the same when it resumes, and no other job's */
    bool has_resumed;
    LavArena *resumed; /* holds `state`; reset it once that has been taken in */
    LavStr state;      /* as it was last saved; empty for a new job */

    const char *path, *kind, *recipe; /* of its checkpoint */
    uint64_t saved_count;             /* how many records had been read then */
    int64_t next_save;
} LavJob;

/* Resumes from `opts->checkpoint`, if that is there; `opts->job` is not looked at. It is closed with the arena. */
LavStatus lav_job_open(LavArena *arena, const LavStreamOptions *opts, const LavJobPlan *plan, const LavMonitor *monitor,
                       LavJob *out, LavError **err);

/* Whether it is time for a checkpoint. They take about a twentieth of the time at most. It reads the clock. */
bool lav_job_is_due(const LavJob *job);
/* Writes one, if the job has a file for it. Each record that the feed has given must be in the state by now, and its
 * rows in the outlet. */
typedef void LavStateWriter(void *context, LavBuf *out);
LavStatus lav_job_save(LavJob *job, LavStateWriter *write_state, void *context, LavError **err);

/* After the last save: ends the output, tells of what was set aside, and fails if the job was interrupted, or if no
 * record of some stream could be used. */
LavStatus lav_job_finish(LavJob *job, LavError **err);

/* One that no other run of any job has. */
uint64_t lav_unique_number(void);

#endif
