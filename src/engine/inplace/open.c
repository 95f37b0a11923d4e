/* Opening the servers, and deciding which wrappers are read there. */
#include "engine/inplace/definer.h"
#include "engine/inplace/sites.h"
#include "engine/load/assign.h"
#include "engine/run/notices.h"

/* Which release reads */

static LavStatus publish(LavSiteOpener *o, const LavVisit *visit, LavCopy *copy, LavError **err) {
    LavDocument document = {.location = visit->errand.job.shown, .file = "", .format = o->kind->format};
    LAV_TRY(lav_copy_write(copy, visit->surveyed.copy, err));
    LAV_TRY(lav_copy_add(copy, (LavPart){.document = document}, err));
    LAV_EACH (stop, visit->stops) {
        LavFetchedDocument **at = &o->fetched.at[stop.wrapper->index];
        if (stop.identity != visit->identity) continue;
        if (!*at && !(*at = LAV_NEW_ARRAY(o->arena, LavFetchedDocument, stop.wrapper->locations.count)))
            return lav_fail_nomem(err);
        (*at)[stop.location] =
            (LavFetchedDocument){&copy->parts.items[copy->parts.count - 1]->document, visit->errand.name};
    }
    return LAV_OK;
}

static LavAssignJob assign_job(const LavSiteOpener *o, LavWrappers asked) {
    return (LavAssignJob){o->request->model, asked, o->request->monitor, .fetched = &o->fetched};
}

/* Defining */

typedef LAV_VEC(LavDefiner) Definers;

static void add_definer(LavSiteOpener *o, const LavSite *site, const LavVisit *visit, const LavWrapper *wrapper,
                        LavDocuments documents, Definers *definers) {
    const LavRequest *r = o->request;
    const LavServerTable *table = documents.count ? visit->surveyed.tables[lav_outlook_of(visit, wrapper)] : NULL;
    if (table && table->obstacle) {
        lav_note_copied(o, wrapper, table->obstacle);
        return;
    }
    LavDoubts doubts = {.arena = o->arena,
                        .backend = &site->server->backend,
                        .table = table,
                        .root = r->model->root,
                        .identity = lav_hash_number(visit->identity, visit->errand.job.secrets.secret_tag),
                        .max_age = r->fetching.ignores_age ? 0 : wrapper->remote->max_age,
                        .asks_again = r->fetching.when == LAV_FETCH_ALWAYS};
    LavDefiner definer = {.b = &o->builder,
                          .arena = o->arena,
                          .kind = o->kind,
                          .wrapper = wrapper,
                          .table = table,
                          .document = documents.items,
                          .used = lav_used_columns(o->arena, r, o->opening->needs, wrapper),
                          .doubts = lav_memdup(o->arena, &doubts, sizeof doubts)};
    LAV_PUSH(o->arena, definers, definer);
}

static LavStatus take_census(LavSiteOpener *o, Definers definers, LavError **err) {
    LavDoubtsList list = {0};
    LAV_EACH (definer, definers)
        if (definer.table && definer.table->needs_census && lav_raise_doubts(definer))
            LAV_PUSH(o->arena, &list, definer.doubts);
    LAV_TRY(lav_builder_status(&o->builder, err));
    return lav_doubts_settle_together(list, err);
}

static LavStatus define(LavSiteOpener *o, Definers definers, LavError **err) {
    LAV_TRY(lav_arena_status(o->arena, err));
    LAV_TRY(take_census(o, definers, err));
    LAV_EACH (definer, definers) {
        definer.blank_ranges = o->blank_ranges;
        LAV_TRY(lav_define_snapshot(&definer, &o->opening->in_place[definer.wrapper->index], err));
        o->blank_ranges = definer.blank_ranges;
        if (definer.obstacle) lav_note_copied(o, definer.wrapper, definer.obstacle);
    }
    return LAV_OK;
}

static LavStatus survey(LavSiteOpener *o, const LavSite *site, LavError **err) {
    LavSurveyList sources = {0};
    LavCopy *copy;
    LAV_EACH (visit, site->visits)
        if (!LAV_PUSH(o->arena, &sources, &visit->surveyed)) return lav_fail_nomem(err);
    LAV_TRY(o->kind->survey(site->server, sources, err));
    LAV_TRY(lav_copy_new(o->arena, NULL, site->job->shown, &copy, err));
    LAV_EACH (visit, site->visits) LAV_TRY(publish(o, visit, copy, err));
    return LAV_OK;
}

static void copy_joined(const LavSiteOpener *o, const LavWrapper *end, bool *is_settled) {
    if (!o->opening->in_place[end->index]) return;
    o->opening->in_place[end->index] = NULL;
    lav_note_copied(o, end, "the query follows a lav:join with it, which can't be done there");
    *is_settled = false;
}

