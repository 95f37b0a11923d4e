/* Shared libraries that are opened on first use, so that a command which doesn't need one doesn't wait for it. */
#ifndef LAV_BASE_LIBRARY_H
#define LAV_BASE_LIBRARY_H

#include "base/error.h"

/* A function's name, and the pointer that is to hold it. */
typedef struct {
    const char *name;
    void *pointer;
} LavImport;

/* Declares `name` as a pointer to the function `prefix`_`name`, with the type that the library's header gives it. */
#define LAV_IMPORT_MEMBER(prefix, name) __typeof__(prefix##_##name) *name; /* NOLINT(bugprone-macro-parentheses) */
/* The LavImport of such a member of the struct lav_`prefix`. */
#define LAV_IMPORT(prefix, name) {#prefix "_" #name, (void *)&lav_##prefix.name},

/* Opens the library at `path`, or without that file the one of that file name on the system's search path, and sets
 * each import from it or from a library that it needs. It stays open. `advice` says what to install. */
LavStatus lav_library_load(const char *path, const LavImport *imports, size_t count, const char *advice,
                           LavError **err);

/* One that is loaded once, by whichever thread needs it first. */
typedef struct {
    const char *path;
    const LavImport *imports;
    size_t count;
    const char *advice;
    void (*start)(void); /* runs once it is loaded; may be NULL */
    bool is_loaded;
} LavLibrary;

LavStatus lav_library_need(LavLibrary *library, LavError **err);

#endif
