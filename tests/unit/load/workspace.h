/* A small workspace in the scratch folder, and ways to look at its snapshots. Its global graph is in workspace.c. */
#ifndef LAV_TESTS_LOAD_WORKSPACE_H
#define LAV_TESTS_LOAD_WORKSPACE_H

#include "engine/load/snapshot.h"
#include "unit/load/load.h"

/* An attribute with its feature's name, and one without a feature. Each ends with a comma. */
#define MAPS(name, settings) "[ lav:name '" name "' ; owl:sameAs ex:" name " ; " settings " ],"
#define HELPS(name, settings) "[ lav:name '" name "' ; " settings " ],"
#define ID MAPS("id", "")
#define NAME MAPS("name", "")

/* Writes a wrapper of the source "s", whose version is the digits in its name. `location` starts at the root. */
void add_wrapper(const char *name, const char *location, const char *settings, const char *attributes);
/* Reads the files as they are now. It ends with the test. */
const LavModel *read_model(void);
const LavWrapper *wrapper_named(const LavModel *model, const char *name);

/* Updates and commits one wrapper's snapshot. */
LavSnapshot load(const char *name);
/* Fails the test unless updating the wrapper gives `status`. */
const char *load_errors(const char *name, LavStatus status);
/* The warnings of an update, and the report of unreadable values, without hints. */
const char *load_warnings(const char *name);
/* Loads, and lists the rows. `columns` are attributes' names, or @Concept for a node: "key", or "_" and a letter that
 * tells blank nodes apart. */
const char *load_rows(const char *name, const char *columns);
/* The column of an attribute or an @Concept. */
size_t column_named(const LavWrapper *wrapper, const char *name);

#endif
