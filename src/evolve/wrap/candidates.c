/* Which recipes are tried for a target. */
#include "evolve/wrap/match.h"
#include "evolve/wrap/views.h"
#include "term/real.h"

enum { MOST_BLIND_TRIES = 2500 }; /* of fields for targets with other names, where there are no pairs */

#define OWN_STEPS 0.5  /* in bits, for keeping those that the attribute had */
#define HOPELESS (-10) /* bits from the pairs */
#define NEARLY_ALL 0.97

/* One recipe */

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
    if (series->unreadable > series->values && a->agreed < LAV_ENOUGH_PAIRS) return false;
    if (a->compared < LAV_ENOUGH_PAIRS) return !c->needs_pairs || a->agreed == a->compared;
    if (lav_agreed_share(a) >= LAV_FAIRLY) return a->bits > HOPELESS || c->kinship >= LAV_FAIRLY;
    return !c->needs_pairs && (c->kinship >= LAV_FAIRLY / 2 || a->tracks);
}

/* What was missing may now be written as -1 or N/A. */
static void recode_nothing(LavMatcher *m, LavCandidate *c) {
    LavStr word = lav_agreed_share(&c->agreement) >= LAV_MOSTLY && !c->recipe.recode_file ? lav_new_word_for_nothing(c)
                                                                                          : (LavStr){0};
    LavRecodings recode = {0};
    LAV_EACH (pair, c->recipe.recode)
        if (word.data && lav_str_equal(pair.from, word)) return;
    if (!word.data) return;
    LAV_EACH (pair, c->recipe.recode) LAV_PUSH(m->arena, &recode, pair);
    LAV_PUSH(m->arena, &recode, (LavRecoding){word, LAV_STR("")});
    c->recipe.recode = recode;
    c->change =
        LAV_PHRASE(m->arena, "%s%swith \"%s\" for no value", lav_or_empty(c->change), c->change ? ", " : "", word.data);
}

double lav_consider(LavMatcher *m, LavCandidate c) {
    lav_arena_reset(m->scratch);
    lav_compare_names(m, &c);
    LavSeries series = measure(m, &c, lav_screened_rows(m));
    double share = lav_agreed_share(&c.agreement);
    if (!is_promising(&c, &series)) return share;
    recode_nothing(m, &c);
    series = measure(m, &c, m->sample->rows);
    if (!is_promising(&c, &series) || (!series.values && !c.is_same_path)) return share;
    c.slack = slack_of(&c, &series);
    c.likeness = lav_likeness(m->scratch, &c.target->known, &series);
    if (c.is_same_path && c.target->is_key && c.target->known.places.count) c.likeness.jumps = false; /* ids rise */
    const char *doubt = lav_doubt(m, &c, &series);
    if (doubt) c.doubt = doubt;
    lav_weigh(m, &c, &series);
    LavCandidate *kept = lav_memdup(m->arena, &c, sizeof c);
    if (kept && LAV_PUSH(m->arena, &m->candidates, kept)) LAV_PUSH(m->arena, &c.target->candidates, kept);
    return share;
}

/* Fields as they are */

static const LavSampledField *own_field(const LavMatcher *m, const LavTarget *target) {
    LAV_EACH (field, m->sample->fields)
        if (target->teacher == m->previous && lav_same_text(field->path, target->path)) return field;
    return NULL;
}

/* What was there before, or is in use, is no news to a feature that the previous release did without. Of two spellings
 * of one field, the attribute's own counts. */
static bool is_open(const LavMatcher *m, const LavTarget *target, const LavSampledField *own,
                    const LavSampledField *field) {
    if (field == own) return true;
    if ((field->origin && lav_is_whole_field(m->sample, field)) ||
        (own && own->origin == field && lav_is_whole_field(m->sample, own)))
        return false;
    return target->teacher == m->previous || m->tries_all || (!lav_was_there(m, field) && !lav_is_taken(m, field));
}

/* What a cell had to be split for has become a list, whose members seldom have the separator. */
static bool is_list_by_itself(const LavMatcher *m, const LavSampledField *field, LavStr separator) {
    size_t having = 0;
    if (!field->is_list || !separator.length) return false;
    const LavSeries *texts = lav_texts_of(m, field);
    LAV_EACH (row, texts->rows)
        for (size_t i = 0; i < row.count; i++) having += strstr(row.items[i].text.data, separator.data) != NULL;
    return 10 * having < texts->values;
}

/* `inherited` may be NULL. */
static double try_field(LavMatcher *m, LavTarget *target, const LavCandidate *inherited, const LavSampledField *field) {
    LavCandidate plain = {target, .recipe.field = field};
    if (!inherited) return lav_consider(m, plain);
    LavCandidate own = *inherited;
    LavRecipe *recipe = &own.recipe;
    recipe->field = field;
    if (is_list_by_itself(m, field, recipe->split)) recipe->split = (LavStr){0};
    if (!recipe->split.length && !recipe->recode.count && !recipe->expr && !recipe->date_formats.count &&
        !recipe->decimal_mark)
        return lav_consider(m, own);
    own.cost = -OWN_STEPS;
    double share = lav_consider(m, own);
    return fmax(share, lav_consider(m, plain));
}

