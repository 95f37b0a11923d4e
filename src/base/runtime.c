#include "base/runtime.h"

#include <dlfcn.h>
#include <glob.h>
#include <stdio.h>

#include "base/file.h"

#define RUNTIME "libstdc++.so.6"

static bool has_file(const char *start, const char *rest, char path[static PATH_MAX]) {
    return start && *start && snprintf(path, PATH_MAX, "%s%s", start, rest) < PATH_MAX && lav_is_file(path);
}

bool lav_find_configured_duckdb(char path[static PATH_MAX]) {
    const char *given = getenv(LAV_DUCKDB_VARIABLE);
    if (!given || !*given) return has_file(getenv("CONDA_PREFIX"), "/lib/" LAV_DUCKDB_FILE, path);
    return has_file(given, "", path) || has_file(given, "/" LAV_DUCKDB_FILE, path) ||
           has_file(given, "/lib/" LAV_DUCKDB_FILE, path);
}

/* The last number in the name of the file itself, such as libstdc++.so.6.0.30. */
static long edition(const char *path) {
    char resolved[PATH_MAX];
    const char *dot = realpath(path, resolved) ? strrchr(resolved, '.') : NULL;
    return dot ? strtol(dot + 1, NULL, 10) : 0;
}

static long system_edition(void) {
    static const char *const patterns[] = {"/usr/lib*/" RUNTIME, "/usr/lib/*-linux-*/" RUNTIME};
    long newest = 0;
    for (size_t i = 0; i < LAV_COUNT(patterns); i++) {
        glob_t found;
        if (glob(patterns[i], GLOB_NOSORT, NULL, &found) != 0) continue;
        for (size_t at = 0; at < found.gl_pathc; at++) {
            long number = edition(found.gl_pathv[at]);
            if (number > newest) newest = number;
        }
        globfree(&found);
    }
    return newest;
}

void lav_choose_runtime(void) {
    char duckdb[PATH_MAX], folder[PATH_MAX], runtime[PATH_MAX];
    if (!lav_find_configured_duckdb(duckdb) || !realpath(duckdb, folder)) return;
    folder[lav_path_base(folder) - folder] = '\0';
    if (!has_file(folder, RUNTIME, runtime) || dlopen(RUNTIME, RTLD_LAZY | RTLD_NOLOAD)) return;
    if (edition(runtime) > system_edition()) dlopen(runtime, RTLD_LAZY);
}
