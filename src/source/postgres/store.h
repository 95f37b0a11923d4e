/* Writing a database's rows into a job's copy, as layout.h has them. `pending` holds what is not written yet. */
#ifndef LAV_SOURCE_POSTGRES_STORE_H
#define LAV_SOURCE_POSTGRES_STORE_H

#include "source/fetch/fetch.h"
#include "source/postgres/layout.h"

/* Marks those that are to be fetched. */
void lav_choose_columns(const LavFetchJob *job, bool is_table, LavPgRelation *relation);

void lav_store_layout(LavBuf *out, LavPgLayout *layout);
/* `text` has no data for NULL. */
LavStatus lav_store_cell(const LavFetchJob *job, LavBuf *pending, const char *column, LavStr text, LavError **err);
LavStatus lav_store_end(LavFetchJob *job, LavBuf *pending, LavError **err);

/* No table is named, and these, or none, are there. */
LavStatus lav_fail_several_tables(const LavFetchJob *job, LavTexts tables, LavWhere where, LavError **err);

/* The `matches` of a fetcher that stores so. */
bool lav_store_matches(const LavFetchJob *job, const LavCopy *copy);

#endif
