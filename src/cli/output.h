/* Where results go: standard output, a device, or a file that appears only once it is whole. */
#ifndef LAV_CLI_OUTPUT_H
#define LAV_CLI_OUTPUT_H

#include <limits.h>

#include "cli/commands.h"

typedef struct {
    FILE *file;
    const char *name;              /* as it was given; NULL for standard output */
    char target[PATH_MAX];         /* the file to replace, with links followed */
    char temporary[PATH_MAX + 16]; /* empty if there is none */
    bool is_whole;                 /* whatever the outcome */
} Output;

/* These report their faults. `name` may be NULL. Without `may_replace`, a file with contents is refused, unless it
 * is an earlier output that has not changed since. */
Outcome output_open(Output *output, const char *name, bool may_replace);
/* Keeps what was written only if `outcome` is OUTCOME_DONE, or it is whole. Gives the outcome in the end. */
Outcome output_close(Output *output, Outcome outcome);
/* Whether two names, as output_open() takes them, lead to one place. */
bool output_is_same(const char *one, const char *other);

/* The format that the file's extension implies, as --format spells it, or NULL. */
const char *output_implied_format(const char *name);

#endif