/* Loading joins snapshots, so a join that is not done in place has both its ends copied, and so their other joins. */
static LavStatus define_joins(LavSiteOpener *o, LavError **err) {
    const LavSnapshotFacts **in_place = o->opening->in_place;
    for (bool is_settled = false; !is_settled;) {
        is_settled = true;
        LAV_EACH (wrapper, o->opening->wrappers) {
            if (!wrapper->join) continue;
            LAV_TRY(lav_define_join(&o->builder, wrapper, in_place, &in_place[wrapper->index], err));
            if (in_place[wrapper->index]) continue;
            copy_joined(o, wrapper->join->child.wrapper, &is_settled);
            copy_joined(o, wrapper->join->parent.wrapper, &is_settled);
        }
    }
    return LAV_OK;
}

static LavStatus read_in_place(LavSiteOpener *o, LavSite *site, LavError **err) {
    LavAssignJob job = assign_job(o, site->wrappers);
    LavAssignment assignment;
    job.leaves_renames = true;
    LAV_TRY(survey(o, site, err));
    LAV_TRY(lav_assign(o->arena, &job, &assignment, err));
    site->may_warn = assignment.fallbacks.count || assignment.overlaps.count;
    Definers definers = {0};
    LAV_EACH (visit, site->visits) {
        LAV_EACH (wrapper, visit->wrappers)
            add_definer(o, site, visit, wrapper, assignment.documents[wrapper->index], &definers);
    }
    LAV_TRY(define(o, definers, err));
    return lav_arena_status(site->arena, err);
}

static LavStatus open_home(const LavSiteOpener *o, LavSite *site, LavError **err) {
    LAV_TRY(o->kind->connect(site->job, &site->server, err));
    o->opening->home = &site->server->backend;
    if (!site->server->obstacle) return LAV_OK;
    return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Name another with --server.", "no query can run on %s: %s",
                    site->job->shown, site->server->obstacle);
}

static LavStatus open_site(LavSiteOpener *o, LavSite *site, LavError **err) {
    LavError *faults = NULL;
    if (site->is_home) LAV_TRY(open_home(o, site, err));
    if (!site->wrappers.count) return LAV_OK;
    LavStatus st = site->server ? LAV_OK : o->kind->connect(site->job, &site->server, &faults);
    const char *obstacle = st == LAV_OK ? site->server->obstacle : NULL;
    if (st == LAV_OK && !obstacle) st = read_in_place(o, site, &faults);
    if (lav_arena_failed(o->arena)) return lav_error_free(faults), lav_fail_nomem(err);
    if (st != LAV_OK && !lav_is_excused(o, st, faults, site->wrappers, err)) return st;
    LAV_EACH (wrapper, site->wrappers) {
        if (obstacle) lav_note_copied(o, wrapper, obstacle);
        if (st != LAV_OK) o->opening->in_place[wrapper->index] = NULL;
    }
    return LAV_OK;
}

/* An idle server would hold its locks while the same tables are copied. Loading warns of those itself. */
static LavStatus finish_site(const LavSiteOpener *o, const LavSite *site, LavError **err) {
    LavWrappers in_place = {0};
    LAV_EACH (wrapper, site->wrappers)
        if (o->opening->in_place[wrapper->index] && !LAV_PUSH(o->arena, &in_place, wrapper)) return lav_fail_nomem(err);
    if (!in_place.count && !site->is_home) lav_arena_reset(site->arena);
    if (!in_place.count || !site->may_warn) return LAV_OK;
    LavAssignJob job = assign_job(o, in_place);
    LavAssignment assignment;
    LAV_TRY(lav_assign(o->arena, &job, &assignment, err));
    lav_warn_of_overlaps(&assignment, job.monitor);
    return LAV_OK;
}

LavStatus lav_open_in_place(LavOpening *opening, const LavServerKind *kind, LavError **err) {
    const LavRequest *r = opening->request;
    LavArena *arena = opening->arena;
    LavSiteOpener o = {arena,
                       opening,
                       r,
                       kind,
                       .fetched.at = LAV_NEW_ARRAY(arena, LavFetchedDocument *, r->model->wrappers.count),
                       .builder = {arena, r->monitor, .start_size = lav_arena_size(arena)}};
    if (!o.fetched.at) return lav_fail_nomem(err);
    LAV_TRY(lav_find_sites(&o, err));
    LAV_EACH (site, o.sites) LAV_TRY(open_site(&o, site, err));
    LAV_TRY(define_joins(&o, err));
    LAV_EACH (site, o.sites) LAV_TRY(finish_site(&o, site, err));
    return lav_arena_status(arena, err);
}
