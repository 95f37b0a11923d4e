/* Part of lavish.h, which is the header to include. */
#ifndef LAVISH_OUTLINE_H
#define LAVISH_OUTLINE_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Each is one JSON value, whose schema is in the OpenAPI document of `lavish serve`. */
typedef enum {
    LAV_OUTLINE_GRAPH = 0,    /**< a Graph: the concepts, their features and their relations */
    LAV_OUTLINE_SOURCES = 1,  /**< an array of Source */
    LAV_OUTLINE_RELEASES = 2, /**< an array of Release, for the source of that name */
    LAV_OUTLINE_WRAPPERS = 3, /**< an array of Wrapper */
    LAV_OUTLINE_WRAPPER = 4   /**< the Wrapper of that name */
} LavCatalogPart;

/** Writes a part of the catalog. `name` is NULL for those that take none, and is LAV_ERR_QUERY if it is unknown or
 * ambiguous. Locations are as written, but without passwords, keys or the arguments of commands. */
LAV_API LavStatus lav_workspace_outline(LavWorkspace *workspace, LavCatalogPart part, const char *name, FILE *out,
                                        LavError **err);

/** Writes a Walk, with its names and shortest paths resolved; or null for SPARQL. */
LAV_API LavStatus lav_query_outline(LavQuery *query, FILE *out, LavError **err);

#ifdef __cplusplus
}
#endif

#endif
