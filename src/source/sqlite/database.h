/* A user's SQLite file, opened so that nothing in it can change. */
#ifndef LAV_SOURCE_SQLITE_DATABASE_H
#define LAV_SOURCE_SQLITE_DATABASE_H

#include <sqlite3.h>

#include "source/reader.h"

/* Opens the scan's document, and prepares the statement that gives its records. Both last as long as the scan. `*out`
 * is NULL if the database lacks a table or column that they need, and `scan->fit.lacks` then says which. */
LavStatus lav_sqlite_records(LavScan *scan, sqlite3_stmt **out, uint64_t *seal);
/* Fails if the database was changed under the statement. SQLite's lock should prevent that, but a process loses it
 * whenever any of its threads closes the file. */
LavStatus lav_sqlite_check_seal(const LavScan *scan, sqlite3_stmt *statement, uint64_t seal);
/* `*found` is false after the last row. */
LavStatus lav_sqlite_step(const LavScan *scan, sqlite3_stmt *statement, bool *found);

#endif
