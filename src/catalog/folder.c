#include "catalog/folder.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/ascii.h"
#include "base/descriptor.h"
#include "base/file.h"
#include "base/map.h"

#define CACHE_FOLDER ".lavish/cache"

static const char *absolute_variable(const char *name) {
    const char *path = getenv(name);
    return path && path[0] == '/' ? path : NULL;
}

const char *lav_user_folder(LavArena *arena, const char *variable, const char *usual) {
    const char *folder = absolute_variable(variable);
    return folder ? folder : lav_path_join(arena, absolute_variable("HOME"), usual);
}

/* A folder that is open to us may still hold the files of a command that ran under sudo. */
static bool can_use(LavArena *arena, const char *folder) {
    if (lav_make_folders(folder, NULL) != LAV_OK || access(folder, R_OK | W_OK | X_OK) != 0) return false;
    const char *database = lav_path_join(arena, folder, LAV_CACHE_FILE);
    return database && (access(database, R_OK | W_OK) == 0 || errno == ENOENT);
}

/* A disk may have room again tomorrow, and what had gone elsewhere would not be looked for then. */
static LavStatus check_room(const char *folder, LavError **err) {
    if (lav_make_folders(folder, NULL) == LAV_OK || (errno != ENOSPC && errno != EDQUOT)) return LAV_OK;
    return lav_make_folders(folder, err);
}

static const char *in_workspace(LavArena *arena, const char *root) {
    const char *folder = lav_path_join(arena, root, CACHE_FOLDER);
    const char *ignore = lav_path_join(arena, root, ".lavish/.gitignore");
    if (!ignore || !can_use(arena, folder)) return NULL;
    /* The cache works without it, so a failure here is no reason to stop. */
    if (!lav_is_file(ignore)) lav_file_replace(ignore, LAV_STR("*\n"), NULL);
    return folder;
}

static const char *in_user_cache(LavArena *arena, uint64_t name) {
    const char *base = lav_user_folder(arena, "XDG_CACHE_HOME", ".cache");
    const char *ours = lav_path_join(arena, base, "lavish");
    if (!ours || lav_make_folders(base, NULL) != LAV_OK) return NULL;
    if (mkdir(ours, S_IRWXU) != 0 && errno != EEXIST) return NULL;
    const char *folder = lav_format(arena, "%s/%016" PRIx64, ours, name);
    return can_use(arena, folder) ? folder : NULL;
}

/* Anyone can make a folder there, so it counts only if it is ours alone. */
static const char *in_temporary_directory(LavArena *arena, uint64_t name) {
    const char *ours = lav_format(arena, "%s/lavish-%lu", lav_temporary_directory(), (unsigned long)geteuid());
    struct stat info;
    if (!ours || (mkdir(ours, S_IRWXU) != 0 && errno != EEXIST) || lstat(ours, &info) != 0) return NULL;
    if (!S_ISDIR(info.st_mode) || info.st_uid != geteuid() || info.st_mode & (S_IRWXG | S_IRWXO)) return NULL;
    const char *folder = lav_format(arena, "%s/%016" PRIx64, ours, name);
    return can_use(arena, folder) ? folder : NULL;
}

LavStatus lav_cache_folder(LavArena *arena, const char *root, const char **out, LavError **err) {
    uint64_t name = lav_hash(0, lav_str(root));
    if (*root) LAV_TRY(check_room(lav_path_join(arena, root, CACHE_FOLDER), err));
    *out = *root ? in_workspace(arena, root) : NULL;
    LAV_TRY(lav_arena_status(arena, err));
    if (!*out) *out = in_user_cache(arena, name);
    LAV_TRY(lav_arena_status(arena, err));
    if (!*out) *out = in_temporary_directory(arena, name);
    LAV_TRY(lav_arena_status(arena, err));
    if (*out) return LAV_OK;
    return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(*root ? root : NULL),
                    "Set XDG_CACHE_HOME to a folder that you can write to.",
                    "cannot keep a cache in the workspace, the user's cache or the temporary directory");
}

LavStatus lav_state_folder(LavArena *arena, const char *root, const char **out, LavError **err) {
    const char *cache;
    LAV_TRY(lav_cache_folder(arena, root, &cache, err));
    *out = lav_path_join(arena, root, LAV_STATE_FOLDER);
    LAV_TRY(check_room(*out, err));
    if (*out && !can_use(arena, *out)) *out = lav_path_join(arena, cache, "state");
    return *out ? lav_make_folders(*out, err) : lav_fail_nomem(err);
}

static bool is_or_is_elsewhere(LavArena *arena, const char *root, const char *folder) {
    return lav_is_folder(lav_path_join(arena, root, folder)) || access(root, W_OK) != 0;
}

bool lav_may_have_cache(LavArena *arena, const char *root) {
    return is_or_is_elsewhere(arena, root, CACHE_FOLDER);
}

LavStatus lav_find_state_folder(LavArena *arena, const char *root, const char **out, LavError **err) {
    *out = NULL;
    if (is_or_is_elsewhere(arena, root, LAV_STATE_FOLDER)) return lav_state_folder(arena, root, out, err);
    return lav_arena_status(arena, err);
}

const char *lav_file_word(LavArena *arena, const char *name) {
    enum { LONGEST = 60 };
    char *word = lav_format(arena, "%.*s", LONGEST, name);
    for (char *at = word; at && *at; at++)
        if (!lav_ascii_is_alphanumeric(*at) && *at != '-') *at = '_';
    return word;
}

const char *lav_state_name(LavArena *arena, const char *name, uint64_t hash) {
    const char *word = lav_file_word(arena, name);
    return word ? lav_format(arena, "%s-%016" PRIx64, word, hash) : NULL;
}

LavStatus lav_scratch_folder(LavArena *arena, const char **out, LavError **err) {
    char *pattern = lav_format(arena, "%s/lavish-scratch-XXXXXX", lav_temporary_directory());
    if (!pattern) return lav_fail_nomem(err);
    if (!mkdtemp(pattern)) return lav_fail_errno(err, "make a folder in it", lav_temporary_directory());
    *out = pattern;
    return LAV_OK;
}
