#include "engine/run/prepare.h"

#include "engine/run/gauge.h"
#include "engine/run/indexes.h"
#include "engine/run/notices.h"
#include "engine/run/recall.h"
#include "rewrite/supply.h"
#include "rewrite/walk/coverage.h"

typedef struct {
    LavArena *arena;
    const LavRequest *request;
    LavNeeds needs;
    LavGraphNames other_graphs;
    LavWrappers wrappers; /* to load */
    bool reads_in_place;
    LavFetcher *fetcher;
    LavSnapshot *snapshots; /* parallel to the wrappers last loaded */
    size_t snapshot_count;
    LavMerging merging;
    bool stale; /* while we waited to write, another writer changed the cache */
    bool has_own_cache;
    unsigned attempts;
    LavPrepared *out;
} Preparation;

static bool is_in_place(const Preparation *p, const LavWrapper *wrapper) {
    return p->out->opening.in_place && p->out->opening.in_place[wrapper->index];
}

static LavStatus find_needs(Preparation *p, LavError **err) {
    const LavRequest *r = p->request;
    p->needs = (LavNeeds){0};
    p->wrappers = (LavWrappers){0};
    LAV_TRY(lav_plan_needs(p->arena, r->model, r->algebra, &r->options, p->out->facts.rdf, &p->needs, err));
    p->other_graphs = lav_other_graphs(p->arena, r);
    p->needs.rdf_tables[LAV_RDF_TABLE_GRAPHS] |= p->other_graphs.count && r->model->rdf_wrappers.count;
    bool *needed = LAV_NEW_ARRAY(p->arena, bool, r->model->wrappers.count);
    if (!needed) return lav_fail_nomem(err);
    LAV_EACH (property, p->needs.properties) lav_mark_suppliers(property, r->options.conflicts, needed);
    LAV_EACH (quad, p->needs.own_quads) lav_mark_wrapper(quad->wrapper, needed);
    LAV_EACH (wrapper, r->model->wrappers) {
        if (needed[wrapper_index] || LAV_CONTAINS(r->model->rdf_wrappers, wrapper))
            LAV_PUSH(p->arena, &p->wrappers, wrapper);
    }
    return lav_arena_status(p->arena, err);
}

/* The steps */

static bool needs_no_more(const LavNeeds *now, const LavNeeds *before) {
    LAV_EACH (property, now->properties)
        if (!LAV_CONTAINS(before->properties, property)) return false;
    LAV_EACH (quad, now->own_quads)
        if (!LAV_CONTAINS(before->own_quads, quad)) return false;
    return true;
}

/* What the engine reads in place is not loaded. It reads only the columns that are needed, so it is opened again if an
 * RDF source has changed since the last attempt, and the query now needs more. */
static LavStatus open_engine(Preparation *p, LavError **err) {
    LavOpening *opening = &p->out->opening;
    if (!opening->needs || !needs_no_more(&p->needs, opening->needs)) {
        const LavNeeds *needs = lav_memdup(p->arena, &p->needs, sizeof p->needs);
        if (!needs) return lav_fail_nomem(err);
        *opening = (LavOpening){.arena = p->arena, .request = p->request, .needs = needs, .wrappers = p->wrappers};
        LAV_TRY(lav_engine_open(opening, err));
    }
    if (!opening->in_place) return LAV_OK;
    LavWrappers loaded = {0};
    LAV_EACH (wrapper, p->wrappers)
        if (!is_in_place(p, wrapper)) LAV_PUSH(p->arena, &loaded, wrapper);
    p->reads_in_place = loaded.count < p->wrappers.count;
    p->wrappers = loaded;
    return lav_arena_status(p->arena, err);
}

static LavStatus update_snapshots(Preparation *p, LavWrappers wrappers, LavError **err) {
    enum { MOST_RETRIES = 2 };
    LavLoader *loader = p->request->loader;
    if (loader) return loader->load(loader, wrappers, p->snapshots, err);
    LAV_TRY(lav_fetcher_require(p->fetcher, wrappers, err));
    const LavFetched *fetched = lav_fetcher_documents(p->fetcher);
    /* A server's busy clients would otherwise meet the error of every file that is replaced just as it is read. */
    for (int retries = p->request->fetching.never_waits ? MOST_RETRIES : 0; retries; retries--) {
        LavError *faults = NULL;
        LavStatus st = lav_recall_snapshots(&p->merging, wrappers, fetched, p->snapshots, &faults);
        if (st != LAV_ERR_IO) return lav_error_append(err, faults), st;
        lav_error_free(faults);
    }
    return lav_recall_snapshots(&p->merging, wrappers, fetched, p->snapshots, err);
}

