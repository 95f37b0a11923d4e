/* Running a user's command. */
#ifndef LAV_BASE_PROCESS_H
#define LAV_BASE_PROCESS_H

#include "base/monitor.h"

typedef struct {
    const char *command; /* for /bin/sh */
    const char *folder;
    int input;        /* a descriptor that becomes its standard input; -1 for none */
    int64_t patience; /* for how many milliseconds it may write nothing */
    const LavMonitor *monitor;
    /* Takes its standard output, piece by piece. */
    LavStatus (*take)(void *context, LavStr bytes, LavError **err);
    void *context;
    const char *shown; /* what errors of input and output call it; may be NULL */
} LavProcess;

typedef struct {
    const char *failure; /* NULL, or such as "it ended with status 3" */
    bool is_overdue;     /* the failure is that it was silent for too long */
    LavStr complaint;    /* the end of its standard error */
    bool was_started;
} LavProcessEnd;

/* That it can't be started or ends badly is no error, but is told in `*out`. Whenever this returns before the command
 * has ended, its process group is killed. */
LavStatus lav_process_run(LavArena *arena, const LavProcess *process, LavProcessEnd *out, LavError **err);

#endif
