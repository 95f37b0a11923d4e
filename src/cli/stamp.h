/* Remembers which files -o wrote, by their size and time of change. That is kept in an extended attribute, or where the
 * file system has none, in the user's cache. A stamp that can't be kept only means that --force is needed next time. */
#ifndef LAV_CLI_STAMP_H
#define LAV_CLI_STAMP_H

#include <stdbool.h>

/* As rename(), for a file that is whole and closed. */
int stamp_and_rename(const char *from, const char *to);
/* Whether the file came from there, and has not changed since. */
bool stamp_holds(const char *path);

#endif
