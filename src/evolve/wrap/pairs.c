/* Whether a pairing's rows are really about the same things. Its anchors agree by construction, so the other attributes
 * must show that. */
#include "evolve/wrap/match.h"

enum { ENOUGH_SUPPORT = 3 };

#define FEW_BITS 4 /* that a handful of pairs must give */

typedef struct {
    size_t support; /* attributes that agree */
    size_t belied;  /* texts that have kept their names, and are others in nearly every pair */
    size_t others;  /* all but the anchors */
    bool is_named;  /* an anchor has kept its name */
} Verdict;

static bool is_anchor(const LavTarget *target) {
    LavAttributes attributes = lav_as_written(target->teacher->earlier.wrapper)->attributes;
    LAV_EACH (anchor, target->teacher->pairing.anchors)
        if (anchor.is_key_form ? target->is_key : attributes.items[anchor.attribute] == target->attribute) return true;
    return false;
}

static bool supports(const LavCandidate *c) {
    const LavAgreement *a = &c->agreement;
    if (c->target->teacher->pairing.count < LAV_ENOUGH_PAIRS) return !c->change && a->bits >= FEW_BITS;
    return lav_is_borne_out(c) || (!c->needs_pairs && c->kinship >= LAV_FAIRLY && lav_has_enough_pairs(c) &&
                                   (a->tracks || (lav_agreed_share(a) >= LAV_FAIRLY && a->bits >= 2 * FEW_BITS)));
}

static bool belies(const LavCandidate *c) {
    return lav_has_enough_pairs(c) && c->kinship >= LAV_SAME_NAME && lav_target_type(c->target) == LAV_TYPE_STRING &&
           !c->target->known.is_coded && lav_agreed_share(&c->agreement) < LAV_SELDOM;
}

static Verdict judge(LavTargets targets) {
    Verdict verdict = {0};
    LAV_EACH (target, targets) {
        bool is_supported = false, is_belied = false, is_named = false;
        LAV_EACH (c, target->candidates) {
            is_supported |= supports(c);
            is_belied |= belies(c);
            is_named |=
                !c->change && c->kinship >= LAV_SAME_NAME && c->agreement.agreed == target->teacher->pairing.count;
        }
        if (is_anchor(target)) {
            verdict.is_named |= is_named;
            continue;
        }
        verdict.others++;
        verdict.support += is_supported;
        verdict.belied += is_belied && !is_supported;
    }
    return verdict;
}

static bool is_by_whole_key(const LavTeacher *teacher) {
    const LavWrapper *wrapper = teacher->earlier.wrapper;
    LavAnchors anchors = teacher->pairing.anchors;
    const LavAttribute *first = wrapper->attributes.items[anchors.items[0].attribute];
    return lav_fills_key(wrapper, first) &&
           (anchors.items[0].is_key_form || lav_instance_concept(first->instance)->key.count <= anchors.count);
}

/* Without support, only the same source's own key will do, under its name or with values that are no coincidence. */
static bool holds(const LavMatcher *m, const LavTeacher *teacher, Verdict verdict) {
    size_t pairs = teacher->pairing.count,
           most = teacher->earlier.rows < m->sample->rows ? teacher->earlier.rows : m->sample->rows;
    const LavAnchor *anchor = teacher->pairing.anchors.items;
    /* Large tables have a few values in common by chance. */
    if (pairs < LAV_ENOUGH_PAIRS && 4 * pairs < most && !is_by_whole_key(teacher)) return false;
    if (verdict.support) return verdict.support > (is_by_whole_key(teacher) ? 0 : verdict.belied);
    bool is_telling = anchor->is_telling && anchor->shared >= LAV_ENOUGH_PAIRS;
    return teacher->kind != LAV_TEACHER_FOREIGN && is_by_whole_key(teacher) && !verdict.belied &&
           (is_telling || verdict.is_named);
}

static void find_under(LavMatcher *m, LavTeacher *teacher, LavTargets targets, LavPairing pairing,
                       size_t first_candidate) {
    teacher->pairing = pairing;
    teacher->trial.order = pairing.order;
    teacher->pieces = NULL;
    m->candidates.count = first_candidate;
    lav_find_candidates(m, targets);
}

void lav_try_pairings(LavMatcher *m, LavTeacher *teacher, LavTargets targets) {
    size_t first_candidate = m->candidates.count, most_support = 0;
    LavPairing best = {0};
    bool doubts_keys = false;
    LavPairings pairings = lav_pair_rows(m->arena, &teacher->earlier, m->sample, m->texts);
    if (lav_arena_failed(m->arena)) return; /* a pairing may then lack its anchors */
    LAV_EACH (pairing, pairings) {
        find_under(m, teacher, targets, pairing, first_candidate);
        Verdict verdict = judge(targets);
        doubts_keys |= verdict.belied && !verdict.support && is_by_whole_key(teacher) && verdict.is_named;
        if (!holds(m, teacher, verdict) || (best.count && verdict.support <= most_support)) continue;
        best = pairing;
        most_support = verdict.support;
        if (verdict.support >= ENOUGH_SUPPORT || 2 * verdict.support > verdict.others) return;
    }
    teacher->doubts_keys = doubts_keys && !best.count;
    if (!best.count || best.order != teacher->pairing.order) find_under(m, teacher, targets, best, first_candidate);
}
