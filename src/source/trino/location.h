/* trino://[USER[:PASSWORD]@]HOST[:PORT][/CATALOG[/SCHEMA[/TABLE]]][?SSL=true&maxQueryLength=N] */
#ifndef LAV_SOURCE_TRINO_LOCATION_H
#define LAV_SOURCE_TRINO_LOCATION_H

#include "base/vec.h"

#define LAV_TRINO_EXAMPLE "trino://USER@HOST:PORT/CATALOG/SCHEMA/TABLE"

enum { LAV_TRINO_CATALOG, LAV_TRINO_SCHEMA, LAV_TRINO_TABLE, LAV_TRINO_NAME_PARTS };

typedef struct {
    const char *origin;          /* http://HOST:PORT, or https */
    const char *user, *password; /* either may be NULL */
    LavTexts path;               /* as many of the parts of a table's name as it has */
    size_t longest_statement;    /* the cluster's query.max-length; 0 if it isn't said */
    bool is_secure, is_loopback;
} LavTrinoLocation;

/* Gives NULL, or what is wrong with it, in words that quote none of it. Lack of memory marks the arena. */
const char *lav_trino_location_read(LavArena *arena, const char *url, LavTrinoLocation *out);

/* The parts of a name such as sales."Order lines". */
LavTexts lav_trino_name_parts(LavArena *arena, const char *name);
/* Whether it tells of the cluster itself, and of other users' queries. */
bool lav_trino_is_system_catalog(const char *catalog);

#endif
