#include "evolve/wrap/match.h"

#include "evolve/wrap/draft.h"
#include "evolve/wrap/views.h"
#include "source/reader.h"

enum { OWN_RECORDS = 2000000, FOREIGN_RECORDS = 200000 };

LavStatus lav_matcher_status(const LavMatcher *m) {
    return lav_wrap_goes_on(m->job, lav_arena_failed(m->scratch) ? LAV_ERR_NOMEM : LAV_OK);
}

LavStatus lav_matcher_start(const LavWrapJob *job, LavSiteSurvey *survey, LavMatcher *out) {
    LavArena *arena = job->arena;
    const LavSample *sample = &survey->sample;
    lav_add_views(arena, survey);
    *out = (LavMatcher){job,
                        arena,
                        lav_inner_arena(arena),
                        survey,
                        sample,
                        LAV_NEW_ARRAY(arena, LavSeries, sample->fields.count),
                        .names = LAV_NEW_ARRAY(arena, const char *, sample->fields.count)};
    LAV_TRY(lav_arena_status(arena, job->err));
    LAV_EACH (field, sample->fields)
        out->texts[field_index] =
            lav_try_recipe(arena, &(LavTrial){job, .sample = sample}, &(LavRecipe){.field = field}, NULL, sample->rows);
    return lav_matcher_status(out);
}

const char *lav_field_name(LavMatcher *m, const LavSampledField *field) {
    const char **name = &m->names[LAV_INDEX_OF(m->sample->fields, field)];
    return *name ? *name
                 : (*name = lav_draft_attribute_name(m->arena, &m->taken, m->survey->records.language, field->path));
}

static LavTarget *add_target(LavMatcher *m, LavTarget target, const LavSeries *series) {
    LavTarget *added = lav_memdup(m->arena, &target, sizeof target);
    if (!added || !LAV_PUSH(m->arena, &m->targets, added)) return NULL;
    added->known = lav_know_values(m->arena, series, lav_target_type(added));
    lav_name_target(m, added);
    return added;
}

static LavStatus find_all(LavMatcher *m, size_t first_target) {
    LAV_TRY(lav_matcher_status(m));
    lav_find_candidates(m, (LavTargets){m->targets.items + first_target, m->targets.count - first_target, 0});
    return lav_matcher_status(m);
}

/* Whether the pairs are real */

static bool is_anchor(const LavTarget *target) {
    const LavTeacher *teacher = target->teacher;
    LAV_EACH (anchor, teacher->pairing.anchors)
        if (anchor.is_key_form
                ? target->is_key
                : lav_as_written(teacher->earlier.wrapper)->attributes.items[anchor.attribute] == target->attribute)
            return true;
    return false;
}

typedef struct {
    bool is_borne_out; /* by another attribute than the anchors */
    bool is_belied;    /* a text that kept its path is another in nearly every pair */
    bool is_named;     /* an anchor's names agree */
} Verdict;

static Verdict judge_pairs(const LavMatcher *m, const LavTeacher *teacher, size_t first_candidate) {
    Verdict verdict = {0};
    for (size_t i = first_candidate; i < m->candidates.count; i++) {
        const LavCandidate *c = m->candidates.items[i];
        const LavAgreement *a = &c->agreement;
        if (is_anchor(c->target)) {
            verdict.is_named |=
                !c->change && c->kinship >= 0.9 && a->compared == teacher->pairing.count && a->agreed == a->compared;
            continue;
        }
        if (c->needs_pairs && !lav_is_borne_out(c)) continue;
        bool is_thin = a->compared < LAV_ENOUGH_PAIRS;
        verdict.is_borne_out |=
            is_thin ? teacher->pairing.count < LAV_ENOUGH_PAIRS && a->bits >= 4
                    : (a->tracks && c->kinship >= 0.5) || (lav_agreed_share(a) >= 0.5 && a->bits - c->cost >= 10);
        verdict.is_belied |= !is_thin && c->kinship >= 0.9 && lav_target_type(c->target) == LAV_TYPE_STRING &&
                             !c->target->known.is_coded && lav_agreed_share(a) < 0.2;
    }
    return verdict;
}

