#include "align/shortlist.h"

#include "sketch/mix.h"

enum { PRINT_SIZE = 64, WIDE_PAIRS = 64 * 64 };

/* An attribute's values in the sample's first pairs, with 0 where there is none. */
typedef struct {
    uint8_t bytes[PRINT_SIZE];
    bool is_used;
} Print;

static size_t count_roles(const LavSideFacts *facts, uint32_t instance) {
    size_t count = 0;
    for (LavFactList list = lav_facts_of(facts, instance); list.count; count++) lav_facts_take_role(&list);
    return count;
}

static bool is_wide(const LavSideFacts *facts, LavPairs sample) {
    size_t pairs = 0;
    LAV_EACH (link, sample)
        pairs += count_roles(&facts[LAV_LEFT], link.left) * count_roles(&facts[LAV_RIGHT], link.right);
    return pairs > WIDE_PAIRS * sample.count;
}

/* A MinHash, so values that are only alike often have the same one too. Never 0. */
static uint8_t value_byte(const LavSideValues *values, uint32_t value) {
    LavShingles shingles = lav_value_shingles(values, value);
    uint64_t least = shingles.count ? UINT64_MAX : values->items[value].hash;
    LAV_EACH (shingle, shingles)
        if (lav_mix(shingle) < least) least = lav_mix(shingle);
    return (uint8_t)(1 + least % UINT8_MAX);
}

static const Print *take_prints(const LavSideFacts *facts, LavHand hand, LavPairs sample, LavArena *arena) {
    Print *prints = LAV_NEW_ARRAY(arena, Print, lav_side_attribute_count(facts->side));
    for (size_t i = 0; prints && i < sample.count; i++) {
        LavFactList list = lav_facts_of(facts, hand == LAV_LEFT ? sample.items[i].left : sample.items[i].right);
        LAV_EACH (fact, list) {
            if (lav_role_is_relation(fact.role)) continue;
            Print *print = &prints[lav_role_attribute(fact.role)];
            print->bytes[i] = value_byte(&facts->values, fact.object);
            print->is_used = true;
        }
    }
    return prints;
}

static uint8_t count_matches(const Print *ours, const Print *theirs) {
    uint8_t matches = 0;
    for (size_t i = 0; i < PRINT_SIZE; i++) matches += (ours->bytes[i] == theirs->bytes[i]) & (ours->bytes[i] != 0);
    return matches;
}

static void offer(LavShortlist *list, uint32_t role, uint32_t matches) {
    size_t at = LAV_SHORTLIST_SIZE - 1;
    if (matches <= list->places[at].matches) return;
    for (; at && list->places[at - 1].matches < matches; at--) list->places[at] = list->places[at - 1];
    list->places[at].role = role;
    list->places[at].matches = matches;
}

const LavShortlist *lav_shortlist_roles(const LavAligner *aligner, LavPairs sample, LavArena *arena) {
    const LavSideFacts *facts = aligner->facts;
    if (sample.count > PRINT_SIZE) sample.count = PRINT_SIZE;
    if (!is_wide(facts, sample)) return NULL;
    uint32_t left_count = lav_side_attribute_count(facts[LAV_LEFT].side);
    uint32_t right_count = lav_side_attribute_count(facts[LAV_RIGHT].side);
    const Print *lefts = take_prints(&facts[LAV_LEFT], LAV_LEFT, sample, arena);
    const Print *rights = take_prints(&facts[LAV_RIGHT], LAV_RIGHT, sample, arena);
    LavShortlist *lists = LAV_NEW_ARRAY(arena, LavShortlist, left_count);
    if (!lefts || !rights || !lists) return NULL;
    for (uint32_t ours = 0; ours < left_count; ours++)
        for (uint32_t theirs = 0; lefts[ours].is_used && theirs < right_count; theirs++)
            offer(&lists[ours], lav_role(theirs, LAV_WAY_VALUE), count_matches(&lefts[ours], &rights[theirs]));
    return lists;
}
