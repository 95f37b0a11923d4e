/* Lavish: queries that keep working while the sources behind them change.
 *
 * A function that can fail returns a LavStatus and takes `LavError **err` last. `err` may be NULL; otherwise `*err` is
 * set, to NULL on success, and the caller frees it. An `out` handle is NULL after a failure, and freeing NULL is
 * harmless. Options may be NULL, and zero selects a field's default. Text is UTF-8.
 *
 * Threads may share a workspace, except while lav_workspace_load() or lav_workspace_release() runs. A query, a table or
 * their rows belong to one thread at a time. Free rows before their query or table, and those before their workspace.
 */
#ifndef LAVISH_H
#define LAVISH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LAV_API __attribute__((visibility("default")))

/** The library's version, such as "0.1.0". */
LAV_API const char *lav_version(void);

/** Takes over SQLite's allocator in this process. A query then stops at once even while its SQL is being compiled,
 * takes at most 2 GiB there, and shares no lock on memory with other threads. Call it before any thread starts, and
 * before anything uses SQLite, or else it returns false. */
LAV_API bool lav_own_sqlite(void);

/* Errors */

typedef enum {
    LAV_OK = 0,
    LAV_ERR_NOMEM = 1,
    LAV_ERR_USAGE = 2,       /**< an argument makes no sense */
    LAV_ERR_IO = 3,          /**< a file can't be found, read or written */
    LAV_ERR_SYNTAX = 4,      /**< in RDF, a query, a path or an expression */
    LAV_ERR_MAPPING = 5,     /**< the global graph or a wrapper is not valid */
    LAV_ERR_QUERY = 6,       /**< a query names something unknown, ambiguous or uncovered */
    LAV_ERR_SOURCE = 7,      /**< a document is malformed, or a value can't be read */
    LAV_ERR_DRIFT = 8,       /**< no release fits a document */
    LAV_ERR_UNSUPPORTED = 9, /**< valid input that this version can't handle */
    LAV_ERR_ENGINE = 10,     /**< the SQL engine failed */
    LAV_ERR_INTERRUPTED = 11,
    LAV_ERR_TIMEOUT = 12,
    LAV_ERR_DENIED = 13,  /**< a wrapper needs what the user has not allowed; see lav_workspace_permit() */
    LAV_ERR_CONFLICT = 14 /**< what was to be changed is no longer as the caller read it */
} LavStatus;

/** A fault, and through lav_error_next() the others found with it. Its strings live as long as it does. */
typedef struct LavError LavError;

LAV_API LavStatus lav_error_status(const LavError *err);
LAV_API const char *lav_error_message(const LavError *err);
LAV_API const char *lav_error_hint(const LavError *err); /**< NULL if there is no advice */
LAV_API const char *lav_error_file(const LavError *err); /**< NULL if no file is at fault */
LAV_API unsigned lav_error_line(const LavError *err);    /**< from 1; 0 if unknown */
LAV_API unsigned lav_error_column(const LavError *err);  /**< from 1, in characters; 0 if unknown */
LAV_API const LavError *lav_error_next(const LavError *err);
LAV_API void lav_error_free(LavError *err);
/** For a caller's own "did you mean": the candidate nearest to a misspelt name, or NULL if none is near. */
LAV_API const char *lav_nearest_name(const char *wanted, const char *const *candidates, size_t count);

/* Rows */

/** A table that is read once, from the first row to the last. */
typedef struct LavRows LavRows;

typedef enum { LAV_CELL_UNBOUND = 0, LAV_CELL_IRI = 1, LAV_CELL_BLANK = 2, LAV_CELL_LITERAL = 3 } LavCellKind;

typedef enum {
    LAV_FORMAT_TABLE = 0,
    LAV_FORMAT_CSV = 1,
    LAV_FORMAT_TSV = 2,
    LAV_FORMAT_JSON = 3,
    LAV_FORMAT_JSONL = 4,
    LAV_FORMAT_XML = 5,
    LAV_FORMAT_NTRIPLES = 6, /**< this and the next four are for graphs only */
    LAV_FORMAT_NQUADS = 7,
    LAV_FORMAT_TURTLE = 8,
    LAV_FORMAT_TRIG = 9,
    LAV_FORMAT_RDFXML = 10,
    /** CSV for a spreadsheet: text that it would take for a formula, a number or a date is written ="007". */
    LAV_FORMAT_EXCEL = 11,
    LAV_FORMAT_PARQUET = 12 /**< bytes, not text, with a type for each column. It needs DuckDB's library. */
} LavFormat;

