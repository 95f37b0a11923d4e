#include "base/library.h"

#include <dlfcn.h>
#include <string.h>

#include "base/file.h"

LavStatus lav_library_load(const char *path, const LavImport *imports, size_t count, const char *advice,
                           LavError **err) {
    const char *name = lav_path_base(path);
    void *library = dlopen(path, RTLD_LAZY);
    if (!library) library = dlopen(name, RTLD_LAZY);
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
