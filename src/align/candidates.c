#include "align/candidates.h"

static int by_right(const void *a, const void *b) {
    return LAV_COMPARE(((const LavCandidate *)a)->of[LAV_RIGHT], ((const LavCandidate *)b)->of[LAV_RIGHT]);
}

LavCandidate *lav_find_candidate(const LavAligner *aligner, uint32_t left, uint32_t right) {
    LavCandidateRun run = lav_candidates_of(aligner, left);
    return run.count ? bsearch(&(LavCandidate){.of = {left, right}}, run.items, run.count, sizeof *run.items, by_right)
                     : NULL;
}

static int by_right_then_score(const void *one, const void *other) {
    const LavPair *a = one, *b = other;
    return a->right != b->right ? LAV_COMPARE(a->right, b->right) : LAV_COMPARE(b->score, a->score);
}

/* Those that are no candidates yet, once each and in order. `items` is NULL if there is no memory. */
static LavPairs sort_new(const LavAligner *aligner, LavPairs pairs) {
    uint32_t left_count = aligner->facts[LAV_LEFT].instance_count;
    uint32_t *starts = LAV_HEAP_ARRAY(uint32_t, left_count + 1);
    LavPairs fresh = {.items = starts ? LAV_HEAP_ARRAY(LavPair, pairs.count) : NULL};
    if (!fresh.items) goto done;
    LAV_EACH (pair, pairs) starts[pair.left]++;
    for (uint32_t left = 0; left < left_count; left++) starts[left + 1] += starts[left];
    LAV_EACH (pair, pairs) fresh.items[--starts[pair.left]] = pair;
    for (uint32_t left = 0; left < left_count; left++) {
        LavPairs run = {.items = fresh.items + starts[left], .count = starts[left + 1] - starts[left]};
        uint32_t last = UINT32_MAX;
        LAV_SORT(run, by_right_then_score);
        LAV_EACH (pair, run) {
            if (pair.right != last && !lav_find_candidate(aligner, left, pair.right)) fresh.items[fresh.count++] = pair;
            last = pair.right;
        }
    }
done:
    free(starts);
    return fresh;
}

static bool comes_after(const LavCandidate *old, LavPair pair) {
    return old->of[LAV_LEFT] != pair.left ? old->of[LAV_LEFT] > pair.left : old->of[LAV_RIGHT] > pair.right;
}

/* From the back, in place. */
static void merge(LavAligner *aligner, LavPairs fresh) {
    LavCandidate *all = aligner->candidates.items;
    size_t old = aligner->candidates.count;
    aligner->candidates.count += fresh.count;
    while (fresh.count) {
        LavPair pair = fresh.items[fresh.count - 1];
        LavCandidate *place = &all[old + fresh.count - 1];
        if (old && comes_after(&all[old - 1], pair)) {
            *place = all[--old];
        } else {
            *place = (LavCandidate){.of = {pair.left, pair.right}, .score = pair.score};
            fresh.count--;
        }
    }
    for (uint32_t left = 0, at = 0; left <= aligner->facts[LAV_LEFT].instance_count; left++) {
        while (at < aligner->candidates.count && all[at].of[LAV_LEFT] < left) at++;
        aligner->runs[left] = at;
    }
}

LavStatus lav_add_candidates(LavAligner *aligner, LavPairs pairs, LavKnown known, LavError **err) {
    if (!pairs.count) return LAV_OK;
    if (pairs.count + aligner->candidates.count >= UINT32_MAX) return lav_fail_nomem(err);
    LavPairs fresh = sort_new(aligner, pairs);
    bool ok = fresh.items && LAV_HEAP_RESERVE(&aligner->candidates, fresh.count);
    if (ok) merge(aligner, fresh);
    free(fresh.items);
    if (!ok) return lav_fail_nomem(err);
    if (known != LAV_OPEN)
        LAV_EACH (pair, pairs) lav_find_candidate(aligner, pair.left, pair.right)->known = (uint8_t)known;
    return LAV_OK;
}
