/* A wrapper as its signature: for each record, the values of all its attributes. They are read from the documents that
 * the choice of release gives it, and the cache is not used. */
#ifndef LAV_ENGINE_LOAD_RECORDS_H
#define LAV_ENGINE_LOAD_RECORDS_H

#include "engine/format/rows.h"
#include "engine/load/snapshot.h"

typedef struct {
    const LavModel *model;
    const LavWrapper *wrapper; /* not a derived one */
    const LavMonitor *monitor;
    bool strict;               /* an unreadable value is an error, once all are read */
    const LavFetched *fetched; /* may be NULL */
} LavRecordsJob;

typedef struct {
    LavRecordsJob job;
    LavDocuments documents;
    LavStrays strays;
} LavRecords;

/* The cells are valid only during the call. A status other than LAV_OK ends the reading, which returns it. */
typedef struct LavCellSink {
    LavStatus (*take)(struct LavCellSink *sink, const LavCell *cells, LavWhere where, LavError **err);
    bool has_enough; /* set by `take`, to end the reading well */
} LavCellSink;

/* Finds the documents. Drift and missing documents are reported as for a query. */
LavStatus lav_records_find(LavArena *arena, const LavRecordsJob *job, LavRecords *out, LavError **err);

/* Gives a cell for each attribute, with values of its feature's type, or text if it has none. Then tells of what was
 * unreadable, as a query does. The wrapper must not be one of RDF files. */
LavStatus lav_records_read(const LavRecords *records, LavCellSink *sink, LavError **err);
/* The same, but gives what was unreadable and tells of nothing. It works in `arena`. */
LavStatus lav_records_read_quietly(LavArena *arena, const LavRecords *records, LavCellSink *sink,
                                   LavUnreadables *unreadable, LavError **err);

#endif
