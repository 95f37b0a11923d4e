/* Folders for what DuckDB spills, and for files that are not yet whole. Each is locked while it is in use, so that one
 * which a killed process has left can be told and removed. */
#ifndef LAV_ENGINE_DUCKDB_WORK_H
#define LAV_ENGINE_DUCKDB_WORK_H

#include "base/monitor.h"

/* A new one in `cache_folder`, which is removed with the arena. */
LavStatus lav_work_folder(LavArena *arena, const char *cache_folder, const LavMonitor *monitor, const char **out,
                          LavError **err);
LavStatus lav_work_folders_sweep(const char *cache_folder, const LavMonitor *monitor, LavError **err);

#endif
