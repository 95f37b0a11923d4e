/* Why an alignment says what it does of a pair. */
#include "align/candidates.h"
#include "align/channels.h"
#include "align/copies.h"

float lav_alignment_score(const LavAlignment *alignment, uint32_t left, uint32_t right) {
    const LavAligner *aligner = alignment->aligner;
    const LavCandidate *pair =
        lav_find_candidate(aligner, lav_original(aligner, LAV_LEFT, left), lav_original(aligner, LAV_RIGHT, right));
    return pair ? lav_score_of_copies(aligner, pair) : 0;
}

static bool is_likelier(const LavCandidate *a, const LavCandidate *b) {
    if (a->linked != b->linked) return a->linked;
    if (a->score != b->score) return a->score > b->score;
    return a->verdict.bits != b->verdict.bits ? a->verdict.bits > b->verdict.bits : a < b;
}

size_t lav_alignment_rivals(const LavAlignment *alignment, uint32_t left, LavPair *best, size_t most) {
    const LavAligner *aligner = alignment->aligner;
    LavCandidateRun run = lav_candidates_of(aligner, lav_original(aligner, LAV_LEFT, left));
    const LavCandidate *last = NULL;
    size_t count = 0;
    for (; count < most && count < run.count; count++) {
        const LavCandidate *next = NULL;
        for (const LavCandidate *pair = run.items; pair < run.items + run.count; pair++)
            if ((!last || is_likelier(last, pair)) && (!next || is_likelier(pair, next))) next = pair;
        if (!(last = next)) break;
        best[count] = (LavPair){left, next->of[LAV_RIGHT], lav_score_of_copies(aligner, next)};
    }
    return count;
}

static LavStr object_text(const LavSideFacts *facts, uint32_t role, uint32_t object) {
    return lav_role_is_relation(role) ? lav_side_instance_name(facts->side, object)
                                      : facts->side->spellings.texts.items[object];
}

static int by_weight(const void *one, const void *other) {
    const LavEvidence *a = one, *b = other;
    if (fabsf(a->weight) != fabsf(b->weight)) return LAV_COMPARE(fabsf(b->weight), fabsf(a->weight));
    if (a->left_attribute != b->left_attribute) return LAV_COMPARE(a->left_attribute, b->left_attribute);
    return LAV_COMPARE(a->right_attribute, b->right_attribute);
}

LavStatus lav_alignment_explain(const LavAlignment *alignment, uint32_t left, uint32_t right, LavArena *arena,
                                LavEvidences *out, LavError **err) {
    const LavAligner *aligner = alignment->aligner;
    const LavSideFacts *lefts = &aligner->facts[LAV_LEFT], *rights = &aligner->facts[LAV_RIGHT];
    *out = (LavEvidences){0};
    LavComparer *comparer = lav_comparer_new(aligner);
    if (!comparer) return lav_fail_nomem(err);
    LAV_EACH (channel, aligner->now.channels) {
        const uint32_t *roles = channel.roles;
        LavFactList ours = lav_facts_in_role(lefts, left, roles[LAV_LEFT]);
        LavFactList theirs = lav_facts_in_role(rights, right, roles[LAV_RIGHT]);
        LavComparison comparison = lav_compare_facts(comparer, ours, theirs);
        if (comparison.silent) continue;
        LAV_PUSH(arena, out,
                 (LavEvidence){.left_attribute = lav_role_attribute(roles[LAV_LEFT]),
                               .right_attribute = lav_role_attribute(roles[LAV_RIGHT]),
                               .left_inverse = lav_role_way(roles[LAV_LEFT]) == LAV_WAY_INVERSE,
                               .right_inverse = lav_role_way(roles[LAV_RIGHT]) == LAV_WAY_INVERSE,
                               .left_value = object_text(lefts, roles[LAV_LEFT], comparison.objects[LAV_LEFT]),
                               .right_value = object_text(rights, roles[LAV_RIGHT], comparison.objects[LAV_RIGHT]),
                               .similarity = comparison.similarity,
                               .weight = lav_channel_evidence(&channel, &comparison)});
    }
    free(comparer);
    LAV_SORT(*out, by_weight);
    return lav_arena_status(arena, err);
}
