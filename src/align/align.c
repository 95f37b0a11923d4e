/* The rounds: links show which attributes and classes go together, and those which instances do. */
#include "align/align.h"

#include <math.h>

#include "align/beliefs.h"
#include "align/candidates.h"
#include "align/channels.h"
#include "align/conclude.h"
#include "align/copies.h"
#include "align/learn.h"
#include "align/marks.h"
#include "align/neighbours.h"
#include "align/pick.h"
#include "align/twins.h"
#include "align/weigh.h"

enum { MOST_ROUNDS = 10, BEST_GUESSES = 3 };
/* The links have settled when a round changes at most one in so many. */
enum { SETTLED = 500 };

static int by_falling_score(const void *one, const void *other) {
    const LavPair *a = one, *b = other;
    if (a->score != b->score) return LAV_COMPARE(b->score, a->score);
    return a->left != b->left ? LAV_COMPARE(a->left, b->left) : LAV_COMPARE(a->right, b->right);
}

void lav_sort_pairs(LavPairs pairs) {
    LAV_SORT(pairs, by_falling_score);
}

static void free_aligner(void *object) {
    LavAligner *aligner = object;
    for (int hand = 0; hand < LAV_HANDS; hand++) {
        lav_facts_free(&aligner->facts[hand]);
        free(aligner->twins[hand]);
        free(aligner->copies[hand]);
    }
    free(aligner->shingle_weights);
    free(aligner->candidates.items);
    free(aligner->runs);
    free(aligner->links.items);
    lav_arena_free(aligner->now.arena);
    lav_arena_free(aligner->earlier.arena);
}

static bool make_facts(void *context, unsigned worker, size_t hand, size_t end) {
    (void)worker, (void)end;
    LavAligner *aligner = context;
    LavSideFacts *facts = &aligner->facts[hand];
    if (!lav_facts_make(facts->side, aligner->settings.matching != LAV_MATCH_IDENTITY, facts)) return false;
    aligner->twins[hand] = lav_find_twins(facts);
    aligner->copies[hand] = lav_find_copies(aligner, (LavHand)hand);
    return aligner->twins[hand] && aligner->copies[hand];
}

static LavStatus prepare(LavAligner *aligner, LavError **err) {
    LavLoop loop = {.run = make_facts, .context = aligner, .count = LAV_HANDS, .task = "normalising"};
    LAV_TRY(lav_aligner_run(aligner, loop, err));
    aligner->runs = LAV_HEAP_ARRAY(uint32_t, aligner->facts[LAV_LEFT].instance_count + 1);
    if (!aligner->runs || !LAV_HEAP_RESERVE(&aligner->candidates, 1)) return lav_fail_nomem(err);
    if (aligner->settings.matching != LAV_MATCH_IDENTITY && !lav_weigh_shingles(aligner)) return lav_fail_nomem(err);
    LAV_TRY(lav_search_candidates(aligner, err));
    LAV_TRY(lav_add_candidates(aligner, aligner->settings.different, LAV_KNOWN_DIFFERENT, err));
    return lav_add_candidates(aligner, aligner->settings.same, LAV_KNOWN_SAME, err);
}

/* Sets what each pair passes on, and gives how many have become links or ceased to be. */
static size_t close_round(LavAligner *aligner) {
    size_t changes = 0;
    for (size_t i = 0; i < aligner->candidates.count; i++) {
        LavCandidate *pair = &aligner->candidates.items[i];
        changes += pair->linked != pair->was_linked;
        pair->was_linked = pair->linked;
        pair->nearness =
            pair->linked ? 1 : 0.8F * fmaxf(pair->verdict.own_likeness, pair->verdict.bits > 0 ? pair->score : 0);
    }
    return changes;
}

static LavStatus run_round(LavAligner *aligner, bool guessed, LavError **err) {
    LAV_TRY(lav_learn(aligner, guessed, err));
    LAV_TRY(lav_add_neighbours(aligner, aligner->links, err));
    LAV_TRY(lav_add_combinations(aligner, err));
    LAV_TRY(lav_weigh_candidates(aligner, err));
    LavCutoff *cutoffs = LAV_NEW_ARRAY(aligner->now.arena, LavCutoff, aligner->facts[LAV_LEFT].kind_count);
    bool ok = cutoffs && lav_choose_cutoffs(aligner, cutoffs) && lav_score_candidates(aligner, cutoffs) &&
              lav_pick_links(aligner, LAV_EVEN_ODDS, false);
    return ok ? lav_check_interrupt(aligner->settings.monitor, err) : lav_fail_nomem(err);
}

