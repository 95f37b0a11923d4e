#include "evolve/wrap/territory.h"

#include "engine/load/drift.h"
#include "engine/load/reach.h"

static bool has_document(LavDocuments documents, const LavDocument *wanted) {
    LAV_EACH (document, documents)
        if (lav_same_text(document.location, wanted->location)) return true;
    return false;
}

/* Those that the location matches, if it is a glob. */
static LavStatus expand_glob(const LavWrapJob *job, LavLocation location, LavDocuments *out) {
    *out = (LavDocuments){0};
    if (lav_location_scheme(job->arena, location) != LAV_SCHEME_FILE || !strpbrk(location.text, "*?[")) return LAV_OK;
    return lav_wrap_goes_on(job, lav_source_locate(job->arena, location.text, job->folder, LAV_NOWHERE, out, NULL));
}

/* `*out` has no text if there is none. */
static LavStatus find_glob(const LavWrapJob *job, const LavWrapper *earlier, const LavSiteSurvey *survey,
                           LavLocation *out) {
    LavSite site = lav_site_of(job, earlier);
    LavDocuments allowed = {0};
    *out = (LavLocation){0};
    LAV_EACH (own, survey->site.locations)
        if (strpbrk(own.text, "*?[")) return LAV_OK;
    LAV_TRY(lav_wrap_goes_on(
        job, lav_allowed_documents(job->arena, lav_as_written(earlier), survey->documents, &allowed, NULL)));
    if (allowed.count < survey->documents.count) return LAV_OK;
    LAV_EACH (location, site.locations) {
        LavDocuments matched;
        bool has_all = true;
        LAV_TRY(expand_glob(job, location, &matched));
        LAV_EACH (document, survey->documents) has_all &= has_document(matched, &document);
        if (has_all) *out = location;
    }
    return LAV_OK;
}

/* The last by name of the earlier release's documents that the draft would reach and fit; NULL if there is none. */
static LavStatus last_contested(const LavWrapJob *job, const LavEarlierRows *earlier, const LavSite *site,
                                const LavDraftedWrapper *draft, const char **out) {
    LavSelection selection = draft->survey->records.selection;
    *out = NULL;
    LAV_EACH (attribute, draft->attributes)
        if (!attribute.is_doubtful && !attribute.is_spare && attribute.recipe.field)
            LAV_PUSH(job->arena, &selection.fields,
                     (LavFieldPath){.path = attribute.recipe.field->path, .optional = attribute.is_optional});
    LAV_EACH (location, site->locations) {
        LavDocuments matched;
        LAV_TRY(expand_glob(job, location, &matched));
        LAV_EACH (document, earlier->others) {
            LavProbe fit;
            if (!has_document(matched, &document) || (*out && strcmp(*out, document.file) >= 0)) continue;
            LavStatus st = lav_source_probe(job->arena, &document, &selection, false, NULL, &fit, NULL);
            LAV_TRY(lav_wrap_goes_on(job, st));
            if (st == LAV_OK && !lav_misfit(&selection, &fit)) *out = document.file;
        }
    }
    return LAV_OK;
}

/* The text of its lav:when; NULL if it has none. */
static const char *condition_of(const LavWrapJob *job, const LavWrapper *wrapper) {
    LavStatements about = lav_graph_about(&job->catalog->graphs.source, wrapper->id.iri);
    LAV_EACH (at, about)
        if (lav_says(at, LAV_TERM("when"))) return lav_object(at);
    return NULL;
}

static const char *first_file(LavDocuments documents) {
    const char *first = documents.items[0].file;
    LAV_EACH (document, documents)
        if (strcmp(document.file, first) < 0) first = document.file;
    return first;
}

LavStatus lav_mark_territory(const LavWrapJob *job, const LavEarlierRows *earlier, bool means_otherwise,
                             LavSiteSurvey *survey, LavDraftedWrapper *draft) {
    LavArena *arena = job->arena;
    LavLocation glob;
    LavSite site = survey->site;
    const char *contested = NULL, *first = first_file(survey->documents);
    LAV_TRY(find_glob(job, earlier->wrapper, survey, &glob));
    if (glob.text) {
        site.locations.items = lav_memdup(arena, &glob, sizeof glob);
        site.locations.count = 1;
        site.is_earlier = true;
    }
    LAV_TRY(lav_arena_status(arena, job->err));
    if (means_otherwise) LAV_TRY(last_contested(job, earlier, &site, draft, &contested));
    bool is_in_order = !contested || strcmp(contested, first) < 0;
    if (is_in_order) survey->site = site;
    const char *when = survey->site.is_earlier ? condition_of(job, earlier->wrapper) : NULL;
    if (contested && is_in_order) {
        const char *later = LAV_PHRASE(arena, "?_file >= %s", lav_quoted(arena, first));
        when = when ? LAV_PHRASE(arena, "(%s) && %s", when, later) : later;
        LAV_PUSH(
            arena, &draft->alarms,
            LAV_PHRASE(arena,
                       "earlier files have the same fields with another meaning, so lav:when takes those from %s on",
                       first));
    } else if (contested && !glob.text) {
        LAV_PUSH(arena, &draft->alarms,
                 LAV_PHRASE(
                     arena,
                     "earlier files such as %s have the same fields with another meaning; keep them out with lav:when",
                     contested));
    }
    if (when) LAV_PUSH(arena, &draft->settings, LAV_PHRASE(arena, "lav:when %s", lav_quoted(arena, when)));
    return LAV_OK;
}
