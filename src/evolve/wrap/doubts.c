/* What puts a candidate in doubt, whatever its odds are. Each function gives the reason, or NULL. */
#include "catalog/confine/confine.h"
#include "evolve/wrap/match.h"

#define AKIN 0.7 /* names that may make up for pairs that differ */
#define NEARLY_ALL 0.95
#define FEWEST_UPDATES 0.02 /* that are always plausible, as a share of the pairs */

static const char *doubt_placed(const LavMatcher *m, const LavCandidate *c, const LavSeries *series) {
    if (series->values < series->rows.count) return "it gives no value for this document";
    const LavDatum *first = series->rows.count ? lav_only_datum(series, 0) : NULL;
    if (!first) return NULL;
    const size_t *order = c->target->teacher->trial.order;
    const LavDocument *document = m->sample->documents.items[order ? order[0] : 0];
    bool is_uncut = strstr(c->recipe.expr, "REPLACE") &&
                    (lav_str_is(first->text, document->location) || lav_str_is(first->text, document->file));
    if (!is_uncut && !(c->target->known.places.count && c->likeness.jumps)) return NULL;
    bool is_confined = m->job->fetching.is_confined;
    return LAV_PHRASE(m->arena, "here it gives \"%s\"",
                      is_confined ? lav_conceal(m->arena, m->job->model, first->text.data) : first->text.data);
}

/* Several values for one are the same thing only in a list that is called so, or that mostly has just that one. */
static bool has_too_many(const LavCandidate *c, const LavSeries *series) {
    const LavAgreement *a = &c->agreement;
    const LavSeries *earlier = c->target->known.series;
    if (!series->has_lists || earlier->has_lists || !earlier->values || (c->is_same_path && !c->change) ||
        2 * a->exact > a->compared)
        return false;
    bool is_of_objects =
        c->recipe.field && strstr(c->recipe.field->path, "*]") && !lav_ends_with(c->recipe.field->path, "*]");
    return !a->compared || c->kinship < LAV_FAIRLY || c->target->is_key ||
           (is_of_objects && (double)a->exact < LAV_SELDOM * (double)a->compared);
}

static const char *doubt_whole(const LavMatcher *m, const LavCandidate *c, const LavSeries *series) {
    if (lav_unreadable_share(series) > LAV_SELDOM)
        return LAV_PHRASE(m->arena, "%zu of %zu values can't be read", series->unreadable,
                          series->values + series->unreadable);
    if (c->needs_pairs && !lav_has_enough_pairs(c)) return "too few instances are shared to be sure of that";
    if (c->target->is_key && c->target->teacher->doubts_keys && c->is_same_path)
        return "the same keys now have other values throughout";
    if (c->target->teacher == m->previous && m->survey->records.others.count && !c->agreement.agreed)
        return "other records of the document may be meant";
    if (!lav_is_borne_out(c) && (c->likeness.jumps || c->agreement.shifts))
        return c->target->known.places.count ? "the values are of another size" : "it has other codes";
    return has_too_many(c, series) ? "it has several values where there was one" : NULL;
}

static bool was_read(const LavMatcher *m, const LavSampledField *field) {
    LAV_EACH (target, m->targets)
        if (target->teacher == m->previous && lav_same_text(target->path, field->path)) return true;
    return false;
}

