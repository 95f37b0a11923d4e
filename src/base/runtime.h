/* A process has one C++ runtime, the first that any library asks for. A DuckDB from conda needs the one that lies
 * beside it, where libxml2 would bring the system's older one. */
#ifndef LAV_BASE_RUNTIME_H
#define LAV_BASE_RUNTIME_H

#include <limits.h>
#include <stdbool.h>

#define LAV_DUCKDB_VARIABLE "LAVISH_DUCKDB"
#ifdef __APPLE__
#define LAV_DUCKDB_FILE "libduckdb.dylib"
#else
#define LAV_DUCKDB_FILE "libduckdb.so"
#endif

/* The library that $LAVISH_DUCKDB names, or that is in that folder or its lib; without the variable, conda's. */
bool lav_find_configured_duckdb(char path[static PATH_MAX]);
/* Loads the runtime beside that library, if it is newer than the system's. For before any other library. */
void lav_choose_runtime(void);

#endif
