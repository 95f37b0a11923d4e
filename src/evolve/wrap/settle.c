/* Choosing among candidates: the best first, each target once, and each field once unless only parts of it are taken.
 */
#include "align/words.h"
#include "evolve/wrap/match.h"
#include "evolve/wrap/views.h"

#define MARGIN 2.0    /* in bits, by which a choice must beat a rival that gives other values */
#define UNLIKELY (-3) /* less is not even suggested, unless the evidence is thin */

bool lav_same_slot(const LavTarget *a, const LavTarget *b) {
    return a == b || (a->teacher != b->teacher && a->feature && a->feature == b->feature &&
                      lav_target_via(a) == lav_target_via(b));
}

/* Fields */

static bool overlap(const LavMatcher *m, const LavSampledField *a, const LavSampledField *b) {
    if (!a || !b || a == b) return a && a == b;
    if (a->origin == b || b->origin == a) return true;
    return a->origin && a->origin == b->origin &&
           (lav_is_whole_field(m->sample, a) || lav_is_whole_field(m->sample, b));
}

static bool reads(const LavMatcher *m, const LavCandidate *c, const LavSampledField *field) {
    LAV_EACH (input, c->recipe.ingredients)
        if (!input.steps && overlap(m, input.field, field)) return true;
    return overlap(m, c->recipe.field, field);
}

bool lav_is_taken(const LavMatcher *m, const LavSampledField *field) {
    LAV_EACH (c, m->settled)
        if (reads(m, c, field)) return true;
    return false;
}

static bool clash(const LavMatcher *m, const LavCandidate *a, const LavCandidate *b) {
    bool shared_before =
        a->target->teacher == b->target->teacher && a->target->path && lav_same_text(a->target->path, b->target->path);
    bool are_two_parts = a->takes_part && b->takes_part && a->change && b->change &&
                         (a->recipe.field != b->recipe.field || !lav_same_text(a->recipe.expr, b->recipe.expr));
    bool both_stay = lav_same_text(a->recipe.field ? a->recipe.field->path : "", a->target->path) &&
                     lav_same_text(b->recipe.field ? b->recipe.field->path : "", b->target->path);
    /* Two roles that had the same values may well be two parts of one field, but one whole field is not two things. */
    if (shared_before || are_two_parts || both_stay ||
        (a->takes_part && b->takes_part && lav_is_borne_out(a) && lav_is_borne_out(b)))
        return false;
    LAV_EACH (input, b->recipe.ingredients)
        if (!input.steps && reads(m, a, input.field)) return true;
    return reads(m, a, b->recipe.field);
}

static bool is_free(const LavMatcher *m, const LavCandidate *c, const LavCandidate *except) {
    LAV_EACH (other, m->settled)
        if (other != except && (lav_same_slot(other->target, c->target) || clash(m, other, c))) return false;
    return true;
}

/* Choosing */

static int compare_ranks(const void *left, const void *right) {
    const LavCandidate *a = *(const LavCandidate *const *)left, *b = *(const LavCandidate *const *)right;
    return LAV_COMPARE(b->rank, a->rank);
}

static bool is_called_earlier(LavArena *arena, const LavSampledField *field) {
    LavTexts words = lav_words(arena, field ? field->path : "");
    LAV_EACH (word, words)
        if (lav_word_is_in(word, "previous prev prior old last former original orig was before yesterday")) return true;
    return false;
}

/* The candidate that has kept its path, and its values as far as time allows, if `c` is a newcomer against it. */
static LavCandidate *incumbent_against(const LavMatcher *m, const LavCandidate *c) {
    if (c->is_same_path || (!c->change && lav_was_there(m, c->recipe.field))) return NULL;
    LAV_EACH (own, c->target->candidates) {
        bool is_alive =
            own->agreement.tracks || (lav_agreed_share(&own->agreement) >= LAV_FAIRLY && own->agreement.bits > 0);
        if (own->is_same_path && lav_is_sound(own) && is_alive && own->recipe.field &&
            !reads(m, c, own->recipe.field) && is_free(m, own, own))
            return own;
    }
    return NULL;
}

/* A new field with the earlier values may be previous_price, or may be the attribute, whose name has gone to another.
 */