/* The first round */

/* Of the pairs that share an identifier, or that chance would give only a few of. */
static float promise(const LavAligner *aligner, const LavCandidate *pair, const void *unused) {
    (void)unused;
    LavVerdict verdict = pair->verdict;
    bool stands_out = verdict.identifier > 0 || verdict.bits >= fmaxf(lav_pairs_in_bits(aligner, pair) - 2, 1);
    return stands_out ? verdict.identifier + verdict.bits : NAN;
}

static float place_among(const LavAligner *aligner, const LavCandidate *pair, const void *pairs) {
    (void)aligner;
    LAV_EACH (other, *(const LavPairs *)pairs)
        if (other.left == pair->of[LAV_LEFT] && other.right == pair->of[LAV_RIGHT]) return other.score;
    return NAN;
}

static LavStatus retry_from(LavAligner *aligner, LavMerit *merit, const void *context, LavError **err) {
    if (!lav_pick_links_by(aligner, merit, context, false)) return lav_fail_nomem(err);
    close_round(aligner);
    return aligner->links.count ? run_round(aligner, false, err) : LAV_OK;
}

/* Which of several namesakes is guessed is luck, so they all pass on as much. */
static void admit_ties(LavAligner *aligner) {
    LAV_EACH (guess, aligner->links) {
        LavCandidateRun rivals = lav_candidates_of(aligner, guess.left);
        for (LavCandidate *rival = rivals.items; rival < rivals.items + rivals.count; rival++)
            if (fabsf(rival->score - guess.score) <= guess.score / 100) rival->nearness = 1;
    }
}

/* The best guesses were picked for what they share, so they show nothing unless they share more than one thing. */
static LavStatus retry_from_best(LavAligner *aligner, LavPairs best, LavError **err) {
    LavChannels channels;
    LAV_TRY(lav_find_channels(aligner, best, &channels, err));
    return channels.count > 1 ? retry_from(aligner, place_among, &best, err) : LAV_OK;
}

/* It starts from the search's guesses. A few right pairs are lost among those, so it may try again with fewer. */
static LavStatus run_first_round(LavAligner *aligner, LavError **err) {
    if (!lav_pick_links(aligner, 0, false)) return lav_fail_nomem(err);
    LavPair room[BEST_GUESSES];
    LavPairs best = {.items = room};
    LAV_EACH (guess, aligner->links)
        if (best.count < BEST_GUESSES) room[best.count++] = guess;
    close_round(aligner);
    admit_ties(aligner);
    LAV_TRY(run_round(aligner, true, err));
    if (!aligner->links.count) LAV_TRY(retry_from(aligner, promise, NULL, err));
    if (!aligner->links.count) LAV_TRY(retry_from_best(aligner, best, err));
    close_round(aligner);
    return LAV_OK;
}

static LavStatus run_rounds(LavAligner *aligner, LavError **err) {
    unsigned most = aligner->settings.iterations ? aligner->settings.iterations : MOST_ROUNDS;
    LAV_TRY(run_first_round(aligner, err));
    for (unsigned round = 1; round < most && aligner->links.count; round++) {
        LAV_TRY(run_round(aligner, false, err));
        if (close_round(aligner) * SETTLED <= aligner->links.count) break;
    }
    return LAV_OK;
}

LavStatus lav_align(LavArena *arena, const LavSide *left, const LavSide *right, const LavAlignSettings *settings,
                    LavAlignment *out, LavError **err) {
    *out = (LavAlignment){0};
    LAV_TRY(lav_side_status(left, err));
    LAV_TRY(lav_side_status(right, err));
    LavAligner *aligner = out->aligner = LAV_NEW(arena, LavAligner);
    if (!aligner) return lav_fail_nomem(err);
    *aligner = (LavAligner){.settings = *settings, .facts = {{.side = left}, {.side = right}}};
    if (!lav_arena_own(arena, aligner, free_aligner)) return lav_fail_nomem(err);
    LAV_TRY(prepare(aligner, err));
    LAV_TRY(run_rounds(aligner, err));
    return lav_conclude(aligner, arena, out, err);
}
