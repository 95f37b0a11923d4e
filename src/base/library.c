#include "base/library.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

#include "base/file.h"
#include "base/runtime.h"

LavStatus lav_library_load(const char *path, const LavImport *imports, size_t count, const char *advice,
                           LavError **err) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, lav_choose_runtime);
    const char *name = lav_path_base(path);
    void *library = dlopen(path, RTLD_LAZY);
    if (!library && !lav_is_file(path)) library = dlopen(name, RTLD_LAZY);
    if (!library) return lav_fail(err, LAV_ERR_IO, LAV_NOWHERE, advice, "cannot load %s", dlerror());
    for (size_t i = 0; i < count; i++) {
        void *function = dlsym(library, imports[i].name);
        if (!function) {
            dlclose(library);
            return lav_fail(err, LAV_ERR_IO, LAV_NOWHERE, advice, "%s has no function %s", name, imports[i].name);
        }
        memcpy(imports[i].pointer, (const void *)&function, sizeof function); /* POSIX gives both kinds one form */
    }
    return LAV_OK;
}

LavStatus lav_library_need(LavLibrary *library, LavError **err) {
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    LavStatus st = LAV_OK;
    pthread_mutex_lock(&turn);
    if (!library->is_loaded) {
        st = lav_library_load(library->path, library->imports, library->count, library->advice, err);
        library->is_loaded = st == LAV_OK;
        if (library->is_loaded && library->start) library->start();
    }
    pthread_mutex_unlock(&turn);
    return st;
}