static LavStatus load(Preparation *p, LavWrappers wrappers, LavError **err) {
    const LavModel *model = p->request->model;
    LavFacts *facts = &p->out->facts;
    facts->snapshots = LAV_NEW_ARRAY(p->arena, const LavSnapshotFacts *, model->wrappers.count);
    facts->merged = LAV_NEW_ARRAY(p->arena, const LavMergedProperty *, model->properties.count);
    p->snapshots = LAV_NEW_ARRAY(p->arena, LavSnapshot, wrappers.count);
    p->snapshot_count = wrappers.count;
    LAV_TRY(lav_arena_status(p->arena, err));
    LAV_TRY(update_snapshots(p, wrappers, err));
    LAV_EACH (wrapper, wrappers) facts->snapshots[wrapper->index] = &p->snapshots[wrapper_index].facts;
    return LAV_OK;
}

static bool reads_earlier_rows(const Preparation *p) {
    return p->snapshot_count && p->snapshots[0].is_earlier;
}

/* Asks for the turn to merge or index. Another writer may be making the very same, and it is better to wait for as long
 * as that takes than to have a crowd of queries each go through all the rows. */
static LavStatus try_to_derive(Preparation *p, bool *may, LavError **err) {
    enum { MOST_ATTEMPTS = 8, ROWS_A_MILLISECOND = 200 };
    LavCache *cache = p->out->cache;
    uint64_t rows = 0;
    for (size_t i = 0; i < p->snapshot_count; i++) rows += p->snapshots[i].facts.rows;
    if (p->attempts <= MOST_ATTEMPTS)
        LAV_TRY(lav_cache_try_to_write(cache, (int64_t)(rows / ROWS_A_MILLISECOND), &p->stale, err));
    p->stale |= lav_cache_is_writer(cache) && reads_earlier_rows(p);
    *may = lav_cache_is_writer(cache) && !p->stale;
    return LAV_OK;
}

static LavStatus merge_rdf(Preparation *p, LavRdfTable which, LavError **err) {
    bool current, has_turn;
    LAV_TRY(lav_recall_rdf_table(&p->merging, which, &current, err));
    if (current) return LAV_OK;
    LAV_TRY(try_to_derive(p, &has_turn, err));
    /* Unlike a merge, this table can't be done without. */
    if (!has_turn && !p->stale) LAV_TRY(lav_cache_write_unless_stale(p->out->cache, &p->stale, err));
    return p->stale ? LAV_OK : lav_rdf_table_make(&p->merging, which, err);
}

/* An RDF source may say anything, so only its terms tell what else the query needs. */
static LavStatus load_beside_rdf(Preparation *p, LavError **err) {
    LavWrappers rdf = p->request->model->rdf_wrappers;
    LAV_TRY(load(p, rdf, err));
    LAV_TRY(merge_rdf(p, LAV_RDF_TABLE_TERMS, err));
    if (p->stale) return LAV_OK;
    LAV_TRY(lav_recall_rdf_facts(&p->merging, &p->out->facts.rdf, err));
    LAV_TRY(find_needs(p, err));
    LAV_TRY(open_engine(p, err));
    const LavSnapshot *before = p->snapshots;
    if (p->wrappers.count > rdf.count) LAV_TRY(load(p, p->wrappers, err));
    LAV_EACH (wrapper, rdf)
        p->stale |= p->out->facts.snapshots[wrapper->index]->generation != before[wrapper_index].facts.generation;
    for (LavRdfTable which = 0; which < LAV_RDF_TABLE_COUNT && !p->stale; which++)
        if (p->needs.rdf_tables[which]) LAV_TRY(merge_rdf(p, which, err));
    return LAV_OK;
}

