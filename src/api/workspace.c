#include "api/workspace.h"

#include <pthread.h>

#include "catalog/confine/confine.h"
#include "catalog/dataset.h"
#include "catalog/export.h"
#include "profile/store.h"

enum { OPTIONS_VERSION = 3 };

/* What all the handles on a workspace share. */
typedef struct {
    LavArena *arena; /* owns it */
    atomic_uint handles;
    const char *root;     /* empty if there is only data */
    const LavModel *data; /* of the files that stand in for a workspace; else NULL */
    LavCacheShelf shelf;
    _Atomic(LavCatalog *) catalog; /* NULL until it is needed; it never changes, and is read without the lock */
    pthread_mutex_t lock;          /* held to set that, and guards the rest */
    struct Opened {
        LavCatalog *catalog;
        const LavGiveaways *giveaways; /* NULL until they are needed */
        LavArena *arena;               /* for those */
        struct Opened *older;
    } * opened; /* every catalog so far: queries may still use the older ones' models */
} Core;

struct LavWorkspace {
    LavArena *arena; /* owns the handle itself */
    Core *core;
    LavMonitor monitor;
    LavFetchPolicy fetching;
};

/* A folder, or without one the files. */
typedef struct {
    const char *folder;
    const LavDataFile *files;
    size_t count;
} Contents;

static LavStatus read_options(LavWorkspace *workspace, const LavWorkspaceOptions *opts, LavError **err) {
    if (!opts) return LAV_OK;
    if (opts->version > OPTIONS_VERSION)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_WORKSPACE_OPTIONS_INIT.",
                        "this library does not know version %u of the workspace options", opts->version);
    workspace->monitor.on_warning = opts->on_warning;
    workspace->monitor.on_progress = opts->on_progress;
    workspace->monitor.context = opts->context;
    if (opts->version < 2) return LAV_OK;
    if (opts->fetch > LAV_FETCH_ALWAYS)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "there is no LavFetchWhen %d", (int)opts->fetch);
    LavFetchPolicy *policy = &workspace->fetching;
    *policy = (LavFetchPolicy){.when = opts->fetch, .stale = opts->stale, .allows_all = opts->allow};
    if (opts->version < 3) return LAV_OK;
    policy->is_confined = opts->confined;
    policy->never_waits = opts->never_waits;
    for (size_t i = 0; i < opts->host_count; i++)
        LAV_PUSH(workspace->arena, &policy->hosts, lav_strdup(workspace->arena, opts->hosts[i]));
    return lav_arena_status(workspace->arena, err);
}

/* It has no core yet. */
static LavStatus new_handle(const LavWorkspaceOptions *opts, LavWorkspace **out, LavError **err) {
    lav_api_begin(err);
    LavArena *arena = lav_arena_new();
    LavWorkspace *workspace = arena ? LAV_NEW(arena, LavWorkspace) : NULL;
    if (workspace) workspace->arena = arena;
    LavStatus st = workspace ? read_options(workspace, opts, err) : lav_fail_nomem(err);
    *out = st == LAV_OK ? workspace : NULL;
    if (st != LAV_OK) lav_arena_free(arena);
    return st;
}

static LavStatus set_up(Core *core, Contents contents, LavError **err) {
    LAV_TRY(contents.folder ? lav_catalog_find_root(core->arena, contents.folder, &core->root, err)
                            : lav_dataset_of_files(core->arena, contents.files, contents.count, &core->data, err));
    return pthread_mutex_init(&core->lock, NULL) == 0 ? LAV_OK : lav_fail_nomem(err);
}

static LavStatus new_core(Contents contents, Core **out, LavError **err) {
    LavArena *arena = lav_arena_new();
    Core *core = arena ? LAV_NEW(arena, Core) : NULL;
    if (core) *core = (Core){.arena = arena, .handles = 1, .root = "", .shelf = LAV_CACHE_SHELF_INIT};
    LavStatus st = core ? set_up(core, contents, err) : lav_fail_nomem(err);
    *out = st == LAV_OK ? core : NULL;
    if (st != LAV_OK) lav_arena_free(arena);
    return st;
}

static void free_core(Core *core) {
    lav_shelf_clear(&core->shelf);
    for (struct Opened *opened = core->opened, *older; opened; opened = older) {
        older = opened->older;
        lav_catalog_free(opened->catalog);
        lav_arena_free(opened->arena);
        free(opened);
    }
    pthread_mutex_destroy(&core->lock);
    lav_arena_free(core->arena);
}

