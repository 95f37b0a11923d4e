/* Which wrappers are on which servers, and which of them are read there. */
#include "engine/fetch/leave.h"
#include "engine/fetch/plan.h"
#include "engine/inplace/definer.h"
#include "engine/load/assign.h"
#include "engine/run/notices.h"
#include "rewrite/supply.h"
#include "source/fetch/template.h"

/* The wrappers of a source that reach one database. */
typedef struct {
    LavErrand errand; /* for its job */
    LavSurveyed surveyed;
    LavStops stops;
    uint64_t identity;
    LavWrappers wrappers; /* that the query needs, and that may be read in place */
} Visit;

typedef struct {
    LavArena *arena; /* its own, so that it can be closed if nothing is read there */
    const char *address;
    LavFetchJob *job;
    LAV_VEC(Visit *) visits;
    LavWrappers wrappers; /* of all those */
    LavDataServer *server;
    bool is_home;
} Site;

typedef struct {
    LavArena *arena;
    LavOpening *opening;
    const LavRequest *request;
    const LavServerKind *kind;
    LAV_VEC(Site *) sites;
    LavMap stops; /* by a source's name */
    LavFetched fetched;
    LavBuilder builder;
    size_t blank_ranges;
} Opener;

static void note_copied(const Opener *o, const LavWrapper *wrapper, const char *why) {
    LAV_PUSH(o->arena, &o->opening->notes, LAV_PHRASE(o->arena, "%s is copied: %s", wrapper->id.name, why));
}

/* Finding the servers */

static LavStatus find_site(Opener *o, LavSetting location, Site **out, LavError **err) {
    LavFilled url;
    *out = NULL;
    LAV_TRY(lav_fill_setting(o->arena, location, LAV_IN_URL, (LavArguments){0}, &url, err));
    const char *address = o->kind->address(o->arena, url.text);
    LAV_EACH (site, o->sites)
        if (lav_same_text(site->address, address)) return *out = site, LAV_OK;
    Site site = {lav_inner_arena(o->arena), .address = address};
    if (site.arena && (*out = lav_memdup(o->arena, &site, sizeof site))) LAV_PUSH(o->arena, &o->sites, *out);
    return lav_arena_status(o->arena, err);
}

static LavStatus add_home(Opener *o, const char *url, LavError **err) {
    if (lav_scheme_of(o->arena, url) != o->kind->scheme)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, LAV_PHRASE(o->arena, "Write it as %s.", o->kind->example),
                        "the server is not given by a URL of %s", o->kind->name);
    Site *site;
    LAV_TRY(find_site(o, (LavSetting){.text = url}, &site, err));
    LavFetchJob *job = site->job = LAV_NEW(o->arena, LavFetchJob);
    if (!job) return lav_fail_nomem(err);
    *job = (LavFetchJob){.arena = site->arena,
                         .monitor = o->request->monitor,
                         .scheme = o->kind->scheme,
                         .location.text = url,
                         .remote = &lav_default_remote,
                         .hosts = lav_hosts_new(site->arena)};
    job->shown = lav_remote_shown(o->arena, job->remote, job->location, (LavArguments){0});
    site->is_home = true;
    LAV_TRY(lav_secrets_find(site->arena, lav_exposure(site->arena, job->remote, job->location), &job->secrets, err));
    lav_secrets_add(&job->secrets, "the password", lav_url_password(lav_str(url)));
    return job->shown ? lav_arena_status(site->arena, err) : lav_fail_nomem(err);
}

static bool is_on_server(const Opener *o, const LavWrapper *wrapper) {
    LAV_EACH (location, wrapper->locations)
        if (lav_location_scheme(o->arena, location) == o->kind->scheme) return true;
    return false;
}

static bool has_any_server(const Opener *o) {
    LAV_EACH (wrapper, o->request->model->wrappers)
        if (is_on_server(o, lav_as_written(wrapper))) return true;
    return false;
}

/* Whatever shows without asking the server. Fetching then reports a lack of leave, or makes do with its copy. */
static const char *obstacle_of(const Opener *o, const LavWrapper *wrapper, const bool *is_joined) {
    const LavRequest *r = o->request;
    if (r->fetching.when == LAV_FETCH_NEVER) return "the query is offline";
    if (r->loader || wrapper->rdf) return "the query is a trial";
    if (wrapper->locations.count > 1) return "it has several locations";
    if (is_joined[wrapper->index]) return "the query follows a lav:join with it";
    if (!r->fetching.allows_all &&
        lav_check_leave(o->arena, r->model->root, wrapper, *wrapper->locations.items, NULL) != LAV_OK)
        return "it has no leave to connect";
    return NULL;
}

static LavStops stops_of(Opener *o, const LavSource *source) {
    LavStops *stops = lav_map_get(&o->stops, lav_str(source->name));
    if (!stops && (stops = LAV_NEW(o->arena, LavStops)) &&
        lav_map_put(o->arena, &o->stops, lav_str(source->name), stops))
        *stops = lav_stops_of(o->arena, source);
    return stops ? *stops : (LavStops){0};
}

