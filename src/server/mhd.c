#include "server/mhd.h"

struct Mhd lav_MHD;

LavStatus mhd_load(LavError **err) {
    static const LavImport imports[] = {MHD_FUNCTIONS(LAV_IMPORT)};
    static LavLibrary library = {.path = MHD_LIBRARY,
                                 .imports = imports,
                                 .count = LAV_COUNT(imports),
                                 .advice = "Serving needs libmicrohttpd 0.9.71 or later (Debian: libmicrohttpd12)."};
    return lav_library_need(&library, err);
}