LAV_API size_t lav_rows_width(const LavRows *rows);
LAV_API const char *lav_rows_name(const LavRows *rows, size_t column);
/** True for an ASK query's answer, which is one row with one xsd:boolean. */
LAV_API bool lav_rows_are_boolean(const LavRows *rows);
/** True for the answer to CONSTRUCT or DESCRIBE, in which each row is a triple. */
LAV_API bool lav_rows_are_graph(const LavRows *rows);
/** Moves to the next row. `*found` is false after the last one. */
LAV_API LavStatus lav_rows_next(LavRows *rows, bool *found, LavError **err);
LAV_API LavCellKind lav_rows_kind(const LavRows *rows, size_t column);
/** The IRI, label or lexical form: `*length` bytes, not terminated, valid until the next row. NULL if unbound. */
LAV_API const char *lav_rows_text(const LavRows *rows, size_t column, size_t *length);
LAV_API const char *lav_rows_datatype(const LavRows *rows, size_t column); /**< NULL unless it is a literal */
LAV_API const char *lav_rows_language(const LavRows *rows, size_t column); /**< NULL unless it has one */
/** A table's cell may be a list. The functions above then give its JSON text, of type rdf:JSON; unbound if empty. */
LAV_API bool lav_rows_is_list(const LavRows *rows, size_t column);
/** How many values the cell has: a list's length, or else 0 or 1. */
LAV_API size_t lav_rows_count(const LavRows *rows, size_t column);
/** One of those, as lav_rows_text() and lav_rows_datatype() have it. NULL for a gap. `datatype` may be NULL. */
LAV_API const char *lav_rows_value(const LavRows *rows, size_t column, size_t index, size_t *length,
                                   const char **datatype);
/** For a sample or a tailored set: JSON that gives its sources, releases, seed and method. NULL for other rows. */
LAV_API const char *lav_rows_datasheet(const LavRows *rows);
/** Writes the remaining rows. For a query's answer, CSV, TSV, JSON and XML are the W3C result formats. */
LAV_API LavStatus lav_rows_write(LavRows *rows, LavFormat format, FILE *out, LavError **err);
LAV_API void lav_rows_free(LavRows *rows);

/** The text that lav_rows_write() would write, for a caller that asks for it piece by piece. */
typedef struct LavEncoder LavEncoder;

/** Borrows `rows`. */
LAV_API LavStatus lav_encoder_new(LavRows *rows, LavFormat format, LavEncoder **out, LavError **err);
/** The next piece, valid until the next call. All but the `*last`, which may be empty, have 64 KiB or more. */
LAV_API LavStatus lav_encoder_next(LavEncoder *encoder, const char **text, size_t *length, bool *last, LavError **err);
LAV_API void lav_encoder_free(LavEncoder *encoder);

/* Workspaces */

typedef struct LavWorkspace LavWorkspace;

/** When a URL, a PostgreSQL database or a command is asked for its data. */
typedef enum {
    LAV_FETCH_IF_OLD = 0, /**< unless its copy is within its lav:maxAge; a server may just confirm the copy */
    LAV_FETCH_NEVER = 1,  /**< only copies are read */
    LAV_FETCH_ALWAYS = 2  /**< all is fetched anew */
} LavFetchWhen;

/** The callbacks run on the thread that called the library, and borrow their arguments. */
typedef struct {
    unsigned version;
    /** One whose status is LAV_OK is only a note, such as of a choice that was made. */
    void (*on_warning)(void *context, const LavError *warning);
    /** `total` is 0 if unknown. `task` is NULL when the work is over. */
    void (*on_progress)(void *context, const char *task, uint64_t done, uint64_t total);
    void *context;
    LavFetchWhen fetch;
    bool stale; /**< a source that fails is answered from its last good copy, with a warning that gives its age */
    bool allow; /**< every wrapper may do all that it says; only for a workspace that the user trusts */
    /** The locations and wrappers that calls are given come from a stranger. They may name no file outside the
     * workspace, no variable, no command and no host but `hosts`; that is LAV_ERR_DENIED. No redirect or next page may
     * lead to a host that neither those nor the workspace's wrappers name. */
    bool confined;
    const char *const *hosts; /**< each is HOST or HOST:PORT */
    size_t host_count;
    /** While the cache is being written, a query answers from the rows as they were before, with a warning. It waits
     * only if it needs large sources, some of which were never read. */
    bool never_waits;
} LavWorkspaceOptions;
#define LAV_WORKSPACE_OPTIONS_INIT                                                                                     \
    { .version = 3 }

