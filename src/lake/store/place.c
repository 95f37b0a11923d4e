#include "lake/store/place.h"

#include "base/buf.h"
#include "base/file.h"

#define HIDDEN ".lavish"
#define ROOT_FILE "folder" /* in a home that is not in its lake: the lake's path */

static LavStatus resolve_folder(LavArena *arena, const char *path, const char **out, LavError **err) {
    if (lav_path_resolve(arena, path, out, err) != LAV_OK) return lav_arena_failed(arena) ? LAV_ERR_NOMEM : LAV_ERR_IO;
    if (lav_is_folder(*out)) return LAV_OK;
    return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(path), "Name the folder that has the tables.", "a lake is a folder");
}

/* `*out` is NULL if it names none. */
static LavStatus read_root(LavArena *arena, const char *home, const char **out, LavError **err) {
    const char *file = lav_path_join(arena, home, ROOT_FILE);
    LavStr text = {0};
    if (lav_is_file(file)) LAV_TRY(lav_file_read(arena, file, &text, err));
    *out = text.length && text.data[0] == '/' ? text.data : NULL;
    return lav_arena_status(arena, err);
}

/* Settling */

static LavStatus make_home(LavArena *arena, const char *above, LavLakePlace *place, LavError **err) {
    const char *home = lav_path_join(arena, above, LAV_LAKE_HOME);
    LavStatus st = lav_make_folders(home, err);
    if (st == LAV_ERR_IO) lav_hint(err, "Give --lake a folder that you may write to, and the index is kept there.");
    return st == LAV_OK ? lav_path_resolve(arena, home, &place->home, err) : st;
}

static LavStatus ignore_in_git(LavArena *arena, const char *folder, LavError **err) {
    const char *file = lav_path_join(arena, folder, ".gitignore");
    if (file && !lav_is_file(file)) lav_file_replace(file, LAV_STR("*\n"), NULL); /* the index works without it */
    return lav_arena_status(arena, err);
}

static LavStatus settle_elsewhere(LavArena *arena, const char *elsewhere, LavLakePlace *place, LavError **err) {
    const char *earlier;
    if (lav_is_folder(lav_path_join(arena, elsewhere, HIDDEN "/" LAV_LAKE_HOME)))
        return lav_fail(err, LAV_ERR_CONFLICT, LAV_IN_FILE(elsewhere), "Give --lake another folder.",
                        "this is a lake itself");
    LAV_TRY(make_home(arena, elsewhere, place, err));
    LAV_TRY(read_root(arena, place->home, &earlier, err));
    if (lav_same_text(earlier, place->root)) return LAV_OK;
    if (lav_is_folder(earlier) && !lav_is_same_file(earlier, place->root))
        return lav_fail(err, LAV_ERR_CONFLICT, LAV_IN_FILE(place->home), "Give --lake another folder, or remove this.",
                        "this is the index of %s", earlier);
    LAV_TRY(ignore_in_git(arena, place->home, err));
    return lav_file_replace(lav_path_join(arena, place->home, ROOT_FILE), lav_str(place->root), err);
}

LavStatus lav_lake_settle(LavArena *arena, const char *folder, const char *elsewhere, LavLakePlace *out,
                          LavError **err) {
    LAV_TRY(resolve_folder(arena, folder, &out->root, err));
    const char *hidden = lav_path_join(arena, out->root, HIDDEN);
    if (!hidden) return lav_fail_nomem(err);
    if (elsewhere && !lav_is_same_file(elsewhere, out->root) && !lav_is_same_file(elsewhere, hidden))
        return settle_elsewhere(arena, elsewhere, out, err);
    LAV_TRY(make_home(arena, hidden, out, err));
    return ignore_in_git(arena, hidden, err);
}

/* Locating */

static LavStatus locate_root(LavArena *arena, const char *folder, LavLakePlace *place, LavError **err) {
    LAV_TRY(read_root(arena, place->home, &place->root, err));
    if (!place->root && lav_same_text(lav_path_base(folder), HIDDEN)) place->root = lav_path_folder(arena, folder);
    LAV_TRY(lav_arena_status(arena, err));
    if (lav_is_folder(place->root)) return LAV_OK;
    const char *hint = LAV_PHRASE(arena, "Run `lavish index DIR --lake %s` with its folder.",
                                  lav_or_empty(lav_shell_word(arena, folder)));
    if (!place->root)
        return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(place->home), hint, "the index no longer says whose it is");
    return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(place->home), hint, "the lake of this index, %s, is gone",
                    place->root);
}

/* Leaves the home NULL if there is none. */
static LavStatus look_in(LavArena *arena, const char *folder, LavLakePlace *place, LavError **err) {
    *place = (LavLakePlace){folder, lav_path_join(arena, folder, HIDDEN "/" LAV_LAKE_HOME)};
    if (lav_is_folder(place->home)) return LAV_OK;
    place->home = lav_path_join(arena, folder, LAV_LAKE_HOME);
    if (lav_is_folder(place->home)) return locate_root(arena, folder, place, err);
    place->home = NULL;
    return lav_arena_status(arena, err);
}

LavStatus lav_lake_locate(LavArena *arena, const char *path, bool looks_above, LavLakePlace *out, LavError **err) {
    const char *folder = NULL;
    LAV_TRY(resolve_folder(arena, path, &folder, err));
    LAV_TRY(look_in(arena, folder, out, err));
    while (!out->home && looks_above && strcmp(folder, "/") != 0) {
        if (!(folder = lav_path_folder(arena, folder))) return lav_fail_nomem(err);
        LAV_TRY(look_in(arena, folder, out, err));
    }
    if (out->home) return LAV_OK;
    if (looks_above)
        return lav_fail(err, LAV_ERR_IO, LAV_NOWHERE, "Run `lavish index DIR`, and then search with --lake DIR.",
                        "neither this folder nor one above it has the index of a lake");
    const char *hint = LAV_PHRASE(arena, "Run `lavish index %s` first.", lav_or_empty(lav_shell_word(arena, path)));
    return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(path), hint, "the folder has no index");
}
