/* Which wrappers a draft has: one for each of the earlier release's that read the same kind of document. */
#include "evolve/wrap/wrap.h"

#include <time.h>

#include "base/file.h"
#include "catalog/version.h"
#include "engine/load/assign.h"
#include "evolve/wrap/carry.h"
#include "evolve/wrap/earlier.h"
#include "term/cursor.h"
#include "term/moment.h"

#define SAME_FILE 0.3 /* what a document's name adds to the likeness of its fields */
#define OLDER 0.15    /* and what a release loses for not being the last */
#define LEAST_LIKENESS 0.25

const char *lav_next_version(LavArena *arena, const LavModel *model, const char *source) {
    const char *newest = NULL;
    LAV_EACH (wrapper, model->wrappers)
        if (strcmp(wrapper->source->name, source) == 0) newest = wrapper->version;
    if (!newest) return "1";
    LavMoment day;
    if (lav_moment_read(lav_str(newest), LAV_TYPE_DATE, &day)) {
        day = lav_moment_from_unix(time(NULL));
        const char *today = lav_format(arena, "%04d-%02d-%02d", day.year, day.month, day.day);
        return !today || lav_version_compare(today, newest) > 0 ? today : lav_format(arena, "%s.1", newest);
    }
    size_t start = strlen(newest);
    while (start && lav_ascii_is_digit(newest[start - 1]) && strlen(newest + start) < LAV_SCALED_DIGITS) start--;
    if (!newest[start]) return lav_format(arena, "%s.1", newest);
    return lav_format(arena, "%.*s%0*llu", (int)start, newest, (int)strlen(newest + start),
                      strtoull(newest + start, NULL, 10) + 1);
}

/* Names */

/* players_v1 gives players_v, and daily_20200122 daily_. */
static const char *stem_after(const LavWrapJob *job, const char *name) {
    size_t length = strlen(name);
    while (length > 1 && lav_ascii_is_one_of(name[length - 1], "0123456789_.-")) length--;
    bool has_v = name[length] && length > 2 && name[length - 1] == 'v' && name[length - 2] == '_';
    if (has_v) length -= 2;
    return LAV_PHRASE(job->arena, "%.*s_%s", (int)length, name, has_v && lav_ascii_is_digit(*job->version) ? "v" : "");
}

static const char *namespace_of(LavArena *arena, const char *iri) {
    return LAV_PHRASE(arena, "%.*s", (int)(lav_local_name(iri) - iri), iri);
}

static const char *usual_namespace(const LavWrapJob *job) {
    if (job->model->wrappers.count) return namespace_of(job->arena, job->model->wrappers.items[0]->id.iri);
    LAV_EACH (feature, job->model->features)
        if (!lav_starts_with(feature->id.iri, LAV_SCHEMA)) return namespace_of(job->arena, feature->id.iri);
    return "http://example.org/";
}

static const char *new_stem(const LavWrapJob *job, const LavSiteSurvey *survey) {
    const char *file = lav_or_empty(lav_path_stem(job->arena, survey->documents.items[0].file));
    const char *v = lav_ascii_is_digit(*job->version) ? "v" : "";
    LAV_EACH (source, job->model->sources)
        if (strcmp(source->name, job->source) == 0) return LAV_PHRASE(job->arena, "%s_%s_%s", job->source, file, v);
    return LAV_PHRASE(job->arena, "%s_%s", job->source, v);
}

/* One wrapper */

static LavStatus add_wrapper(const LavWrapJob *job, const LavSiteSurvey *begun, const LavWrapper *previous,
                             LavDraftedRelease *out) {
    LavSiteSurvey *survey = lav_memdup(job->arena, begun, sizeof *begun);
    if (!survey) return lav_fail_nomem(job->err);
    LAV_TRY(lav_survey_finish(job, previous, survey));
    LavDraftedWrapper draft = previous
                                  ? lav_draft_wrapper_start(job, namespace_of(job->arena, previous->id.iri),
                                                            stem_after(job, previous->id.name), survey)
                                  : lav_draft_wrapper_start(job, usual_namespace(job), new_stem(job, survey), survey);
    LAV_TRY(lav_carry_over(job, previous, survey, &draft));
    return LAV_PUSH(job->arena, &out->wrappers, draft) ? LAV_OK : lav_fail_nomem(job->err);
}

/* Wrappers that read the same documents */

static bool are_together(const LavWrapJob *job, const LavWrapper *a, const LavWrapper *b) {
    LavSite one = lav_site_of(job, a), other = lav_site_of(job, b);
    return a == b || (a->release == b->release && one.locations.count && other.locations.count &&
                      strcmp(one.locations.items[0].text, other.locations.items[0].text) == 0);
}

static bool has_same_name(const LavWrapJob *job, const LavWrapper *wrapper, const LavSite *site) {
    LavSite own = lav_site_of(job, wrapper);
    LAV_EACH (location, own.locations)
        if (strcmp(lav_path_base(location.text), lav_path_base(site->locations.items[0].text)) == 0) return true;
    return false;
}

