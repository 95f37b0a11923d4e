/* One query's use of DuckDB. */
#ifndef LAV_ENGINE_DUCKDB_SESSION_H
#define LAV_ENGINE_DUCKDB_SESSION_H

#include "engine/backend/engines.h"
#include "engine/duckdb/instance.h"
#include "source/duckdb/statement.h"

typedef struct LavFiles LavFiles; /* see files/open.h */

typedef struct {
    LavBackend backend; /* first, so that a pointer to it is one to the whole */
    LavArena *arena;
    const LavRequest *request;
    LavArena *held;            /* for all of DuckDB's, which so ends after whatever the query has begun since */
    LavDuckInstance *instance; /* these two are NULL until it is connected */
    LavDuckConnection *connection;
    LavArena *cursor_arena;
    LavFiles *files; /* NULL unless it reads them in place */
    LavTexts copies; /* the paths of those that it reads */
    unsigned temporaries;
} LavDuckSession;

/* Loads the library, and makes a new session the query's home. `files` may be NULL. */
LavStatus lav_session_open(LavOpening *opening, LavFiles *files, LavError **err);
/* Does nothing if it is connected. */
LavStatus lav_session_connect(LavDuckSession *session, LavError **err);

/* A table of DuckDB's. Its names are unquoted. */
typedef struct {
    const char *catalog, *name;
} LavDuckTable;

/* What stands for it after FROM. NULL if there is no memory. */
const char *lav_duck_spelling(LavArena *arena, LavDuckTable table);
/* With the names and domains of the columns of `like`. */
LavStatus lav_duck_create(LavDuckConnection *connection, LavDuckTable table, const LavStoredTable *like,
                          LavError **err);

/* Attaches a new database at `path`, which may be ":memory:", until the arena ends. */
LavStatus lav_session_attach_new(LavArena *arena, LavDuckSession *session, const char *path, const char *catalog,
                                 LavError **err);

#endif