static void challenge(LavMatcher *m, const LavCandidate *newcomer, LavCandidate *incumbent) {
    if (!lav_is_sound(newcomer) || newcomer->change || !lav_is_borne_out(newcomer) ||
        lav_agreed_share(&incumbent->agreement) >= LAV_MOSTLY)
        return;
    if (!is_called_earlier(m->arena, newcomer->recipe.field))
        incumbent->doubt = LAV_PHRASE(m->arena, "%s has the earlier values", newcomer->recipe.field->path);
}

static bool give_other_values(LavMatcher *m, const LavCandidate *a, const LavCandidate *b) {
    const LavTrial *trial = &a->target->teacher->trial;
    lav_arena_reset(m->scratch);
    LavSeries one = lav_try_recipe(m->scratch, trial, &a->recipe, a->target->feature, m->sample->rows);
    LavSeries other = lav_try_recipe(m->scratch, trial, &b->recipe, a->target->feature, m->sample->rows);
    return lav_series_differ(&one, &other, a->slack + b->slack);
}

/* Why the choice might as well have been `rival`; NULL if it might not. */
static const char *rivalry(LavMatcher *m, const LavCandidate *chosen, const LavCandidate *rival) {
    if (rival == chosen || rival->rank < chosen->rank - MARGIN || rival->odds < 0 ||
        (rival->target != chosen->target && rival->target->is_settled) || !is_free(m, rival, chosen))
        return NULL;
    if (!lav_same_slot(chosen->target, rival->target)) {
        if (chosen->is_same_path || !clash(m, chosen, rival)) return NULL;
        return LAV_PHRASE(m->arena, "it may as well be %s",
                          rival->target->feature ? rival->target->feature->id.name : rival->target->attribute->name);
    }
    if (incumbent_against(m, rival) || (chosen->is_same_path && chosen->is_inherited && rival->rank <= chosen->rank) ||
        !give_other_values(m, chosen, rival))
        return NULL;
    const LavRecipe *other = &rival->recipe;
    if (other->field && other->field != chosen->recipe.field)
        return LAV_PHRASE(m->arena, "%s would do as well", other->field->path);
    return LAV_PHRASE(m->arena, "%s would do as well",
                      other->date_formats.count ? other->date_formats.items[0]
                      : other->expr             ? other->expr
                                                : "the plain value");
}

static bool is_worth_suggesting(const LavCandidate *c) {
    bool is_thin = c->agreement.compared < LAV_ENOUGH_PAIRS && c->target->teacher->kind == LAV_TEACHER_PREVIOUS;
    return c->odds >= UNLIKELY || c->is_same_path || c->kinship >= (is_thin ? 0.3 : 0.6) ||
           (is_thin && !c->change && !c->likeness.jumps && c->likeness.alike >= 0.3 && c->target->known.series->values);
}

static bool is_suggested(const LavMatcher *m, const LavCandidate *c) {
    LAV_EACH (target, m->targets)
        if (target->chosen && (lav_same_slot(target, c->target) || (c->odds < 0 && clash(m, target->chosen, c))))
            return true;
    return false;
}

/* A doubt about a recipe that is well ahead is a doubt about the target: the next best is no safer. */
static bool is_overshadowed(const LavMatcher *m, const LavCandidate *c) {
    LAV_EACH (better, c->target->candidates)
        if (better->doubt && better->rank >= c->rank + 2 * MARGIN && is_free(m, better, NULL) &&
            !incumbent_against(m, better))
            return true;
    return false;
}

void lav_settle(LavMatcher *m) {
    size_t first = m->settled.count;
    lav_doubt_misses(m);
    LAV_SORT(m->candidates, compare_ranks);
    LAV_EACH (c, m->candidates) {
        if (!lav_is_sound(c) || !is_free(m, c, NULL) || incumbent_against(m, c) || is_overshadowed(m, c)) continue;
        c->target->chosen = c;
        c->target->is_settled = LAV_PUSH(m->arena, &m->settled, c);
    }
    for (size_t i = first; i < m->settled.count; i++) {
        LavCandidate *chosen = m->settled.items[i];
        LAV_EACH (rival, m->candidates) {
            if (rival->target == chosen->target && is_free(m, rival, chosen) && incumbent_against(m, rival) == chosen)
                challenge(m, rival, chosen);
            if (!chosen->doubt) chosen->doubt = rivalry(m, chosen, rival);
        }
    }
    LAV_EACH (c, m->candidates)
        if (!c->target->chosen && is_worth_suggesting(c) && is_free(m, c, NULL) && !is_suggested(m, c))
            c->target->chosen = c;
    m->candidates.count = 0;
}
