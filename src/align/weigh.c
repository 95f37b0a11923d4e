#include "align/weigh.h"

#include <math.h>

#include "align/candidates.h"
#include "align/channels.h"
#include "align/classes.h"

enum { BATCH = 256, MOST_AT_ONCE = 64, MOST_FETCHED = 24 };
/* A pair that rests on two neighbours alone is no likelier than they are, and they may be namesakes. */
enum { ENOUGH_GROUNDS = 2 };

/* In bits: an identifier is so much rarer than once among the instances, which it takes as many of them to show. */
#define IDENTIFIER_SPARE 6
/* So much from text, such as the name beside a date, and a pair no longer rests on its numbers. */
#define TELLING_BITS 3

typedef struct {
    float bits, numbered_bits, positive_bits;
    float likeness, worth, own_likeness, own_worth, rarity, rarest;
    unsigned grounds; /* what speaks for the pair; neighbours that are not linked count for half */
} Sums;

static bool is_numbered(const LavAligner *aligner, const LavChannel *channel) {
    uint32_t role = channel->roles[LAV_LEFT];
    return !lav_role_is_relation(role) && aligner->facts[LAV_LEFT].values.attributes[lav_role_attribute(role)].numbered;
}

static unsigned count_grounds(const LavAligner *aligner, const LavChannel *channel, LavComparison comparison) {
    if (!lav_role_is_relation(channel->roles[LAV_LEFT]) || comparison.more_rarity > 0) return ENOUGH_GROUNDS;
    const LavCandidate *pair = lav_find_candidate(aligner, comparison.objects[LAV_LEFT], comparison.objects[LAV_RIGHT]);
    return pair && pair->linked ? ENOUGH_GROUNDS : ENOUGH_GROUNDS / 2;
}

static void add_channel(const LavAligner *aligner, const LavChannel *channel, LavComparison comparison, Sums *sums) {
    if (comparison.silent) return;
    float bits = lav_channel_evidence(channel, &comparison), gain = bits > 0 ? bits : 0;
    if (gain > 0 && sums->grounds < ENOUGH_GROUNDS) sums->grounds += count_grounds(aligner, channel, comparison);
    sums->bits += bits;
    sums->positive_bits += gain;
    if (is_numbered(aligner, channel)) sums->numbered_bits += gain;
    sums->likeness += channel->worth * comparison.similarity;
    sums->worth += channel->worth;
    if (!lav_role_is_relation(channel->roles[LAV_LEFT])) {
        sums->own_likeness += channel->worth * comparison.similarity;
        sums->own_worth += channel->worth;
    }
    if (comparison.same) sums->rarest = fmaxf(sums->rarest, fminf(comparison.rarity, channel->usual_rarity));
    if (comparison.similarity >= LAV_ALIKE_THROUGHOUT)
        sums->rarity += channel->share * (comparison.similarity * comparison.rarity + comparison.more_rarity);
}

static LavVerdict conclude(const LavAligner *aligner, const LavCandidate *pair, Sums sums) {
    if (sums.grounds < ENOUGH_GROUNDS) sums.bits = fminf(sums.bits, 0);
    LavVerdict verdict = {.bits = sums.bits + lav_kind_evidence(aligner, pair->of[LAV_LEFT], pair->of[LAV_RIGHT]),
                          .likeness = sums.worth > 0 ? sums.likeness / sums.worth : 0,
                          .own_likeness = sums.own_worth > 0 ? sums.own_likeness / sums.own_worth : 0,
                          .numbered =
                              sums.positive_bits - sums.numbered_bits < fminf(sums.numbered_bits, TELLING_BITS)};
    float all_pairs = lav_pairs_in_bits(aligner, pair), plenty = all_pairs + LAV_OBVIOUS_MARGIN;
    if (fminf(sums.rarest, all_pairs) >= all_pairs / 2 + IDENTIFIER_SPARE) verdict.identifier = sums.rarest;
    verdict.obvious = verdict.bits >= plenty ||
                      (verdict.bits > 0 && verdict.likeness >= LAV_ALIKE_THROUGHOUT && sums.rarity >= plenty);
    return verdict;
}

