/* What each command does. */
#ifndef LAV_CLI_ACTIONS_H
#define LAV_CLI_ACTIONS_H

#include "cli/console.h"
#include "cli/request.h"

struct Session {
    const Request *request;
    Console console;
    FILE *out;
    int format;              /* a LavFormat, or for a graph a LavSyntax */
    bool format_chosen;      /* by --format or by -o's extension */
    LavWorkspace *workspace; /* if the command needs one */
    LavError *errors;
};

/* Opens the workspace, or the data files that stand in for one. */
Outcome session_open(Session *session);
/* Reports and frees the session's errors, if `status` is a failure. */
Outcome session_outcome(Session *session, LavStatus status);

Outcome run_init(Session *session);
Outcome run_load(Session *session);
Outcome run_release(Session *session);
Outcome run_import(Session *session);
Outcome run_check(Session *session);
Outcome run_show(Session *session);
Outcome run_query(Session *session);
Outcome run_rewrite(Session *session);
Outcome run_refresh(Session *session);
Outcome run_export(Session *session);
Outcome run_help(Session *session);

#endif