static LavStatus find_visit(const Opener *o, Site *site, LavStops stops, LavStop stop, Visit **out, LavError **err) {
    LAV_EACH (visit, site->visits)
        if (visit->identity == stop.identity) return *out = visit, LAV_OK;
    Visit *visit = *out = LAV_NEW(o->arena, Visit);
    if (!visit) return lav_fail_nomem(err);
    const LavRequest *r = o->request;
    LavFetchJob *job = &visit->errand.job;
    *visit = (Visit){.surveyed.job = job, .stops = stops, .identity = stop.identity};
    *job = (LavFetchJob){
        .arena = site->arena, .monitor = r->monitor, .folder = r->model->root, .hosts = lav_hosts_new(site->arena)};
    if (r->fetching.is_confined && !(job->bounds = lav_bounds_of(o->arena, r->model->wrappers, r->fetching.hosts)))
        return lav_fail_nomem(err);
    LAV_TRY(lav_errand_plan(&visit->errand, stops, lav_leading_stop(stops, stop), err));
    for (size_t i = 0; i < job->outlooks.count; i++) job->outlooks.items[i].is_served = false;
    visit->surveyed.tables = LAV_NEW_ARRAY(site->arena, const LavServerTable *, job->outlooks.count);
    if (!site->job) site->job = job;
    return LAV_PUSH(o->arena, &site->visits, visit) ? lav_arena_status(site->arena, err) : lav_fail_nomem(err);
}

static size_t outlook_of(const Visit *visit, const LavWrapper *wrapper) {
    size_t at = 0;
    while (visit->errand.job.outlooks.items[at].selection != &wrapper->selection) at++;
    return at;
}

static LavStatus add_wrapper(Opener *o, const LavWrapper *wrapper, LavError **err) {
    LavStops stops = stops_of(o, wrapper->source);
    LavSetting location = {wrapper->locations.items->text, lav_only_line(wrapper->locations.items->where)};
    LAV_TRY(lav_arena_status(o->arena, err));
    LAV_EACH (stop, stops) {
        Site *site;
        Visit *visit;
        if (stop.wrapper != wrapper) continue;
        LAV_TRY(find_site(o, location, &site, err));
        LAV_TRY(find_visit(o, site, stops, stop, &visit, err));
        visit->errand.job.outlooks.items[outlook_of(visit, wrapper)].is_served = true;
        LAV_PUSH(o->arena, &visit->wrappers, wrapper);
        LAV_PUSH(o->arena, &site->wrappers, wrapper);
    }
    return lav_arena_status(o->arena, err);
}

/* Under --stale, a source that fails is left to fetching, which has its last good copy. */
static bool is_excused(const Opener *o, LavStatus st, LavError *faults, LavWrappers wrappers, LavError **err) {
    bool excused = o->request->fetching.stale && st != LAV_ERR_NOMEM && st != LAV_ERR_INTERRUPTED;
    LAV_EACH (wrapper, wrappers)
        if (excused) note_copied(o, wrapper, lav_error_message(faults));
    lav_error_append(excused ? NULL : err, faults);
    return excused;
}

static LavStatus add_wrappers(Opener *o, LavError **err) {
    bool *is_joined = LAV_NEW_ARRAY(o->arena, bool, o->request->model->wrappers.count);
    if (!is_joined) return lav_fail_nomem(err);
    LAV_EACH (wrapper, o->opening->wrappers)
        if (wrapper->join) lav_mark_wrapper(wrapper, is_joined);
    LAV_EACH (wrapper, o->opening->wrappers) {
        if (wrapper->join || !is_on_server(o, wrapper)) continue;
        const char *obstacle = obstacle_of(o, wrapper, is_joined);
        LavError *faults = NULL;
        LavStatus st = obstacle ? LAV_OK : add_wrapper(o, wrapper, &faults);
        if (obstacle) note_copied(o, wrapper, obstacle);
        if (st != LAV_OK && !is_excused(o, st, faults, (LavWrappers){&wrapper, 1, 1}, err)) return st;
    }
    return LAV_OK;
}

/* Which release reads */

