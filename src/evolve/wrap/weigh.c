/* How sure a candidate is. Names, the values as a whole and the pairs each add bits to its odds, and some findings put
 * it in doubt whatever those are. */
#include "evolve/wrap/match.h"

/* In bits */
#define STRANGER (-6.0) /* a field of which nothing is known */
#define SAME_NAME 10.0  /* on top of that */
#define SAME_PATH 6.0
#define PROFILE 1.5      /* for or against */
#define MISFIT (-6.0)    /* values of another kind or size */
#define NO_NEWS (-5.0)   /* the field was there beside the attribute */
#define PARTLY 4.0       /* at most, from pairs of which too many differ */
#define VOLATILE (-2.0)  /* at most against a path that stayed: some values change all the time */
#define KNOWN_VALUES 8.0 /* from another source, which few unrelated fields would have */
#define SURE 2.0

#define MOST_UNREADABLE 0.2
#define DOUBTFUL 0.7 /* the highest confidence of what is in doubt */

/* Values that invented steps lose count against them, and those that they were learnt from not for them. */
static double share_of(const LavCandidate *c) {
    const LavAgreement *a = &c->agreement;
    size_t compared = a->compared + (c->needs_pairs && c->recipe.field && c->recipe.expr ? a->lost / 2 : 0);
    return compared > c->learnt && a->agreed >= c->learnt
               ? (double)(a->agreed - c->learnt) / (double)(compared - c->learnt)
               : 0;
}

static bool has_enough_pairs(const LavCandidate *c) {
    return c->agreement.compared >= LAV_ENOUGH_PAIRS + c->learnt;
}

bool lav_is_borne_out(const LavCandidate *c) {
    return has_enough_pairs(c) && share_of(c) >= LAV_MOSTLY && c->agreement.bits - c->cost + STRANGER >= 4 * SURE;
}

static double from_pairs(const LavCandidate *c) {
    const LavAgreement *a = &c->agreement;
    double floor = c->is_same_path ? VOLATILE : STRANGER, share = share_of(c);
    if (!has_enough_pairs(c)) return fmax(floor / 2, fmin(a->bits, SAME_PATH));
    if (share >= LAV_MOSTLY) return fmax(floor, a->bits);
    if (a->tracks || (share >= 0.5 && a->bits > 0)) return PARTLY;
    return fmax(floor, fmin(a->bits, 0));
}

static bool is_misfit(const LavCandidate *c) {
    return c->likeness.jumps || c->agreement.shifts ||
           (!c->is_same_path && c->likeness.alike < 0.2 && !c->target->known.places.count);
}

static double from_profile(const LavCandidate *c) {
    const LavLikeness *likeness = &c->likeness;
    if (!c->target->known.series->values) return 0;
    if (is_misfit(c)) return MISFIT;
    bool are_known = c->target->teacher->kind == LAV_TEACHER_FOREIGN && !c->agreement.compared &&
                     !c->target->known.places.count && likeness->distinct >= LAV_ENOUGH_PAIRS &&
                     likeness->contained >= LAV_MOSTLY;
    return PROFILE * (2 * likeness->alike - 1) + (are_known ? KNOWN_VALUES - PROFILE : 0);
}

/* What is computed from where the document is */

static const char *doubt_computed(const LavMatcher *m, const LavCandidate *c, const LavSeries *series) {
    if (series->values < series->rows.count) return "it gives no value for this document";
    const LavDatum *first = series->rows.count ? lav_only_datum(series, 0) : NULL;
    const LavDocument *document =
        first ? m->sample->documents.items[c->target->teacher->trial.order ? c->target->teacher->trial.order[0] : 0]
              : NULL;
    bool is_uncut = first && strstr(c->recipe.expr, "REPLACE") &&
                    (lav_str_is(first->text, document->location) || lav_str_is(first->text, document->file));
    return is_uncut || (first && c->target->known.places.count && c->likeness.jumps)
               ? LAV_PHRASE(m->arena, "here it gives \"%s\"", first->text.data)
               : NULL;
}

static const char *doubt_values(const LavMatcher *m, const LavCandidate *c, const LavSeries *series) {
    const LavAgreement *a = &c->agreement;
    const LavTarget *target = c->target;
    bool is_text = lav_target_type(target) == LAV_TYPE_STRING;
    if ((double)series->unreadable > MOST_UNREADABLE * (double)(series->values + series->unreadable))
        return LAV_PHRASE(m->arena, "%zu of %zu values can't be read", series->unreadable,
                          series->values + series->unreadable);
    if (c->needs_pairs && !has_enough_pairs(c)) return "too few instances are shared to be sure of that";
    if (c->needs_pairs && share_of(c) < LAV_MOSTLY) return "too many shared instances differ";
    if (target->is_key && target->teacher->doubts_keys) return "the same keys now have other values throughout";
    if (!lav_is_borne_out(c) && (c->likeness.jumps || a->shifts))
        return target->known.places.count ? "the values are of another size" : "it has other codes";
    if (series->has_lists && !target->known.series->has_lists && target->known.series->values &&
        2 * a->exact <= a->compared && (!a->compared || c->kinship < 0.5 || target->is_key) && !c->is_same_path)
        return "it has several values where there was one";
    if (!has_enough_pairs(c)) return NULL;
    if (target->is_key && (double)a->exact < LAV_MOSTLY * (double)a->compared)
        return "as a key it would name other instances";
    if (is_text && !series->has_lists && 2 * a->exact < a->agreed) return "the values are spelt otherwise";
    if (is_text && share_of(c) < 0.2 && !target->known.is_coded) return "the shared instances have other values";
    return NULL;
}

