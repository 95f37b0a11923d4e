/* Their parent's lock keeps a sweep from taking one that is made but not yet locked. */
#include "engine/duckdb/work.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"
#include "base/lock.h"

#define PARENT "duckdb/work"

static const char *next_name(DIR *listing) {
    const struct dirent *entry;
    while ((entry = readdir(listing)) && entry->d_name[0] == '.') continue;
    return entry ? entry->d_name : NULL;
}

/* It holds only files. With `if_abandoned`, nothing happens if it is locked. */
static void remove_folder(int parent, const char *name, bool if_abandoned) {
    int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0) return;
    DIR *listing = if_abandoned && flock(folder, LOCK_EX | LOCK_NB) != 0 ? NULL : fdopendir(folder);
    if (!listing) {
        close(folder);
        return;
    }
    for (const char *file; (file = next_name(listing));) unlinkat(folder, file, 0);
    unlinkat(parent, name, AT_REMOVEDIR);
    closedir(listing);
}

static void remove_own(void *path) {
    remove_folder(AT_FDCWD, path, false);
}

static LavStatus make(LavArena *arena, LavArena *turn, const char *parent, const LavMonitor *monitor, const char **out,
                      LavError **err) {
    char *path = lav_format(arena, "%s/XXXXXX", lav_or_empty(parent));
    if (!path) return lav_fail_nomem(err);
    LAV_TRY(lav_make_folders(parent, err));
    LAV_TRY(lav_lock_folder(turn, parent, LAV_LOCK_SHARED, monitor, err));
    if (!mkdtemp(path)) return lav_fail_errno(err, "make a folder in it", parent);
    if (!lav_arena_own(arena, path, remove_own)) return lav_fail_nomem(err);
    *out = path;
    return lav_lock_folder(arena, path, LAV_LOCK_EXCLUSIVE, monitor, err);
}

LavStatus lav_work_folder(LavArena *arena, const char *cache_folder, const LavMonitor *monitor, const char **out,
                          LavError **err) {
    LavArena *turn = lav_arena_new();
    if (!turn) return lav_fail_nomem(err);
    LavStatus st = make(arena, turn, lav_path_join(turn, cache_folder, PARENT), monitor, out, err);
    lav_arena_free(turn);
    return st;
}

static LavStatus sweep(LavArena *turn, const char *parent, const LavMonitor *monitor, LavError **err) {
    if (!lav_is_folder(parent)) return lav_arena_status(turn, err);
    LAV_TRY(lav_lock_folder(turn, parent, LAV_LOCK_EXCLUSIVE, monitor, err));
    DIR *listing = opendir(parent);
    if (!listing) return lav_fail_errno(err, "list the folder", parent);
    for (const char *name; (name = next_name(listing));) remove_folder(dirfd(listing), name, true);
    closedir(listing);
    return LAV_OK;
}

LavStatus lav_work_folders_sweep(const char *cache_folder, const LavMonitor *monitor, LavError **err) {
    LavArena *turn = lav_arena_new();
    LavStatus st = turn ? sweep(turn, lav_path_join(turn, cache_folder, PARENT), monitor, err) : lav_fail_nomem(err);
    lav_arena_free(turn);
    return st;
}
