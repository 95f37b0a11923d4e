/* A Trino cluster as a backend. Nothing is written there: what it receives goes inside each statement that reads it. */
#ifndef LAV_ENGINE_TRINO_CLUSTER_H
#define LAV_ENGINE_TRINO_CLUSTER_H

#include "engine/inplace/inplace.h"
#include "source/trino/statement.h"

typedef struct {
    const char *name;       /* quoted */
    const char *definition; /* what follows that in a WITH */
} LavShippedTable;

typedef struct {
    LavDataServer base; /* first, so that a pointer to it, or to its backend, is one to the whole */
    LavArena *arena;
    LavFetchJob job; /* for no one wrapper */
    LavTrinoSession *session;
    LavTexts path;            /* the catalog and the schema from which the wrappers' queries start */
    size_t longest_statement; /* in characters, so it is safe to count bytes */
    LAV_VEC(LavShippedTable) shipped;
    size_t shipped_length;
    LavArena *running; /* has the statement that is under way */
} LavCluster;

void lav_cluster_limit(LavCluster *cluster, size_t longest_statement);
/* `sql` with the shipped tables that it reads. NULL if there is no memory. */
const char *lav_cluster_statement(LavArena *arena, const LavCluster *cluster, const char *sql);

/* These fill the slots of LavBackend and LavServerKind. */
LavStatus lav_cluster_receive(LavBackend *backend, const LavShipment *shipment, const char **spelling, LavError **err);
LavStatus lav_cluster_run(LavBackend *backend, const char *sql, LavDomains columns, LavCursor **out, LavError **err);
LavStatus lav_cluster_survey(LavDataServer *server, LavSurveyList sources, LavError **err);
LavColumnReading lav_cluster_read_as(LavArena *arena, const LavServerColumn *column, LavType type);

#endif
