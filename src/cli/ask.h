/* Questions to the user, who answers on standard input. */
#ifndef LAV_CLI_ASK_H
#define LAV_CLI_ASK_H

#include <stdio.h>

/* Asks until a line is the beginning of one of the `answers`, and gives its index; or `otherwise` after a signal or the
 * end of the input. */
size_t ask_user(FILE *out, const char *question, const char *const *answers, size_t count, size_t otherwise);

#endif
