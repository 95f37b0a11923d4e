/* What names say of whether a field is an attribute. */
#include "evolve/wrap/match.h"
#include "evolve/wrap/steps.h"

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

static double kinship_of(LavMatcher *m, const LavTarget *target, const char *path) {
    const char *last = lav_path_leaf(m->scratch, m->survey->records.language, path);
    LavAttributeName whole = lav_attribute_name(m->scratch, lav_str(path)),
                     leaf = lav_attribute_name(m->scratch, lav_str(last));
    bool is_own = target->teacher->kind != LAV_TEACHER_FOREIGN, is_flat = is_same(&whole, &leaf);
    double best = 0;
    LAV_EACH (name, target->names) {
        /* What is inside an object may be about something else, as team.name is. */
        best = fmax(best, fmax(lav_names_agree(&name, &whole), 0.9 * lav_names_agree(&name, &leaf)));
        if (is_own && name_index == 1 && is_same(&name, &leaf)) best = fmax(best, 0.45 + 0.5 * fmin(1, leaf.weight));
        if (is_own && name_index == 1 && holds(m, &name, path)) best = fmax(best, NESTED);
    }
    if (m->previous || !is_flat || !target->feature) return best;
    /* In the source "players", "name" may be playerName. */
    LavAttributeName in_source =
        lav_attribute_name(m->scratch, lav_str(LAV_PHRASE(m->scratch, "%s %s", m->job->source, last)));
    LAV_EACH (name, target->names) best = fmax(best, fmin(0.85, lav_names_agree(&name, &in_source)));
    return best;
}

void lav_compare_names(LavMatcher *m, LavCandidate *c) {
    const LavTarget *target = c->target;
    const LavSampledField *field = c->recipe.field;
    LavAttributeName name = lav_attribute_name(m->scratch, lav_str(field ? field->path : ""));
    if (target->teacher->kind != LAV_TEACHER_FOREIGN && target->names.count) {
        bool is_respelt =
            field && !field->origin && is_same(target->names.items, &name) && !lav_ends_with(field->path, "~");
        c->is_same_path = field ? lav_same_text(field->path, target->path) || is_respelt : c->is_inherited;
    }
    c->kinship = c->is_same_path ? 1 : field ? kinship_of(m, target, field->path) : 0;
    LAV_EACH (input, c->recipe.ingredients) c->kinship = fmax(c->kinship, kinship_of(m, target, input.field->path));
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
