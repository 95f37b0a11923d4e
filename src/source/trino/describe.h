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

/* Adds to `layout` what the outlook reads, or that the cluster lacks it; `out` then has no columns. `known` has the
 * LavTrinoColumns of any relations that need not be asked about, by their `from`. */
LavStatus lav_trino_describe(LavTrinoSession *session, const LavOutlook *outlook, const LavMap *known,
                             LavPgLayout *layout, LavTrinoRelation *out, LavError **err);

#endif
