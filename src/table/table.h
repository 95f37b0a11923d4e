/* What is behind LavTable: a file, a wrapper or a query, as rows. A kind of table fills the slots. */
#ifndef LAV_TABLE_TABLE_H
#define LAV_TABLE_TABLE_H

#include "catalog/model.h"
#include "engine/fetch/fetcher.h"
#include "engine/format/rows.h"

typedef struct {
    const char *name;
    const char *datatype; /* NULL where the source doesn't say */
} LavTableColumn;
typedef LAV_VEC(LavTableColumn) LavTableColumns;

struct LavTable {
    LavArena *arena;             /* owns the table itself */
    const char *name;            /* as it was given */
    const LavMonitor *monitor;   /* never NULL */
    const LavPrefixes *prefixes; /* may be NULL */
    uint64_t limit;              /* UINT64_MAX for none */
    bool strict;
    bool has_statements; /* its columns are RDF's subject, predicate, object and graph */
    LavFetchPolicy fetching;
    const LavModel *model; /* this and the next are NULL unless it is a wrapper */
    const LavWrapper *wrapper;
    const char *records; /* where those of its first document are, if it is a location; NULL for the usual place */
    uint64_t stamp;      /* of its documents and how they are read; 0 for none */

    LavStatus (*read)(const LavTable *table, LavRows **out, LavError **err);
    LavStatus (*describe)(const LavTable *table, LavArena *arena, LavTableColumns *out, LavError **err);
    void *state; /* the kind's own */
};

/* A table of no kind yet. `monitor` may be NULL. NULL if there is no memory. */
LavTable *lav_table_new(const LavMonitor *monitor, const LavTableOptions *opts);

/* Changes whenever the rows may: with the documents, the options or the wrapper. It reads no data. 0 where that can't
 * be told, as for a pipe or a query. */
uint64_t lav_table_stamp(const LavTable *table);
/* A value for LavTable.stamp. */
uint64_t lav_stamp_documents(LavDocuments documents, const LavSelection *selection);

/* An error if any of the options is set that only a file has. The table is `what`, such as "a query". */
LavStatus lav_refuse_file_options(const LavTableOptions *opts, const char *what, LavError **err);

/* Makes it the documents at `location`, with all their fields. */
LavStatus lav_table_of_location(LavTable *table, const char *location, const LavTableOptions *opts, LavError **err);
/* Makes it the wrapper's signature, over the documents that the wrapper reads. */
LavStatus lav_table_of_wrapper(LavTable *table, const LavModel *model, const LavWrapper *wrapper, LavError **err);

#endif
