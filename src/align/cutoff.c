/* A walk down the candidates, from the weightiest, pairs the instances that are still free. It should stop where its
 * pairs are as likely to be chance as not, and two estimates say where that is. The stricter one holds.
 *
 * 1. Bayes: among L and R free instances, with k pairs found, a pair needs log2(L R / k) bits. That trusts the bits.
 * 2. Decoys: a candidate with an instance that is already taken is, as a rule, chance. Chance doesn't know which
 *    instances are taken, so for each decoy it has also made (free pairs / other pairs) of the walk's own pairs. That
 *    trusts only the order. In unrelated tables it accounts for all the pairs.
 *
 * Chance makes decoys on both sides. Weighty ones on one side alone are duplicates, and the walk is made again. */
#include "align/cutoff.h"

#include <math.h>

#include "align/copies.h"
#include "align/ranking.h"

/* Numbers fill their range, so that two unrelated tables can pair all their rows by them and show no decoy. They must
 * have this many bits more than it takes to tell the instances apart. */
#define NUMBERS_MARGIN 4.0F

/* At 2, the walk would stop where half of its pairs seem to be chance. But decoys overstate it, since instances with
 * many look-alikes are taken early, and at 1 it could not tell unrelated tables. */
#define DECOY_COST 1.4
#define STANDARD_DEVIATIONS 3
/* In bits: one value, such as an e-mail address, will do if chance would give an eighth as many pairs by it. */
#define IDENTIFIER_MARGIN 3

/* A side is free of decoys if it has so many times fewer than the other, and than chance would give it. */
#define LOPSIDED 8

/* By the side whose instance was taken. */
typedef struct {
    double seen[LAV_HANDS];
    double if_chance[LAV_HANDS]; /* how many there would be by now if all the pairs were chance */
} Decoys;

typedef struct {
    double pairs, known, sure;
    Decoys decoys, weighty_decoys;
    float margin;  /* the bits over Bayes that make a pair weighty; fewer where a handful of rows can't show more */
    float weighty; /* the bits of the last such pair */
    double odds;   /* other pairs to free pairs, at the last pair */
    double gain, best_gain; /* right pairs less wrong ones */
    float top, by_bayes, by_decoys;
    float below_bayes, below_decoys; /* the bits of the next pair after each */
    double pairs_by_bayes;
} Walk;

static bool rests_on_numbers(LavVerdict verdict) {
    return verdict.numbered && verdict.identifier == 0;
}

static float bits_for_numbers(const LavAligner *aligner, const LavCandidate *pair, double links) {
    return lav_pairs_in_bits(aligner, pair) - (float)log2(links) + NUMBERS_MARGIN;
}

static float weight(const LavAligner *aligner, const LavCandidate *pair, const void *context) {
    (void)context;
    if (pair->verdict.bits <= 0) return NAN;
    double most_links = fmin(lav_kind_size(aligner, pair, LAV_LEFT), lav_kind_size(aligner, pair, LAV_RIGHT));
    bool too_few = rests_on_numbers(pair->verdict) && pair->verdict.bits < bits_for_numbers(aligner, pair, most_links);
    return too_few ? NAN : pair->verdict.bits;
}

/* Early on, a single decoy stands for hundreds of pairs and says little, so decoys and pairs both count for less. */
static void meet_decoy(Walk *walk, LavHand hand) {
    walk->gain -= DECOY_COST / fmax(walk->odds, 1);
    walk->decoys.seen[hand]++;
}

static bool is_weighty(const Walk *walk, LavVerdict verdict, double chance_bits) {
    return verdict.bits >= chance_bits + walk->margin;
}

/* A few pairs among many would show no decoys even if they were chance. They count if each speaks for itself. */
static bool is_beyond_chance(const Walk *walk, LavVerdict last, double chance_bits) {
    double seen = walk->decoys.seen[LAV_LEFT] + walk->decoys.seen[LAV_RIGHT];
    double if_chance = walk->decoys.if_chance[LAV_LEFT] + walk->decoys.if_chance[LAV_RIGHT];
    if (2 * (sqrt(if_chance) - sqrt(seen + 1)) > STANDARD_DEVIATIONS) return true; /* the root of a count is normal */
    bool is_sure =
        last.obvious || is_weighty(walk, last, chance_bits) || last.identifier >= chance_bits + IDENTIFIER_MARGIN;
    return is_sure && 2 * (walk->sure + walk->known) > walk->pairs;
}