typedef struct {
    const LavWrapper *wrapper;
    LavSiteSurvey survey;
    bool has_records;
} Heir;

/* The earlier wrapper that the documents are most like. With only one to choose, even a new shape is its successor. */
static const Heir *choose_heir(const LavWrapJob *job, const Heir *heirs, size_t count, const LavSite *site) {
    const Heir *best = NULL;
    double highest = -1;
    bool is_alone = true;
    for (const Heir *heir = heirs; heir < heirs + count; heir++) {
        is_alone &=
            heir->wrapper->release != heirs->wrapper->release || are_together(job, heir->wrapper, heirs->wrapper);
        if (!heir->has_records) continue;
        double score = heir->survey.records.likeness + (has_same_name(job, heir->wrapper, site) ? SAME_FILE : 0);
        bool is_replaced = false;
        for (const Heir *newer = heirs; newer < heir; newer++)
            is_replaced |= newer->wrapper->release > heir->wrapper->release &&
                           lav_instance_concept(newer->wrapper->instances.items[0]) ==
                               lav_instance_concept(heir->wrapper->instances.items[0]);
        if (is_replaced) score = -OLDER;
        if (score > highest) highest = score, best = heir;
    }
    return is_alone || highest >= LEAST_LIKENESS ? best : NULL;
}

static void tell_of_others(const LavWrapJob *job, const LavWrapper *previous, LavDraftedWrapper *last) {
    LAV_EACH (other, previous->source->wrappers) {
        bool is_drafted = other->release != previous->release || other->rdf || are_together(job, other, previous);
        LAV_EACH (newer, previous->source->wrappers)
            is_drafted |= strcmp(newer->version, job->version) == 0 && lav_fill_same_concepts(newer, other);
        if (!is_drafted)
            LAV_PUSH(
                job->arena, &last->remarks,
                LAV_PHRASE(job->arena,
                           "Version %s also has %s. If its documents have changed too, wrap them with --version %s.",
                           previous->version, other->id.name, lav_or_empty(lav_shell_word(job->arena, job->version))));
    }
}

static LavStatus draft_site(const LavWrapJob *job, LavSite site, LavWrappers earlier, LavDraftedRelease *out) {
    Heir *heirs = LAV_NEW_ARRAY(job->arena, Heir, earlier.count + 1);
    if (!heirs) return lav_fail_nomem(job->err);
    LAV_EACH (wrapper, earlier) {
        LavStatus st =
            lav_survey_start(job, site, wrapper, &heirs[wrapper_index].survey, wrapper_index ? NULL : job->err);
        LAV_TRY(wrapper_index ? lav_wrap_goes_on(job, st) : st);
        heirs[wrapper_index].wrapper = wrapper, heirs[wrapper_index].has_records = st == LAV_OK;
    }
    const Heir *best = choose_heir(job, heirs, earlier.count, &site);
    if (!best) {
        LAV_TRY(lav_survey_start(job, site, NULL, &heirs->survey, job->err));
        return add_wrapper(job, &heirs->survey, NULL, out);
    }
    for (size_t i = earlier.count; i-- > 0;)
        if (heirs[i].has_records && are_together(job, heirs[i].wrapper, best->wrapper))
            LAV_TRY(add_wrapper(job, &heirs[i].survey, heirs[i].wrapper, out));
    tell_of_others(job, best->wrapper, &out->wrappers.items[out->wrappers.count - 1]);
    return LAV_OK;
}

static LavStatus draft_again(const LavWrapJob *job, LavWrappers earlier, LavDraftedRelease *out) {
    for (size_t i = earlier.count; i-- > 0;) {
        const LavWrapper *wrapper = earlier.items[i];
        LavSite site = lav_site_of(job, wrapper);
        LavSiteSurvey survey;
        if (wrapper->release != earlier.items[0]->release || !site.locations.count) continue;
        LAV_TRY(lav_survey_start(job, site, wrapper, &survey, job->err));
        LAV_TRY(add_wrapper(job, &survey, wrapper, out));
    }
    if (out->wrappers.count) return LAV_OK;
    return lav_fail(job->err, LAV_ERR_USAGE, LAV_NOWHERE, "Name a file or a URL. `lavish show` lists the sources.",
                    "there is no earlier release of %s whose locations could be read again", job->source);
}

LavStatus lav_draft_release(const LavWrapJob *job, const char *const *locations, size_t count, LavDraftedRelease *out) {
    LavWrappers earlier = lav_earlier_wrappers(job);
    LavSite site;
    *out = (LavDraftedRelease){.prefixes = job->model->prefixes};
    if (!count) return draft_again(job, earlier, out);
    LAV_TRY(lav_site_named(job, locations, count, earlier, &site));
    return draft_site(job, site, earlier, out);
}
