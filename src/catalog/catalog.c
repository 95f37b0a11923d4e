#include "catalog/catalog.h"

#include "base/file.h"
#include "catalog/folder.h"
#include "catalog/kept/kept.h"
#include "catalog/rdf/memo.h"

LavStatus lav_catalog_find_root(LavArena *arena, const char *start, const char **root, LavError **err) {
    const char *first;
    *root = NULL;
    LAV_TRY(lav_path_resolve(arena, start, &first, err));
    for (const char *folder = first;; folder = lav_path_folder(arena, folder)) {
        const char *ontologies = lav_path_join(arena, folder, "ontologies");
        if (!ontologies) return lav_fail_nomem(err);
        if (lav_is_folder(ontologies)) {
            *root = folder;
            return LAV_OK;
        }
        if (strcmp(folder, "/") == 0) break;
    }
    return lav_fail(err, LAV_ERR_IO, LAV_NOWHERE, "Make one with \"lavish init\", or name one with -C.",
                    "there is no workspace at or above %s: no folder there has ontologies/", first);
}

static LavStatus build(LavBuild *b, LavError **err) {
    LavArena *arena = b->arena;
    LavRdfFiles files = {0};
    LAV_TRY(lav_build_read_workspace(b, &files, err));
    const char *memo = lav_path_join(arena, b->model->root, ".lavish/cache/catalog");
    LAV_TRY(lav_arena_status(arena, err));
    b->was_valid = lav_memo_recall(arena, memo, files, &b->graphs);
    if (b->was_valid) return lav_build_finish(b, files, err);

    lav_rdf_parse_all(arena, files);
    lav_set_data_aside(b, files);
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(lav_store_read(arena, files, &b->graphs, err));
    LAV_TRY(lav_build_finish(b, files, err));
    lav_memo_keep(memo, files);
    return LAV_OK;
}

/* A small catalog is read so fast that it is no reason to start a cache. */
static bool is_worth_keeping(const LavBuild *b) {
    enum { MANY_FILES = 100 };
    LavTexts files = {0};
    if (lav_may_have_cache(b->arena, b->model->root)) return true;
    lav_list_files(b->arena, lav_path_join(b->arena, b->model->root, "wrappers"), &files, NULL);
    return files.count >= MANY_FILES;
}

static LavStatus build_and_keep(LavBuild *b, LavKeeping keeping, LavError **err) {
    const LavMonitor *monitor = b->monitor;
    LavListener listener;
    lav_overhear(&listener, b->arena, monitor);
    b->monitor = &listener.monitor;
    b->will_be_kept = true;
    LavStatus st = build(b, err);
    b->monitor = monitor;
    if (st == LAV_OK) lav_model_keep(b, keeping, listener.warnings);
    return st;
}

static LavStatus recall_or_build(LavCatalog *catalog, LavError **err) {
    LavBuild *b = &catalog->build;
    LavKeeping keeping;
    if (!is_worth_keeping(b) || !lav_can_keep_model(b, &keeping)) return build(b, err);
    const LavKeptModel *kept = lav_model_recall(b->arena, keeping);
    if (!kept) return build_and_keep(b, keeping, err);
    catalog->is_bare = true;
    b->model = lav_unfinished(kept->model);
    lav_warn_again(b->monitor, kept->warnings);
    return lav_check_interrupt(b->monitor, err);
}

typedef struct {
    const char *source; /* may be NULL */
    LavView view;
    bool may_be_bare;
} Wanted;

static LavStatus fill(LavCatalog *catalog, Wanted wanted, LavError **err) {
    LavBuild *b = &catalog->build;
    b->only_source = lav_strdup(b->arena, wanted.source);
    b->view = wanted.view;
    LAV_TRY(wanted.may_be_bare ? recall_or_build(catalog, err) : build(b, err));
    return lav_arena_status(b->arena, err);
}

static LavStatus open_catalog(const char *root, Wanted wanted, const LavMonitor *monitor, LavCatalog **out,
                              LavError **err) {
    LavArena *arena = lav_arena_new();
    LavCatalog *catalog = arena ? LAV_NEW(arena, LavCatalog) : NULL;
    LavStatus st = catalog ? lav_build_start(&catalog->build, arena, root, monitor, err) : lav_fail_nomem(err);
    if (st == LAV_OK) st = fill(catalog, wanted, err);
    *out = st == LAV_OK ? catalog : NULL;
    if (st != LAV_OK) lav_arena_free(arena);
    return st;
}

LavStatus lav_catalog_open(const char *root, const LavMonitor *monitor, LavCatalog **out, LavError **err) {
    return open_catalog(root, (Wanted){0}, monitor, out, err);
}

LavStatus lav_catalog_open_for_model(const char *root, const LavMonitor *monitor, LavCatalog **out, LavError **err) {
    return open_catalog(root, (Wanted){.may_be_bare = true}, monitor, out, err);
}

LavStatus lav_catalog_open_source(const char *root, const char *source, LavCatalog **out, LavError **err) {
    return open_catalog(root, (Wanted){.source = source}, NULL, out, err);
}

static void free_catalog(void *catalog) {
    lav_catalog_free(catalog);
}

LavStatus lav_view_open(LavArena *arena, const char *root, LavView view, const LavModel **out, LavError **err) {
    LavCatalog *catalog;
    LAV_TRY(open_catalog(root, (Wanted){.view = view}, NULL, &catalog, err));
    *out = lav_catalog_model(catalog);
    return lav_arena_own(arena, catalog, free_catalog) ? LAV_OK : lav_fail_nomem(err);
}

void lav_catalog_free(LavCatalog *catalog) {
    if (catalog) lav_arena_free(catalog->build.arena);
}

const LavModel *lav_catalog_model(const LavCatalog *catalog) {
    return catalog->build.model;
}

bool lav_catalog_is_bare(const LavCatalog *catalog) {
    return catalog->is_bare;
}
