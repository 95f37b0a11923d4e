#include "align/marks.h"

#include "align/candidates.h"
#include "align/copies.h"
#include "sketch/mix.h"

/* Of a channel that is part of a combination. */
#define LEAST_AGREEMENT 0.5F

static int by_what(const void *one, const void *other) {
    const LavMark *a = one, *b = other;
    return a->what != b->what ? LAV_COMPARE(a->what, b->what) : LAV_COMPARE(a->hand, b->hand);
}

void lav_sort_marks(LavMarks marks) {
    LAV_SORT(marks, by_what);
}

bool lav_next_marked_pair(LavMarks *marks, LavPair *out) {
    while (marks->count) {
        const LavMark *first = marks->items;
        size_t count = 1;
        while (count < marks->count && first[count].what == first->what) count++;
        *marks = (LavMarks){.items = marks->items + count, .count = marks->count - count};
        if (count != 2 || first[0].hand == first[1].hand) continue;
        *out = (LavPair){first[0].instance, first[1].instance, 0};
        return true;
    }
    return false;
}

/* None if one of them would do alone. */
static LavChannels choose_parts(const LavAligner *aligner) {
    LavChannels parts = {0};
    LAV_EACH (channel, aligner->now.channels) {
        if (lav_role_is_relation(channel.roles[LAV_LEFT]) || channel.agreement < LEAST_AGREEMENT) continue;
        LavHand hand = lav_larger_hand(aligner, channel.roles);
        if (channel.usual_rarity >= log2f((float)aligner->facts[hand].instance_count) - 1) return (LavChannels){0};
        if (channel.novelty == 1) LAV_PUSH(aligner->now.arena, &parts, channel);
    }
    return parts;
}

static bool mark_side(const LavAligner *aligner, LavHand hand, LavChannels parts, LavMarks *marks) {
    const LavSideFacts *facts = &aligner->facts[hand];
    for (uint32_t instance = 0; instance < facts->instance_count; instance++) {
        if (lav_original(aligner, hand, instance) != instance) continue;
        uint64_t what = 0;
        size_t found = 0;
        LAV_EACH (part, parts) {
            LavFactList list = lav_facts_in_role(facts, instance, part.roles[hand]);
            what = lav_mix(what + (list.count ? facts->values.items[list.items->object].hash : 1));
            found += list.count > 0;
        }
        if (found > 1 && !LAV_HEAP_PUSH(marks, (LavMark){what, hand, instance})) return false;
    }
    return true;
}

LavStatus lav_add_combinations(LavAligner *aligner, LavError **err) {
    LavChannels parts = choose_parts(aligner);
    LAV_TRY(lav_arena_status(aligner->now.arena, err));
    if (parts.count < 2) return LAV_OK;
    LavMarks marks = {0};
    LavPairs found = {0};
    bool ok = true;
    for (int hand = 0; ok && hand < LAV_HANDS; hand++) ok = mark_side(aligner, (LavHand)hand, parts, &marks);
    lav_sort_marks(marks);
    LavMarks rest = marks;
    for (LavPair pair; ok && lav_next_marked_pair(&rest, &pair);) ok = LAV_HEAP_PUSH(&found, pair);
    free(marks.items);
    LavStatus st = ok ? lav_add_candidates(aligner, found, LAV_OPEN, err) : lav_fail_nomem(err);
    free(found.items);
    return st;
}