static void meet_pair(Walk *walk, LavVerdict verdict, double free_pairs, double odds) {
    double chance_bits = log2(free_pairs / (++walk->pairs + walk->known));
    bool identified = verdict.identifier > 0 && verdict.likeness >= LAV_ALIKE_THROUGHOUT;
    walk->sure += verdict.obvious || identified || is_weighty(walk, verdict, chance_bits);
    walk->odds = odds;
    walk->gain += verdict.obvious || identified ? 1 : fmin(odds, 1);
    walk->below_bayes = fmaxf(walk->below_bayes, verdict.bits);
    walk->below_decoys = fmaxf(walk->below_decoys, verdict.bits);
    if (verdict.bits >= chance_bits || (identified && verdict.identifier >= chance_bits)) {
        walk->by_bayes = verdict.bits;
        walk->below_bayes = 0;
        walk->pairs_by_bayes = walk->pairs;
    }
    if (walk->gain > walk->best_gain && is_beyond_chance(walk, verdict, chance_bits)) {
        walk->best_gain = walk->gain;
        walk->by_decoys = verdict.bits;
        walk->below_decoys = 0;
    }
}

/* Where an instance may have many partners, what seem to be decoys may be right. */
static LavCutoff conclude(const Walk *walk, bool many) {
    float links = (float)fmax(1, walk->pairs_by_bayes + walk->known);
    if (!walk->by_bayes || !walk->by_decoys) return (LavCutoff){walk->top + 1, links};
    float bits = fmaxf(walk->by_bayes + walk->below_bayes, many ? 0 : walk->by_decoys + walk->below_decoys) / 2;
    return (LavCutoff){bits, links};
}

/* Of one side. */
typedef struct {
    const LavSideFacts *facts;
    const bool *taken;
    bool *watched; /* taken in this walk, and in no decoy yet */
    struct {
        uint32_t taken, watched;
    } * kinds;
} Crowd;

static bool gather(Crowd *crowd, const LavSideFacts *facts, const bool *taken) {
    *crowd = (Crowd){facts, taken, LAV_HEAP_ARRAY(bool, facts->instance_count),
                     LAV_HEAP_ARRAY(__typeof__(*crowd->kinds), facts->kind_count)};
    if (!crowd->watched || !crowd->kinds) return false;
    for (uint32_t instance = 0; instance < facts->instance_count; instance++)
        crowd->kinds[facts->kinds[instance]].taken += taken[instance];
    return true;
}

static void take_pair(const LavAligner *aligner, Walk *walk, Crowd *crowds, const LavCandidate *pair) {
    double free_pairs = 1, odds = 0;
    for (int hand = 0; hand < LAV_HANDS; hand++) {
        Crowd *crowd = &crowds[hand];
        uint32_t kind = crowd->facts->kinds[pair->of[hand]];
        double free = crowd->facts->kind_sizes[kind] - crowd->kinds[kind].taken;
        crowd->kinds[kind].taken += aligner->copies[hand][pair->of[hand]].count;
        free_pairs *= free;
        double own_odds = crowd->kinds[kind].watched++ / free;
        walk->decoys.if_chance[hand] += own_odds;
        odds += own_odds;
        crowd->watched[pair->of[hand]] = true;
    }
    walk->margin = fminf(lav_pairs_in_bits(aligner, pair), LAV_OBVIOUS_MARGIN);
    meet_pair(walk, pair->verdict, free_pairs, odds);
    if (!is_weighty(walk, pair->verdict, lav_pairs_in_bits(aligner, pair) - log2(walk->pairs))) return;
    walk->weighty = pair->verdict.bits;
    walk->weighty_decoys = walk->decoys;
}

