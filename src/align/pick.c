#include "align/pick.h"

static float standing(const LavAligner *aligner, const LavCandidate *pair, const void *least) {
    (void)aligner;
    float score = fmaxf(pair->score, pair->verdict.obvious ? LAV_EVEN_ODDS : 0);
    return pair->score > 0 && score >= *(const float *)least ? pair->score : NAN;
}

static bool add_link(LavAligner *aligner, LavCandidate *pair) {
    pair->linked = true;
    return LAV_HEAP_PUSH(&aligner->links,
                         (LavPair){pair->of[LAV_LEFT], pair->of[LAV_RIGHT], lav_candidate_score(pair)});
}

bool lav_pick_links_by(LavAligner *aligner, LavMerit *merit, const void *context, bool many) {
    LavRanking ranking;
    bool ok = lav_rank(aligner, merit, context, &ranking);
    aligner->links.count = 0;
    for (size_t i = 0; ok && i < aligner->candidates.count; i++) {
        LavCandidate *pair = &aligner->candidates.items[i];
        pair->linked = false;
        if (pair->known == LAV_KNOWN_SAME) ok = add_link(aligner, pair);
    }
    LAV_EACH (ranked, ranking.order) {
        LavCandidate *pair = &aligner->candidates.items[ranked.candidate];
        if (ok && (many || lav_ranking_take(&ranking, pair))) ok = add_link(aligner, pair);
    }
    lav_ranking_free(&ranking);
    return ok;
}

bool lav_pick_links(LavAligner *aligner, float least, bool many) {
    return lav_pick_links_by(aligner, standing, &least, many);
}
