/* What each command does. */
#ifndef LAV_CLI_ACTIONS_H
#define LAV_CLI_ACTIONS_H

#include "cli/session.h"

typedef Outcome FilesAction(Session *session, const char *const *files, size_t count);

/* Runs it on the operands, as found. */
Outcome with_files(Session *session, FilesAction *action);

#define ABOUT_QUERY "QUERY is a file, a saved query's name, or - for standard input."

typedef Outcome QueryAction(Session *session, LavQuery *query);

/* Runs it on the query of the operand, or of -e. */
Outcome with_query(Session *session, QueryAction *act);
/* Unless a format was chosen, rows that are triples get one for graphs. */
void choose_graph_format(Session *session, const LavRows *rows);

/* Brings each of the workspace's up to date, also after one has failed. */
Outcome rerun_wrangles(Session *session, bool afresh);

Outcome run_init(Session *session);
Outcome run_load(Session *session);
Outcome run_import(Session *session);
Outcome run_show(Session *session);
Outcome run_query(Session *session);
Outcome run_rewrite(Session *session);
Outcome run_refresh(Session *session);
Outcome run_allow(Session *session);
Outcome run_export(Session *session);
Outcome run_help(Session *session);

#endif