/* Those that the cache has all the wrappers of. */
static LavProperties mergeable_in_cache(Preparation *p) {
    if (!p->reads_in_place) return p->needs.mergeable;
    LavConflicts conflicts = p->request->options.conflicts;
    LavWrappers all = p->request->model->wrappers;
    LavProperties mergeable = {0};
    LAV_EACH (property, p->needs.mergeable) {
        bool *suppliers = LAV_NEW_ARRAY(p->arena, bool, all.count), is_loaded = suppliers;
        LavProperties deciders = lav_property_deciders(property, conflicts);
        for (size_t i = 0; suppliers && i < deciders.count; i++)
            lav_mark_suppliers(deciders.items[i], conflicts, suppliers);
        LAV_EACH (wrapper, all) is_loaded = is_loaded && !(suppliers[wrapper_index] && is_in_place(p, wrapper));
        if (is_loaded) LAV_PUSH(p->arena, &mergeable, property);
    }
    return mergeable;
}

static LavStatus plan(Preparation *p, LavError **err) {
    const LavRequest *r = p->request;
    LavPrepared *out = p->out;
    if (out->opening.settle) LAV_TRY(out->opening.settle(&out->opening, &out->facts, err));
    out->opening.settle = NULL;
    if (!p->reads_in_place && !out->opening.home) {
        LavPlanOptions options = r->divider ? lav_options_to_split(r->options) : r->options;
        LAV_TRY(lav_plan(p->arena, r->model, r->algebra, &options, &out->facts, &out->plan, err));
        return r->divider ? r->divider->divide(r->divider, &out->plan, &out->fragments, err)
                          : lav_keep_whole(&out->plan, &out->fragments, err);
    }
    LAV_EACH (wrapper, r->model->wrappers)
        if (is_in_place(p, wrapper)) out->facts.snapshots[wrapper_index] = out->opening.in_place[wrapper_index];
    LavPlanOptions portable = lav_options_to_split(r->options);
    portable.without[LAV_PASS_AGGREGATE_EARLY] |= out->opening.home && out->opening.home->joins_first;
    LAV_TRY(lav_plan(p->arena, r->model, r->algebra, &portable, &out->facts, &out->plan, err));
    return lav_split(&out->plan, &r->options, out->opening.home, &out->fragments, err);
}

/* Most often all is there, and we never wait for a writer. */
static LavStatus attempt(Preparation *p, LavError **err) {
    const LavRequest *r = p->request;
    LavPrepared *out = p->out;
    LavProperties unmerged = {0};
    LavIndexes indexes = {0};
    bool may_derive = true;
    LAV_TRY(r->model->rdf_wrappers.count ? load_beside_rdf(p, err) : load(p, p->wrappers, err));
    if (p->stale) return LAV_OK;

    LAV_TRY(lav_recall_merges(&p->merging, p->wrappers, mergeable_in_cache(p), &unmerged, err));
    if (unmerged.count) LAV_TRY(try_to_derive(p, &may_derive, err));
    if (p->stale) return LAV_OK;
    if (may_derive) LAV_TRY(lav_merges_make(&p->merging, unmerged, err));

    LAV_TRY(plan(p, err));
    LavLocalJob job = {&out->plan.builder, out->cache, r->algebra->where};
    if (!r->options.without[LAV_PASS_ORDER_JOINS]) LAV_TRY(lav_gauge_joins(&job, out->fragments, err));
    if (may_derive) LAV_TRY(lav_indexes_missing(out->cache, &out->plan.builder, out->fragments, &indexes, err));
    if (indexes.count) LAV_TRY(try_to_derive(p, &may_derive, err));
    return may_derive ? lav_indexes_make(out->cache, indexes, err) : LAV_OK;
}

static LavStatus report(const Preparation *p, LavError **err) {
    const LavRequest *r = p->request;
    if (reads_earlier_rows(p))
        lav_warn(r->monitor, LAV_ERR_SOURCE, LAV_NOWHERE, "Ask again when it is over.",
                 "the answer is from the rows as they were before a refresh that is under way");
    if (p->out->facts.rdf)
        lav_check_terms(p->arena, r->model, p->out->facts.rdf, r->algebra, r->algebra->op, r->monitor);
    LavStatus st = lav_warn_of_unknown_graphs(&p->merging, r, p->other_graphs, err);
    for (size_t i = 0; i < p->wrappers.count; i++) {
        LavStatus reported = lav_report_losses(p->arena, r, &p->needs, &p->snapshots[i], err);
        if (st == LAV_OK) st = reported;
    }
    return st;
}

static void put_back(void *cache) {
    lav_cache_put_back(cache);
}