typedef enum {
    LAV_CONFLICTS_LATEST = 0, /**< a source's newest release that has a value wins */
    LAV_CONFLICTS_KEEP = 1    /**< every release's values count */
} LavConflicts;

typedef enum {
    LAV_PLAN_FACTORED = 0, /**< a join of unions: complete */
    LAV_PLAN_UCQ = 1       /**< the union of conjunctive queries, literally: for comparison */
} LavPlanKind;

typedef enum {
    LAV_ENGINE_SQLITE = 0,
    LAV_ENGINE_DUCKDB = 1,
    LAV_ENGINE_POSTGRESQL = 2, /**< reads wrappers on PostgreSQL servers in place */
    LAV_ENGINE_TRINO = 3,      /**< likewise */
    LAV_ENGINE_AUTO = 4        /**< SQLite or DuckDB, by the plan's size and shape */
} LavEngineKind;

/** Where a query runs. The answer is the same on each. */
typedef struct {
    LavEngineKind kind;
    const char *server;    /**< the URL of a PostgreSQL or Trino server for queries that read no wrapper on one */
    uint64_t memory_limit; /**< in bytes, past which this process's engines work on disk; 0 for the default */
} LavEngineOptions;

typedef struct {
    unsigned version;
    LavConflicts conflicts;
    LavPlanKind plan;
    bool provenance;     /**< adds the column "provenance": the wrappers that each row came from */
    bool strict;         /**< a lost value or record, or a doubtful document, is an error */
    const char *without; /**< passes to switch off, separated by commas, or "all" */
    /** What each call on the query may take; lav_query_run() until its last row is read. Then comes LAV_ERR_TIMEOUT,
     * and the workspace and the query stay usable. A call that waits on a pipe ends only when the wait does. */
    uint32_t timeout_ms;
    bool catalog; /**< query the global graph, source graph and mappings, not the data */
    /** Each is "SOURCE=VERSION": the answer is as it was while that was the source's newest release. */
    const char *const *as_of;
    size_t as_of_count;
    bool current; /**< only each source's newest release counts, or the one that `as_of` names */
    /** If there is one of either, these IRIs take the place of the query's own FROM and FROM NAMED. */
    const char *const *from, *const *from_named;
    size_t from_count, from_named_count;
    const char *sort_by; /**< a column by which the finished answer is sorted, as ORDER BY would */
    bool descending;
    bool only_sparql; /**< the text is not taken for a walk */
    const char *base; /**< with that: the IRI of relative ones, unless the query has a BASE */
    LavEngineOptions engine;
} LavQueryOptions;
#define LAV_QUERY_OPTIONS_INIT                                                                                         \
    { .version = 5 }

/** Makes `folder` a workspace. Nothing that is there is overwritten. */
LAV_API LavStatus lav_workspace_init(const char *folder, LavError **err);
/** Opens the nearest workspace at or above `folder`. Its files are read and validated when first needed. */
LAV_API LavStatus lav_workspace_open(const char *folder, const LavWorkspaceOptions *opts, LavWorkspace **out,
                                     LavError **err);
/** A file of Turtle, TriG, N-Triples, N-Quads or RDF/XML. Graphs that it names are named graphs. */
typedef struct {
    const char *path;
    const char
        *graph; /**< the named graph for its other triples, or "" for the file's URL; NULL for the default graph */
} LavDataFile;

/** Stands in for a workspace whose data are these files, which may be none. It only serves SPARQL queries, each run of
 * which reads them, and tables that are files. */
LAV_API LavStatus lav_workspace_open_data(const LavDataFile *files, size_t count, const LavWorkspaceOptions *opts,
                                          LavWorkspace **out, LavError **err);
/** Another handle on the catalog and the cache of `workspace`, with options and an interruption of its own. It costs
 * next to nothing, so a server may have one for each request. Handles may be freed in any order. */
