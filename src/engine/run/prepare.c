#include "engine/run/prepare.h"

#include "engine/load/snapshot.h"
#include "engine/merge/merge.h"
#include "engine/run/indexes.h"
#include "rewrite/supply.h"

typedef struct {
    LavArena *arena;
    const LavRequest *request;
    LavNeeds needs;
    LavWrappers wrappers;
    LavSnapshot *snapshots; /* parallel to `wrappers` */
    LavPrepared *out;
} Preparation;

static LavStatus find_needs(Preparation *p, LavError **err) {
    const LavRequest *r = p->request;
    LAV_TRY(lav_plan_needs(p->arena, r->model, r->algebra, &r->options, &p->needs, err));
    bool *needed = LAV_NEW_ARRAY(p->arena, bool, r->model->wrappers.count);
    if (!needed) return lav_fail_nomem(err);
    LAV_EACH (property, p->needs.properties) lav_mark_suppliers(property, r->options.conflicts, needed);
    LAV_EACH (wrapper, r->model->wrappers) {
        if (needed[wrapper_index]) LAV_PUSH(p->arena, &p->wrappers, wrapper);
    }
    p->snapshots = LAV_NEW_ARRAY(p->arena, LavSnapshot, p->wrappers.count);
    return lav_arena_status(p->arena, err);
}

/* Unreadable values */

static void mark_maker(const LavMaker *maker, bool *columns) {
    if (lav_maker_is_value(maker)) columns[maker->column] = true;
    if (maker->kind != LAV_MAKER_NODE) return;
    const LavInstance *instance = maker->instance;
    for (size_t i = 0; i < lav_instance_concept(instance)->key.count; i++)
        if (instance->key[i]) columns[instance->key[i]->column] = true;
}

static void mark_join_end(const LavJoinEnd *end, const LavWrapper *wrapper, bool *columns) {
    if (end->wrapper != wrapper) return;
    mark_maker(end->instance->node, columns);
    LAV_EACH (attribute, end->on) columns[attribute->column] = true;
}

/* Marks the columns of the wrapper's snapshot on which the answer depends. */
static void mark_used(const Preparation *p, const LavWrapper *wrapper, bool *columns) {
    LavConflicts conflicts = p->request->options.conflicts;
    LAV_EACH (quad, wrapper->quads) {
        if (!lav_quad_counts(quad, conflicts) || !LAV_CONTAINS(p->needs.properties, quad->property)) continue;
        mark_maker(quad->subject, columns);
        mark_maker(quad->object, columns);
    }
    LAV_EACH (derived, p->wrappers) {
        if (!derived->join) continue;
        mark_join_end(&derived->join->child, wrapper, columns);
        mark_join_end(&derived->join->parent, wrapper, columns);
    }
    if (!wrapper->replaces || conflicts == LAV_CONFLICTS_KEEP) return;
    LAV_EACH (node, wrapper->nodes) mark_maker(node, columns);
}

static LavStatus report_unreadable(const Preparation *p, LavError **err) {
    LavStatus st = LAV_OK;
    LAV_EACH (wrapper, p->wrappers) {
        const LavSnapshot *snapshot = &p->snapshots[wrapper_index];
        if (!snapshot->unreadable.count && !snapshot->strays.count) continue;
        bool *used = LAV_NEW_ARRAY(p->arena, bool, wrapper->columns.count);
        if (!used) return lav_fail_nomem(err);
        mark_used(p, wrapper, used);
        LavStatus reported = lav_snapshot_report(snapshot, used, p->request->strict, p->request->monitor, err);
        if (st == LAV_OK) st = reported;
    }
    return st;
}

/* The steps */

static LavStatus load(Preparation *p, LavError **err) {
    const LavModel *model = p->request->model;
    LavFacts *facts = &p->out->facts;
    facts->snapshots = LAV_NEW_ARRAY(p->arena, const LavSnapshotFacts *, model->wrappers.count);
    facts->merged = LAV_NEW_ARRAY(p->arena, const LavMergedProperty *, model->properties.count);
    LAV_TRY(lav_arena_status(p->arena, err));
    LAV_TRY(lav_snapshots_update(p->arena, p->out->cache, model, p->wrappers, false, p->snapshots, err));
    LAV_EACH (wrapper, p->wrappers) facts->snapshots[wrapper->index] = &p->snapshots[wrapper_index].facts;
    return LAV_OK;
}

/* Most often all is there, and we never wait for a writer. If we do, and it changes the cache, the attempt is `stale`.
 */
static LavStatus attempt(Preparation *p, bool *stale, LavError **err) {
    const LavRequest *r = p->request;
    LavPrepared *out = p->out;
    LavMerging merging = {p->arena, out->cache, r->model, r->options.conflicts, r->options.provenance, &out->facts};
    LavProperties unmerged = {0};
    LavIndexes indexes = {0};
    LAV_TRY(load(p, err));

    LAV_TRY(lav_merges_find(&merging, p->needs.mergeable, &unmerged, err));
    if (unmerged.count) LAV_TRY(lav_cache_write_unless_stale(out->cache, stale, err));
    if (*stale) return LAV_OK;
    LAV_TRY(lav_merges_make(&merging, unmerged, err));

    LAV_TRY(lav_plan(p->arena, r->model, r->algebra, &r->options, &out->facts, &out->plan, err));
    LAV_TRY(lav_indexes_missing(out->cache, &out->plan, &indexes, err));
    if (indexes.count) LAV_TRY(lav_cache_write_unless_stale(out->cache, stale, err));
    return *stale ? LAV_OK : lav_indexes_make(out->cache, indexes, err);
}

static void close_cache(void *cache) {
    lav_cache_close(cache);
}

static LavStatus prepare(Preparation *p, LavError **err) {
    LAV_TRY(lav_cache_open(p->request->model->root, p->request->monitor, &p->out->cache, err));
    if (!lav_arena_own(p->arena, p->out->cache, close_cache)) return lav_fail_nomem(err);
    /* After a stale attempt we are the writer, so the second is the last. */
    for (bool stale = true; stale;) {
        stale = false;
        LAV_TRY(attempt(p, &stale, err));
    }
    LAV_TRY(lav_cache_read(p->out->cache, err));
    return report_unreadable(p, err);
}

LavStatus lav_prepare(LavArena *arena, const LavRequest *request, LavPrepared *out, LavError **err) {
    Preparation p = {.arena = arena, .request = request, .out = out};
    *out = (LavPrepared){0};
    LAV_TRY(find_needs(&p, err));
    return prepare(&p, err);
}

LavStatus lav_prepare_to_show(LavArena *arena, const LavRequest *request, LavPrepared *out, LavError **err) {
    Preparation p = {.arena = arena, .request = request, .out = out};
    *out = (LavPrepared){0};
    LAV_TRY(find_needs(&p, err));
    LAV_EACH (wrapper, p.wrappers) {
        if (!wrapper->locations.count)
            return lav_plan(arena, request->model, request->algebra, &request->options, NULL, &out->plan, err);
    }
    return prepare(&p, err);
}
