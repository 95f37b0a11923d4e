/* A PostgreSQL server as a backend. All of a query runs in one transaction, which sees one state of the database and is
 * never committed. It can only read, but for the moments in which it receives a temporary table. */
#ifndef LAV_ENGINE_POSTGRES_SERVER_H
#define LAV_ENGINE_POSTGRES_SERVER_H

#include "engine/inplace/inplace.h"
#include "source/postgres/describe.h"

typedef struct {
    LavDataServer base; /* first, so that a pointer to it or its backend is one to the whole */
    LavPgConnection connection;
    uint64_t stamp; /* the same only while nothing is written on the server */
    bool may_create;
    unsigned tables_created;
    const LavCursor *cursor; /* whose rows are on their way; else NULL */
    const char *collation;   /* the one that columns may keep beside the default, since two others would conflict */
} LavPgServer;

/* A LavServerColumn's detail. */
typedef struct {
    LavPgColumn described;
    bool keeps_collation; /* otherwise it is given the default, under which only the same bytes are equal */
    bool shows_utc;       /* the session does */
} LavPgDetail;

/* The slots of the backend and of its kind, a file for each */

LavStatus lav_pg_run_plan(LavBackend *backend, const char *sql, LavDomains columns, LavCursor **out, LavError **err);
LavStatus lav_pg_receive_table(LavBackend *backend, const LavShipment *shipment, const char **spelling, LavError **err);
LavStatus lav_pg_survey(LavDataServer *base, LavSurveyList sources, LavError **err);
LavColumnReading lav_pg_read_as(LavArena *arena, const LavServerColumn *column, LavType type);

/* Frees the connection for another statement. Cancelling the last would end the transaction, so its rows are read. */
LavStatus lav_pg_finish_cursor(LavPgServer *server, LavError **err);
/* Without the semicolon that ends it, so that it can be a subquery. */
LavStr lav_pg_statement(const char *sql);
/* Sends one statement that starts a COPY. */
LavStatus lav_pg_start_copy(LavPgConnection *connection, const char *sql, LavError **err);
/* After its last row. */
LavStatus lav_pg_end_copy(LavPgConnection *connection, LavError **err);

#endif
