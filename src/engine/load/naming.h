/* The IRIs in a snapshot's rows: spelling them from the keys, and spelling them again when the links have changed. */
#ifndef LAV_ENGINE_LOAD_NAMING_H
#define LAV_ENGINE_LOAD_NAMING_H

#include "catalog/links/linking.h"
#include "engine/load/cache.h"

/* For an instance with an IRI column, in a row that has its whole key: its IRI, after following if the namer has links.
 * False if values that are not encoded make none; `*iri` is then their text. */
bool lav_row_iri(LavNamer *namer, const LavInstance *instance, const LavValue *row, LavStr *iri);
/* What goes into its IRI column for that. */
LavValue lav_iri_cell(const LavNamer *namer, const LavInstance *instance, LavStr iri);

/* For the writer: brings the IRI columns up to date with the links. */
LavStatus lav_relink(LavCache *cache, const LavWrapper *wrapper, int64_t *rows_changed, LavError **err);

/* `row` has only the instance's key. */
typedef LavStatus LavKeyVisitor(void *context, const LavInstance *instance, const LavValue *row, LavError **err);
/* For each row of its snapshot in which the instance has its whole key. */
LavStatus lav_each_key(LavArena *arena, LavCache *cache, const LavInstance *instance, LavKeyVisitor *visit,
                       void *context, LavError **err);

#endif
