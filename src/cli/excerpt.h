/* The line at fault, with a caret under the column. Nothing is written if that line can't be had. */
#ifndef LAV_CLI_EXCERPT_H
#define LAV_CLI_EXCERPT_H

#include <stdbool.h>
#include <stdio.h>

void excerpt_text(const char *text, unsigned line, unsigned column, FILE *out);
void excerpt_file(const char *path, unsigned line, unsigned column, FILE *out);

#endif