static const char *doubt_pairs(const LavMatcher *m, const LavCandidate *c, const LavSeries *series) {
    const LavAgreement *a = &c->agreement;
    const LavKnownValues *known = &c->target->known;
    double share = lav_proven_share(c), exact = (double)a->exact / (double)a->compared;
    bool is_text = lav_target_type(c->target) == LAV_TYPE_STRING;
    if (share < LAV_MOSTLY && (c->needs_pairs || c->kinship < AKIN)) return "too many shared instances differ";
    if (c->target->is_key && exact < LAV_MOSTLY) return "as a key it would name other instances";
    if (is_text && c->takes_part && lav_agreed_share(a) - exact > FEWEST_UPDATES)
        return "some values are cut or joined wrongly";
    if (is_text && !series->has_lists && lav_agreed_share(a) - exact > LAV_SELDOM)
        return "the values are spelt otherwise";
    /* Numbers and statuses may change all the time, but not names, and hardly all of a flag's values. */
    if ((is_text && !known->is_coded && share < LAV_SELDOM) || (is_text && !c->is_same_path && share < LAV_FAIRLY) ||
        (known->counts.count <= 2 && share < LAV_SELDOM / 2 && !known->places.count))
        return "the shared instances have other values";
    if (!c->is_same_path && 3 * a->lost > a->compared)
        return LAV_PHRASE(m->arena, "%zu shared instances would lose their values", a->lost);
    if (!c->is_same_path && !c->change && exact < NEARLY_ALL && lav_was_there(m, c->recipe.field) &&
        !was_read(m, c->recipe.field))
        return "the field was there before, and was another";
    return lav_pattern_of_misses(m, c, series);
}

static const char *doubt_foreign(const LavMatcher *m, const LavCandidate *c) {
    const LavKnownValues *known = &c->target->known;
    /* In a new source there is nothing better to go by, but a release should not change answers on a name alone. */
    if (!known->series->values) return m->previous && !m->tries_all ? "only the name speaks for it" : NULL;
    if (!c->target->is_key || lav_is_borne_out(c)) return NULL;
    if (c->likeness.contained < LAV_FAIRLY && 2 * c->likeness.distinct < known->counts.count)
        return "few of its values are keys that other sources have";
    if (c->target->teacher->doubts_keys) return "another source has these keys for other things";
    return known->are_numbers && c->kinship < LAV_SAME_NAME && !c->agreement.agreed
               ? "another source may number other things alike"
               : NULL;
}

const char *lav_doubt(const LavMatcher *m, const LavCandidate *c, const LavSeries *series) {
    if (lav_is_placed(&c->recipe)) return doubt_placed(m, c, series);
    const char *doubt = doubt_whole(m, c, series);
    if (!doubt) doubt = lav_doubt_by_baseline(m, c->target, series);
    if (!doubt && lav_has_enough_pairs(c)) doubt = doubt_pairs(m, c, series);
    if (!doubt && c->target->teacher->kind == LAV_TEACHER_FOREIGN) doubt = doubt_foreign(m, c);
    return doubt;
}

/* Against the other attributes */

/* The share of values that were updated, going by the best of each of the teacher's other attributes. */
static double update_rate(const LavMatcher *m, const LavTarget *except) {
    double missed = 0, compared = 0;
    LAV_EACH (target, m->targets) {
        const LavAgreement *best = target->best ? &target->best->agreement : NULL;
        if (!best || target == except || target->teacher != except->teacher || target->is_key) continue;
        missed += (double)(best->compared - best->agreed);
        compared += (double)best->compared;
    }
    return compared > 0 ? missed / compared : 0;
}

void lav_doubt_misses(LavMatcher *m) {
    LAV_EACH (c, m->candidates)
        if (lav_is_borne_out(c) && (!c->target->best || c->rank > c->target->best->rank)) c->target->best = c;
    LAV_EACH (c, m->candidates) {
        const LavAgreement *a = &c->agreement;
        bool rests_on_pairs = (c->needs_pairs && c->takes_part) || c->kinship < LAV_FAIRLY;
        if (c->doubt || !rests_on_pairs || !lav_has_enough_pairs(c) || a->agreed == a->compared) continue;
        double expected = (double)a->compared * fmax(FEWEST_UPDATES, 1.5 * update_rate(m, c->target));
        if ((double)(a->compared - a->agreed) > expected + 2.5 * sqrt(expected) + 1)
            c->doubt = "more of them differ than in the other attributes";
    }
}
