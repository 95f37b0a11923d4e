#include "engine/inplace/sites.h"

#include "engine/fetch/leave.h"
#include "source/fetch/template.h"

void lav_note_copied(const LavSiteOpener *o, const LavWrapper *wrapper, const char *why) {
    LAV_PUSH(o->arena, &o->opening->notes, LAV_PHRASE(o->arena, "%s is copied: %s", wrapper->id.name, why));
}

static LavStatus find_site(LavSiteOpener *o, LavSetting location, LavSite **out, LavError **err) {
    LavFilled url;
    LAV_TRY(lav_fill_setting(o->arena, location, LAV_IN_URL, (LavArguments){0}, &url, err));
    const char *address = o->kind->address ? o->kind->address(o->arena, url.text) : url.text;
    LAV_EACH (site, o->sites)
        if (lav_same_text(site->address, address)) return *out = site, LAV_OK;
    LavSite site = {lav_inner_arena(o->arena), .address = address};
    if (!address || !site.arena || !(*out = lav_memdup(o->arena, &site, sizeof site))) return lav_fail_nomem(err);
    return LAV_PUSH(o->arena, &o->sites, *out) ? LAV_OK : lav_fail_nomem(err);
}

static LavStatus add_home(LavSiteOpener *o, const char *url, LavError **err) {
    LavScheme scheme = lav_scheme_of(o->arena, url);
    LAV_TRY(lav_arena_status(o->arena, err));
    if (scheme != o->kind->scheme)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE,
                        LAV_PHRASE(o->arena, "Write --server, or LAVISH_SERVER, as %s.", o->kind->example),
                        "the server is not given by a URL of %s", o->kind->name);
    LavSite *site;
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

static bool is_on_server(const LavSiteOpener *o, const LavWrapper *wrapper) {
    LAV_EACH (location, wrapper->locations)
        if (lav_location_scheme(o->arena, location) == o->kind->scheme) return true;
    return false;
}

static bool has_any_server(const LavSiteOpener *o) {
    LAV_EACH (wrapper, o->request->model->wrappers)
        if (is_on_server(o, lav_as_written(wrapper))) return true;
    return false;
}

/* Whatever shows without asking the server. Fetching then reports a lack of leave, or makes do with its copy. */
static const char *obstacle_of(const LavSiteOpener *o, const LavWrapper *wrapper) {
    const LavRequest *r = o->request;
    if (r->fetching.when == LAV_FETCH_NEVER) return "the query is offline";
    if (r->loader) return "the query is a trial";
    if (wrapper->rdf) return "it reads RDF";
    if (wrapper->locations.count > 1) return "it has several locations";
    if (!r->fetching.allows_all &&
        lav_check_leave(o->arena, r->model->root, wrapper, *wrapper->locations.items, NULL) != LAV_OK)
        return "it has no leave to connect";
    return NULL;
}

static LavStops stops_of(LavSiteOpener *o, const LavSource *source) {
    LavStops *stops = lav_map_get(&o->stops, lav_str(source->name));
    if (!stops && (stops = LAV_NEW(o->arena, LavStops)) &&
        lav_map_put(o->arena, &o->stops, lav_str(source->name), stops))
        *stops = lav_stops_of(o->arena, source);
    return stops ? *stops : (LavStops){0};
}

static LavStatus find_visit(const LavSiteOpener *o, LavSite *site, LavStops stops, LavStop stop, LavVisit **out,
                            LavError **err) {
    LAV_EACH (visit, site->visits)
        if (visit->identity == stop.identity) return *out = visit, LAV_OK;
    LavVisit *visit = *out = LAV_NEW(o->arena, LavVisit);
    if (!visit) return lav_fail_nomem(err);
    const LavRequest *r = o->request;
    LavFetchJob *job = &visit->errand.job;
    *visit = (LavVisit){.surveyed.job = job, .stops = stops, .identity = stop.identity};
    visit->surveyed.asks_again = r->fetching.ignores_age || r->fetching.when == LAV_FETCH_ALWAYS;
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

size_t lav_outlook_of(const LavVisit *visit, const LavWrapper *wrapper) {
    size_t at = 0;
    while (visit->errand.job.outlooks.items[at].selection != &wrapper->selection) at++;
    return at;
}

static LavStatus add_wrapper(LavSiteOpener *o, const LavWrapper *wrapper, LavError **err) {
    LavStops stops = stops_of(o, wrapper->source);
    LavSetting location = {wrapper->locations.items->text, lav_only_line(wrapper->locations.items->where)};
    LAV_TRY(lav_arena_status(o->arena, err));
    LAV_EACH (stop, stops) {
        LavSite *site;
        LavVisit *visit;
        if (stop.wrapper != wrapper) continue;
        LAV_TRY(find_site(o, location, &site, err));
        LAV_TRY(find_visit(o, site, stops, stop, &visit, err));
        visit->errand.job.outlooks.items[lav_outlook_of(visit, wrapper)].is_served = true;
        LAV_PUSH(o->arena, &visit->wrappers, wrapper);
        LAV_PUSH(o->arena, &site->wrappers, wrapper);
    }
    return lav_arena_status(o->arena, err);
}

bool lav_is_excused(const LavSiteOpener *o, LavStatus st, LavError *faults, LavWrappers wrappers, LavError **err) {
    bool excused = o->request->fetching.stale && st != LAV_ERR_NOMEM && st != LAV_ERR_INTERRUPTED;
    LAV_EACH (wrapper, wrappers)
        if (excused) lav_note_copied(o, wrapper, lav_error_message(faults));
    lav_error_append(excused ? NULL : err, faults);
    return excused;
}

static LavStatus add_wrappers(LavSiteOpener *o, LavError **err) {
    LAV_EACH (wrapper, o->opening->wrappers) {
        if (wrapper->join || !is_on_server(o, wrapper)) continue;
        const char *obstacle = obstacle_of(o, wrapper);
        LavError *faults = NULL;
        LavStatus st = obstacle ? LAV_OK : add_wrapper(o, wrapper, &faults);
        if (obstacle) lav_note_copied(o, wrapper, obstacle);
        if (st != LAV_OK && !lav_is_excused(o, st, faults, (LavWrappers){&wrapper, 1, 1}, err)) return st;
    }
    return LAV_OK;
}

LavStatus lav_find_sites(LavSiteOpener *o, LavError **err) {
    const char *home = o->request->engine.server;
    if (home && o->request->fetching.when != LAV_FETCH_NEVER) LAV_TRY(add_home(o, home, err));
    LAV_TRY(add_wrappers(o, err));
    if (home || o->sites.count || has_any_server(o)) return LAV_OK;
    return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE,
                    LAV_PHRASE(o->arena, "Name one with --server %s, or choose another --engine.", o->kind->example),
                    "no wrapper is on a %s server, so there is none to run the query on", o->kind->name);
}
