/* Changing a workspace's files: init and load. */
#include "catalog/install.h"

#include "api/confine.h"
#include "base/file.h"
#include "engine/format/report.h"

LavStatus lav_workspace_init(const char *folder, LavError **err) {
    lav_api_begin(err);
    return lav_catalog_init(folder, err);
}

static LavStatus install_files(LavArena *arena, LavWorkspace *workspace, const LavInstall *install, LavInstalled *out,
                               LavError **err) {
    const LavMonitor *monitor = lav_workspace_monitor(workspace);
    LAV_TRY(lav_refuse_confined(workspace, "load files", err));
    LAV_TRY(lav_check_interrupt(monitor, err));
    LAV_TRY(lav_catalog_install(arena, lav_workspace_root(workspace), install, monitor, out, err));
    lav_workspace_forget_model(workspace);
    return LAV_OK;
}

/* The two cells that say what became of a file. */
static void add_outcome(LavArena *arena, LavReport *report, const LavWorkspace *workspace, const LavInstalled *file) {
    lav_report_text(report, lav_path_relative(arena, lav_workspace_root(workspace), file->to));
    lav_report_text(report, file->unchanged ? "unchanged" : "written");
}

static const char *const load_columns[] = {"from", "file", "status"};

static LavStatus load(LavArena *arena, LavWorkspace *workspace, const LavInstall *install, LavReport *report,
                      LavError **err) {
    LavInstalled *files = LAV_NEW_ARRAY(arena, LavInstalled, install->count);
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(install_files(arena, workspace, install, files, err));
    for (size_t i = 0; i < install->count; i++) {
        lav_report_text(report, install->files[i]);
        add_outcome(arena, report, workspace, &files[i]);
    }
    return lav_arena_status(arena, err);
}

LavStatus lav_workspace_load(LavWorkspace *workspace, const char *const *files, size_t count, bool replace,
                             LavRows **out, LavError **err) {
    lav_api_begin(err);
    LavInstall install = {.files = files, .count = count, .replace = replace};
    LavReport *report = lav_report_new(load_columns, LAV_COUNT(load_columns));
    LavArena *arena = lav_arena_new();
    LavStatus st = arena && report ? load(arena, workspace, &install, report, err) : lav_fail_nomem(err);
    lav_arena_free(arena);
    return lav_report_finish(report, st, out, err);
}
