/* The columns of a table or a query, kept in the cache's folder for its wrappers' lav:maxAge. Where that fails, the
 * cluster is only asked again. */
#ifndef LAV_ENGINE_TRINO_MEMORY_H
#define LAV_ENGINE_TRINO_MEMORY_H

#include "source/fetch/fetch.h"
#include "source/trino/page.h"

/* In the job's arena. None if they are not known, or too old. */
LavTrinoColumns lav_recall_columns(const LavFetchJob *job, const char *from);
void lav_remember_columns(const LavFetchJob *job, const char *from, LavTrinoColumns columns);

#endif
