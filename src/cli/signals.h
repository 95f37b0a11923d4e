/* Ctrl-C and its like, and the alarm of --timeout. The first signal asks the work to stop and undo itself; a second
 * one kills at once. */
#ifndef LAV_CLI_SIGNALS_H
#define LAV_CLI_SIGNALS_H

#include "lavish.h"

void signals_catch(void);
/* A closed pipe then lets the work undo itself too, as it must where that is on a cluster. */
void signals_catch_closed_pipe(void);
/* After `seconds` the work is asked to stop. If it can't hear, the process soon ends with the fault. */
void signals_set_timeout(double seconds);
/* What a signal interrupts; may be NULL. */
void signals_watch(LavWorkspace *workspace);
/* A signal removes a file that is unfinished. There may be two. */
void signals_note_unfinished(const char *path);
void signals_note_finished(const char *path);

/* Whether a signal came, or the time is up. The faults that follow from that are not worth reporting. */
bool signals_caught(void);
/* Cancels the timeout, and reports it if it is why the command `failed`. Then dies of the signal that was caught, if
 * any, so that the shell sees what happened. */
void signals_finish(bool failed);

#endif
