/* Operands that are TABLEs. */
#ifndef LAV_CLI_TABLES_H
#define LAV_CLI_TABLES_H

#include "cli/session.h"

#define ABOUT_TABLE                                                                                                    \
    "TABLE is a file, a glob, a URL, sqlite:PATH, a wrapper's name, a saved query's, or - for standard input.\n"       \
    "Files need no workspace."

LavTableOptions table_options(const Request *request);

typedef Outcome TablesAction(Session *session, LavTable *const *tables, size_t count);

/* Runs it on the operands, opened as the options say. */
Outcome with_tables(Session *session, TablesAction *action);
/* The same for other names. */
Outcome with_named_tables(Session *session, const char *const *names, size_t count, TablesAction *action);

Outcome run_cat(Session *session);

#endif
