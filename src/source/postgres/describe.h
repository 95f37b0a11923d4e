/* What a database has of the tables and queries that wrappers name. */
#ifndef LAV_SOURCE_POSTGRES_DESCRIBE_H
#define LAV_SOURCE_POSTGRES_DESCRIBE_H

#include "source/postgres/connection.h"
#include "source/postgres/layout.h"

/* The OIDs of the usual types, which are the same on every server. */
enum {
    LAV_PG_BOOL = 16,
    LAV_PG_INT8 = 20,
    LAV_PG_INT2 = 21,
    LAV_PG_INT4 = 23,
    LAV_PG_TEXT = 25,
    LAV_PG_FLOAT4 = 700,
    LAV_PG_FLOAT8 = 701,
    LAV_PG_BPCHAR = 1042,
    LAV_PG_VARCHAR = 1043,
    LAV_PG_DATE = 1082,
    LAV_PG_TIMESTAMP = 1114,
    LAV_PG_TIMESTAMPTZ = 1184,
    LAV_PG_NUMERIC = 1700,
    LAV_PG_UUID = 2950
};

/* Adds the outlook's relation to the layout. It needs the transaction of lav_pg_begin(). */
LavStatus lav_pg_describe(LavPgConnection *connection, const LavOutlook *outlook, LavPgLayout *layout, LavError **err);

#endif
