/* Telling that a workspace's files have changed, without reading them. */
#include <sys/stat.h>

#include "api/workspace.h"
#include "base/clock.h"
#include "base/file.h"
#include "catalog/frozen.h"
#include "catalog/links/read.h"
#include "wrangle/hints.h"

/* A file's times come from a clock that ticks at least this often. */
enum { TICK_MS = 20 };

static LavStatus list_folder(LavArena *arena, const LavModel *model, const char *folder, LavTexts *paths,
                             LavError **err) {
    return lav_list_files(arena, lav_path_join(arena, model->root, folder), paths, err);
}

/* The catalog tells by their contents which of them a frozen wrapper still holds. */
static void list_held(LavArena *arena, const LavWrapper *thawed, LavTexts *paths) {
    LavDocuments files = lav_local_files(arena, thawed);
    LAV_EACH (file, files) LAV_PUSH(arena, paths, file.location);
}

static LavStatus list_files(LavArena *arena, const LavModel *model, LavTexts *paths, LavError **err) {
    LavTexts beside_wrappers = {0};
    LAV_TRY(list_folder(arena, model, "ontologies", paths, err));
    LAV_TRY(list_folder(arena, model, LAV_LINKS_FOLDER, paths, err));
    LAV_TRY(list_folder(arena, model, "queries", paths, err));
    LAV_TRY(list_folder(arena, model, LAV_WRANGLES_FOLDER, paths, err));
    LAV_TRY(list_folder(arena, model, "wrappers", &beside_wrappers, err));
    LAV_EACH (path, beside_wrappers)
        if (lav_has_extension(path, ".trig")) LAV_PUSH(arena, paths, path);
    LAV_EACH (wrapper, model->wrappers) {
        if (wrapper->thawed) list_held(arena, wrapper->thawed, paths);
        LAV_EACH (attribute, wrapper->attributes)
            if (attribute->recode_file) LAV_PUSH(arena, paths, attribute->recode_file);
    }
    return lav_arena_status(arena, err);
}

/* A file that changed within this tick may change again and look the same, so its stamp differs from any later one. */
static uint64_t add_file(uint64_t stamp, const char *path, int64_t now) {
    struct stat info;
    stamp = lav_hash(stamp, lav_str(path));
    if (stat(path, &info) != 0) return stamp;
    int64_t age = now - ((int64_t)info.st_ctim.tv_sec * LAV_SECOND + info.st_ctim.tv_nsec / 1000000);
    uint64_t traits[] = {info.st_ino, (uint64_t)info.st_size, (uint64_t)info.st_ctim.tv_sec,
                         (uint64_t)info.st_ctim.tv_nsec, age >= 0 && age < TICK_MS};
    return lav_hash(stamp, (LavStr){(const char *)traits, sizeof traits});
}

LavStatus lav_workspace_stamp(LavWorkspace *workspace, uint64_t *stamp, LavError **err) {
    const LavModel *model;
    LavTexts paths = {0};
    lav_api_begin(err);
    *stamp = 0;
    LAV_TRY(lav_workspace_model(workspace, &model, err));
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? list_files(arena, model, &paths, err) : lav_fail_nomem(err);
    int64_t now = lav_wall_time();
    LAV_EACH (path, paths) *stamp = add_file(*stamp, path, now);
    lav_arena_free(arena);
    return st;
}
