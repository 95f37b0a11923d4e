/* What a location and its lav:records name on a Trino cluster, and which columns that has. */
#ifndef LAV_SOURCE_TRINO_DESCRIBE_H
#define LAV_SOURCE_TRINO_DESCRIBE_H

#include "source/postgres/layout.h"
#include "source/trino/statement.h"

typedef struct {
    const char *from;  /* its quoted name, or its query in parentheses; NULL if it takes the cluster to tell */
    const char *query; /* NULL for a table */
    LavTrinoColumns columns;
} LavTrinoRelation;

/* All but its columns, without asking the cluster. */
LavStatus lav_trino_name_relation(LavTrinoSession *session, const LavSelection *selection, LavTrinoRelation *out,
                                  LavError **err);

/* Adds to `layout` what the outlook reads, or that the cluster lacks it; `relation` then has no columns. If it has
 * some already, the cluster is not asked. */
LavStatus lav_trino_describe(LavTrinoSession *session, const LavOutlook *outlook, LavPgLayout *layout,
                             LavTrinoRelation *relation, LavError **err);

#endif
