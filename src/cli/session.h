/* One run of a command: what it works on, and where its files are. */
#ifndef LAV_CLI_SESSION_H
#define LAV_CLI_SESSION_H

#include "cli/console.h"
#include "cli/request.h"

struct Session {
    const Request *request;
    Console console;
    FILE *out;
    int format;              /* the index among the choices of --format: a LavFormat, or for a graph a LavSyntax */
    bool format_chosen;      /* by --format or by -o's extension */
    bool is_output_whole;    /* even if the outcome is a fault */
    LavWorkspace *workspace; /* if the command needs one */
    LavError *errors;
    void *state; /* the command's own, for the actions that it hands on */
};

/* As the command line asks, and with the console for a listener. */
LavWorkspaceOptions session_workspace_options(Session *session);
/* Opens the workspace, or the data files that stand in for one. */
Outcome session_open(Session *session);
/* Reports and frees the session's errors, if `status` is a failure. */
Outcome session_outcome(Session *session, LavStatus status);

/* Ends a command whose call gave `status` and `rows`. */
Outcome print_rows(Session *session, LavStatus status, LavRows *rows);
/* The same, but --quiet drops a report, unless it is asked for in so many words. */
Outcome print_report(Session *session, LavStatus status, LavRows *rows);

/* Each result is the caller's to free, and NULL if there is no memory. */
char *from_start_folder(const Session *session, const char *path);
/* From the current folder, and failing that from -C's. */
char *find_operand(const Session *session, const char *path);

#endif
