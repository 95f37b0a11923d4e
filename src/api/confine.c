#include "api/confine.h"
#include "api/query.h"
#include "base/file.h"
#include "catalog/confine/confine.h"
#include "engine/format/report.h"

static bool may_be_data(const char *path) {
    if (lav_starts_with(path, "wrappers/"))
        return !lav_has_extension(path, ".trig") && !lav_has_extension(path, ".baseline");
    return !lav_starts_with(path, "ontologies/") && !lav_starts_with(path, "queries/") &&
           !lav_starts_with(path, "links/");
}

LavStatus lav_workspace_files(LavWorkspace *workspace, const char *prefix, size_t most, LavRows **out, LavError **err) {
    static const char *const columns[] = {"file"};
    lav_api_begin(err);
    LavConfines confines = {lav_arena_new(), lav_workspace_root(workspace), .err = err};
    LavReport *report = lav_report_new(columns, LAV_COUNT(columns));
    LavTexts paths = {0};
    LavStatus st = confines.arena ? LAV_OK : lav_fail_nomem(err);
    if (st == LAV_OK && *confines.root)
        st = lav_confined_files(&confines, lav_or_empty(prefix), may_be_data, most, &paths);
    LAV_EACH (path, paths) lav_report_text(report, path);
    lav_arena_free(confines.arena);
    return lav_report_finish(report, st, out, err);
}

LavStatus lav_refuse_confined(const LavWorkspace *workspace, const char *deed, LavError **err) {
    if (!lav_is_confined(workspace)) return LAV_OK;
    return lav_fail(err, LAV_ERR_DENIED, LAV_NOWHERE, "The operator can do that with the command.",
                    "a request from outside may not %s", deed);
}

LavStatus lav_find_permitted_query(LavArena *arena, const LavWorkspace *workspace, const char *name, const char **path,
                                   LavError **err) {
    const char *root = lav_workspace_root(workspace);
    LavTexts saved = {0};
    if (!lav_is_confined(workspace)) return lav_find_query(arena, root, name, path, err);
    if (!*root) return lav_refuse_confined(workspace, "read a file", err);
    if (*name == '/') LAV_TRY(lav_saved_queries(arena, root, &saved, err));
    *path = name;
    return lav_texts_have(saved, lav_str(name)) ? LAV_OK : lav_find_saved_query(arena, root, name, path, err);
}
