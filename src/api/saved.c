/* Saved queries. queries/reports/top.walk answers to "top", "reports/top" and either with its extension. */
#include <unistd.h>

#include "api/query.h"
#include "base/file.h"

static const char *folder_of(LavArena *arena, const char *root) {
    return lav_path_join(arena, root, "queries");
}

LavStatus lav_saved_queries(LavArena *arena, const char *root, LavTexts *paths, LavError **err) {
    LavTexts all = {0};
    const char *folder = folder_of(arena, root);
    LAV_TRY(folder ? lav_list_files(arena, folder, &all, err) : lav_fail_nomem(err));
    LAV_EACH (path, all) {
        if (lav_ends_with(path, ".walk") || lav_ends_with(path, ".rq")) LAV_PUSH(arena, paths, path);
    }
    return lav_arena_status(arena, err);
}

static LavStr without_extension(const char *path) {
    return (LavStr){path, strlen(path) - strlen(lav_path_extension(path))};
}

static bool answers_to(const char *path, const char *name) {
    return strcmp(path, name) == 0 || lav_str_is(without_extension(path), name);
}

static LavStatus unknown(LavArena *arena, LavTexts saved, const char *name, LavError **err) {
    LavTexts names = {0};
    LAV_EACH (path, saved) LAV_PUSH(arena, &names, lav_str_copy(arena, without_extension(lav_path_base(path))).data);
    LAV_TRY(lav_arena_status(arena, err));
    const char *nearest = lav_nearest_name(name, names.items, names.count);
    LavStatus st =
        lav_fail(err, LAV_ERR_IO, LAV_NOWHERE, "Saved queries are in queries/. To give the text itself, use -e.",
                 "there is no file or saved query \"%s\"", name);
    if (nearest) lav_hint(err, "Did you mean %s?", nearest);
    return st;
}

static LavStatus ambiguous(LavTexts found, size_t folder_length, const char *name, LavError **err) {
    LavBuf choices = {0};
    LAV_EACH (path, found) lav_buf_printf(&choices, "%s%s", path_index ? ", " : "", path + folder_length);
    LavStatus st = lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, NULL, "several saved queries are called \"%s\"", name);
    lav_hint(err, "Name one of: %s.", lav_buf_str(&choices).data);
    lav_buf_free(&choices);
    return st;
}

LavStatus lav_find_query(LavArena *arena, const char *root, const char *name, const char **path, LavError **err) {
    *path = name;
    if (!*root) return LAV_OK;
    if (access(name, F_OK) == 0 && !lav_is_folder(name)) return LAV_OK;
    LavTexts saved = {0}, by_path = {0}, by_base = {0};
    const char *folder = folder_of(arena, root);
    LAV_TRY(lav_saved_queries(arena, root, &saved, err));
    size_t folder_length = strlen(folder) + 1;
    LAV_EACH (file, saved) {
        if (answers_to(file + folder_length, name)) LAV_PUSH(arena, &by_path, file);
        if (answers_to(lav_path_base(file), name)) LAV_PUSH(arena, &by_base, file);
    }
    LAV_TRY(lav_arena_status(arena, err));
    LavTexts found = by_path.count ? by_path : by_base;
    if (found.count != 1)
        return found.count ? ambiguous(found, folder_length, name, err) : unknown(arena, saved, name, err);
    *path = found.items[0];
    return LAV_OK;
}