/* Whether nothing else could be likelier. */
static bool is_beyond_question(const LavCandidate *c) {
    if (!c->target->teacher->pairing.count) return c->is_same_path && lav_is_sound(c);
    return lav_is_borne_out(c) && !c->doubt && (double)c->agreement.exact >= NEARLY_ALL * (double)c->agreement.compared;
}

static bool is_found(const LavTarget *target) {
    LAV_EACH (c, target->candidates)
        if (is_beyond_question(c)) return true;
    return false;
}

static bool is_unchanged(const LavTarget *target) {
    LAV_EACH (c, target->candidates)
        if (is_beyond_question(c) && c->agreement.exact == c->agreement.compared) return true;
    return false;
}

/* Gives the share of the pairs in which each field agrees. NULL if nothing else is to be tried. */
static const double *try_as_they_are(LavMatcher *m, LavTarget *target, bool goes_by_names) {
    LavCandidate own_steps;
    const LavSampledField *own = own_field(m, target);
    bool inherits = target->teacher->kind != LAV_TEACHER_FOREIGN && lav_inherit(m, target, &own_steps);
    const LavCandidate *inherited = inherits && target->path ? &own_steps : NULL;
    double *shares = LAV_NEW_ARRAY(m->arena, double, m->sample->fields.count);
    if (inherits && !target->path) lav_consider(m, own_steps);
    if (!shares || (inherits && !target->path && !target->teacher->pairing.count)) return NULL;
    if (own) try_field(m, target, inherited, own);
    if (own) shares[LAV_INDEX_OF(m->sample->fields, own)] = 1;
    if (is_unchanged(target)) return shares;
    LAV_EACH (field, m->sample->fields)
        if (field != own && is_open(m, target, own, field) &&
            (!goes_by_names || lav_kinship(m, target, field) >= LAV_FAIRLY / 2))
            shares[field_index] = try_field(m, target, inherited, field);
    return shares;
}

/* Invented steps */

static void invent(LavMatcher *m, LavCandidate base) {
    LavType type = lav_target_type(base.target);
    lav_arena_reset(m->scratch);
    lav_compare_names(m, &base);
    if (!base.target->teacher->pairing.count && base.kinship < LAV_FAIRLY / 2) return;
    if (type == LAV_TYPE_DATE || type == LAV_TYPE_DATE_TIME) lav_invent_dates(m, base);
    if (lav_type_is_numeric(type)) lav_invent_factor(m, base);
    bool is_list = lav_invent_list(m, base);
    lav_invent_spellings(m, base);
    if (!base.target->teacher->pairing.count) return;
    lav_invent_coding(m, base);
    if (!is_list) lav_invent_parts(m, base);
    base.target->has_become_list |= is_list;
}

void lav_try_all_ways(LavMatcher *m, LavTarget *target, const LavSampledField *field) {
    LavCandidate own_steps;
    bool inherits = target->teacher->kind != LAV_TEACHER_FOREIGN && target->path && lav_inherit(m, target, &own_steps);
    try_field(m, target, inherits ? &own_steps : NULL, field);
    invent(m, (LavCandidate){target, .recipe.field = field});
}

/* Inventing is dear. It is for what is not found yet, from the fields that are not plainly something else, and for
 * bettering what nearly agrees. */
void lav_find_candidates(LavMatcher *m, LavTargets targets) {
    const double **shares = LAV_NEW_ARRAY(m->arena, const double *, targets.count);
    bool *is_explained = LAV_NEW_ARRAY(m->arena, bool, m->sample->fields.count);
    if (!shares || !is_explained) return;
    LAV_EACH (target, targets) {
        bool goes_by_names =
            !target->teacher->pairing.count && targets.count * m->sample->fields.count > MOST_BLIND_TRIES;
        target->candidates = (LavCandidates){0};
        target->has_become_list = false;
        if (!lav_interrupted(m->job->monitor)) shares[target_index] = try_as_they_are(m, target, goes_by_names);
        LAV_EACH (c, target->candidates)
            if (c->recipe.field && !c->takes_part && is_beyond_question(c))
                is_explained[LAV_INDEX_OF(m->sample->fields, c->recipe.field)] = true;
    }
    LAV_EACH (target, targets) {
        if (!shares[target_index] || lav_interrupted(m->job->monitor)) continue;
        const LavSampledField *own = own_field(m, target);
        bool is_wanted = !is_found(target);
        LAV_EACH (field, m->sample->fields)
            if (((is_wanted && !is_explained[field_index]) || shares[target_index][field_index] >= LAV_FAIRLY) &&
                is_open(m, target, own, field))
                invent(m, (LavCandidate){target, .recipe.field = field});
        if (target->teacher->pairing.count && !target->has_become_list && !is_found(target))
            lav_invent_joining(m, target);
    }
}
