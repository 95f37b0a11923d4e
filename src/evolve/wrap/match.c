#include "evolve/wrap/match.h"

#include "evolve/wrap/draft.h"
#include "evolve/wrap/views.h"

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

static LavStatus add_teacher(LavMatcher *m, const LavWrapper *wrapper, LavTeacherKind kind, LavTeacher **out) {
    LavTeacher *teacher = *out = LAV_NEW(m->arena, LavTeacher);
    if (!teacher) return lav_fail_nomem(m->job->err);
    if (kind == LAV_TEACHER_PREVIOUS) m->previous = teacher;
    const LavWrapper *like = kind == LAV_TEACHER_PREVIOUS ? lav_as_written(wrapper)
                             : m->previous                ? m->previous->trial.like
                                                          : NULL;
    *teacher = (LavTeacher){kind, .trial = {m->job, m->sample, .like = like}};
    uint64_t records = kind == LAV_TEACHER_FOREIGN ? FOREIGN_RECORDS : OWN_RECORDS;
    return wrapper ? lav_earlier_rows(m->job, wrapper, m->survey, records, &teacher->earlier) : LAV_OK;
}

static void add_attribute(LavMatcher *m, LavTeacher *teacher, size_t index, LavTargets *out) {
    const LavWrapper *wrapper = teacher->earlier.wrapper, *written = lav_as_written(wrapper);
    const LavAttribute *own = written->attributes.items[index];
    LavTarget target = {teacher,
                        own->feature,
                        own,
                        m->job->catalog->drafts.items[wrapper->index]->attributes.items[index].about,
                        own->field == LAV_NONE ? NULL : written->selection.fields.items[own->field].path,
                        .is_key = lav_fills_key(wrapper, wrapper->attributes.items[index])};
    LavTarget *added = add_target(m, target, &teacher->earlier.series[index]);
    if (added) LAV_PUSH(m->arena, out, added);
}

/* An expression over other attributes waits for their choices. */
LavStatus lav_match_previous(LavMatcher *m, const LavWrapper *wrapper) {
    LavTeacher *teacher;
    LavTargets first = {0}, later = {0};
    LAV_TRY(add_teacher(m, wrapper, LAV_TEACHER_PREVIOUS, &teacher));
    LAV_EACH (attribute, lav_as_written(wrapper)->attributes) {
        lav_reserve_name(m->arena, &m->taken, attribute->name);
        add_attribute(m, teacher, attribute_index, lav_reads_attributes(m->arena, attribute) ? &later : &first);
    }
    LAV_TRY(lav_matcher_status(m));
    lav_try_pairings(m, teacher, first);
    lav_settle(m);
    lav_find_candidates(m, later);
    lav_settle(m);
    return lav_matcher_status(m);
}

LavStatus lav_match_wrapper(LavMatcher *m, const LavWrapper *wrapper, LavTeacherKind kind,
                            bool (*is_wanted)(const LavMatcher *m, const LavAttribute *attribute)) {
    LavTeacher *teacher = NULL;
    LavTargets targets = {0};
    LAV_EACH (attribute, wrapper->attributes) {
        if (!is_wanted(m, attribute)) continue;
        if (!teacher) LAV_TRY(add_teacher(m, wrapper, kind, &teacher));
        add_attribute(m, teacher, attribute_index, &targets);
    }
    LAV_TRY(lav_matcher_status(m));
    if (teacher) lav_try_pairings(m, teacher, targets);
    return lav_matcher_status(m);
}

LavStatus lav_match_feature(LavMatcher *m, const LavFeature *feature) {
    static const LavSeries nothing;
    LavTeacher *teacher;
    bool is_key = false;
    LAV_TRY(add_teacher(m, NULL, LAV_TEACHER_FOREIGN, &teacher));
    LAV_EACH (part, feature->concept->key) is_key |= part.feature == feature;
    LavTarget *target = add_target(m, (LavTarget){teacher, feature, .is_key = is_key}, &nothing);
    if (target) lav_find_candidates(m, (LavTargets){&target, 1, 0});
    return lav_matcher_status(m);
}
