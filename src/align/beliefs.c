/* Belief propagation for matchings (Williams and Lau, 2014). Each instance tells each of its candidates how much it
 * wants the others, as far as they are to be had. So a rival that has a better partner elsewhere costs a pair nothing,
 * and two equal ones share the probability. */
#include "align/beliefs.h"

#include <math.h>

enum { PASSES = 30, LOOK_AHEAD = 16 };

/* Within these bounds on the log of the odds, a pair matters to its rivals and doubles hold its odds. */
#define LEAST_LOG_ODDS (-10.0)
#define MOST_LOG_ODDS 500.0

typedef struct {
    uint32_t of[LAV_HANDS], candidate;
    double odds;
    double wanted; /* its odds, given the rivals at one end */
} Edge;
typedef LAV_VEC(Edge) Edges;

/* The greatest is kept apart, since the rest would be lost in subtracting it. */
typedef struct {
    double greatest, rest;
} Sum;

static void add(Sum *sum, double term) {
    sum->rest += term < sum->greatest ? term : sum->greatest;
    sum->greatest = term > sum->greatest ? term : sum->greatest;
}

static double without(Sum sum, double term) {
    return term == sum.greatest ? sum.rest : sum.greatest + (sum.rest - term);
}

static void sum_up(const LavAligner *aligner, Edges edges, LavHand hand, Sum *sums) {
    memset(sums, 0, aligner->facts[hand].instance_count * sizeof *sums);
    LAV_EACH (edge, edges) {
        if (edge_index + LOOK_AHEAD < edges.count)
            __builtin_prefetch(&sums[edges.items[edge_index + LOOK_AHEAD].of[hand]]);
        add(&sums[edge.of[hand]], edge.wanted);
    }
}

static void propagate(LavAligner *aligner, Edges edges, Sum *sums) {
    for (int pass = 0; pass < 2 * PASSES + 1; pass++) {
        LavHand hand = (LavHand)(pass % LAV_HANDS);
        sum_up(aligner, edges, hand, sums);
        for (Edge *edge = edges.items; edge < edges.items + edges.count; edge++) {
            double rivals = 1 + without(sums[edge->of[hand]], edge->wanted);
            if (pass == 2 * PASSES)
                aligner->candidates.items[edge->candidate].score = (float)(edge->wanted / (edge->wanted + rivals));
            edge->wanted = edge->odds / rivals;
        }
    }
}

static void mark_settled(const LavAligner *aligner, bool *settled) {
    LAV_EACH (pair, aligner->settings.same)
        settled[pair.left] = settled[aligner->facts[LAV_LEFT].instance_count + pair.right] = true;
}

bool lav_score_candidates(LavAligner *aligner, const LavCutoff *cutoffs) {
    size_t lefts = aligner->facts[LAV_LEFT].instance_count, rights = aligner->facts[LAV_RIGHT].instance_count;
    bool *settled = LAV_HEAP_ARRAY(bool, lefts + rights);
    Sum *sums = LAV_HEAP_ARRAY(Sum, lefts > rights ? lefts : rights);
    Edges edges = {0};
    bool ok = settled && sums;
    if (ok) mark_settled(aligner, settled);
    for (uint32_t i = 0; ok && i < aligner->candidates.count; i++) {
        LavCandidate *pair = &aligner->candidates.items[i];
        uint32_t left = pair->of[LAV_LEFT], right = pair->of[LAV_RIGHT];
        pair->score = pair->known == LAV_KNOWN_SAME ? 1 : 0;
        if (pair->known != LAV_OPEN || pair->verdict.bits <= 0) continue;
        double log_odds = fmin(lav_log_odds(aligner, cutoffs, pair), MOST_LOG_ODDS), odds = exp2(log_odds);
        if (!aligner->settings.many && (settled[left] || settled[lefts + right])) continue;
        pair->score = (float)(odds / (1 + odds));
        if (!aligner->settings.many && log_odds > LEAST_LOG_ODDS)
            ok = LAV_HEAP_PUSH(&edges, (Edge){{left, right}, i, odds, odds});
    }
    if (ok && edges.count) propagate(aligner, edges, sums);
    free(edges.items);
    free(sums);
    free(settled);
    return ok;
}
