#include "align/copies.h"

#include "align/candidates.h"
#include "sketch/mix.h"

/* Of two groups, where an instance may be in many. Beyond that, each instance is in about one. */
enum { MOST_PAIRS = 1 << 16 };

/* 0 if it can have no copies. */
static uint64_t digest(const LavSideFacts *facts, uint32_t instance) {
    LavFactList list = lav_facts_of(facts, instance);
    uint64_t hash = facts->kinds[instance];
    LAV_EACH (fact, list) {
        if (lav_role_is_relation(fact.role)) return 0;
        hash = lav_mix(lav_mix(hash + fact.role) + facts->values.items[fact.object].hash);
    }
    return list.count ? hash : 0;
}

static void forget_known(LavPairs known, LavHand hand, uint64_t *digests) {
    LAV_EACH (pair, known) digests[hand == LAV_LEFT ? pair.left : pair.right] = 0;
}

/* From the last instance back, so that a slot holds the earliest of its group so far, plus 1. */
static void chain(const uint64_t *digests, uint32_t count, uint32_t *slots, size_t slot_count, LavCopies *all) {
    for (uint32_t instance = count; instance--;) {
        all[instance] = (LavCopies){.original = instance, .count = 1};
        if (!digests[instance]) continue;
        size_t at = digests[instance] % slot_count;
        while (slots[at] && digests[slots[at] - 1] != digests[instance]) at = (at + 1) % slot_count;
        if (slots[at]) all[instance] = (LavCopies){instance, slots[at] - 1, all[slots[at] - 1].count + 1};
        slots[at] = instance + 1;
    }
    for (uint32_t instance = 0; instance < count; instance++)
        if (all[instance].next) all[all[instance].next].original = all[instance].original;
}

LavCopies *lav_find_copies(const LavAligner *aligner, LavHand hand) {
    const LavSideFacts *facts = &aligner->facts[hand];
    size_t slot_count = 2 * (size_t)facts->instance_count + 1;
    uint64_t *digests = LAV_HEAP_ARRAY(uint64_t, facts->instance_count);
    uint32_t *slots = LAV_HEAP_ARRAY(uint32_t, slot_count);
    LavCopies *all = digests && slots ? LAV_HEAP_ARRAY(LavCopies, facts->instance_count) : NULL;
    if (all) {
        for (uint32_t instance = 0; instance < facts->instance_count; instance++)
            digests[instance] = digest(facts, instance);
        forget_known(aligner->settings.same, hand, digests);
        forget_known(aligner->settings.different, hand, digests);
        chain(digests, facts->instance_count, slots, slot_count, all);
    }
    free(digests);
    free(slots);
    return all;
}

float lav_score_of_copies(const LavAligner *aligner, const LavCandidate *pair) {
    bool is_toss_up = !aligner->settings.many && lav_pairs_of_copies(aligner, pair) > 1;
    return fminf(lav_candidate_score(pair), is_toss_up ? LAV_EVEN_ODDS : 1);
}

/* The first with the first, the second with the second, and so on. */
static bool pair_in_turn(const LavAligner *aligner, LavPair pair, LavPairs *out) {
    do {
        if (!LAV_HEAP_PUSH(out, pair)) return false;
        pair.left = aligner->copies[LAV_LEFT][pair.left].next;
        pair.right = aligner->copies[LAV_RIGHT][pair.right].next;
    } while (pair.left && pair.right);
    return true;
}

static bool pair_all(const LavAligner *aligner, LavPair pair, LavPairs *out) {
    do {
        LavPair next = pair;
        do {
            if (!LAV_HEAP_PUSH(out, next)) return false;
        } while ((next.right = aligner->copies[LAV_RIGHT][next.right].next));
    } while ((pair.left = aligner->copies[LAV_LEFT][pair.left].next));
    return true;
}

bool lav_link_copies(LavAligner *aligner, float least, LavAlignment *out) {
    LavPairs originals = aligner->links;
    aligner->links = (LavPairs){0};
    bool ok = true, many = aligner->settings.many;
    LAV_EACH (link, originals) {
        uint32_t lefts = aligner->copies[LAV_LEFT][link.left].count;
        uint32_t rights = aligner->copies[LAV_RIGHT][link.right].count;
        if (lefts == 1 && rights == 1) {
            ok = ok && LAV_HEAP_PUSH(&aligner->links, link);
            continue;
        }
        link.score = lav_score_of_copies(aligner, lav_find_candidate(aligner, link.left, link.right));
        if (link.score < least) continue;
        bool too_many = lefts > 1 && rights > 1 && (size_t)lefts * rights > MOST_PAIRS;
        ok = ok && (many && !too_many ? pair_all : pair_in_turn)(aligner, link, &aligner->links);
        out->crowded |= many && too_many;
        if (!many) out->passed_over += lefts > rights ? lefts - rights : rights - lefts;
    }
    free(originals.items);
    return ok;
}
