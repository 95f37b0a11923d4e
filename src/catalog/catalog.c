#include "catalog/catalog.h"

#include "base/file.h"
#include "catalog/build.h"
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

/* `source` may be NULL. */
static LavStatus open_catalog(const char *root, const char *source, LavView view, const LavMonitor *monitor,
                              LavCatalog **out, LavError **err) {
    LavArena *arena = lav_arena_new();
    LavCatalog *catalog = arena ? LAV_NEW(arena, LavCatalog) : NULL;
    LavStatus st = catalog ? lav_build_start(&catalog->build, arena, root, monitor, err) : lav_fail_nomem(err);
    if (st == LAV_OK) catalog->build.only_source = lav_strdup(arena, source);
    if (st == LAV_OK) catalog->build.view = view;
    if (st == LAV_OK) st = build(&catalog->build, err);
    *out = st == LAV_OK ? catalog : NULL;
    if (st != LAV_OK) lav_arena_free(arena);
    return st;
}

LavStatus lav_catalog_open(const char *root, const LavMonitor *monitor, LavCatalog **out, LavError **err) {
    return open_catalog(root, NULL, (LavView){0}, monitor, out, err);
}

LavStatus lav_catalog_open_source(const char *root, const char *source, LavCatalog **out, LavError **err) {
    return open_catalog(root, source, (LavView){0}, NULL, out, err);
}

static void free_catalog(void *catalog) {
    lav_catalog_free(catalog);
}

LavStatus lav_view_open(LavArena *arena, const char *root, LavView view, const LavModel **out, LavError **err) {
    LavCatalog *catalog;
    LAV_TRY(open_catalog(root, NULL, view, NULL, &catalog, err));
    *out = lav_catalog_model(catalog);
    return lav_arena_own(arena, catalog, free_catalog) ? LAV_OK : lav_fail_nomem(err);
}

void lav_catalog_free(LavCatalog *catalog) {
    if (catalog) lav_arena_free(catalog->build.arena);
}

const LavModel *lav_catalog_model(const LavCatalog *catalog) {
    return catalog->build.model;
}