LAV_API LavStatus lav_workspace_share(LavWorkspace *workspace, const LavWorkspaceOptions *opts, LavWorkspace **out,
                                      LavError **err);
/** Reads and validates the catalog now, if that has not been done. */
LAV_API LavStatus lav_workspace_validate(LavWorkspace *workspace, LavError **err);
/** A number that changes when its catalog's files, its saved queries or its wrangles do. It reads none of them, and the
 * catalog stays as it was. */
LAV_API LavStatus lav_workspace_stamp(LavWorkspace *workspace, uint64_t *stamp, LavError **err);
LAV_API void lav_workspace_free(LavWorkspace *workspace);
LAV_API const char *lav_workspace_root(const LavWorkspace *workspace);
/** Makes running and later work end with LAV_ERR_INTERRUPTED. Safe in a signal handler. */
LAV_API void lav_workspace_interrupt(LavWorkspace *workspace);

/** Validates ontologies and wrappers and copies them in, all or none. `*out` has a row for each file. */
LAV_API LavStatus lav_workspace_load(LavWorkspace *workspace, const char *const *files, size_t count, bool replace,
                                     LavRows **out, LavError **err);
/** Fetches and reads the documents that changed, or with `force` all. `*out` has a row for each wrapper. */
LAV_API LavStatus lav_workspace_refresh(LavWorkspace *workspace, bool force, bool strict, LavRows **out,
                                        LavError **err);

typedef enum { LAV_PERMIT_LIST = 0, LAV_PERMIT_GRANT = 1, LAV_PERMIT_REVOKE = 2 } LavPermit;

/** Lists, grants or revokes what the wrapper or source `name`, or with NULL every wrapper, needs the user's leave for:
 * running a command, connecting to a database, or sending anything of the user's. `*out` has a row for each need. */
LAV_API LavStatus lav_workspace_permit(LavWorkspace *workspace, const char *name, LavPermit action, LavRows **out,
                                       LavError **err);
/** Describes the concept, feature, relation, source or wrapper called `name`, or with NULL the workspace. */
LAV_API LavStatus lav_workspace_describe(LavWorkspace *workspace, const char *name, FILE *out, LavError **err);
/** The same subject as rows: which attribute of which release supplies which feature or relation. */
LAV_API LavStatus lav_workspace_mappings(LavWorkspace *workspace, const char *name, LavRows **out, LavError **err);

typedef struct {
    unsigned version;
    const char *ontology; /**< a file whose labels and comments describe the mapping's terms */
    const char *base;     /**< the folder of the sources, or their SQLite file; by default the mapping's folder */
    const char *database; /**< the SQLite file; by default the only one in `base` */
    const char *base_iri; /**< of relative IRIs; by default the mapping's own base, or else http://example.com/ */
    const char *name;     /**< of the global graph's file and namespace; by default the mapping's */
    bool replace;         /**< files that are there with other contents are overwritten, not refused */
    bool strict;          /**< what has no equivalent is an error, not a warning */
} LavImportOptions;
#define LAV_IMPORT_OPTIONS_INIT                                                                                        \
    { .version = 1 }

/** Writes the R2RML or RML mapping in `files` as a global graph and wrappers, all or none. `*out` has a row for each.
 */
LAV_API LavStatus lav_workspace_import(LavWorkspace *workspace, const char *const *files, size_t count,
                                       const LavImportOptions *opts, LavRows **out, LavError **err);

typedef enum { LAV_SYNTAX_NTRIPLES = 0, LAV_SYNTAX_NQUADS = 1, LAV_SYNTAX_TURTLE = 2, LAV_SYNTAX_TRIG = 3 } LavSyntax;

/** Writes the virtual graph, and in N-Quads and TriG the named graphs after it. */
LAV_API LavStatus lav_workspace_export(LavWorkspace *workspace, const LavQueryOptions *opts, LavSyntax syntax,
                                       FILE *out, LavError **err);
/** Writes the global graph, the source graph and the wrappers' named graphs. */
LAV_API LavStatus lav_workspace_export_catalog(LavWorkspace *workspace, LavSyntax syntax, FILE *out, LavError **err);

/* Queries */

typedef struct LavQuery LavQuery;

/** In bytes. A longer text is LAV_ERR_UNSUPPORTED. */
enum { LAV_LONGEST_QUERY = 16 << 20 };

