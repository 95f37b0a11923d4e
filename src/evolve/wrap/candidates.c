/* Which recipes are tried for a target. */
#include "evolve/wrap/match.h"
#include "evolve/wrap/views.h"
#include "term/real.h"

#define OWN_STEPS 0.5 /* in bits, for keeping those that the attribute had */
#define FAIR 0.5      /* agreement, or kinship, that is worth a closer look */

/* Half the last place of the coarser of the two, which is what rounding may have moved a value by. */
static double slack_of(const LavCandidate *c, const LavSeries *series) {
    const LavSeries *earlier = c->target->known.series;
    if (!lav_type_is_numeric(lav_target_type(c->target)) || c->target->is_key) return c->slack;
    unsigned places = earlier->places < series->places ? earlier->places : series->places;
    bool is_rounded = earlier->places != series->places || c->slack > 0;
    return c->slack + (is_rounded ? 0.5001 / lav_power_of_ten(places) : 0);
}

static LavSeries measure(LavMatcher *m, LavCandidate *c, size_t rows) {
    const LavTarget *target = c->target;
    LavSeries series = lav_try_recipe(m->scratch, &target->teacher->trial, &c->recipe, target->feature, rows);
    c->agreement = lav_agreement(m->scratch, &target->known, &target->teacher->pairing, &series, slack_of(c, &series));
    return series;
}

static bool is_promising(const LavCandidate *c, const LavSeries *series) {
    const LavAgreement *a = &c->agreement;
    if (c->is_same_path && !c->change) return true;
    if (series->unreadable > series->values) return false;
    if (a->compared < LAV_ENOUGH_PAIRS) return !c->needs_pairs || a->agreed == a->compared;
    if (lav_agreed_share(a) >= FAIR) return a->bits > -10 || c->kinship >= FAIR;
    return !c->needs_pairs && (c->kinship >= FAIR / 2 || a->tracks);
}

double lav_consider(LavMatcher *m, LavCandidate c) {
    lav_arena_reset(m->scratch);
    lav_compare_names(m, &c);
    LavSeries series = measure(m, &c, lav_screened_rows(m));
    double share = lav_agreed_share(&c.agreement);
    if (!is_promising(&c, &series)) return share;
    if (m->sample->rows > series.rows.count) series = measure(m, &c, m->sample->rows);
    if (!is_promising(&c, &series) || (!series.values && !c.is_same_path)) return share;
    c.slack = slack_of(&c, &series);
    c.likeness = lav_likeness(m->scratch, &c.target->known, &series);
    if (c.is_same_path && c.target->is_key && c.target->known.places.count) c.likeness.jumps = false; /* ids rise */
    lav_weigh(m, &c, &series);
    LavCandidate *kept = lav_memdup(m->arena, &c, sizeof c);
    if (kept) LAV_PUSH(m->arena, &m->candidates, kept);
    return share;
}

/* The attribute's own steps */

static const LavSampledField *field_at(const LavMatcher *m, const char *path) {
    LAV_EACH (field, m->sample->fields)
        if (strcmp(field->path, path) == 0) return field;
    return NULL;
}

bool lav_inherit(LavMatcher *m, const LavTarget *target, LavRecipe *out) {
    const LavAttribute *attribute = target->attribute;
    const LavWrapper *wrapper = lav_as_written(target->teacher->earlier.wrapper);
    LavVars vars = {0};
    *out = (LavRecipe){.split = attribute->split,
                       .recode = {attribute->recode.items, attribute->recode.count, 0},
                       .recode_file = attribute->recode_file,
                       .date_formats = attribute->date_formats,
                       .decimal_mark = attribute->decimal_mark};
    LAV_EACH (at, target->about)
        if (lav_says(at, LAV_TERM("expr"))) out->expr = lav_object(at);
    if (attribute->expr) lav_expr_vars(m->arena, attribute->expr, &vars);
    LAV_EACH (var, vars) {
        const LavAttribute *input =
            var < LAV_VAR_ATTRIBUTES ? NULL : wrapper->attributes.items[var - LAV_VAR_ATTRIBUTES];
        const LavSampledField *field = input ? field_at(m, wrapper->selection.fields.items[input->field].path) : NULL;
        if (input && (!field || target->teacher->kind != LAV_TEACHER_PREVIOUS)) return false;
        if (input) LAV_PUSH(m->arena, &out->ingredients, (LavIngredient){input->name, field, input});
    }
    return true;
}

static bool has_steps(const LavRecipe *recipe) {
    return recipe->split.length || recipe->recode.count || recipe->expr || recipe->date_formats.count ||
           recipe->decimal_mark;
}

