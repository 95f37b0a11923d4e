/* The catalog as RDF. */
#ifndef LAV_CATALOG_EXPORT_H
#define LAV_CATALOG_EXPORT_H

#include "catalog/catalog.h"

/* Writes the global graph, the source graph in its long form, and every wrapper's complete named graph, in a stable
 * order. A syntax without graphs gets their union. */
LavStatus lav_catalog_export(const LavCatalog *catalog, LavSyntax syntax, FILE *out, LavError **err);
/* The same, added to `out`. */
LavStatus lav_catalog_write(const LavCatalog *catalog, LavSyntax syntax, LavBuf *out, LavError **err);

#endif