static LavStatus take_cache(Preparation *p, LavError **err) {
    const LavRequest *r = p->request;
    LavPrepared *out = p->out;
    if (r->loader) return out->cache = r->loader->cache, LAV_OK;
    if (!(p->fetcher = lav_fetcher_new(p->arena, r->model, r->fetching, r->monitor))) return lav_fail_nomem(err);
    /* No other command waits for the cache while we wait for a server. */
    LAV_TRY(lav_fetcher_require(p->fetcher, r->model->rdf_wrappers.count ? r->model->rdf_wrappers : p->wrappers, err));
    LAV_TRY(lav_cache_take(r->shelf, r->model->root, r->fetching.never_waits, r->monitor, &out->cache, err));
    return lav_arena_own(p->arena, out->cache, put_back) ? LAV_OK : lav_fail_nomem(err);
}

static LavStatus keep_attempting(Preparation *p, LavError **err) {
    const LavRequest *r = p->request;
    LavPrepared *out = p->out;
    p->merging =
        (LavMerging){p->arena, out->cache, r->model, r->options.conflicts, r->options.provenance, .facts = &out->facts};
    LAV_TRY(lav_cache_limit_memory(out->cache, r->engine.memory_limit, err));
    /* After a stale attempt we are the writer, whom nothing disturbs, or else we soon give up trying to be. */
    do {
        p->stale = false;
        p->attempts++;
        LAV_TRY(attempt(p, err));
    } while (p->stale);
    return LAV_OK;
}

/* Beside RDF sources, what the query needs is not known beforehand. */
static bool is_quick_to_load(const Preparation *p) {
    enum { MOST_BYTES = 4 << 20 };
    const LavModel *model = p->request->model;
    return lav_documents_fit_in(p->arena, model->rdf_wrappers.count ? model->wrappers : p->wrappers,
                                lav_fetcher_documents(p->fetcher), MOST_BYTES);
}

/* If the cache lacks what it needs and another is writing, it reads small sources into a cache of its own. */
static LavStatus attempt_without_waiting(Preparation *p, LavError **err) {
    LavPrepared *out = p->out;
    LavError *faults = NULL;
    lav_cache_decline_to_wait(out->cache, true);
    LavStatus st = keep_attempting(p, &faults);
    if (!lav_cache_decline_to_wait(out->cache, false)) {
        lav_error_append(err, faults);
        return st;
    }
    lav_error_free(faults);
    if ((p->has_own_cache = is_quick_to_load(p))) {
        LAV_TRY(lav_cache_open_scratch(p->request->monitor, &out->cache, err));
        if (!lav_arena_own(p->arena, out->cache, put_back)) return lav_fail_nomem(err);
        p->attempts = 0;
    }
    return keep_attempting(p, err);
}

static LavStatus prepare(Preparation *p, LavError **err) {
    const LavRequest *r = p->request;
    if (!r->model->rdf_wrappers.count) LAV_TRY(open_engine(p, err));
    LAV_TRY(take_cache(p, err));
    LAV_TRY(r->fetching.never_waits && !r->loader ? attempt_without_waiting(p, err) : keep_attempting(p, err));
    LAV_TRY(lav_cache_read(p->out->cache, err));
    if (!r->model->root || p->has_own_cache) lav_cache_vanish(p->out->cache);
    return report(p, err);
}

LavStatus lav_prepare(LavArena *arena, const LavRequest *request, LavPrepared *out, LavError **err) {
    Preparation p = {.arena = arena, .request = request, .out = out};
    *out = (LavPrepared){0};
    if (!request->model->rdf_wrappers.count) LAV_TRY(find_needs(&p, err));
    return prepare(&p, err);
}

LavStatus lav_prepare_to_show(LavArena *arena, const LavRequest *request, LavPrepared *out, LavError **err) {
    Preparation p = {.arena = arena, .request = request, .out = out};
    *out = (LavPrepared){0};
    LAV_TRY(find_needs(&p, err));
    LAV_EACH (wrapper, p.wrappers) {
        if (wrapper->locations.count || wrapper->given) continue;
        LAV_TRY(lav_plan(arena, request->model, request->algebra, &request->options, NULL, &out->plan, err));
        return lav_keep_whole(&out->plan, &out->fragments, err);
    }
    return prepare(&p, err);
}
