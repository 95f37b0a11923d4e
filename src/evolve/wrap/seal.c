#include "evolve/wrap/seal.h"

#include <inttypes.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/map.h"

enum { LONGEST_DRAFT = 16 << 20 };

#define SEAL_LENGTH (sizeof "# draft 01234567\n" - 1)

LavStr lav_sealed(LavArena *arena, LavStr text) {
    return lav_str(lav_format(arena, "%.*s# draft %08" PRIx32 "\n", LAV_STR_ARGS(text), (uint32_t)lav_hash(0, text)));
}

LavStatus lav_check_unedited(LavArena *arena, const char *path, LavError **err) {
    LavStr text = {0};
    struct stat info;
    if (stat(path, &info) == 0 && S_ISREG(info.st_mode))
        LAV_TRY(lav_file_read_start(arena, path, LONGEST_DRAFT, &text, err));
    bool is_sealed = text.length > SEAL_LENGTH &&
                     lav_str_equal(text, lav_sealed(arena, (LavStr){text.data, text.length - SEAL_LENGTH}));
    if (!text.length || is_sealed) return LAV_OK;
    LAV_TRY(lav_arena_status(arena, err));
    return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(path), "Name another file, or use --force to overwrite it.",
                    "this file is there, and is not an unedited draft");
}
