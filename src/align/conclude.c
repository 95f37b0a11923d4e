#include "align/conclude.h"

#include "align/candidates.h"
#include "align/channels.h"
#include "align/classes.h"
#include "align/copies.h"
#include "align/learn.h"
#include "align/pick.h"

#define SURE_OF_SOME_PARTNER 0.8F

static LavStatus list_attributes(const LavAligner *aligner, LavArena *arena, LavAlignment *out, LavError **err) {
    LavChannels channels;
    LAV_TRY(lav_find_channels(aligner, lav_draw_sample(aligner, false), &channels, err));
    LAV_EACH (channel, channels) {
        uint32_t ours = channel.roles[LAV_LEFT], theirs = channel.roles[LAV_RIGHT];
        LavPair pair = {lav_role_attribute(ours), lav_role_attribute(theirs), channel.agreement};
        LavPairs *list = lav_role_way(ours) == lav_role_way(theirs) ? &out->attributes : &out->inverses;
        size_t at = 0; /* a relation has a channel each way */
        while (at < list->count && (list->items[at].left != pair.left || list->items[at].right != pair.right)) at++;
        if (at == list->count) LAV_PUSH(arena, list, pair);
        if (at < list->count) list->items[at].score = fmaxf(list->items[at].score, pair.score);
    }
    return LAV_OK;
}

/* Two rows that are all but the same share one score, so that neither may be enough. */
static bool is_torn(LavCandidateRun run) {
    float sum = 0;
    LAV_EACH (pair, run) {
        if (pair.linked) return false;
        sum += pair.score;
    }
    return sum >= SURE_OF_SOME_PARTNER;
}

static void note_omissions(const LavAligner *aligner, LavArena *arena, LavAlignment *out) {
    if (!aligner->settings.many) {
        LAV_EACH (pair, aligner->candidates)
            out->passed_over += pair.verdict.obvious && pair.verdict.own_likeness >= LAV_EVEN_ODDS && !pair.linked &&
                                pair.known == LAV_OPEN;
        for (uint32_t left = 0; aligner->settings.cutoff == 0 && left < aligner->facts[LAV_LEFT].instance_count; left++)
            out->passed_over += is_torn(lav_candidates_of(aligner, left));
        return;
    }
    uint32_t *lefts = LAV_NEW_ARRAY(arena, uint32_t, aligner->facts[LAV_LEFT].instance_count);
    uint32_t *rights = LAV_NEW_ARRAY(arena, uint32_t, aligner->facts[LAV_RIGHT].instance_count);
    if (!lefts || !rights) return;
    uint32_t quota = lav_candidate_quota(aligner);
    LAV_EACH (link, aligner->links) lefts[link.left]++, rights[link.right]++;
    LAV_EACH (link, aligner->links) out->crowded |= lefts[link.left] >= quota && rights[link.right] >= quota;
}

LavStatus lav_conclude(LavAligner *aligner, LavArena *arena, LavAlignment *out, LavError **err) {
    const LavAlignSettings *settings = &aligner->settings;
    LAV_TRY(list_attributes(aligner, arena, out, err));
    out->classes = lav_align_classes(aligner, aligner->links, arena);
    float least = settings->cutoff > 0 ? (float)settings->cutoff : LAV_EVEN_ODDS;
    if (!lav_pick_links(aligner, least, settings->many)) return lav_fail_nomem(err);
    note_omissions(aligner, arena, out);
    if (!lav_link_copies(aligner, least, out)) return lav_fail_nomem(err);
    out->instances = aligner->links;
    lav_sort_pairs(out->instances);
    lav_sort_pairs(out->attributes);
    lav_sort_pairs(out->inverses);
    lav_sort_pairs(out->classes);
    return lav_arena_status(arena, err);
}