static void pass_pair(Walk *walk, Crowd *crowds, const LavCandidate *pair) {
    if (pair->verdict.obvious) return; /* it is rather a duplicate */
    for (int hand = 0; hand < LAV_HANDS; hand++) {
        Crowd *crowd = &crowds[hand];
        if (!crowd->watched[pair->of[hand]] || crowds[!hand].taken[pair->of[!hand]]) continue;
        crowd->watched[pair->of[hand]] = false;
        crowd->kinds[crowd->facts->kinds[pair->of[hand]]].watched--;
        meet_decoy(walk, (LavHand)hand);
    }
}

static void walk_down(const LavAligner *aligner, LavRanking *ranking, Walk *walks, Crowd *crowds) {
    for (uint32_t kind = 0; kind < aligner->facts[LAV_LEFT].kind_count; kind++)
        walks[kind].known = crowds[LAV_LEFT].kinds[kind].taken;
    LAV_EACH (ranked, ranking->order) {
        const LavCandidate *pair = &aligner->candidates.items[ranked.candidate];
        Walk *walk = &walks[lav_kind_of(aligner, pair, LAV_LEFT)];
        walk->top = fmaxf(walk->top, ranked.merit);
        if (lav_ranking_take(ranking, pair)) {
            take_pair(aligner, walk, crowds, pair);
        } else {
            pass_pair(walk, crowds, pair);
        }
    }
}

static bool make_walks(const LavAligner *aligner, Walk *walks) {
    memset(walks, 0, aligner->facts[LAV_LEFT].kind_count * sizeof *walks);
    Crowd crowds[LAV_HANDS] = {0};
    LavRanking ranking;
    bool ok = lav_rank(aligner, weight, NULL, &ranking);
    for (int hand = 0; ok && hand < LAV_HANDS; hand++)
        ok = gather(&crowds[hand], &aligner->facts[hand], ranking.taken[hand]);
    if (ok) walk_down(aligner, &ranking, walks, crowds);
    lav_ranking_free(&ranking);
    for (int hand = 0; hand < LAV_HANDS; hand++) {
        free(crowds[hand].watched);
        free(crowds[hand].kinds);
    }
    return ok;
}

static bool are_lopsided(Decoys decoys) {
    LavHand clean = decoys.seen[LAV_LEFT] < decoys.seen[LAV_RIGHT] ? LAV_LEFT : LAV_RIGHT;
    return fmin(decoys.seen[!clean], decoys.if_chance[clean]) >= LOPSIDED * (decoys.seen[clean] + 1);
}

static bool mark_duplicates(LavAligner *aligner, const Walk *walks) {
    bool any = false;
    for (size_t i = 0; i < aligner->candidates.count; i++) {
        LavCandidate *pair = &aligner->candidates.items[i];
        const Walk *walk = &walks[lav_kind_of(aligner, pair, LAV_LEFT)];
        if (pair->verdict.bits >= walk->weighty && are_lopsided(walk->weighty_decoys))
            any = pair->verdict.obvious = true;
    }
    return any;
}

bool lav_choose_cutoffs(LavAligner *aligner, LavCutoff *out) {
    uint32_t kind_count = aligner->facts[LAV_LEFT].kind_count;
    Walk *walks = LAV_HEAP_ARRAY(Walk, kind_count);
    bool ok = walks && make_walks(aligner, walks);
    if (ok && mark_duplicates(aligner, walks)) ok = make_walks(aligner, walks);
    for (uint32_t kind = 0; ok && kind < kind_count; kind++) out[kind] = conclude(&walks[kind], aligner->settings.many);
    free(walks);
    return ok;
}

float lav_log_odds(const LavAligner *aligner, const LavCutoff *cutoffs, const LavCandidate *pair) {
    LavCutoff cutoff = cutoffs[lav_kind_of(aligner, pair, LAV_LEFT)];
    float needed = cutoff.bits;
    if (aligner->settings.many)
        needed =
            fmaxf(needed, lav_pairs_in_bits(aligner, pair) - log2f(cutoff.links * lav_pairs_of_copies(aligner, pair)));
    if (rests_on_numbers(pair->verdict)) needed = fmaxf(needed, bits_for_numbers(aligner, pair, cutoff.links));
    if (pair->verdict.obvious) needed = fminf(needed, fminf(lav_pairs_in_bits(aligner, pair), pair->verdict.bits / 2));
    return pair->verdict.bits - needed;
}
