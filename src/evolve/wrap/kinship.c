/* What names say of whether a field is an attribute. */
#include "align/words.h"
#include "base/file.h"
#include "evolve/wrap/match.h"
#include "evolve/wrap/steps.h"

#define IN_CONTEXT 0.95
#define NESTED 0.85 /* a value has become an object, and this is a part of it */

static void add_name(LavMatcher *m, LavTarget *target, const char *name) {
    if (name) LAV_PUSH(m->arena, &target->names, lav_attribute_name(m->arena, lav_str(name)));
}

/* The first is that of its path, and the second that of the path's last step. */
void lav_name_target(LavMatcher *m, LavTarget *target) {
    const char *path = target->path ? target->path : "";
    bool is_column = !strpbrk(path, ".[@") && m->survey->records.language == LAV_PATHS_COLUMNS;
    add_name(m, target, path);
    add_name(m, target, lav_path_leaf(m->arena, is_column ? LAV_PATHS_COLUMNS : LAV_PATHS_JSON, path));
    if (target->attribute) add_name(m, target, target->attribute->name);
    if (!target->feature) return;
    add_name(m, target, target->feature->id.name);
    add_name(m, target, target->feature->id.label);
    add_name(m, target, lav_format(m->arena, "%s %s", target->feature->concept->id.name, target->feature->id.name));
}

static bool is_same(const LavAttributeName *a, const LavAttributeName *b) {
    return a->joined.length && lav_str_equal(a->joined, b->joined);
}

/* Whether the earlier path's last name is on the way to the field. */
static bool holds(LavMatcher *m, const LavAttributeName *earlier, const char *path) {
    LavTexts names = lav_path_names(m->scratch, m->survey->records.language, path);
    for (size_t i = 0; i + 1 < names.count; i++) {
        LavAttributeName name = lav_attribute_name(m->scratch, lav_str(names.items[i]));
        if (is_same(earlier, &name) && names.count - i == 2) return true;
    }
    return false;
}

/* Whether the name is that of one such thing, and then that of the part. */
static bool is_called(LavMatcher *m, const char *name, const char *thing, const char *part) {
    LavTexts one = lav_words_singular(m->scratch, lav_words(m->scratch, thing));
    return lav_words_equal(lav_words(m->scratch, name), lav_words_after(m->scratch, one, lav_words(m->scratch, part)));
}

/* In the source "players", name is playerName, and teams[*].id is teamId, as is a field called team. */
static bool is_named_in_context(LavMatcher *m, const LavTarget *target, const char *path) {
    const LavRecordsChoice *records = &m->survey->records;
    const char *feature = target->feature->id.name, *concept = target->feature->concept->id.name;
    LavTexts names = lav_path_names(m->scratch, records->language, path), things = {0};
    if (!names.count || names.count > 2) return false;
    const char *part = names.items[names.count - 1];
    if (target->is_key && target->teacher->kind == LAV_TEACHER_FOREIGN &&
        (is_called(m, concept, part, "") || is_called(m, feature, part, "id")))
        return true;
    if (names.count == 2) LAV_PUSH(m->scratch, &things, names.items[0]);
    if (names.count == 1 && !m->previous) {
        LAV_PUSH(m->scratch, &things, m->job->source);
        LAV_PUSH(m->scratch, &things,
                 lav_path_leaf(m->scratch, LAV_PATHS_JSON, lav_or_empty(records->selection.records)));
        LAV_PUSH(m->scratch, &things, lav_or_empty(lav_path_stem(m->scratch, m->survey->documents.items[0].file)));
    }
    LAV_EACH (thing, things)
        if (*thing && (is_called(m, feature, thing, part) ||
                       (is_called(m, concept, thing, "") && is_called(m, feature, "", part))))
            return true;
    return false;
}

static double kinship_of(LavMatcher *m, const LavTarget *target, const char *path) {
    const char *last = lav_path_leaf(m->scratch, m->survey->records.language, path);
    LavAttributeName whole = lav_attribute_name(m->scratch, lav_str(path)),
                     leaf = lav_attribute_name(m->scratch, lav_str(last));
    bool is_own = target->teacher->kind != LAV_TEACHER_FOREIGN;
    double best = 0;
    LAV_EACH (name, target->names) {
        /* What is inside an object may be about something else, as team.name is. */
        best = fmax(best, fmax(lav_names_agree(&name, &whole), 0.9 * lav_names_agree(&name, &leaf)));
        if (is_own && name_index == 1 && is_same(&name, &leaf)) best = fmax(best, 0.45 + 0.5 * fmin(1, leaf.weight));
        if (is_own && name_index == 1 && holds(m, &name, path)) best = fmax(best, NESTED);
    }
    return target->feature && is_named_in_context(m, target, path) ? fmax(best, IN_CONTEXT) : best;
}

double lav_kinship(LavMatcher *m, LavTarget *target, const LavSampledField *field) {
    if (!target->kinships && !(target->kinships = LAV_NEW_ARRAY(m->arena, double, m->sample->fields.count))) return 0;
    double *known = &target->kinships[LAV_INDEX_OF(m->sample->fields, field)];
    if (*known == 0) *known = 1 + kinship_of(m, target, field->path);
    return *known - 1;
}

void lav_vouch_for(LavMatcher *m, LavTarget *target, const LavSampledField *field) {
    lav_kinship(m, target, field);
    if (target->kinships) target->kinships[LAV_INDEX_OF(m->sample->fields, field)] = 1 + 1;
}

void lav_compare_names(LavMatcher *m, LavCandidate *c) {
    LavTarget *target = c->target;
    const LavSampledField *field = c->recipe.field;
    LavAttributeName name = lav_attribute_name(m->scratch, lav_str(field ? field->path : ""));
    if (target->teacher->kind != LAV_TEACHER_FOREIGN && target->names.count) {
        bool is_respelt =
            field && !field->origin && is_same(target->names.items, &name) && !lav_ends_with(field->path, "~");
        c->is_same_path = field ? lav_same_text(field->path, target->path) || is_respelt : c->is_inherited;
    }
    c->kinship = c->is_same_path ? 1 : field ? lav_kinship(m, target, field) : 0;
    LAV_EACH (input, c->recipe.ingredients) c->kinship = fmax(c->kinship, lav_kinship(m, target, input.field));
}

bool lav_was_there(const LavMatcher *m, const LavSampledField *field) {
    if (!m->previous || !field) return false;
    const char *path = (field->origin ? field->origin : field)->path;
    LAV_EACH (earlier, m->previous->earlier.paths)
        if (strcmp(earlier, path) == 0 ||
            (strstr(path, ".*") &&
             lav_texts_have(lav_as_written(m->previous->earlier.wrapper)->ignores, lav_str(earlier)) &&
             lav_path_is_within(path, lav_str(earlier))))
            return true;
    return false;
}