static bool pairs_by_whole_key(const LavTeacher *teacher) {
    const LavAttribute *first = teacher->earlier.wrapper->attributes.items[teacher->pairing.anchors.items[0].attribute];
    return lav_is_in_key(first) && lav_instance_concept(first->instance)->key.count <= teacher->pairing.anchors.count;
}

static bool pairs_hold(const LavMatcher *m, LavTeacher *teacher, size_t first_candidate) {
    Verdict verdict = judge_pairs(m, teacher, first_candidate);
    bool is_telling = false;
    size_t pairs = teacher->pairing.count,
           most = teacher->earlier.rows < m->sample->rows ? teacher->earlier.rows : m->sample->rows;
    /* Large tables have a few values in common by chance. */
    if (pairs && pairs < LAV_ENOUGH_PAIRS && 4 * pairs < most && !pairs_by_whole_key(teacher)) return false;
    if (!pairs || verdict.is_borne_out) return true;
    LAV_EACH (anchor, teacher->pairing.anchors) is_telling |= anchor.is_telling && anchor.shared >= LAV_ENOUGH_PAIRS;
    teacher->doubts_keys = verdict.is_belied && pairs_by_whole_key(teacher);
    if (teacher->kind == LAV_TEACHER_FOREIGN) return false;
    return !verdict.is_belied && (is_telling || verdict.is_named);
}

LavStatus lav_match_wrapper(LavMatcher *m, const LavWrapper *wrapper, LavTeacherKind kind,
                            bool (*is_wanted)(const LavMatcher *m, const LavAttribute *attribute)) {
    const LavWrapper *written = lav_as_written(wrapper);
    const LavWrapperDraft *statements = m->job->catalog->drafts.items[wrapper->index];
    size_t first_target = m->targets.count, first_candidate = m->candidates.count, wanted = 0;
    LAV_EACH (attribute, wrapper->attributes) wanted += !is_wanted || is_wanted(m, attribute);
    LavTeacher *teacher = wanted ? LAV_NEW(m->arena, LavTeacher) : NULL;
    if (!teacher) return lav_matcher_status(m);
    teacher->kind = kind;
    LAV_TRY(lav_earlier_rows(m->job, wrapper, m->survey, kind == LAV_TEACHER_FOREIGN ? FOREIGN_RECORDS : OWN_RECORDS,
                             &teacher->earlier));
    teacher->pairing = lav_pair_rows(m->arena, &teacher->earlier, m->sample, m->texts);
    if (kind == LAV_TEACHER_PREVIOUS) m->previous = teacher;
    teacher->trial = (LavTrial){m->job, m->sample, m->previous ? lav_as_written(m->previous->earlier.wrapper) : NULL,
                                teacher->pairing.order};
    LAV_EACH (attribute, wrapper->attributes) {
        const LavAttribute *own = written->attributes.items[attribute_index];
        if (is_wanted && !is_wanted(m, attribute)) continue;
        if (kind == LAV_TEACHER_PREVIOUS) lav_reserve_name(m->arena, &m->taken, attribute->name);
        LavTarget target = {teacher,
                            attribute->feature,
                            own,
                            statements->attributes.items[attribute_index].about,
                            own->field == LAV_NONE ? NULL : written->selection.fields.items[own->field].path,
                            .is_key = lav_is_in_key(attribute)};
        add_target(m, target, &teacher->earlier.series[attribute_index]);
    }
    LAV_TRY(find_all(m, first_target));
    if (pairs_hold(m, teacher, first_candidate)) return LAV_OK;
    teacher->pairing.count = 0;
    m->candidates.count = first_candidate;
    return find_all(m, first_target);
}

LavStatus lav_match_feature(LavMatcher *m, const LavFeature *feature) {
    static const LavSeries nothing;
    LavTeacher *teacher = LAV_NEW(m->arena, LavTeacher);
    if (!teacher) return lav_matcher_status(m);
    *teacher =
        (LavTeacher){LAV_TEACHER_FOREIGN, .trial = {m->job, m->sample, m->previous ? m->previous->trial.like : NULL}};
    LavTarget *target = add_target(m, (LavTarget){teacher, .feature = feature}, &nothing);
    LAV_EACH (part, feature->concept->key)
        if (target) target->is_key |= part.feature == feature;
    return target ? find_all(m, m->targets.count - 1) : lav_matcher_status(m);
}
