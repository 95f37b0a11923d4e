/* What the parts of reading files in place share. */
#ifndef LAV_ENGINE_DUCKDB_FILES_FILES_H
#define LAV_ENGINE_DUCKDB_FILES_FILES_H

#include "engine/duckdb/files/open.h"
#include "engine/load/snapshot.h"
#include "rewrite/virtual.h"

/* A document's serial is its wrapper's index and its own, so blank nodes get the same numbers at each reading. */
enum { LAV_MOST_FILES = 1 << 13, LAV_MOST_FILE_WRAPPERS = 1 << 13 };

/* What reading a wrapper's documents has shown. */
typedef struct {
    LavSnapshot snapshot;
    bool *is_unique;  /* by the wrapper's nodes: no two rows have the same key */
    bool is_doubtful; /* choosing its documents gave a warning, so they were not read */
} LavFileAccount;

typedef struct {
    const LavWrapper *wrapper;
    uint64_t stamp;          /* differs whenever its rows may */
    const bool *used;        /* by its columns */
    LavFileAccount *account; /* NULL until it is known */
    LavStoredTable staged;   /* it has a spelling while its rows are in DuckDB */
} LavFileWrapper;
typedef LAV_VEC(LavFileWrapper *) LavFileWrappers;

struct LavFiles {
    LavKeeper keeper; /* first, so that a pointer to it is one to the whole */
    LavOpening *opening;
    LavArena *arena;
    const LavRequest *request;
    LavFileWrappers wrappers; /* by source */
    bool *asked;              /* by wrapper: whether it is among those */
    uint64_t size;
    LavDuckSession *session;

    LavArena *stage;     /* holds the staged tables; NULL until there are some */
    const char *catalog; /* theirs; NULL while there are none */

    LavBuilder *builder; /* the plan's */
    LAV_VEC(struct LavKept *) kept;
    bool is_providing;
};

/* account.c */

typedef struct {
    uint64_t hash, bytes;
    size_t documents;
    bool is_whole; /* all are files that are no streams, and nothing is amiss with their locations */
} LavSourceStamp;

LavStatus lav_stamp_source(LavArena *arena, const LavSource *source, const bool *asked, LavSourceStamp *out,
                           LavError **err);
/* Sets its account if a current one is kept in the cache's `folder`. */
void lav_account_recall(LavArena *arena, const char *folder, LavFileWrapper *wrapper);
/* It can be done without, so a failure is none. */
void lav_account_keep(LavArena *arena, const char *folder, const LavFileWrapper *wrapper);

/* stage.c */

/* Whether the column's values survive being staged. */
bool lav_is_staged_exactly(LavSnapshotColumn column, LavDomain domain);
/* Reads their documents, and gives each an account if it has none. If one is doubtful, nothing is read. */
LavStatus lav_stage(LavFiles *files, LavFileWrappers wrappers, LavError **err);
void lav_unstage(LavFiles *files);

/* unique.c */

/* `table` is the spelling of the staged rows, whose column N is cN. */
LavStatus lav_find_unique_keys(LavDuckConnection *connection, const char *table, LavFileAccount *account,
                               LavError **err);

/* ranges.c */

/* Of the first column of a merge's key. An end that is NULL is open, and rows without a key are in the lowest. */
typedef struct {
    const LavScalar *first, *end;
} LavRange;

typedef struct {
    size_t width;      /* in columns */
    unsigned crowding; /* how many times more ranges it needs than its rows suggest */
} LavMergeSize;

/* Adds the constants that part the ranges, in rising order: none if it can be merged at once. */
LavStatus lav_range_bounds(LavFiles *files, const LavVirtualMerge *merge, LavDomain key, LavMergeSize size,
                           LavScalars *out, LavError **err);
const LavScalar *lav_range_test(LavBuilder *b, LavRange range, const LavScalar *key);

/* keep.c */

const LavStoredTable *lav_keep_scanned(LavKeeper *keeper, LavBuilder *b, const LavRel *scan);

#endif
