#include "align/learn.h"

#include "align/channels.h"
#include "align/classes.h"
#include "align/neighbours.h"
#include "align/twins.h"
#include "sketch/mix.h"

enum { SAMPLE_SIZE = 1000 };

/* The same for an instance in every round, so that the sample changes no more than the links do. */
static float lot(const LavAligner *aligner, LavPair link) {
    return (float)(lav_mix(lav_mix(aligner->settings.seed + 1) + link.left) >> 40) / (1 << 24);
}

/* Each pair is set against the next as a stranger, so they must not come by families, nor twice. */
static void add_hunches(const LavAligner *aligner, LavPairs *sample) {
    size_t drawn = sample->count;
    lav_add_hunches(aligner, sample);
    if (sample->count == drawn) return;
    LavPairs hunches = {.items = sample->items + drawn, .count = sample->count - drawn};
    for (size_t i = 0; i < hunches.count; i++) hunches.items[i].score = lot(aligner, hunches.items[i]);
    lav_sort_pairs(hunches);
    sample->count = drawn;
    LAV_EACH (hunch, hunches)
        if (hunch.left != sample->items[sample->count - 1].left) sample->items[sample->count++] = hunch;
}

/* In random order. Of first guesses it favours the best, where the few right ones are if most are wrong. */
LavPairs lav_draw_sample(const LavAligner *aligner, bool guessed) {
    LavPairs sample = {0};
    float share = SAMPLE_SIZE / (float)(aligner->links.count + 1);
    LAV_EACH (link, aligner->links) {
        float chance = guessed ? fmaxf(share, SAMPLE_SIZE / 10.0F / (float)(link_index + 1)) : share;
        link.score = lot(aligner, link) / fminf(chance, 1);
        if (link.score < 1) LAV_PUSH(aligner->now.arena, &sample, link);
    }
    lav_sort_pairs(sample);
    add_hunches(aligner, &sample);
    return sample;
}

LavStatus lav_learn(LavAligner *aligner, bool guessed, LavError **err) {
    lav_arena_free(aligner->earlier.arena);
    aligner->earlier = aligner->now;
    aligner->now = (LavLessons){.arena = lav_arena_new()};
    if (!aligner->now.arena) return lav_fail_nomem(err);
    lav_learn_kinds(aligner, aligner->links);
    LavPairs sample = lav_draw_sample(aligner, guessed);
    LAV_TRY(lav_find_channels(aligner, sample, &aligner->now.channels, err));
    LAV_TRY(lav_calibrate_channels(aligner, sample, aligner->now.channels, err));
    lav_recall_channels(aligner, sample);
    lav_share_evidence(aligner);
    uint32_t role_count = aligner->facts[LAV_LEFT].role_count;
    uint32_t *first = aligner->now.first_channels = LAV_NEW_ARRAY(aligner->now.arena, uint32_t, role_count + 1);
    if (!first) return lav_fail_nomem(err);
    LAV_EACH (channel, aligner->now.channels) first[channel.roles[LAV_LEFT] + 1]++;
    for (uint32_t role = 0; role < role_count; role++) first[role + 1] += first[role];
    return lav_arena_status(aligner->now.arena, err);
}
