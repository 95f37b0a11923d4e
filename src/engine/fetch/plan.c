#include "engine/fetch/plan.h"

#include "catalog/folder.h"

static bool is_at_database(LavStop stop) {
    return stop.scheme == LAV_SCHEME_POSTGRES || stop.scheme == LAV_SCHEME_TRINO;
}

static LavSetting setting_at(LavStop stop) {
    LavLocation location = stop.wrapper->locations.items[stop.location];
    return (LavSetting){location.text, lav_only_line(location.where)};
}

static LavStatus find_secrets(LavArena *arena, LavStop stop, LavSecrets *out, LavError **err) {
    static const char *const of_libpq[] = {"PGHOST", "PGHOSTADDR", "PGPORT",    "PGDATABASE",
                                           "PGUSER", "PGPASSWORD", "PGSERVICE", "PGOPTIONS"};
    if (stop.scheme == LAV_SCHEME_COMMAND) {
        lav_secrets_of_command(arena, setting_at(stop).text, out);
    } else {
        LAV_TRY(lav_secrets_find(arena, lav_exposure(arena, stop.wrapper->remote, setting_at(stop)), out, err));
    }
    for (size_t i = 0; stop.scheme == LAV_SCHEME_POSTGRES && i < LAV_COUNT(of_libpq); i++)
        lav_secrets_note(out, of_libpq[i]);
    return lav_arena_status(arena, err);
}

/* Releases of a parent that are at the same place give the same requests. */
static uint64_t hash_parents(uint64_t hash, const LavWrapper *parent) {
    for (; parent; parent = parent->parent) {
        parent = lav_as_written(parent);
        hash = lav_hash(hash, lav_str(parent->source->name));
        LAV_EACH (location, parent->locations) hash = lav_hash(hash, lav_str(location.text));
    }
    return hash;
}

/* A variable that is not set is told of when the errand is planned. */
static uint64_t hash_request(LavArena *arena, LavStop stop) {
    const LavRemote *remote = stop.wrapper->remote;
    const char *texts[] = {stop.wrapper->source->name, remote->method, remote->auth.key_header,
                           remote->auth.key_parameter};
    LavSecrets secrets = {0};
    find_secrets(arena, stop, &secrets, NULL);
    uint64_t hash = hash_parents(lav_hash_number(secrets.public_hash, remote->auth.kind), stop.wrapper->parent);
    for (size_t i = 0; i < LAV_COUNT(texts); i++) hash = lav_hash(hash, lav_str(texts[i]));
    return hash;
}

/* Where records are counted, only wrappers that count the same list share pages. */
static uint64_t hash_manner(const LavWrapper *wrapper) {
    LavRemote remote = *wrapper->remote;
    LavPaging *paging = &remote.paging;
    if (!paging->items.text) paging->items.text = wrapper->selection.records;
    if (paging->kind != LAV_PAGING_OFFSET && !paging->total.text && !remote.may_lack_records) paging->items.text = NULL;
    return lav_hash(lav_paging_hash(&remote), lav_str(wrapper->parent ? wrapper->parent->id.iri : NULL));
}

/* Of several releases one reads, so its paging will do. Within a release, each wrapper needs its own. */
static bool needs_own(LavStops stops, LavStop stop) {
    LAV_EACH (other, stops)
        if (other.identity == stop.identity && other.wrapper->release == stop.wrapper->release &&
            hash_manner(other.wrapper) != hash_manner(stop.wrapper))
            return true;
    return false;
}

LavStops lav_stops_of(LavArena *arena, const LavSource *source) {
    LavStops stops = {0};
    for (size_t i = source->wrappers.count; i-- > 0;) {
        const LavWrapper *wrapper = lav_as_written(source->wrappers.items[i]);
        LAV_EACH (location, wrapper->locations) {
            LavStop stop = {wrapper, location_index, lav_location_scheme(arena, location), 0, 0};
            if (stop.scheme == LAV_SCHEME_FILE) continue;
            stop.identity = hash_request(arena, stop);
            LAV_PUSH(arena, &stops, stop);
        }
    }
    LAV_EACH (stop, stops) {
        uint64_t own = is_at_database(stop)     ? lav_hash(1, lav_str(stop.wrapper->selection.records))
                       : needs_own(stops, stop) ? hash_manner(stop.wrapper)
                                                : 0;
        stops.items[stop_index].key = lav_hash_number(stop.identity, own);
    }
    /* The frozen ones counted so far, so that freezing one leaves the others their copies. */
    LavStops live = {0};
    LAV_EACH (stop, stops) {
        if (!is_at_database(stop)) stop.identity = stop.key;
        if (LAV_CONTAINS(source->wrappers, stop.wrapper)) LAV_PUSH(arena, &live, stop);
    }
    return live;
}

LavStop lav_leading_stop(LavStops stops, LavStop stop) {
    LAV_EACH (other, stops)
        if (other.key == stop.key) return other;
    return stop;
}

const char *lav_stop_shown(LavArena *arena, LavStop stop) {
    if (stop.scheme == LAV_SCHEME_COMMAND) return lav_format(arena, "`%s`", setting_at(stop).text);
    return lav_remote_shown(arena, stop.wrapper->remote, setting_at(stop), (LavArguments){0});
}

LavStatus lav_errand_plan(LavErrand *errand, LavStops stops, LavStop stop, LavError **err) {
    LavFetchJob *job = &errand->job;
    LavArena *arena = job->arena;
    LAV_EACH (other, stops) {
        const LavWrapper *wrapper = other.wrapper;
        if (other.identity != stop.identity) continue;
        LAV_PUSH(arena, &job->outlooks,
                 (LavOutlook){wrapper->rdf ? NULL : &wrapper->selection, wrapper->remote, wrapper->release,
                              other.key == stop.key});
        LAV_PUSH(arena, &errand->readers, lav_file_word(arena, wrapper->id.name));
    }
    job->scheme = stop.scheme;
    job->location = setting_at(stop);
    job->remote = stop.wrapper->remote;
    job->name = stop.wrapper->id.name;
    job->shown = lav_stop_shown(arena, stop);
    errand->name = lav_state_name(arena, stop.wrapper->source->name, stop.key);
    LAV_TRY(lav_arena_status(arena, err));
    if (is_at_database(stop) && stop.wrapper->rdf)
        return lav_fail(err, LAV_ERR_MAPPING, job->location.where, "Give it attributes.",
                        "a database has no RDF to read");
    return find_secrets(arena, stop, &job->secrets, err);
}