/* What a cell had to be split for has become a list, whose members seldom have the separator. */
static bool is_list_by_itself(const LavMatcher *m, const LavSampledField *field, LavStr separator) {
    const LavSeries *texts = &m->texts[LAV_INDEX_OF(m->sample->fields, field)];
    size_t having = 0;
    if (!field->is_list || !separator.length) return false;
    LAV_EACH (row, texts->rows)
        for (size_t i = 0; i < row.count; i++) having += strstr(row.items[i].text.data, separator.data) != NULL;
    return 10 * having < texts->values;
}

/* All recipes */

/* What was there before, or is in use, is no news to a feature that the previous release did without. */
static bool is_open(const LavMatcher *m, const LavTarget *target, const LavSampledField *field) {
    if (target->teacher != m->previous)
        return !lav_was_there(m, field) && !lav_is_taken(m, field) &&
               !(field->origin && lav_is_whole_field(m->sample, field));
    /* Of two spellings of one field, the attribute's own counts. */
    const LavSampledField *own = target->path ? field_at(m, target->path) : NULL;
    if (own && own->origin == field && lav_is_whole_field(m->sample, own)) return false;
    return field == own || !field->origin || !lav_is_whole_field(m->sample, field);
}

static bool is_beyond_question(const LavCandidate *c) {
    return lav_is_borne_out(c) && !c->doubt && 10 * c->agreement.exact >= 9 * c->agreement.compared;
}

static bool is_found(const LavMatcher *m, const LavTarget *target) {
    LAV_EACH (c, m->candidates)
        if (c->target == target && is_beyond_question(c)) return true;
    return false;
}

/* Gives the share of the pairs in which each field agrees. NULL if nothing else is to be tried. */
static const double *try_as_they_are(LavMatcher *m, LavTarget *target) {
    LavRecipe own = {0};
    bool inherits = target->teacher->kind != LAV_TEACHER_FOREIGN && lav_inherit(m, target, &own);
    LavStr split = own.split;
    double *shares = LAV_NEW_ARRAY(m->arena, double, m->sample->fields.count);
    if (inherits && !target->path) {
        lav_consider(m, (LavCandidate){target, own, .is_inherited = true, .takes_part = true});
        if (!own.ingredients.count && !target->teacher->pairing.count) return NULL;
        inherits = false;
    }
    LAV_EACH (field, m->sample->fields) {
        if (!shares || !is_open(m, target, field)) continue;
        own.field = field;
        own.split = is_list_by_itself(m, field, split) ? (LavStr){0} : split;
        LavCandidate as_before = {target, own, .cost = has_steps(&own) ? -OWN_STEPS : 0, .is_inherited = true,
                                  .takes_part = own.expr != NULL};
        if (inherits) shares[field_index] = lav_consider(m, as_before);
        if (!inherits || has_steps(&own))
            shares[field_index] =
                fmax(shares[field_index], lav_consider(m, (LavCandidate){target, .recipe.field = field}));
    }
    return shares;
}

static void invent(LavMatcher *m, LavCandidate base) {
    LavType type = lav_target_type(base.target);
    lav_arena_reset(m->scratch);
    lav_compare_names(m, &base);
    if (!base.target->teacher->pairing.count && base.kinship < FAIR / 2) return;
    if (type == LAV_TYPE_DATE || type == LAV_TYPE_DATE_TIME) lav_invent_dates(m, base);
    if (lav_type_is_numeric(type)) lav_invent_factor(m, base);
    lav_invent_spellings(m, base);
    if (!base.target->teacher->pairing.count) return;
    lav_invent_coding(m, base);
    lav_invent_parts(m, base);
}

/* Inventing is dear. It is for what is not found yet, from the fields that are not plainly something else, and for
 * bettering what nearly agrees. */
void lav_find_candidates(LavMatcher *m, LavTargets targets) {
    const double **shares = LAV_NEW_ARRAY(m->arena, const double *, targets.count);
    bool *is_explained = LAV_NEW_ARRAY(m->arena, bool, m->sample->fields.count);
    size_t first = m->candidates.count;
    if (!shares || !is_explained) return;
    LAV_EACH (target, targets)
        if (!lav_interrupted(m->job->monitor)) shares[target_index] = try_as_they_are(m, target);
    for (size_t i = first; i < m->candidates.count; i++) {
        const LavCandidate *c = m->candidates.items[i];
        if (c->recipe.field && !c->takes_part && is_beyond_question(c))
            is_explained[LAV_INDEX_OF(m->sample->fields, c->recipe.field)] = true;
    }
    LAV_EACH (target, targets) {
        if (!shares[target_index] || lav_interrupted(m->job->monitor)) continue;
        bool is_wanted = !is_found(m, target);
        LAV_EACH (field, m->sample->fields)
            if (((is_wanted && !is_explained[field_index]) || shares[target_index][field_index] >= FAIR) &&
                is_open(m, target, field))
                invent(m, (LavCandidate){target, .recipe.field = field});
        if (target->teacher->pairing.count && !is_found(m, target)) lav_invent_joining(m, target);
    }
}