/* The candidates share their left instance. One channel at a time, so that the comparer keeps its left value. */
static void weigh_run(LavComparer *comparer, LavCandidateRun run) {
    const LavAligner *aligner = comparer->aligner;
    Sums sums[MOST_AT_ONCE];
    memset(sums, 0, run.count * sizeof *sums);
    for (LavFactList facts = lav_facts_of(&aligner->facts[LAV_LEFT], run.items->of[LAV_LEFT]); facts.count;) {
        LavFactList ours = lav_facts_take_role(&facts);
        LavChannels channels = lav_channels_of(&aligner->now, ours.items->role);
        for (const LavChannel *channel = channels.items; channel < channels.items + channels.count; channel++)
            for (size_t i = 0; i < run.count; i++) {
                LavFactList theirs = lav_facts_in_role(&aligner->facts[LAV_RIGHT], run.items[i].of[LAV_RIGHT],
                                                       channel->roles[LAV_RIGHT]);
                add_channel(aligner, channel, lav_compare_facts(comparer, ours, theirs), &sums[i]);
            }
    }
    for (size_t i = 0; i < run.count; i++) run.items[i].verdict = conclude(aligner, &run.items[i], sums[i]);
}

/* A large side is far from the cache, and it takes four steps to reach an instance's shingles. Each step is fetched
 * for a later candidate than the next. GCC would drop a call that only fetches. */
__attribute__((always_inline)) static inline void fetch_ahead(const LavAligner *aligner, const LavCandidate *pair) {
    enum { SHINGLES = 6, VALUES = 12, FACTS = 18, START = 24 };
    const LavSideFacts *right = &aligner->facts[LAV_RIGHT];
    if (aligner->candidates.items + aligner->candidates.count - pair <= START) return;
    __builtin_prefetch(&right->starts[pair[START].of[LAV_RIGHT]]);
    LavFactList facts = lav_facts_of(right, pair[FACTS].of[LAV_RIGHT]);
    __builtin_prefetch(facts.items);
    __builtin_prefetch(facts.items + facts.count);
    facts = lav_facts_of(right, pair[VALUES].of[LAV_RIGHT]);
    for (size_t i = 0; i < facts.count && i < MOST_FETCHED; i++) {
        if (lav_role_is_relation(facts.items[i].role)) continue;
        __builtin_prefetch(&right->values.items[facts.items[i].object]);
        __builtin_prefetch(&right->values.items[facts.items[i].object + 1].first_shingle);
    }
    facts = lav_facts_of(right, pair[SHINGLES].of[LAV_RIGHT]);
    for (size_t i = 0; i < facts.count && i < MOST_FETCHED; i++) {
        if (lav_role_is_relation(facts.items[i].role)) continue;
        LavShingles shingles = lav_value_shingles(&right->values, facts.items[i].object);
        __builtin_prefetch(shingles.items);
        __builtin_prefetch(shingles.items + shingles.count);
    }
}

typedef struct {
    const LavAligner *aligner;
    LavComparer *comparers[LAV_MOST_THREADS];
} Weighing;

static bool weigh_instances(void *context, unsigned worker, size_t first, size_t end) {
    Weighing *weighing = context;
    LavComparer **comparer = &weighing->comparers[worker];
    if (!*comparer && !(*comparer = lav_comparer_new(weighing->aligner))) return false;
    for (size_t left = first; left < end; left++) {
        LavCandidateRun run = lav_candidates_of(weighing->aligner, (uint32_t)left);
        for (size_t i = 0; i < run.count; i++) fetch_ahead(weighing->aligner, &run.items[i]);
        for (size_t at = 0; at < run.count; at += MOST_AT_ONCE)
            weigh_run(*comparer,
                      (LavCandidateRun){run.items + at, run.count - at < MOST_AT_ONCE ? run.count - at : MOST_AT_ONCE});
    }
    return true;
}

LavStatus lav_weigh_candidates(LavAligner *aligner, LavError **err) {
    Weighing weighing = {.aligner = aligner};
    LavLoop loop = {.run = weigh_instances,
                    .context = &weighing,
                    .count = aligner->facts[LAV_LEFT].instance_count,
                    .batch = BATCH,
                    .task = "comparing"};
    LavStatus st = lav_aligner_run(aligner, loop, err);
    for (size_t i = 0; i < LAV_MOST_THREADS; i++) free(weighing.comparers[i]);
    return st;
}
