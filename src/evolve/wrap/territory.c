#include "evolve/wrap/territory.h"

#include "engine/load/drift.h"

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
    *out = (LavLocation){0};
    LAV_EACH (own, survey->site.locations)
        if (strpbrk(own.text, "*?[") || lav_as_written(earlier)->when) return LAV_OK;
    LAV_EACH (location, lav_site_of(job, earlier).locations) {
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
        if (!attribute.is_doubtful && attribute.recipe.field)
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

LavStatus lav_mark_territory(const LavWrapJob *job, const LavEarlierRows *earlier, bool means_otherwise,
                             LavSiteSurvey *survey, LavDraftedWrapper *draft) {
    LavArena *arena = job->arena;
    LavLocation glob;
    LavSite site = survey->site;
    const char *contested = NULL, *first = survey->documents.items[0].file;
    LAV_TRY(find_glob(job, earlier->wrapper, survey, &glob));
    if (glob.text) site.locations.items = lav_memdup(arena, &glob, sizeof glob), site.locations.count = 1;
    LAV_TRY(lav_arena_status(arena, job->err));
    if (means_otherwise) LAV_TRY(last_contested(job, earlier, &site, draft, &contested));
    LAV_EACH (document, survey->documents)
        if (strcmp(document.file, first) < 0) first = document.file;
    bool is_in_order = !contested || strcmp(contested, first) < 0;
    if (is_in_order) survey->site = site;
    if (contested && is_in_order && !site.is_earlier) {
        LAV_PUSH(arena, &draft->settings,
                 LAV_PHRASE(arena, "lav:when %s",
                            lav_quoted(arena, LAV_PHRASE(arena, "?_file >= %s", lav_quoted(arena, first)))));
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
    return LAV_OK;
}
