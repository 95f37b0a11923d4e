/* The catalog as RDF. */
#ifndef LAV_CATALOG_EXPORT_H
#define LAV_CATALOG_EXPORT_H

#include "catalog/catalog.h"
#include "catalog/rdf/graph.h"

#define LAV_VOID "http://rdfs.org/ns/void#"

/* The model's own, and void: unless that is taken. */
LavPrefixes lav_catalog_prefixes(LavArena *arena, const LavModel *model);

/* Writes the global graph, the source graph in its long form, every wrapper's complete named graph, and `profiles`,
 * which may be NULL, in a stable order. A syntax without graphs gets their union. */
LavStatus lav_catalog_export(const LavCatalog *catalog, const LavGraph *profiles, LavSyntax syntax, FILE *out,
                             LavError **err);
/* The same, added to `out`. */
LavStatus lav_catalog_write(const LavCatalog *catalog, const LavGraph *profiles, LavSyntax syntax, LavBuf *out,
                            LavError **err);

#endif
