/* Merging the snapshots of RDF sources. Each function needs the facts of all of them. */
#ifndef LAV_ENGINE_MERGE_RDF_H
#define LAV_ENGINE_MERGE_RDF_H

#include "engine/merge/merge.h"
#include "rewrite/rdf.h"

/* Of the tables that are current. */
uint64_t lav_rdf_stamp(const LavMerging *merging);
LavStatus lav_rdf_table_is_current(const LavMerging *merging, LavRdfTable which, bool *out, LavError **err);
/* For the writer. */
LavStatus lav_rdf_table_make(const LavMerging *merging, LavRdfTable which, LavError **err);
/* For the writer: drops those that are not current, or if the cache is served makes them anew. */
LavStatus lav_rdf_tables_sweep(const LavMerging *merging, LavError **err);
/* From the table of terms, which is current. */
LavStatus lav_rdf_facts_read(const LavMerging *merging, const LavRdfFacts **out, LavError **err);

/* From the table of graphs, which is current. */
LavStatus lav_rdf_has_graph(const LavMerging *merging, const char *iri, bool *out, LavError **err);

#endif
