/* How near the instances are that two others are related to.
 *
 * Asking whether they are linked would let a wrong pair prove itself: two shops would be the same because their
 * addresses are, and those because the shops are. So neighbours are compared afresh, in all but the way back. */
#include <math.h>

#include "align/candidates.h"
#include "align/channels.h"

/* More pairs than this are only looked up among the candidates, and of a longer list only the first. */
enum { MOST_AFRESH = 16, MOST_LOOKED_UP = 32 };

/* From this nearness on, two instances count as the same object. */
#define SAME_NEARNESS 0.9F
#define LEAST_NEARNESS 0.3F

/* The fewer instances lead to it by that role, the more it says of them. */
static float rarity_of(const LavSideFacts *facts, LavFact fact) {
    size_t sharers = lav_facts_in_role(facts, fact.object, lav_role_mirror(fact.role)).count;
    return facts->role_bits[fact.role] - log2f((float)sharers);
}

static LavComparison of_neighbours(const LavAligner *aligner, LavFact left, LavFact right, float nearness) {
    float ours = rarity_of(&aligner->facts[LAV_LEFT], left), theirs = rarity_of(&aligner->facts[LAV_RIGHT], right);
    return (LavComparison){.objects = {left.object, right.object},
                           .similarity = nearness,
                           .same = nearness >= SAME_NEARNESS,
                           .rarity = lav_joint_rarity(aligner, left.role, ours, right.role, theirs)};
}

/* All that is known of it is that it is related to the one instance. */
static bool is_appendage(const LavSideFacts *facts, uint32_t instance) {
    return lav_facts_of(facts, instance).count == 1;
}

/* As near as the last round left them. */
static LavComparison look_up(const LavAligner *aligner, LavFactList left, LavFactList right) {
    LavComparison best = {.objects = {left.items->object, right.items->object}, .silent = true};
    for (size_t i = 0; i < left.count && i < MOST_LOOKED_UP; i++) {
        LavFact ours = left.items[i];
        bool is_told_of = !is_appendage(&aligner->facts[LAV_LEFT], ours.object);
        best.silent &= !is_told_of;
        LavCandidateRun run = lav_candidates_of(aligner, ours.object);
        for (const LavCandidate *pair = run.items; pair < run.items + run.count; pair++) {
            if (pair->nearness == 0 || (!is_told_of && pair->known != LAV_KNOWN_SAME)) continue;
            size_t at = lav_facts_before(right, right.items->role, pair->of[LAV_RIGHT]);
            if (at < right.count && right.items[at].object == pair->of[LAV_RIGHT])
                lav_keep_better(&best, of_neighbours(aligner, ours, right.items[at], pair->nearness));
        }
    }
    return best;
}

typedef struct {
    float bits, likeness, worth;
} Sums;

static void add_role(LavComparer *comparer, LavFactList ours, uint32_t right, Sums *sums) {
    const LavAligner *aligner = comparer->aligner;
    LavChannels channels = lav_channels_of(&aligner->earlier, ours.items->role);
    for (const LavChannel *channel = channels.items; channel < channels.items + channels.count; channel++) {
        LavFactList theirs = lav_facts_in_role(&aligner->facts[LAV_RIGHT], right, channel->roles[LAV_RIGHT]);
        if (!theirs.count) continue;
        LavComparison comparison = lav_role_is_relation(ours.items->role) ? look_up(aligner, ours, theirs)
                                                                          : lav_compare_values(comparer, ours, theirs);
        if (comparison.silent) continue;
        sums->bits += lav_channel_evidence(channel, &comparison);
        sums->likeness += channel->worth * comparison.similarity;
        sums->worth += channel->worth;
    }
}

/* By the channels of the round before, since this round's are learnt from it. */
static LavComparison compare_afresh(LavComparer *comparer, LavFact left, LavFact right) {
    const LavAligner *aligner = comparer->aligner;
    const LavCandidate *pair = lav_find_candidate(aligner, left.object, right.object);
    if (pair && pair->known != LAV_OPEN)
        return of_neighbours(aligner, left, right, pair->known == LAV_KNOWN_SAME ? 1 : 0);
    Sums sums = {0};
    for (LavFactList facts = lav_facts_of(&aligner->facts[LAV_LEFT], left.object); facts.count;) {
        LavFactList ours = lav_facts_take_role(&facts);
        if (ours.items->role != lav_role_mirror(left.role)) add_role(comparer, ours, right.object, &sums);
    }
    if (sums.worth > 0) {
        LavComparison comparison = of_neighbours(aligner, left, right, fminf(sums.likeness / sums.worth, 1));
        comparison.rarity = fminf(comparison.rarity, fmaxf(sums.bits, 0));
        return comparison;
    }
    /* Others that lead to it by the same relation may have shown what it is. */
    if (lav_facts_in_role(&aligner->facts[LAV_LEFT], left.object, lav_role_mirror(left.role)).count == 1)
        return (LavComparison){.silent = true};
    return of_neighbours(aligner, left, right, pair ? pair->nearness : 0);
}

/* Of two lists, most pairs are strangers, and the last round has shown which are not. */
static bool may_be_alike(const LavAligner *aligner, uint32_t left, uint32_t right) {
    const LavCandidate *pair = lav_find_candidate(aligner, left, right);
    return pair && pair->nearness >= LEAST_NEARNESS;
}

LavComparison lav_compare_neighbours(LavComparer *comparer, LavFactList left, LavFactList right) {
    const LavAligner *aligner = comparer->aligner;
    if (!aligner->earlier.first_channels || left.count * right.count > MOST_AFRESH)
        return look_up(aligner, left, right);
    LavComparison best = {.silent = true};
    LAV_EACH (ours, left)
        LAV_EACH (theirs, right) {
            bool is_worth_it = left.count * right.count == 1 || may_be_alike(aligner, ours.object, theirs.object);
            LavComparison next =
                is_worth_it ? compare_afresh(comparer, ours, theirs) : of_neighbours(aligner, ours, theirs, 0);
            if (best.silent) {
                best = next;
            } else {
                lav_keep_better(&best, next);
            }
        }
    return best;
}
