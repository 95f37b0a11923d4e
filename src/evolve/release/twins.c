/* Where few keys match, the aligner looks for the instances that have only changed their keys. */
#include <inttypes.h>

#include "align/align.h"
#include "base/ascii.h"
#include "evolve/release/register.h"

/* The one attribute that gives the key as its document has it. Any other step would come between. */
static const LavAttribute *find_recodable(const LavRegister *r, const LavKind *kind) {
    const LavAttribute *found = NULL;
    LAV_EACH (origin, r->origins) {
        if (!origin.is_new || origin.kind != kind || kind->key_trait == LAV_NONE || !origin.instance->key[0]) continue;
        const LavAttribute *key = origin.instance->key[0];
        if (key->expr || key->recode.count || key->date_formats.count) return NULL;
        if (!found) found = key;
    }
    return found;
}

/* The aligner takes texts that are much alike for evidence, as all those are that differ in a serial number. Joining
 * two instances takes more: keys with the same words, or values that are the very same. */
typedef enum { DOUBTFUL, LIKELY, SURE } Confidence;

static bool has_as_words(LavStr text, LavStr part) {
    for (size_t at = 0; part.length && at + part.length <= text.length; at++) {
        size_t end = at + part.length;
        bool is_apart = (!at || !lav_ascii_is_alphanumeric(text.data[at - 1])) &&
                        (end == text.length || !lav_ascii_is_alphanumeric(text.data[end]));
        if (is_apart && lav_ascii_equal_in_any_case((LavStr){text.data + at, part.length}, part)) return true;
    }
    return false;
}

static bool is_key(const LavKind *kind, LavStr trait) {
    LAV_EACH (part, kind->concept->key)
        if (lav_str_is(trait, lav_queried_as(&part.feature->id))) return true;
    return false;
}

static Confidence confidence_in(const LavKind *kind, const LavTwins *twins, LavEvidences evidences) {
    LavStr old = lav_str(twins->old_key), new = lav_str(twins->new_key);
    size_t same = 0, all = 0;
    if (has_as_words(old, new) || has_as_words(new, old)) return SURE;
    LAV_EACH (evidence, evidences) {
        if (is_key(kind, lav_side_attribute_name(kind->strangers[0].side, evidence.left_attribute))) continue;
        same += lav_str_equal(evidence.left_value, evidence.right_value);
        all++;
    }
    if (!all) return old.data && !strpbrk(old.data, "0123456789") ? LIKELY : DOUBTFUL;
    return same == all && all > 1 ? SURE : 2 * same > all ? LIKELY : DOUBTFUL;
}

static LavStatus find_twins(LavRegister *r, LavKind *kind, uint64_t *sure, LavError **err) {
    LavArena *arena = r->trial->arena, *scratch = lav_inner_arena(arena);
    const LavStrangers *old = &kind->strangers[0], *new = &kind->strangers[1];
    LavAlignment alignment;
    if (!scratch) return lav_fail_nomem(err);
    LAV_TRY(lav_side_status(old->side, err));
    LAV_TRY(lav_side_status(new->side, err));
    LAV_TRY(lav_align(arena, old->side, new->side, &(LavAlignSettings){.monitor = &r->trial->quiet}, &alignment, err));
    kind->counts.recodable = find_recodable(r, kind);
    LAV_EACH (pair, alignment.instances) {
        LavTwins twins = {lav_side_instance_name(old->side, pair.left).data,
                          lav_side_instance_name(new->side, pair.right).data, old->keys.items[pair.left],
                          new->keys.items[pair.right], pair.score};
        LavEvidences evidences = {0};
        lav_arena_reset(scratch);
        LAV_TRY(lav_alignment_explain(&alignment, pair.left, pair.right, scratch, &evidences, err));
        Confidence confidence = confidence_in(kind, &twins, evidences);
        if (confidence == DOUBTFUL) continue;
        *sure += confidence == SURE;
        if (!twins.old_key || !twins.new_key || lav_same_text(twins.old_key, twins.new_key))
            kind->counts.recodable = NULL;
        LAV_PUSH(arena, &kind->counts.twins, twins);
    }
    return LAV_OK;
}

/* Releases of a history differ in their keys just because they follow each other. */
static bool are_of_different_times(const LavTimeSpan periods[2]) {
    return periods[0].least && periods[1].least &&
           (strcmp(periods[0].greatest, periods[1].least) < 0 || strcmp(periods[1].greatest, periods[0].least) < 0);
}

/* Few match if (1) less than half of those that could do, or (2) a tenth more are surely the same. */
static LavStatus find_whether_few_match(LavRegister *r, LavKind *kind, LavError **err) {
    enum { NOTABLE_ONE_IN = 10 };
    LavInstanceCounts *counts = &kind->counts;
    uint64_t possible = counts->count < counts->previous ? counts->count : counts->previous, found = 0;
    uint64_t unmatched = possible - counts->matched;
    if (!unmatched || unmatched * NOTABLE_ONE_IN < possible || are_of_different_times(kind->periods)) return LAV_OK;
    LAV_TRY(find_twins(r, kind, &found, err));
    uint64_t sampled = unmatched < LAV_MOST_STRANGERS ? unmatched : LAV_MOST_STRANGERS;
    counts->matches_few = unmatched > counts->matched || found * unmatched / sampled * NOTABLE_ONE_IN >= possible;
    if (!counts->matches_few) counts->twins.count = 0;
    return LAV_OK;
}

LavStatus lav_judge_keys(LavRegister *r, LavKind *kind, LavError **err) {
    const LavInstanceCounts *counts = &kind->counts;
    LAV_TRY(find_whether_few_match(r, kind, err));
    if (!counts->matches_few) return LAV_OK;
    lav_warn(r->trial->job.monitor, LAV_ERR_MAPPING, r->change->added.items[0]->id.where,
             counts->twins.count ? "The report lists those that seem to be the same, and how to join them."
                                 : "None seem to be the same. If they are, check the key's lav:path and lav:expr.",
             "few keys of %s match release %s's, %" PRIu64 " of %" PRIu64 ", so %s", counts->concept,
             r->change->earlier.items[0]->version, counts->matched, counts->count,
             counts->living_on ? "an instance with two keys would count twice"
                               : "what refers to the old keys finds nothing");
    return LAV_OK;
}
