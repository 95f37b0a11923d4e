/* The steps from a field to a feature, where a steward has said that the one fills the other. */
#include "evolve/wrap/match.h"

static bool fills_a_feature(const LavMatcher *m, const LavAttribute *attribute) {
    (void)m;
    return attribute->feature != NULL;
}

static bool has_target(const LavMatcher *m, const LavFeature *feature) {
    LAV_EACH (target, m->targets)
        if (target->feature == feature) return true;
    return false;
}

/* The newest that fills it, and one of the draft's own source rather than another's. NULL if there is none. */
static const LavWrapper *find_teacher(const LavWrapJob *job, const LavFeature *feature) {
    const LavWrapper *found = NULL;
    LAV_EACH (wrapper, job->model->wrappers) {
        bool is_own = lav_same_text(wrapper->source->name, job->source);
        if (is_own ? lav_same_text(wrapper->version, job->version)
                   : found && lav_same_text(found->source->name, job->source))
            continue;
        LAV_EACH (attribute, wrapper->attributes)
            if (attribute->feature == feature) found = wrapper;
    }
    return found;
}

/* All of the teacher's attributes are matched, since it takes several to tell which rows are the same. */
static LavStatus learn_of(LavMatcher *m, const LavFeature *feature) {
    const LavWrapper *teacher = find_teacher(m->job, feature);
    if (!teacher) return lav_match_feature(m, feature);
    bool is_own = lav_same_text(teacher->source->name, m->job->source);
    return lav_match_wrapper(m, teacher, is_own ? LAV_TEACHER_OLDER : LAV_TEACHER_FOREIGN, fills_a_feature);
}

static bool is_usable(const LavCandidate *c) {
    return c->is_inherited || (!c->recipe.ingredients.count && (!c->needs_pairs || lav_is_borne_out(c)));
}

static bool has_via(const LavTarget *target, LavTexts via) {
    const LavRelation *own = lav_target_via(target);
    return lav_same_text(own ? own->id.iri : NULL, via.count ? via.items[via.count - 1] : NULL);
}

static LavTarget *best_target(const LavMatcher *m, const LavFeature *feature, LavTexts via) {
    LavTarget *best = NULL;
    int highest = -1;
    LAV_EACH (target, m->targets) {
        int merit =
            4 * (target->teacher == m->previous) + 2 * (target->teacher->pairing.count > 0) + has_via(target, via);
        if (target->feature == feature && merit > highest) highest = merit, best = target;
    }
    return best;
}

LavStatus lav_find_link(LavMatcher *m, const LavSampledField *field, const LavFeature *feature, LavTexts via,
                        LavCandidate *out) {
    m->tries_all = true;
    if (!has_target(m, feature)) LAV_TRY(learn_of(m, feature));
    LavTarget *target = best_target(m, feature, via);
    if (!target) return lav_fail_nomem(m->job->err);
    target->candidates = (LavCandidates){0};
    lav_vouch_for(m, target, field);
    lav_try_all_ways(m, target, field);
    const LavCandidate *best = NULL;
    LAV_EACH (c, target->candidates)
        if (c->recipe.field == field && is_usable(c) && (!best || c->rank > best->rank)) best = c;
    *out = best ? *best : (LavCandidate){target, .recipe.field = field, .doubt = "its values do not bear that out"};
    return lav_matcher_status(m);
}
