#include "align/ranking.h"

#include <math.h>

static int by_merit(const void *one, const void *other) {
    const LavRankedCandidate *a = one, *b = other;
    return a->merit != b->merit ? LAV_COMPARE(b->merit, a->merit) : LAV_COMPARE(a->candidate, b->candidate);
}

bool lav_rank(const LavAligner *aligner, LavMerit *merit, const void *context, LavRanking *out) {
    *out = (LavRanking){.taken = {LAV_HEAP_ARRAY(bool, aligner->facts[LAV_LEFT].instance_count),
                                  LAV_HEAP_ARRAY(bool, aligner->facts[LAV_RIGHT].instance_count)}};
    if (!out->taken[LAV_LEFT] || !out->taken[LAV_RIGHT]) return false;
    for (uint32_t i = 0; i < aligner->candidates.count; i++) {
        const LavCandidate *pair = &aligner->candidates.items[i];
        if (pair->known == LAV_KNOWN_SAME)
            out->taken[LAV_LEFT][pair->of[LAV_LEFT]] = out->taken[LAV_RIGHT][pair->of[LAV_RIGHT]] = true;
        float value = pair->known == LAV_OPEN ? merit(aligner, pair, context) : NAN;
        if (!isnan(value) && !LAV_HEAP_PUSH(&out->order, (LavRankedCandidate){value, i})) return false;
    }
    LAV_SORT(out->order, by_merit);
    return true;
}

void lav_ranking_free(LavRanking *ranking) {
    free(ranking->order.items);
    free(ranking->taken[LAV_LEFT]);
    free(ranking->taken[LAV_RIGHT]);
}

bool lav_ranking_take(LavRanking *ranking, const LavCandidate *pair) {
    bool *left = &ranking->taken[LAV_LEFT][pair->of[LAV_LEFT]],
         *right = &ranking->taken[LAV_RIGHT][pair->of[LAV_RIGHT]];
    if (*left || *right) return false;
    return *left = *right = true;
}
