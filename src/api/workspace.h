/* What the files behind lavish.h share. */
#ifndef LAV_API_WORKSPACE_H
#define LAV_API_WORKSPACE_H

#include "catalog/catalog.h"
#include "engine/fetch/fetcher.h"
#include "engine/load/shelf.h"

/* Begins a public function: the caller's `*err` may hold anything. */
static inline void lav_api_begin(LavError **err) {
    if (err) *err = NULL;
}

const LavMonitor *lav_workspace_monitor(const LavWorkspace *workspace);
LavFetchPolicy lav_workspace_fetching(const LavWorkspace *workspace, bool strict);
LavCacheShelf *lav_workspace_shelf(LavWorkspace *workspace);
/* Reads the catalog on first use. A model stays valid as long as the workspace, even after a load or a release. */
LavStatus lav_workspace_model(LavWorkspace *workspace, const LavModel **out, LavError **err);
/* The same, with the files and the statements behind it. */
LavStatus lav_workspace_catalog(LavWorkspace *workspace, const LavCatalog **out, LavError **err);
/* The model that a query is about: that one, or the data files', or in `arena` that of the catalog as data. */
LavStatus lav_workspace_queried(LavWorkspace *workspace, bool catalog, LavArena *arena, const LavModel **out,
                                LavError **err);
/* After the workspace's files have changed: the next model is read from them anew. */
void lav_workspace_forget_model(LavWorkspace *workspace);

#endif
