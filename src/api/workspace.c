#include "api/workspace.h"

#include <pthread.h>

#include "catalog/export.h"

enum { OPTIONS_VERSION = 1 };

struct LavWorkspace {
    LavArena *arena; /* owns the workspace itself */
    const char *root;
    LavMonitor monitor;
    pthread_mutex_t lock; /* guards the rest, and the catalog's store */
    LavCatalog *catalog;  /* NULL until it is needed */
    struct Opened {
        LavCatalog *catalog;
        struct Opened *older;
    } * opened; /* every catalog so far: queries may still use the older ones' models */
};

static LavStatus set_up(LavWorkspace *workspace, const char *folder, const LavWorkspaceOptions *opts, LavError **err) {
    if (opts && opts->version > OPTIONS_VERSION)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_WORKSPACE_OPTIONS_INIT.",
                        "this library does not know version %u of the workspace options", opts->version);
    if (opts) {
        workspace->monitor.on_warning = opts->on_warning;
        workspace->monitor.on_progress = opts->on_progress;
        workspace->monitor.context = opts->context;
    }
    LAV_TRY(lav_catalog_find_root(workspace->arena, folder, &workspace->root, err));
    return pthread_mutex_init(&workspace->lock, NULL) == 0 ? LAV_OK : lav_fail_nomem(err);
}

LavStatus lav_workspace_open(const char *folder, const LavWorkspaceOptions *opts, LavWorkspace **out, LavError **err) {
    lav_api_begin(err);
    *out = NULL;
    LavArena *arena = lav_arena_new();
    LavWorkspace *workspace = arena ? LAV_NEW(arena, LavWorkspace) : NULL;
    if (workspace) workspace->arena = arena;
    LavStatus st = workspace ? set_up(workspace, folder, opts, err) : lav_fail_nomem(err);
    if (st == LAV_OK) {
        *out = workspace;
    } else {
        lav_arena_free(arena);
    }
    return st;
}

void lav_workspace_free(LavWorkspace *workspace) {
    if (!workspace) return;
    for (struct Opened *opened = workspace->opened, *older; opened; opened = older) {
        older = opened->older;
        lav_catalog_free(opened->catalog);
        free(opened);
    }
    pthread_mutex_destroy(&workspace->lock);
    lav_arena_free(workspace->arena);
}

const char *lav_workspace_root(const LavWorkspace *workspace) {
    return workspace->root;
}

void lav_workspace_interrupt(LavWorkspace *workspace) {
    atomic_store(&workspace->monitor.interrupted, true);
}

const LavMonitor *lav_workspace_monitor(const LavWorkspace *workspace) {
    return &workspace->monitor;
}

/* The caller holds the lock. */
static LavStatus read_catalog(LavWorkspace *workspace, LavError **err) {
    LAV_TRY(lav_check_interrupt(&workspace->monitor, err));
    if (workspace->catalog) return LAV_OK;
    LavCatalog *catalog = NULL;
    LAV_TRY(lav_catalog_open(workspace->root, &workspace->monitor, &catalog, err));
    struct Opened *opened = lav_calloc(sizeof *opened);
    if (!opened) {
        lav_catalog_free(catalog);
        return lav_fail_nomem(err);
    }
    *opened = (struct Opened){catalog, workspace->opened};
    workspace->opened = opened;
    workspace->catalog = catalog;
    return LAV_OK;
}

LavStatus lav_workspace_model(LavWorkspace *workspace, const LavModel **out, LavError **err) {
    pthread_mutex_lock(&workspace->lock);
    LavStatus st = read_catalog(workspace, err);
    *out = st == LAV_OK ? lav_catalog_model(workspace->catalog) : NULL;
    pthread_mutex_unlock(&workspace->lock);
    return st;
}

void lav_workspace_forget_model(LavWorkspace *workspace) {
    pthread_mutex_lock(&workspace->lock);
    workspace->catalog = NULL;
    pthread_mutex_unlock(&workspace->lock);
}

LavStatus lav_workspace_export_catalog(LavWorkspace *workspace, LavSyntax syntax, FILE *out, LavError **err) {
    lav_api_begin(err);
    pthread_mutex_lock(&workspace->lock);
    LavStatus st = read_catalog(workspace, err);
    if (st == LAV_OK) st = lav_catalog_export(workspace->catalog, syntax, out, err);
    pthread_mutex_unlock(&workspace->lock);
    return st;
}