static LavStatus publish(Opener *o, const Visit *visit, LavCopy *copy, LavError **err) {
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

static LavAssignJob assign_job(const Opener *o, LavWrappers asked) {
    return (LavAssignJob){o->request->model, asked, o->request->monitor, .fetched = &o->fetched};
}

/* Loading warns for the wrappers that are copied after all. */
static LavStatus warn_of_assignment(const Opener *o, LavWrappers in_place, LavError **err) {
    LavAssignJob job = assign_job(o, in_place);
    LavAssignment assignment;
    LAV_TRY(lav_assign(o->arena, &job, &assignment, err));
    lav_warn_of_overlaps(&assignment, job.monitor);
    return LAV_OK;
}

/* Defining */

typedef LAV_VEC(LavDefiner) Definers;

static void add_definer(Opener *o, const Site *site, const Visit *visit, const LavWrapper *wrapper,
                        LavDocuments documents, Definers *definers) {
    const LavRequest *r = o->request;
    const LavServerTable *table = documents.count ? visit->surveyed.tables[outlook_of(visit, wrapper)] : NULL;
    if (table && table->obstacle) {
        note_copied(o, wrapper, table->obstacle);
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

static LavStatus take_census(Opener *o, Definers definers, LavError **err) {
    LavDoubtsList list = {0};
    LAV_EACH (definer, definers)
        if (definer.table && definer.table->needs_census && lav_raise_doubts(definer))
            LAV_PUSH(o->arena, &list, definer.doubts);
    LAV_TRY(lav_builder_status(&o->builder, err));
    return lav_doubts_settle_together(list, err);
}

static LavStatus define(Opener *o, Definers definers, LavWrappers *in_place, LavError **err) {
    LAV_TRY(lav_arena_status(o->arena, err));
    LAV_TRY(take_census(o, definers, err));
    LAV_EACH (definer, definers) {
        definer.blank_ranges = o->blank_ranges;
        LAV_TRY(lav_define_snapshot(&definer, &o->opening->in_place[definer.wrapper->index], err));
        o->blank_ranges = definer.blank_ranges;
        if (definer.obstacle) note_copied(o, definer.wrapper, definer.obstacle);
        if (!definer.obstacle) LAV_PUSH(o->arena, in_place, definer.wrapper);
    }
    return LAV_OK;
}

static LavStatus survey(Opener *o, const Site *site, LavError **err) {
    LavSurveyList sources = {0};
    LavCopy *copy;
    LAV_EACH (visit, site->visits)
        if (!LAV_PUSH(o->arena, &sources, &visit->surveyed)) return lav_fail_nomem(err);
    LAV_TRY(o->kind->survey(site->server, sources, err));
    LAV_TRY(lav_copy_new(o->arena, NULL, site->job->shown, &copy, err));
    LAV_EACH (visit, site->visits) LAV_TRY(publish(o, visit, copy, err));
    return LAV_OK;
}

static LavStatus read_in_place(Opener *o, const Site *site, LavWrappers *in_place, LavError **err) {
    LavAssignJob job = assign_job(o, site->wrappers);
    LavAssignment assignment;
    job.leaves_renames = true;
    LAV_TRY(survey(o, site, err));
    LAV_TRY(lav_assign(o->arena, &job, &assignment, err));
    Definers definers = {0};
    LAV_EACH (visit, site->visits) {
        LAV_EACH (wrapper, visit->wrappers)
            add_definer(o, site, visit, wrapper, assignment.documents[wrapper->index], &definers);
    }
    LAV_TRY(define(o, definers, in_place, err));
    LAV_TRY(lav_arena_status(site->arena, err));
    return assignment.fallbacks.count || assignment.overlaps.count ? warn_of_assignment(o, *in_place, err) : LAV_OK;
}

static LavStatus open_home(const Opener *o, Site *site, LavError **err) {
    LAV_TRY(o->kind->connect(site->job, &site->server, err));
    o->opening->home = &site->server->backend;
    if (!site->server->obstacle) return LAV_OK;
    return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Name another with --server.", "no query can run on %s: %s",
                    site->job->shown, site->server->obstacle);
}

static LavStatus open_site(Opener *o, Site *site, LavError **err) {
    LavWrappers in_place = {0};
    LavError *faults = NULL;
    if (site->is_home) LAV_TRY(open_home(o, site, err));
    if (!site->wrappers.count) return LAV_OK;
    LavStatus st = site->server ? LAV_OK : o->kind->connect(site->job, &site->server, &faults);
    const char *obstacle = st == LAV_OK ? site->server->obstacle : NULL;
    if (st == LAV_OK && !obstacle) st = read_in_place(o, site, &in_place, &faults);
    if (st != LAV_OK && !is_excused(o, st, faults, site->wrappers, err)) return st;
    LAV_EACH (wrapper, site->wrappers) {
        if (obstacle) note_copied(o, wrapper, obstacle);
        if (st != LAV_OK) o->opening->in_place[wrapper->index] = NULL;
    }
    if (!site->is_home && (st != LAV_OK || !in_place.count)) lav_arena_reset(site->arena);
    return LAV_OK;
}

LavStatus lav_open_in_place(LavOpening *opening, const LavServerKind *kind, LavError **err) {
    const LavRequest *r = opening->request;
    LavArena *arena = opening->arena;
    Opener o = {arena,
                opening,
                r,
                kind,
                .fetched.at = LAV_NEW_ARRAY(arena, LavFetchedDocument *, r->model->wrappers.count),
                .builder = {arena, r->monitor, .start_size = lav_arena_size(arena)}};
    if (!o.fetched.at) return lav_fail_nomem(err);
    if (r->engine.server) LAV_TRY(add_home(&o, r->engine.server, err));
    LAV_TRY(add_wrappers(&o, err));
    if (!o.sites.count && !has_any_server(&o))
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE,
                        LAV_PHRASE(arena, "Name one with --server %s, or choose another --engine.", kind->example),
                        "no wrapper is on a %s server, so there is none to run the query on", kind->name);
    LAV_EACH (site, o.sites) LAV_TRY(open_site(&o, site, err));
    return lav_arena_status(arena, err);
}