static LavStatus open_workspace(Contents contents, const LavWorkspaceOptions *opts, LavWorkspace **out,
                                LavError **err) {
    LAV_TRY(new_handle(opts, out, err));
    LavStatus st = new_core(contents, &(*out)->core, err);
    if (st != LAV_OK) {
        lav_workspace_free(*out);
        *out = NULL;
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

LavStatus lav_workspace_share(LavWorkspace *workspace, const LavWorkspaceOptions *opts, LavWorkspace **out,
                              LavError **err) {
    LAV_TRY(new_handle(opts, out, err));
    (*out)->core = workspace->core;
    atomic_fetch_add(&workspace->core->handles, 1);
    return LAV_OK;
}

void lav_workspace_free(LavWorkspace *workspace) {
    if (!workspace) return;
    if (workspace->core && atomic_fetch_sub(&workspace->core->handles, 1) == 1) free_core(workspace->core);
    lav_arena_free(workspace->arena);
}

const char *lav_workspace_root(const LavWorkspace *workspace) {
    return workspace->core->root;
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
    return &workspace->core->shelf;
}

static bool will_do(const LavCatalog *catalog, bool may_be_bare) {
    return catalog && (may_be_bare || !lav_catalog_is_bare(catalog));
}

/* The caller holds the lock. One that takes the place of a bare one would only repeat its warnings. */
static LavStatus read_catalog(Core *core, const LavMonitor *monitor, bool may_be_bare, const LavCatalog **out,
                              LavError **err) {
    if (will_do(*out = core->catalog, may_be_bare)) return LAV_OK;
    if (*out) monitor = NULL;
    *out = NULL;
    struct Opened *opened = lav_calloc(sizeof *opened);
    if (!opened) return lav_fail_nomem(err);
    LavStatus st =
        (may_be_bare ? lav_catalog_open_for_model : lav_catalog_open)(core->root, monitor, &opened->catalog, err);
    if (st != LAV_OK) {
        free(opened);
        return st;
    }
    opened->older = core->opened;
    core->opened = opened;
    core->catalog = opened->catalog;
    *out = opened->catalog;
    return LAV_OK;
}

static LavStatus find_catalog(LavWorkspace *workspace, bool may_be_bare, const LavCatalog **out, LavError **err) {
    Core *core = workspace->core;
    *out = NULL;
    LAV_TRY(lav_check_interrupt(&workspace->monitor, err));
    if (core->data)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "data files have no catalog; they can only be queried");
    if (will_do(*out = core->catalog, may_be_bare)) return LAV_OK;
    pthread_mutex_lock(&core->lock);
    LavStatus st = read_catalog(core, &workspace->monitor, may_be_bare, out, err);
    pthread_mutex_unlock(&core->lock);
    return st;
}

LavStatus lav_workspace_catalog(LavWorkspace *workspace, const LavCatalog **out, LavError **err) {
    return find_catalog(workspace, false, out, err);
}

LavStatus lav_workspace_model(LavWorkspace *workspace, const LavModel **out, LavError **err) {
    const LavCatalog *catalog;
    LavStatus st = find_catalog(workspace, true, &catalog, err);
    *out = st == LAV_OK ? lav_catalog_model(catalog) : NULL;
    return st;
}

/* The caller holds the lock. */
static const LavGiveaways *find_giveaways(struct Opened *opened) {
    if (opened->giveaways) return opened->giveaways;
    lav_arena_free(opened->arena);
    if ((opened->arena = lav_arena_new()))
        opened->giveaways = lav_giveaways(opened->arena, lav_catalog_model(opened->catalog));
    return opened->giveaways;
}

LavStatus lav_workspace_conceal(LavWorkspace *workspace, const char *text, char **out, LavError **err) {
    const LavModel *model;
    lav_api_begin(err);
    *out = NULL;
    LAV_TRY(lav_workspace_model(workspace, &model, err));
    pthread_mutex_lock(&workspace->core->lock);
    const LavGiveaways *giveaways = find_giveaways(workspace->core->opened);
    pthread_mutex_unlock(&workspace->core->lock);
    LavArena *arena = giveaways ? lav_arena_new() : NULL;
    if (!arena) return lav_fail_nomem(err);
    const char *shown = lav_conceal_giveaways(arena, giveaways, text);
    LavStatus st = lav_arena_status(arena, err);
    if (st == LAV_OK && shown != text && !(*out = lav_calloc(strlen(shown) + 1))) st = lav_fail_nomem(err);
    if (*out) memcpy(*out, shown, strlen(shown));
    lav_arena_free(arena);
    return st;
}

/* It reads the files, so that the workspace can go on as it is now whatever becomes of them. */
LavStatus lav_workspace_validate(LavWorkspace *workspace, LavError **err) {
    const LavCatalog *catalog;
    lav_api_begin(err);
    return lav_workspace_catalog(workspace, &catalog, err);
}

static LavStatus read_profiles(LavWorkspace *workspace, LavArena *arena, const LavCatalog **catalog, LavGraph *out,
                               LavError **err) {
    LAV_TRY(lav_workspace_catalog(workspace, catalog, err));
    return lav_profiles_recall(arena, lav_catalog_model(*catalog), workspace->fetching, &workspace->monitor, out, err);
}

LavStatus lav_workspace_queried(LavWorkspace *workspace, bool catalog, LavArena *arena, const LavModel **out,
                                LavError **err) {
    if (!catalog) return (*out = workspace->core->data) ? LAV_OK : lav_workspace_model(workspace, out, err);
    const LavCatalog *described;
    LavGraph profiles = {0};
    LAV_TRY(read_profiles(workspace, arena, &described, &profiles, err));
    return lav_dataset_of_catalog(arena, described, &profiles, out, err);
}

void lav_workspace_forget_model(LavWorkspace *workspace) {
    pthread_mutex_lock(&workspace->core->lock);
    workspace->core->catalog = NULL;
    pthread_mutex_unlock(&workspace->core->lock);
}

LavStatus lav_workspace_export_catalog(LavWorkspace *workspace, LavSyntax syntax, FILE *out, LavError **err) {
    lav_api_begin(err);
    LavArena *arena = lav_arena_new();
    if (!arena) return lav_fail_nomem(err);
    const LavCatalog *catalog;
    LavGraph profiles = {0};
    LavStatus st = read_profiles(workspace, arena, &catalog, &profiles, err);
    if (st == LAV_OK) st = lav_catalog_export(catalog, &profiles, syntax, out, err);
    lav_arena_free(arena);
    return st;
}
