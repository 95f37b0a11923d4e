/* A backend for tests of the split: a second connection to the cache, with the abilities of DuckDB. */
#ifndef LAV_TESTS_PLAN_STAND_IN_H
#define LAV_TESTS_PLAN_STAND_IN_H

#include "engine/backend/backend.h"

typedef struct {
    LavBackend backend;
    LavCursor cursor;
    const char *table;    /* the start of the names of the cache's tables that count as its own; or NULL */
    size_t dies_after;    /* so many rows; 0 for never */
    size_t largest_taken; /* shipment, in rows; 0 for any */
    size_t rows_given, rows_taken, statements;

    sqlite3 *db;
    sqlite3_stmt *statement;
    LavValue row[16];
    size_t shipments;
} StandIn;

/* Starts its counts afresh. It is closed with `keeper`. */
LavStatus stand_in_open(LavArena *keeper, StandIn *stand_in, const char *name, LavCache *cache, LavError **err);

#endif
