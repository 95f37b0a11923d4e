/* The help, written from the tables of commands and options. */
#ifndef LAV_CLI_HELP_H
#define LAV_CLI_HELP_H

#include "cli/commands.h"

/* With NULL, the list of commands. */
void help_write(const Command *command, FILE *out);

#endif