typedef enum {
    LAV_REWRITING_ALGEBRA = 0,     /**< the phases, the first conjunctive queries and the factored plan */
    LAV_REWRITING_SQL = 1,         /**< what runs; loads the data that it needs */
    LAV_REWRITING_SPARQL = 2,      /**< what a walk means */
    LAV_REWRITING_PLAN = 3,        /**< the relational plan after its passes; loads the data that it needs */
    LAV_REWRITING_WRAPPERS = 4,    /**< one conjunctive query a line */
    LAV_REWRITING_FULL_ALGEBRA = 5 /**< the algebra with every conjunctive query */
} LavRewriting;

/** Prepares a walk or a SPARQL query. `name` stands for the text in errors, and may be NULL. */
LAV_API LavStatus lav_query_new(LavWorkspace *workspace, const char *text, const char *name,
                                const LavQueryOptions *opts, LavQuery **out, LavError **err);
/** Prepares the query in the file `name`, or else the saved query of that name. */
LAV_API LavStatus lav_query_open(LavWorkspace *workspace, const char *name, const LavQueryOptions *opts, LavQuery **out,
                                 LavError **err);
LAV_API void lav_query_free(LavQuery *query);
/** Brings the snapshots that the query needs up to date, and starts its answer. */
LAV_API LavStatus lav_query_run(LavQuery *query, LavRows **out, LavError **err);
LAV_API LavStatus lav_query_rewrite(LavQuery *query, LavRewriting form, FILE *out, LavError **err);
/** Counts the conjunctive queries in the rewriting. */
LAV_API LavStatus lav_query_count(LavQuery *query, uint64_t *count, LavError **err);
/** The name of a pass that LavQueryOptions.without accepts, or NULL past the last. */
LAV_API const char *lav_pass_name(size_t index);

/* Tables */

typedef struct LavTable LavTable;

/** Those from `format` on are a wrapper's settings of the same names, and apply only to a location. */
typedef struct {
    unsigned version;
    bool strict;    /**< a lost value or record, or a doubtful document, is an error */
    uint64_t limit; /**< the most rows to give; by default all */
    const char *format;
    const char *records; /**< by default the obvious ones; if there are several kinds, the error lists them */
    const char *separator;
    const char *charset;
    const char *member;
    unsigned header_row;
    const char *unpivot;
    bool short_rows;
    bool has_footer_rows; /**< otherwise the content tells */
    unsigned footer_rows;
    bool lacks_header;             /**< lav:headerRow 0 */
    bool has_quotes, lacks_quotes; /**< lav:quotes true and false */
} LavTableOptions;
#define LAV_TABLE_OPTIONS_INIT                                                                                         \
    { .version = 1 }

/** `name` is a location (a file, a glob, `sqlite:PATH`, or "-" for standard input), a query's file, or the name of a
 * wrapper or a saved query. They count in that order, unless it is written `wrapper:NAME` or `query:NAME`.
 * `workspace` may be NULL for a location, but then nobody hears the warnings. */
LAV_API LavStatus lav_table_open(LavWorkspace *workspace, const char *name, const LavTableOptions *opts, LavTable **out,
                                 LavError **err);
/** Starts at the first row, each time that it is called, even for a pipe. The rows come in constant memory, and may be
 * freed at any point. Values that were left out are reported at their end. */
LAV_API LavStatus lav_table_read(LavTable *table, LavRows **out, LavError **err);
/** `*out` has a row for each column: its name, and its datatype where the source tells. That may read it all. */
LAV_API LavStatus lav_table_columns(LavTable *table, LavRows **out, LavError **err);
LAV_API void lav_table_free(LavTable *table);

#ifdef __cplusplus
}
#endif

#include "lavish/align.h"
#include "lavish/check.h"
#include "lavish/confine.h"
#include "lavish/draw.h"
#include "lavish/edit.h"
#include "lavish/history.h"
#include "lavish/lake.h"
#include "lavish/links.h"
#include "lavish/outline.h"
#include "lavish/profile.h"
#include "lavish/relate.h"
#include "lavish/release.h"
#include "lavish/repair.h"
#include "lavish/sample.h"
#include "lavish/stream.h"
#include "lavish/stream_profile.h"
#include "lavish/tailor.h"
#include "lavish/wrangle.h"
#include "lavish/wrap.h"

#endif
