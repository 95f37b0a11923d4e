/* The table of commands, from which both the parser and the help work. */
#ifndef LAV_CLI_COMMANDS_H
#define LAV_CLI_COMMANDS_H

#include "cli/options.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* The process's exit status. */
typedef enum { OUTCOME_DONE = 0, OUTCOME_FAULT = 1, OUTCOME_USAGE = 2 } Outcome;

typedef struct Session Session;

typedef struct Command {
    const char *name;
    const char *operands; /* as the help shows them */
    size_t least, most;   /* of operands */
    Options options;      /* besides the global ones; may be NULL */
    bool needs_workspace;
    bool takes_files;   /* for which a workspace without data stands in, if there is none */
    bool guards_output; /* it judges for itself whether -o may replace a file */
    Outcome (*run)(Session *session);
    /* In place of that: commands whose names are this one's and a further word. Ends with NULL. */
    const struct Command *const *actions;
    const char *summary;
    const char *details; /* may be NULL */
    const char *example;
} Command;

/* These have files of their own. */
extern const Command wrap_command, release_command, diff_command, freeze_command, check_command;
extern const Command profile_command, align_command, relate_command, links_command, repair_command, serve_command;
extern const Command index_command, find_command, sample_command, tailor_command;
extern const Command wrangle_command, stream_command;
extern const Command *const commands[]; /* ends with NULL */

/* Reports a name that is not a command's, and then gives NULL. */
const Command *command_find(const char *name);
/* The same among the `actions` of a command. */
const Command *command_find_action(const Command *command, const char *word);

/* The index of `name` among a command's actions, which end with NULL. One that is none is reported, and gives `count`.
 */
size_t command_action(const char *command, const char *name, const char *const *names, size_t count);

#endif
