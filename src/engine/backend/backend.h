/* A backend is a place where plans run, other than the cache's SQLite: DuckDB, a PostgreSQL server or a Trino cluster.
 * It is opened for one query, and closed with that query's arena. */
#ifndef LAV_ENGINE_BACKEND_BACKEND_H
#define LAV_ENGINE_BACKEND_BACKEND_H

#include "engine/load/cache.h"
#include "engine/sql/dialect.h"
#include "rewrite/facts.h"

/* Rows of native values. Its owner's arena ends it, and then stops whatever is still being computed for it. */
typedef struct LavCursor {
    /* `*row` lasts until the next call. It is NULL after the last, and only once the engine has said that it was. */
    LavStatus (*next)(struct LavCursor *cursor, const LavValue **row, LavError **err);
} LavCursor;

/* A table for a backend to hold while the query runs. */
typedef struct {
    const LavStoredTable *table; /* with the domains of its columns, and perhaps only an estimate of its rows */
    const bool *wanted;          /* by column; the rows have only these, and at least one */
    LavCursor *rows;             /* computed only if they are read */
} LavShipment;

struct LavBackend {
    const char *name; /* for people, without secrets */
    const LavDialect *dialect;
    uint64_t most_cells; /* that a shipment is expected to have */
    bool joins_first;    /* probing a join's table costs it less than grouping by the join's key */
    /* `*spelling` is what stands for the table after FROM. A table with a stamp may be kept for later queries. If it
     * proves too large, `*spelling` is NULL, and the query is split again without it. */
    LavStatus (*receive)(LavBackend *backend, const LavShipment *shipment, const char **spelling, LavError **err);
    /* Starts a statement whose columns have these domains. A backend has one cursor at a time. */
    LavStatus (*run)(LavBackend *backend, const char *sql, LavDomains columns, LavCursor **out, LavError **err);
};
typedef LAV_VEC(LavBackend *) LavBackends;

#endif
