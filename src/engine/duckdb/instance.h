/* The DuckDB that a workspace's queries share, with the files that are attached to it. It waits on the workspace's
 * shelf between them, and its limit on memory is for all of them together. */
#ifndef LAV_ENGINE_DUCKDB_INSTANCE_H
#define LAV_ENGINE_DUCKDB_INSTANCE_H

#include "engine/run/prepare.h"
#include "source/duckdb/connection.h"

typedef struct LavDuckInstance LavDuckInstance;

/* Finds or starts one, and holds it until `arena` ends. */
LavStatus lav_instance_take(LavArena *arena, const LavRequest *request, LavDuckInstance **out, LavError **err);
/* No later query gets it. */
void lav_instance_retire(LavDuckInstance *instance);

DuckDatabase *lav_instance_database(const LavDuckInstance *instance);
const char *lav_instance_cache_folder(const LavDuckInstance *instance);
/* A path that nothing has had, in a folder that ends with the instance. NULL if there is no memory. */
const char *lav_instance_new_path(LavArena *arena, LavDuckInstance *instance);

/* Attaches a file that never changes, for reading, at least until `arena` ends. Its catalog has its base name. */
LavStatus lav_instance_attach(LavArena *arena, LavDuckInstance *instance, LavDuckConnection *connection,
                              const char *path, LavError **err);

#endif
