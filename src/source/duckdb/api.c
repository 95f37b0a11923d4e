#include "source/duckdb/api.h"

#include <pthread.h>

#include "base/library.h"
#include "base/runtime.h"

enum { LEAST_MAJOR = 1, LEAST_MINOR = 5 };

#define ADVICE                                                                                                         \
    "Install DuckDB's library, 1.5 or later (conda-forge: libduckdb), and set " LAV_DUCKDB_VARIABLE " to its folder."
#define IMPORT(Result, name, ...) {"duckdb_" #name, (void *)&lav_duckdb.name},

struct LavDuckdb lav_duckdb;

/* Such as "v1.5.1". */
static bool is_new_enough(const char *version) {
    char *end;
    long major = strtol(version + (*version == 'v'), &end, 10), minor = *end == '.' ? strtol(end + 1, NULL, 10) : 0;
    return major > LEAST_MAJOR || (major == LEAST_MAJOR && minor >= LEAST_MINOR);
}

static LavStatus load_from(const char *path, LavError **err) {
    static const LavImport imports[] = {LAV_DUCKDB_FUNCTIONS(IMPORT)};
    const char *(*version)(void) = NULL;
    LavError *fault = NULL;
    if (lav_library_load(path, &(LavImport){"duckdb_library_version", (void *)&version}, 1, ADVICE, &fault) != LAV_OK) {
        if (strstr(lav_error_message(fault), "libstdc++"))
            lav_hint(&fault, "An older C++ runtime was loaded first. Add DuckDB's folder to LD_LIBRARY_PATH.");
        return lav_error_hand_over(err, &fault);
    }
    if (!is_new_enough(version()))
        return lav_fail(err, LAV_ERR_IO, LAV_NOWHERE, ADVICE, "%s is DuckDB %s, which is too old", path, version());
    return lav_library_load(path, imports, LAV_COUNT(imports), ADVICE, err);
}

static LavStatus find_and_load(LavError **err) {
    char path[PATH_MAX];
    const char *given = getenv(LAV_DUCKDB_VARIABLE);
    bool is_given = given && *given;
    if (lav_find_configured_duckdb(path))
        return !is_given && load_from(LAV_DUCKDB_FILE, NULL) == LAV_OK ? LAV_OK : load_from(path, err);
    if (!is_given) return load_from(LAV_DUCKDB_FILE, err);
    return lav_fail(err, LAV_ERR_IO, LAV_NOWHERE, ADVICE,
                    LAV_DUCKDB_VARIABLE " names %s, where there is no " LAV_DUCKDB_FILE, given);
}

LavStatus lav_duckdb_load(LavError **err) {
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    static bool is_loaded;
    pthread_mutex_lock(&turn);
    LavStatus st = is_loaded ? LAV_OK : find_and_load(err);
    is_loaded = st == LAV_OK;
    pthread_mutex_unlock(&turn);
    return st;
}
