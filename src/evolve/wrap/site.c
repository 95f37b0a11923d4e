#include "evolve/wrap/site.h"

#include "base/file.h"
#include "catalog/relocate.h"
#include "source/pack/members.h"
#include "source/parts.h"

/* Locations */

/* A stranger's location is compared as it is written, or it could be a guess at a variable's value. */
static const char *expanded(const LavWrapJob *job, LavStr text) {
    const char *copy = lav_str_copy(job->arena, text).data, *out = NULL;
    if (job->fetching.is_confined) return copy;
    return copy && lav_expand(job->arena, (LavSetting){.text = copy}, &out, NULL) == LAV_OK ? out : NULL;
}

static const char *without_scheme(const char *location) {
    return location + (lav_starts_with(location, LAV_SQLITE_SCHEME) ? strlen(LAV_SQLITE_SCHEME) : 0);
}

/* The same file, from another folder. */
static const char *rebased(const LavWrapJob *job, const char *location, const char *folder) {
    const char *path = without_scheme(location);
    /* A file in the workspace goes wherever that is cloned to. */
    bool stays_absolute = *path == '/' && !(job->opts->file && lav_starts_with(path, job->model->root) &&
                                            path[strlen(job->model->root)] == '/');
    if (lav_starts_with(path, "${"))
        return lav_or_empty(lav_relocated_location(job->arena, location, folder, job->folder));
    if (lav_scheme_of(job->arena, location) != LAV_SCHEME_FILE || stays_absolute) return location;
    for (; lav_starts_with(path, "./") || lav_starts_with(path, "../"); path += strspn(path, ".") + 1)
        if (path[1] == '.') folder = lav_path_folder(job->arena, folder);
    return LAV_PHRASE(
        job->arena, "%.*s%s", (int)(without_scheme(location) - location), location,
        lav_or_empty(lav_path_relative(job->arena, job->folder, lav_path_join(job->arena, folder, path))));
}

/* With the variable that an earlier location has for the same start. NULL if there is none. */
static const char *with_variable(const LavWrapJob *job, const char *location, LavWrappers earlier) {
    LAV_EACH (wrapper, earlier) {
        LavSite site = lav_site_of(job, wrapper);
        LAV_EACH (old, site.locations) {
            LavStr variable = {old.text, old.is_command ? 0 : lav_variable_length(old.text)};
            const char *whole = variable.length ? expanded(job, lav_str(old.text)) : NULL;
            const char *start = whole ? expanded(job, variable) : NULL;
            if (lav_same_text(whole, location)) return old.text;
            if (start && *start && lav_starts_with(location, start) && location[strlen(start)] == '/')
                return LAV_PHRASE(job->arena, "%.*s%s", LAV_STR_ARGS(variable), location + strlen(start));
        }
    }
    return NULL;
}

/* How many bytes they have in common at their starts and their ends. */
static size_t likeness(LavStr a, LavStr b) {
    size_t head = 0, tail = 0, most = a.length < b.length ? a.length : b.length;
    while (head < most && a.data[head] == b.data[head]) head++;
    while (head + tail < most && a.data[a.length - 1 - tail] == b.data[b.length - 1 - tail]) tail++;
    return head + tail;
}

/* Secrets go only to the server that had them. */
static const LavWrapper *nearest_request(const LavWrapJob *job, const char *location, LavWrappers earlier) {
    const LavWrapper *nearest = NULL;
    size_t best = 0;
    const char *url = expanded(job, lav_str(location));
    if (!url || lav_scheme_of(job->arena, url) == LAV_SCHEME_FILE) return NULL;
    LAV_EACH (wrapper, earlier) {
        LavSite site = lav_site_of(job, wrapper);
        LAV_EACH (old, site.locations) {
            const char *other = old.is_command ? NULL : expanded(job, lav_str(old.text));
            if (!other || !lav_str_equal(lav_destination(url), lav_destination(other))) continue;
            size_t alike = likeness(lav_str(url), lav_str(other));
            if (alike > best) nearest = lav_as_written(wrapper), best = alike;
        }
    }
    return nearest;
}

LavStatus lav_site_named(const LavWrapJob *job, const char *const *locations, size_t count, LavWrappers earlier,
                         LavSite *out) {
    const char *here = job->folder;
    *out = (LavSite){0};
    if (!lav_is_submitted(job)) LAV_TRY(lav_path_resolve(job->arena, ".", &here, job->err));
    for (size_t i = 0; i < count; i++) {
        if (strcmp(locations[i], "-") == 0 || lav_starts_with(locations[i], "/dev/"))
            return lav_fail(job->err, LAV_ERR_USAGE, LAV_NOWHERE, "Save it to a file, and name that.",
                            "a pipe can't be a wrapper's location");
        const char *text = with_variable(job, locations[i], earlier);
        LAV_PUSH(job->arena, &out->locations, (LavLocation){.text = text ? text : rebased(job, locations[i], here)});
        if (!out->like) out->like = nearest_request(job, locations[i], earlier);
    }
    return lav_arena_status(job->arena, job->err);
}

