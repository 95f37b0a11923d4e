/* The process's one Redland world.
 *
 * Freeing a world shuts libxml2 down under every thread that is using it, so there is one, which is never freed.
 * Redland is not thread-safe, so threads take turns with it. */
#ifndef LAV_CATALOG_RDF_REDLAND_H
#define LAV_CATALOG_RDF_REDLAND_H

#include <redland.h>

/* NULL if there is no memory. Otherwise the caller must release it. */
librdf_world *lav_redland_acquire(void);
void lav_redland_release(void);

#endif
