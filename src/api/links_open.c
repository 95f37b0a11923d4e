/* A handle on the links: opening it, and keeping it from one request to the next. */
#include "api/links.h"

/* All of the request that is a workspace handle's, which is not the model. */
static void attach(LavLinks *links, LavWorkspace *workspace) {
    const LavMonitor *monitor = lav_workspace_monitor(workspace);
    links->workspace = workspace;
    links->linker.monitor = links->linker.book.monitor = monitor;
    links->linker.census.request = (LavRequest){.model = links->linker.model,
                                                .monitor = monitor,
                                                .shelf = lav_workspace_shelf(workspace),
                                                .options = {.monitor = monitor},
                                                .fetching = lav_workspace_fetching(workspace, false)};
}

static LavStatus set_up(LavLinks *links, LavError **err) {
    const LavModel *model;
    LAV_TRY(lav_workspace_model(links->workspace, &model, err));
    links->linker = (LavLinker){.model = model, .book.root = model->root, .census = lav_census(links->arena, model)};
    attach(links, links->workspace);
    return lav_arena_status(links->arena, err);
}

LavStatus lav_links_open(LavWorkspace *workspace, LavLinks **out, LavError **err) {
    lav_api_begin(err);
    LavArena *arena = lav_arena_new();
    LavLinks *links = arena ? LAV_NEW(arena, LavLinks) : NULL;
    if (links) *links = (LavLinks){.arena = arena, .workspace = workspace};
    LavStatus st = links ? set_up(links, err) : lav_fail_nomem(err);
    *out = st == LAV_OK ? links : NULL;
    if (st != LAV_OK) lav_arena_free(arena);
    return st;
}

void lav_links_free(LavLinks *links) {
    if (!links) return;
    lav_book_free(&links->linker.book);
    lav_workspace_free(links->keeper);
    lav_arena_free(links->arena);
}

static LavStatus stamp_census(LavWorkspace *workspace, uint64_t *stamp, LavError **err) {
    const LavModel *model;
    LAV_TRY(lav_workspace_model(workspace, &model, err));
    LavArena *arena = lav_arena_new();
    if (!arena) return lav_fail_nomem(err);
    *stamp = lav_hash(lav_census_stamp(arena, model), lav_str(model->root));
    LavStatus st = lav_arena_status(arena, err);
    lav_arena_free(arena);
    return st;
}

static bool is_still_good(const LavLinks *links, uint64_t stamp) {
    return links && links->keeper && links->stamp == stamp && !links->linker.census.is_spoilt &&
           !lav_arena_failed(links->arena);
}

/* Links that came through another handle may be of rows that a remote source did not have when this one read it. */
static bool knows_all_links(LavLinks *links) {
    LavBook *book = &links->linker.book;
    uint64_t known = book->stamp;
    return lav_book_read(book, NULL) == LAV_OK && book->stamp == known;
}

LavStatus lav_links_reopen(LavWorkspace *workspace, LavLinks **links, LavError **err) {
    uint64_t stamp = 0;
    lav_api_begin(err);
    LavStatus st = stamp_census(workspace, &stamp, err);
    if (st == LAV_OK && is_still_good(*links, stamp)) {
        attach(*links, workspace);
        if (knows_all_links(*links)) return LAV_OK;
    }
    lav_links_free(*links);
    *links = NULL;
    LAV_TRY(st);
    LAV_TRY(lav_links_open(workspace, links, err));
    (*links)->stamp = stamp;
    if ((st = lav_workspace_share(workspace, NULL, &(*links)->keeper, err)) == LAV_OK) return LAV_OK;
    lav_links_free(*links);
    *links = NULL;
    return st;
}