LavSite lav_site_of(const LavWrapJob *job, const LavWrapper *wrapper) {
    LavSite site = {.is_earlier = true};
    LAV_EACH (at, lav_graph_about(&job->catalog->graphs.source, wrapper->id.iri)) {
        LavLocation location = {lav_object(at), at->where, lav_says(at, LAV_TERM("command"))};
        if (!location.is_command && !lav_says(at, LAV_TERM("location"))) continue;
        if (!location.is_command)
            location.text = rebased(job, location.text, lav_path_folder(job->arena, at->where.file));
        if (lav_location_scheme(job->arena, location) != LAV_SCHEME_FILE) site.like = lav_as_written(wrapper);
        LAV_PUSH(job->arena, &site.locations, location);
    }
    return site;
}

bool lav_site_has(const LavWrapJob *job, const LavSite *site, LavScheme scheme) {
    LAV_EACH (location, site->locations)
        if (lav_location_scheme(job->arena, location) == scheme) return true;
    return false;
}

/* Documents */

/* A model that has one more wrapper, in a source of its own, so that it shares no request and no copy. */
static const LavModel *with_wrapper(LavArena *arena, const LavModel *model, LavWrapper *wrapper) {
    LavModel *wider = lav_memdup(arena, model, sizeof *model);
    LavSource *source = LAV_NEW(arena, LavSource);
    if (!wider || !source) return NULL;
    source->name = "";
    LAV_PUSH(arena, &source->wrappers, wrapper);
    wrapper->source = source;
    wrapper->index = model->wrappers.count;
    wider->wrappers = (LavWrappers){0};
    LAV_EACH (other, model->wrappers) LAV_PUSH(arena, &wider->wrappers, other);
    return LAV_PUSH(arena, &wider->wrappers, wrapper) && !lav_arena_failed(arena) ? wider : NULL;
}

static LavStatus fetch(const LavWrapJob *job, const LavSite *site, LavWrapper *wrapper, bool strict, LavDocuments *out,
                       LavError **err) {
    LavFetchPolicy policy = job->fetching;
    policy.strict = strict;
    policy.leaves_state = true;
    policy.allows_all |= !site->like && !policy.is_confined; /* the user has typed all of the request */
    const LavModel *model = with_wrapper(job->arena, job->model, wrapper);
    LavFetcher *fetcher = model ? lav_fetcher_new(job->arena, model, policy, job->monitor) : NULL;
    if (!fetcher) return lav_fail_nomem(err);
    LAV_TRY(lav_fetcher_require(fetcher, wrapper->source->wrappers, err));
    LAV_EACH (location, wrapper->locations) {
        const LavDocument *document = lav_fetched_at(lav_fetcher_documents(fetcher), wrapper, location_index).document;
        if (document) LAV_PUSH(job->arena, out, *document);
    }
    return lav_arena_status(job->arena, err);
}

static LavStatus locate(const LavWrapJob *job, LavLocation location, LavDocuments *out, LavError **err) {
    LavStatus st = lav_source_locate(job->arena, location.text, job->folder, location.where, out, err);
    bool is_typed = st == LAV_ERR_IO && !location.where.file;
    if (is_typed && !lav_is_folder(lav_path_join(job->arena, job->folder, location.text)))
        lav_hint(err, "Check the path.");
    return st;
}

LavStatus lav_site_fetch(const LavWrapJob *job, const LavSite *site, const LavSelection *selection, LavPaging paging,
                         bool strict, LavDocuments *out, LavError **err) {
    const LavWrapper *like = site->like;
    LavRemote *remote = lav_memdup(job->arena, like ? like->remote : &lav_default_remote, sizeof *remote);
    LavWrapper *wrapper = LAV_NEW(job->arena, LavWrapper);
    if (!remote || !wrapper) return lav_fail_nomem(err);
    remote->paging = paging;
    *wrapper = (LavWrapper){.id = {.iri = "", .name = job->source}, .remote = remote, .selection = *selection};
    if (like) wrapper->id = like->id, wrapper->parent = like->parent, wrapper->arguments = like->arguments;
    *out = (LavDocuments){0};
    LAV_EACH (location, site->locations) {
        if (lav_location_scheme(job->arena, location) == LAV_SCHEME_FILE) {
            LAV_TRY(locate(job, location, out, err));
        } else {
            LAV_PUSH(job->arena, &wrapper->locations, location);
        }
    }
    LAV_TRY(lav_screen_fetch(job, site, selection->records, err));
    if (wrapper->locations.count) LAV_TRY(fetch(job, site, wrapper, strict, out, err));
    return lav_archives_open(job->arena, selection->member, out, err);
}

LavStatus lav_site_glance(const LavWrapJob *job, const LavSite *site, const LavSelection *selection, LavDocuments *out,
                          LavError **err) {
    /* A request may have a placeholder for the page. */
    const LavPaging *earlier = site->like ? &site->like->remote->paging : &lav_default_remote.paging;
    LavPaging first = {.is_declined = true, .enough_pages = 1};
    LAV_EACH (location, site->locations) {
        if (!site->like || !earlier->parameter) break;
        LavTexts names = lav_remote_placeholders(job->arena, site->like->remote, (LavSetting){.text = location.text});
        if (!lav_texts_have(names, lav_str(earlier->parameter))) continue;
        first.kind = earlier->kind, first.parameter = earlier->parameter;
        first.first = earlier->first, first.first_cursor = earlier->first_cursor;
    }
    return lav_site_fetch(job, site, selection, first, false, out, err);
}
