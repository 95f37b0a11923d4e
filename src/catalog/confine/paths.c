#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <sys/stat.h>

#include "base/file.h"
#include "catalog/confine/confine.h"
#include "term/cursor.h"

#define WILDCARDS "*?["
#define ADVICE "Name a file in the workspace, from its root. The operator can copy it there, or use `lavish release`."

/* Spelling */

/* Any name may come first once the wrapper's file has moved, so none may look like the start of another location. */
static const char *flaw_of_name(LavStr name) {
    LavStr rest = name;
    if (!name.length) return "is absolute, or has an empty name in it";
    if (lav_str_is(name, "..")) return "has .. in it";
    if (*name.data == '.') return "names something hidden";
    if (*name.data == '~') return "names a home folder";
    if (lav_take_while(&rest, lav_ascii_is_letter).length && lav_take_char(&rest, ':')) return "has a scheme in it";
    return NULL;
}

static const char *flaw_of_path(const char *path) {
    if (lav_has_variable(path)) return "has an environment variable in it";
    if (strpbrk(path, "\\{}")) return "has a brace or a backslash in it";
    if (strlen(path) >= PATH_MAX) return "is too long";
    LavStr rest = lav_str(path);
    const char *flaw;
    do flaw = flaw_of_name(lav_take_until(&rest, "/"));
    while (!flaw && lav_take_char(&rest, '/') && rest.length);
    return flaw;
}

/* Folders */

typedef enum { ABSENT, PLAIN_FILE, FOLDER, SPECIAL, ASTRAY } Entry;

/* A link to nothing counts as one that leads out, so that neither tells what is there. */
static Entry entry_at(const LavConfines *confines, const char *path, bool *is_link) {
    char target[PATH_MAX];
    size_t root = strlen(confines->root);
    struct stat info;
    if (!path || lstat(path, &info) != 0) return ABSENT;
    *is_link = S_ISLNK(info.st_mode);
    if (*is_link && (!realpath(path, target) || !lav_starts_with(target, confines->root) || target[root] != '/' ||
                     strstr(target + root, "/.") || stat(target, &info) != 0))
        return ASTRAY;
    return S_ISREG(info.st_mode) ? PLAIN_FILE : S_ISDIR(info.st_mode) ? FOLDER : SPECIAL;
}

/* Sorted, and without hidden ones. A folder that is closed to us is so to a glob too. */
static LavStatus list_names(const LavConfines *confines, const char *folder, LavTexts *names) {
    DIR *listing = opendir(folder);
    if (!listing) return errno == EACCES ? LAV_OK : lav_fail_errno(confines->err, "list the folder", folder);
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (*entry->d_name != '.') LAV_PUSH(confines->arena, names, lav_strdup(confines->arena, entry->d_name));
    closedir(listing);
    LAV_TRY(lav_arena_status(confines->arena, confines->err));
    LAV_SORT(*names, lav_compare_texts);
    return LAV_OK;
}

/* Following a path. A glob would follow links before they could be judged, so this goes name by name. */

typedef struct {
    const LavConfines *confines;
    const char *path;
    LavWhere where;
} Way;

static LavStatus follow(const Way *way, const char *folder, LavStr rest) {
    const LavConfines *confines = way->confines;
    const char *wanted = lav_str_copy(confines->arena, lav_take_until(&rest, "/")).data;
    LavTexts names = {0};
    if (!wanted) return lav_fail_nomem(confines->err);
    bool goes_on = lav_take_char(&rest, '/') && rest.length, is_link;
    if (strpbrk(wanted, WILDCARDS)) LAV_TRY(list_names(confines, folder, &names));
    lav_texts_add_new(confines->arena, &names, wanted);
    LAV_EACH (name, names) {
        if (strcmp(name, wanted) != 0 && fnmatch(wanted, name, 0) == FNM_NOMATCH) continue;
        const char *path = lav_path_join(confines->arena, folder, name);
        Entry entry = entry_at(confines, path, &is_link);
        if (entry == ASTRAY || (entry == SPECIAL && !goes_on))
            return lav_deny(confines, way->where, ADVICE, "the path \"%s\" leads to %s", way->path,
                            entry == ASTRAY ? "a link whose target is not among the workspace's visible files"
                                            : "a pipe or a device");
        if (entry == FOLDER && goes_on) LAV_TRY(follow(way, path, rest));
    }
    return lav_arena_status(confines->arena, confines->err);
}

LavStatus lav_confine_path(const LavConfines *confines, const char *path, LavWhere where) {
    const char *plain = path + (lav_starts_with(path, "./") ? strlen("./") : 0), *flaw = flaw_of_path(plain);
    if (flaw) return lav_deny(confines, where, ADVICE, "the path \"%s\" %s", path, flaw);
    return follow(&(Way){confines, path, where}, confines->root, lav_str(plain));
}

/* Listing */

typedef struct {
    const LavConfines *confines;
    const char *prefix;
    bool (*is_wanted)(const char *path);
    size_t most;
    LavTexts *paths;
} Listing;

/* `folder` is empty, or ends with a slash. Links to folders are not followed, since they may go round. */
static LavStatus list_below(const Listing *l, const char *folder) {
    LavArena *arena = l->confines->arena;
    LavTexts names = {0};
    LAV_TRY(list_names(l->confines, LAV_PHRASE(arena, "%s/%s", l->confines->root, folder), &names));
    for (size_t i = 0; i < names.count && l->paths->count < l->most; i++) {
        const char *path = LAV_PHRASE(arena, "%s%s", folder, names.items[i]), *inner = LAV_PHRASE(arena, "%s/", path);
        bool has_prefix = lav_starts_with(path, l->prefix), is_link = false;
        if (flaw_of_path(path) || !(has_prefix || lav_starts_with(l->prefix, inner))) continue;
        Entry entry = entry_at(l->confines, lav_path_join(arena, l->confines->root, path), &is_link);
        if (entry == PLAIN_FILE && has_prefix && l->is_wanted(path)) LAV_PUSH(arena, l->paths, path);
        if (entry == FOLDER && !is_link) LAV_TRY(list_below(l, inner));
    }
    return lav_arena_status(arena, l->confines->err);
}

LavStatus lav_confined_files(const LavConfines *confines, const char *prefix, bool (*is_wanted)(const char *path),
                             size_t most, LavTexts *paths) {
    return list_below(&(Listing){confines, prefix, is_wanted, most, paths}, "");
}
