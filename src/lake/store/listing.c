#include "lake/store/listing.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

#include "base/file.h"
#include "base/map.h"
#include "base/parallel.h"
#include "source/local.h"

typedef struct {
    const char *path;
    size_t length;
    int descriptor;
} Root;

static LavStatus open_root(const char *path, Root *out, LavError **err) {
    *out = (Root){path, strlen(path), open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    return out->descriptor < 0 ? lav_fail_errno(err, "list the folder", path) : LAV_OK;
}

/* 0, with errno set, for what is not there. */
static uint64_t stamp_at(const Root *root, const char *path, struct stat *info) {
    char whole[PATH_MAX];
    errno = ENAMETOOLONG;
    if (root->length + strlen(path) + 2 > sizeof whole || fstatat(root->descriptor, path, info, 0) != 0) return 0;
    stpcpy(stpcpy(stpcpy(whole, root->path), "/"), path);
    return lav_stamp_of(whole, info);
}

/* Listing */

typedef struct {
    LavArena *arena;
    Root root;
    const LavMonitor *monitor;
    LavMap visited;  /* folders, by device and inode */
    LavTexts linked; /* folders behind links. They wait, so that one which has a path of its own is listed by that */
    LavListing *out;
} Walk;

static bool is_first_visit(Walk *walk, const struct stat *folder) {
    const uint64_t identity[] = {folder->st_dev, folder->st_ino};
    LavStr key = {lav_memdup(walk->arena, identity, sizeof identity), sizeof identity};
    return key.data && !lav_map_get(&walk->visited, key) && lav_map_put(walk->arena, &walk->visited, key, key.data);
}

static void add_fault(Walk *walk, LavListed listed, const char *verb) {
    listed.fault = lav_format(walk->arena, "cannot %s: %s", verb, strerror(errno));
    LAV_PUSH(walk->arena, &walk->out->files, listed);
}

static int is_wanted(const struct dirent *entry) {
    return entry->d_name[0] != '.' && !lav_starts_with(entry->d_name, LAV_OFFICE_LOCK) &&
           strcmp(entry->d_name, LAV_LAKE_HOME) != 0;
}

static bool is_link(const Walk *walk, const char *path) {
    struct stat info;
    return fstatat(walk->root.descriptor, path, &info, AT_SYMLINK_NOFOLLOW) == 0 && S_ISLNK(info.st_mode);
}

static LavStatus visit(Walk *walk, const char *path, bool follows_link, LavError **err);

static LavStatus visit_folder(Walk *walk, LavListed folder, LavError **err) {
    struct dirent **entries;
    bool is_root = strcmp(folder.path, ".") == 0;
    int count = scandirat(walk->root.descriptor, folder.path, &entries, is_wanted, alphasort);
    if (count < 0 && is_root) return lav_fail_errno(err, "list the folder", walk->root.path);
    if (count < 0) {
        add_fault(walk, folder, "list the folder");
        return LAV_OK;
    }
    LavStatus st = LAV_PUSH(walk->arena, &walk->out->folders, folder) ? LAV_OK : lav_fail_nomem(err);
    for (int i = 0; i < count; free(entries[i++])) {
        const char *name = entries[i]->d_name;
        if (st != LAV_OK) continue;
        st = visit(walk, is_root ? lav_strdup(walk->arena, name) : lav_path_join(walk->arena, folder.path, name), false,
                   err);
    }
    free(entries);
    return st;
}

static LavStatus visit(Walk *walk, const char *path, bool follows_link, LavError **err) {
    struct stat info;
    if (!path) return lav_fail_nomem(err);
    LAV_TRY(lav_check_interrupt(walk->monitor, err));
    lav_progress(walk->monitor, "listing", walk->out->files.count, 0);
    LavListed listed = {.path = path, .stamp = stamp_at(&walk->root, path, &info)};
    if (!listed.stamp) {
        add_fault(walk, listed, "read it");
    } else if (!S_ISDIR(info.st_mode)) {
        listed.size = (uint64_t)info.st_size;
        listed.fault = S_ISREG(info.st_mode) ? NULL : "it is a pipe, a socket or a device";
        LAV_PUSH(walk->arena, &walk->out->files, listed);
    } else if (!follows_link && is_link(walk, path)) {
        LAV_PUSH(walk->arena, &walk->linked, path);
    } else if (is_first_visit(walk, &info)) {
        listed.is_folder = true;
        return visit_folder(walk, listed, err);
    }
    return LAV_OK;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const LavListed *)a)->path, ((const LavListed *)b)->path);
}

LavStatus lav_lake_list(LavArena *arena, LavLakePlace place, const LavMonitor *monitor, LavListing *out,
                        LavError **err) {
    Walk walk = {.arena = arena, .monitor = monitor, .out = out};
    *out = (LavListing){0};
    LAV_TRY(open_root(place.root, &walk.root, err));
    LavStatus st = visit(&walk, ".", true, err);
    LAV_EACH (path, walk.linked)
        if (st == LAV_OK) st = visit(&walk, path, true, err);
    close(walk.root.descriptor);
    LAV_SORT(out->files, by_path);
    return st == LAV_OK ? lav_arena_status(arena, err) : st;
}

/* Checking */

typedef struct {
    const char *root;
    const LavManifest *manifest;
    atomic_bool has_changed;
} Check;

/* The folders come first, and then the entries. */
static LavStoredFolder known_at(const LavManifest *manifest, size_t index) {
    if (index < manifest->folders.count) return manifest->folders.items[index];
    const LavStoredEntry *entry = &manifest->entries.items[index - manifest->folders.count];
    return (LavStoredFolder){entry->facts.stamp, entry->path};
}

/* Threads that shared a descriptor would contend for it. */
static bool check_stamps(void *context, unsigned worker, size_t first, size_t end) {
    (void)worker;
    Check *check = context;
    Root root;
    if (check->has_changed || open_root(check->root, &root, NULL) != LAV_OK) {
        check->has_changed = true;
        return true;
    }
    for (size_t i = first; i < end; i++) {
        LavStoredFolder known = known_at(check->manifest, i);
        struct stat info;
        if (stamp_at(&root, check->manifest->texts.items + known.path, &info) != known.stamp) check->has_changed = true;
    }
    close(root.descriptor);
    return true;
}

LavStatus lav_lake_is_unchanged(LavLakePlace place, const LavManifest *manifest, const LavMonitor *monitor, bool *out,
                                LavError **err) {
    enum { BATCH = 256 };
    Check check = {.root = place.root, .manifest = manifest};
    LavLoop loop = {check_stamps, &check, manifest->folders.count + manifest->entries.count, BATCH, .monitor = monitor};
    LavStatus st = lav_parallel(&loop, err);
    *out = !check.has_changed;
    return st;
}
