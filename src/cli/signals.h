/* Ctrl-C and its like. The first signal asks the work to stop and undo itself; a second one kills at once. */
#ifndef LAV_CLI_SIGNALS_H
#define LAV_CLI_SIGNALS_H

#include "lavish.h"

void signals_catch(void);
/* What a signal interrupts, and the unfinished file that it removes. Either may be NULL. */
void signals_watch(LavWorkspace *workspace);
void signals_remove(const char *path);

bool signals_caught(void);
/* Dies of the signal that was caught, if any, so that the shell sees what happened. */
void signals_resend(void);

#endif
