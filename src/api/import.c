/* Importing another tool's mapping. */
#include "import/import.h"

#include "api/confine.h"
#include "base/file.h"
#include "engine/format/report.h"

enum { OPTIONS_VERSION = 1 };

static const char *const columns[] = {"file", "status", "contents"};

static LavStatus import(LavArena *arena, LavWorkspace *workspace, const char *const *paths, size_t count,
                        const LavImportOptions *opts, LavReport *report, LavError **err) {
    const char *root = lav_workspace_root(workspace);
    const LavMonitor *monitor = lav_workspace_monitor(workspace);
    const LavModel *model = NULL;
    LavImportedFiles files = {0};
    if (opts->version > OPTIONS_VERSION)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL,
                        "this library does not know version %u of the import options", opts->version);
    if (!count) return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "there is no file to import");
    LAV_TRY(lav_refuse_confined(workspace, "import files", err));
    LavTexts mapping = {0};
    for (size_t i = 0; i < count; i++)
        if (!LAV_PUSH(arena, &mapping, paths[i])) return lav_fail_nomem(err);
    /* The import may mend the workspace's faults. Those that it doesn't are reported when it is validated. */
    LavStatus st = lav_workspace_model(workspace, &model, NULL);
    if (st == LAV_ERR_NOMEM) return lav_fail_nomem(err);
    LAV_TRY(lav_check_interrupt(monitor, err));
    LAV_TRY(lav_import(arena, root, st == LAV_OK ? model : NULL, mapping, opts, monitor, &files, err));
    lav_workspace_forget_model(workspace);
    LAV_EACH (file, files) {
        lav_report_text(report, lav_path_relative(arena, root, file.path));
        lav_report_text(report, file.unchanged ? "unchanged" : "written");
        lav_report_text(report, file.contents);
    }
    return lav_arena_status(arena, err);
}

LavStatus lav_workspace_import(LavWorkspace *workspace, const char *const *files, size_t count,
                               const LavImportOptions *opts, LavRows **out, LavError **err) {
    static const LavImportOptions defaults = LAV_IMPORT_OPTIONS_INIT;
    lav_api_begin(err);
    LavReport *report = lav_report_new(columns, LAV_COUNT(columns));
    LavArena *arena = lav_arena_new();
    LavStatus st = arena && report ? import(arena, workspace, files, count, opts ? opts : &defaults, report, err)
                                   : lav_fail_nomem(err);
    lav_arena_free(arena);
    return lav_report_finish(report, st, out, err);
}
