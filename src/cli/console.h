/* All that goes to standard error: errors, warnings and progress. */
#ifndef LAV_CLI_CONSOLE_H
#define LAV_CLI_CONSOLE_H

#include "cli/commands.h"

/* The command's own faults. `file` may be NULL. */
void say_error(const char *file, const char *format, ...) __attribute__((format(printf, 2, 3)));
void say_hint(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* A line that may quote a document. */
void say_plainly(const char *text);
/* "cannot VERB: what errno says". */
Outcome say_errno(const char *file, const char *verb);

typedef struct {
    bool quiet;
    double next_drawing;          /* when, in seconds */
    bool drawn;                   /* a line of progress is on the screen */
    bool has_panel;               /* and more lines below it */
    const char *text_name, *text; /* a query that is in no file, for quoting */
} Console;

Console console_new(bool quiet);
/* Has a workspace's warnings and progress shown here. */
LavWorkspaceOptions console_listen(Console *console);
/* Whether there is someone to show progress to. */
bool console_is_watched(const Console *console);
/* Shows lines that are safe for a terminal, in the place of the line of progress. */
void console_show_panel(Console *console, const char *lines);
/* Removes the line of progress. */
void console_clear(Console *console);
void console_report(Console *console, const LavError *errors);

Outcome out_of_memory(void);

#endif