static const char *doubt_foreign(const LavMatcher *m, const LavCandidate *c) {
    /* In a new source there is nothing better to go by, but a release should not change answers on a name alone. */
    if (m->previous && c->target->teacher->kind == LAV_TEACHER_FOREIGN && !c->target->known.series->values)
        return "only the name speaks for it";
    if (c->target->teacher->kind != LAV_TEACHER_FOREIGN || !c->target->is_key || lav_is_borne_out(c)) return NULL;
    bool has_values = c->target->known.series->values > 0;
    if (has_values && c->likeness.contained < 0.5 && 2 * c->likeness.distinct < c->target->known.counts.count)
        return "few of its values are keys that other sources have";
    return has_values && c->target->known.places.count && c->kinship < 0.9 && !c->agreement.agreed
               ? "another source may number other things alike"
               : NULL;
}

static bool was_read(const LavMatcher *m, const LavSampledField *field) {
    LAV_EACH (target, m->targets)
        if (target->teacher == m->previous && lav_same_text(target->path, field->path)) return true;
    return false;
}

void lav_weigh(const LavMatcher *m, LavCandidate *c, const LavSeries *series) {
    const LavAgreement *a = &c->agreement;
    if (c->is_inherited && !c->recipe.field && !c->recipe.ingredients.count) {
        c->doubt = doubt_computed(m, c, series);
        c->odds = c->rank = c->doubt ? -SURE : SAME_PATH - SURE;
        return;
    }
    bool is_old_news = !c->is_same_path && lav_was_there(m, c->recipe.field);
    c->odds = (c->is_same_path ? SAME_PATH : STRANGER + SAME_NAME * c->kinship) - c->cost + from_pairs(c) +
              (lav_is_borne_out(c) ? 0 : from_profile(c)) + (is_old_news ? NO_NEWS : 0);
    if (series->values + series->unreadable)
        c->odds += 2 * STRANGER * (double)series->unreadable / (double)(series->values + series->unreadable);
    /* Of recipes that are as likely, that which gives the earlier values to the letter. */
    c->rank = c->odds + (share_of(c) >= 0.5 ? 0.5 * (double)a->exact : 0) -
              (c->needs_pairs && c->takes_part ? (double)a->gained : 0);
    const char *doubt = doubt_values(m, c, series);
    if (doubt || !c->doubt) c->doubt = doubt ? doubt : doubt_foreign(m, c);
    if (!c->doubt && is_old_news && !was_read(m, c->recipe.field) && 20 * a->exact < 19 * a->compared && !c->change)
        c->doubt = "the field was there before, and was another";
    if (!c->doubt && c->odds < SURE) c->doubt = "";
}

/* In words */

static const char *what_happened(const LavMatcher *m, const LavCandidate *c) {
    const LavTarget *target = c->target;
    const LavWrapper *teacher = target->teacher->earlier.wrapper;
    const char *path = c->recipe.field ? c->recipe.field->path : NULL;
    if (target->teacher->kind == LAV_TEACHER_FOREIGN)
        return teacher ? LAV_PHRASE(m->arena, "new, as in %s", teacher->id.name) : "new";
    if (target->teacher->kind == LAV_TEACHER_OLDER) return LAV_PHRASE(m->arena, "back, as in %s", teacher->id.name);
    if (!path && c->is_inherited) {
        return strstr(c->recipe.expr, "?_location") ? "made from the document's location, as before"
               : strstr(c->recipe.expr, "?_file")   ? "made from the file's name, as before"
                                                    : "computed as before";
    }
    if (!target->path) return "was computed";
    return lav_same_text(path, target->path) ? "same path" : LAV_PHRASE(m->arena, "was %s", target->path);
}

static const char *why(const LavMatcher *m, const LavCandidate *c) {
    const LavAgreement *a = &c->agreement;
    const char *names = c->is_same_path || c->kinship < 0.25 ? ""
                        : c->kinship < 0.9                   ? "a similar name, "
                                                             : "the name agrees, ";
    if (!c->recipe.field && !c->recipe.ingredients.count) return "";
    if (a->compared)
        return LAV_PHRASE(m->arena, "; %s%zu of %zu shared instance%s agree%s%s", names, a->agreed, a->compared,
                          lav_plural(a->compared), a->compared == 1 ? "s" : "",
                          a->tracks && share_of(c) < LAV_MOSTLY ? ", and most are near" : "");
    if (!c->target->known.series->values) return LAV_PHRASE(m->arena, "; %sno earlier values to compare", names);
    if (c->likeness.contained >= 0.5 && !c->target->known.places.count)
        return LAV_PHRASE(m->arena, "; %s%.0f%% of the values are known", names, 100 * c->likeness.contained);
    return LAV_PHRASE(m->arena, "; %sno shared instances, %s values", names,
                      c->likeness.alike >= 0.5 ? "similar" : "other");
}

const char *lav_explain_candidate(const LavMatcher *m, const LavCandidate *c) {
    double confidence = fmin(c->doubt ? DOUBTFUL : 0.99, fmax(0.01, 1 / (1 + exp2(-c->odds))));
    bool has_grown = c->recipe.field && c->recipe.field->is_list && c->target->teacher == m->previous &&
                     !c->target->known.series->has_lists && !lav_same_text(c->recipe.field->path, c->target->path);
    return LAV_PHRASE(m->arena, "%d%%: %s%s%s%s%s%s%s.", (int)(100 * confidence + 0.5), what_happened(m, c),
                      has_grown ? ", as a list" : "", c->change ? ", " : "", c->change ? c->change : "", why(m, c),
                      c->doubt && *c->doubt ? "; but " : "", c->doubt ? c->doubt : "");
}
