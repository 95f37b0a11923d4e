/* The SQLite database under .lavish/cache, and how processes share it.
 *
 * A cache is always inside a transaction. It starts out reading, and sees one state whatever others commit. To change
 * anything it must become the one writer, after which all that it read before may be out of date. */
#ifndef LAV_ENGINE_LOAD_CACHE_H
#define LAV_ENGINE_LOAD_CACHE_H

#include <sqlite3.h>

#include "base/monitor.h"
#include "term/native.h"

typedef struct LavCache LavCache;

/* Makes the cache if it is absent, damaged or of another format; elsewhere if the workspace is read-only. One thread
 * uses it at a time. Statements stop when `monitor` is interrupted. */
LavStatus lav_cache_open(const char *root, const LavMonitor *monitor, LavCache **out, LavError **err);
/* An empty cache of its own in a temporary folder, which closing removes. */
LavStatus lav_cache_open_scratch(const LavMonitor *monitor, LavCache **out, LavError **err);
/* Removes the files of a scratch cache that is only read from now on, so that no end of the process leaves them. */
void lav_cache_vanish(LavCache *cache);
/* Undoes whatever is not committed. */
void lav_cache_close(LavCache *cache);

sqlite3 *lav_cache_db(const LavCache *cache);
const char *lav_cache_path(const LavCache *cache);
const LavMonitor *lav_cache_monitor(const LavCache *cache);
bool lav_cache_is_writer(const LavCache *cache);
/* Whether some process has it open for queries that never wait. A writer should then commit only states from which
 * they can be answered as fast as before. */
bool lav_cache_is_served(const LavCache *cache);
/* For a reader: whether its query never waits, and another is writing just now. */
bool lav_cache_passes_writer(const LavCache *cache);

/* Waits for other writers. Does nothing if it is the writer already. */
LavStatus lav_cache_write(LavCache *cache, LavError **err);
/* The same, and tells whether another writer has changed what was read so far. */
LavStatus lav_cache_write_unless_stale(LavCache *cache, bool *stale, LavError **err);
/* The same, but for a query that never waits it may stay a reader, of the newest state. That one waits only a moment,
 * or for `patience` milliseconds while the writer derives tables, which may be those that it wants. */
LavStatus lav_cache_try_to_write(LavCache *cache, int64_t patience, bool *stale, LavError **err);
/* For the writer: tells those queries that it now merges or indexes. */
void lav_cache_announce_deriving(const LavCache *cache);
/* Commits, and stays the writer. */
LavStatus lav_cache_commit(LavCache *cache, LavError **err);
/* Commits, and goes back to reading exactly that state. Does nothing if it is reading already. */
LavStatus lav_cache_read(LavCache *cache, LavError **err);

/* For the writer: what is done between these two is undone unless `outcome` is LAV_OK. The second returns `outcome`, or
 * its own failure. An interrupt or a full disk may undo all that is not committed. */
LavStatus lav_cache_begin_change(LavCache *cache, LavError **err);
LavStatus lav_cache_end_change(LavCache *cache, LavStatus outcome, LavError **err);

/* Sizes SQLite's caches and sorters so that the process keeps within `bytes`; zero for the default. Whatever they
 * can't hold is on disk. */
LavStatus lav_cache_limit_memory(LavCache *cache, uint64_t bytes, LavError **err);
uint64_t lav_cache_memory_limit(const LavCache *cache);
/* `monitor` may be NULL. */
void lav_cache_set_monitor(LavCache *cache, const LavMonitor *monitor);
/* Reports progress, which long statements then repeat to show life. `task` is borrowed until a call with NULL. */
void lav_cache_progress(LavCache *cache, const char *task, uint64_t done, uint64_t total);

/* A second connection, for another thread to read what is committed. The caller closes it. */
LavStatus lav_cache_connect(const LavCache *cache, sqlite3 **out, LavError **err);

/* Adds `before`, and then `name` in quotes. */
void lav_db_name(LavBuf *sql, const char *before, const char *name);

/* SQLite with our errors. A NULL `sql` is taken for lack of memory. */
LavStatus lav_db_exec(sqlite3 *db, const char *sql, LavError **err);
/* Frees `sql`. */
LavStatus lav_db_run(sqlite3 *db, LavBuf *sql, LavError **err);
/* Gives SQLite's planner a sample of the table and its indexes. */
LavStatus lav_db_analyze(sqlite3 *db, const char *table, LavError **err);
/* The first value of the first row. */
LavStatus lav_db_number(sqlite3 *db, const char *sql, int64_t *out, LavError **err);
LavStatus lav_db_prepare(sqlite3 *db, const char *sql, sqlite3_stmt **out, LavError **err);
LavStatus lav_db_step(sqlite3_stmt *statement, bool *has_row, LavError **err);
/* Adds the connection's last error, and returns its status. */
LavStatus lav_db_fail(sqlite3 *db, LavError **err);
/* Fails, with the advice to delete the cache. */
LavStatus lav_db_damaged(sqlite3 *db, const char *cause, LavError **err);
/* Text and BLOBs are borrowed. */
LavValue lav_db_value(sqlite3_value *value);
/* The same for `count` columns of the current row, from `first` on. */
void lav_db_row(sqlite3_stmt *statement, size_t first, size_t count, LavValue *out);
void lav_db_bind(sqlite3_stmt *statement, int parameter, LavValue value);
/* Likewise borrows, until the statement moves on. */
void lav_db_result(sqlite3_context *context, LavValue value);
void lav_db_result_copy(sqlite3_context *context, LavValue value);
/* The declared type under which SQLite keeps native values as they are. */
const char *lav_db_type(LavType type);

#endif
