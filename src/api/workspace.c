#include "api/workspace.h"

#include <pthread.h>

#include "catalog/dataset.h"
#include "catalog/export.h"
#include "profile/store.h"

enum { OPTIONS_VERSION = 2 };

struct LavWorkspace {
    LavArena *arena;      /* owns the workspace itself */
    const char *root;     /* empty if there is only data */
    const LavModel *data; /* of the files that stand in for a workspace; else NULL */
    LavMonitor monitor;
    LavFetchPolicy fetching;
    LavCacheShelf shelf;
    pthread_mutex_t lock; /* guards the rest, and the catalog's store */
    LavCatalog *catalog;  /* NULL until it is needed */
    struct Opened {
        LavCatalog *catalog;
        struct Opened *older;
    } * opened; /* every catalog so far: queries may still use the older ones' models */
};

/* A folder, or without one the files. */
typedef struct {
    const char *folder;
    const LavDataFile *files;
    size_t count;
} Contents;

static LavStatus set_up(LavWorkspace *workspace, Contents contents, const LavWorkspaceOptions *opts, LavError **err) {
    if (opts && opts->version > OPTIONS_VERSION)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_WORKSPACE_OPTIONS_INIT.",
                        "this library does not know version %u of the workspace options", opts->version);
    if (opts) {
        workspace->monitor.on_warning = opts->on_warning;
        workspace->monitor.on_progress = opts->on_progress;
        workspace->monitor.context = opts->context;
    }
    if (opts && opts->version >= 2) {
        if (opts->fetch > LAV_FETCH_ALWAYS)
            return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "there is no LavFetchWhen %d", (int)opts->fetch);
        workspace->fetching = (LavFetchPolicy){.when = opts->fetch, .stale = opts->stale, .allows_all = opts->allow};
    }
    workspace->root = "";
    LAV_TRY(contents.folder
                ? lav_catalog_find_root(workspace->arena, contents.folder, &workspace->root, err)
                : lav_dataset_of_files(workspace->arena, contents.files, contents.count, &workspace->data, err));
    return pthread_mutex_init(&workspace->lock, NULL) == 0 ? LAV_OK : lav_fail_nomem(err);
}

static LavStatus open_workspace(Contents contents, const LavWorkspaceOptions *opts, LavWorkspace **out,
                                LavError **err) {
    lav_api_begin(err);
    *out = NULL;
    LavArena *arena = lav_arena_new();
    LavWorkspace *workspace = arena ? LAV_NEW(arena, LavWorkspace) : NULL;
    if (workspace) workspace->arena = arena;
    LavStatus st = workspace ? set_up(workspace, contents, opts, err) : lav_fail_nomem(err);
    if (st == LAV_OK) {
        *out = workspace;
    } else {
        lav_arena_free(arena);
    }
    return st;
}

LavStatus lav_workspace_open(const char *folder, const LavWorkspaceOptions *opts, LavWorkspace **out, LavError **err) {
    return open_workspace((Contents){.folder = folder ? folder : "."}, opts, out, err);
}

LavStatus lav_workspace_open_data(const LavDataFile *files, size_t count, const LavWorkspaceOptions *opts,
                                  LavWorkspace **out, LavError **err) {
    return open_workspace((Contents){.files = files, .count = count}, opts, out, err);
}

void lav_workspace_free(LavWorkspace *workspace) {
    if (!workspace) return;
    for (struct Opened *opened = workspace->opened, *older; opened; opened = older) {
        older = opened->older;
        lav_catalog_free(opened->catalog);
        free(opened);
    }
    lav_cache_close(workspace->shelf);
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

LavFetchPolicy lav_workspace_fetching(const LavWorkspace *workspace, bool strict) {
    LavFetchPolicy policy = workspace->fetching;
    policy.strict = strict;
    return policy;
}

LavCacheShelf *lav_workspace_shelf(LavWorkspace *workspace) {
    return &workspace->shelf;
}

/* The caller holds the lock. */
static LavStatus read_catalog(LavWorkspace *workspace, LavError **err) {
    LAV_TRY(lav_check_interrupt(&workspace->monitor, err));
    if (workspace->data)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "data files have no catalog; they can only be queried");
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

/* The caller holds the lock. */
static LavStatus read_profiles(LavWorkspace *workspace, LavArena *arena, LavGraph *out, LavError **err) {
    LAV_TRY(read_catalog(workspace, err));
    const LavModel *model = lav_catalog_model(workspace->catalog);
    return lav_profiles_recall(arena, model, workspace->fetching, &workspace->monitor, out, err);
}

LavStatus lav_workspace_queried(LavWorkspace *workspace, bool catalog, LavArena *arena, const LavModel **out,
                                LavError **err) {
    if (!catalog) return (*out = workspace->data) ? LAV_OK : lav_workspace_model(workspace, out, err);
    LavGraph profiles = {0};
    pthread_mutex_lock(&workspace->lock);
    LavStatus st = read_profiles(workspace, arena, &profiles, err);
    if (st == LAV_OK) st = lav_dataset_of_catalog(arena, workspace->catalog, &profiles, out, err);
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
    LavArena *arena = lav_arena_new();
    if (!arena) return lav_fail_nomem(err);
    LavGraph profiles = {0};
    pthread_mutex_lock(&workspace->lock);
    LavStatus st = read_profiles(workspace, arena, &profiles, err);
    if (st == LAV_OK) st = lav_catalog_export(workspace->catalog, &profiles, syntax, out, err);
    pthread_mutex_unlock(&workspace->lock);
    lav_arena_free(arena);
    return st;
}
