/* What a level of similarity says is the ratio of its shares among pairs that are the same and among those that are
 * not (Fellegi and Sunter, 1969). */
#include <math.h>

#include "align/channels.h"

/* How many other pairs of the sample's instances each pair of it stands beside. */
enum { STRANGERS = 4 };

/* Values are not independent, so no single one may count for much more than picking its instance out of all. */
#define SPARE_BITS 8.0F

typedef struct {
    double at[LAV_LEVELS], total;
} Histogram;

/* Between two levels, it is shared among them. */
static void count(Histogram *histogram, LavComparison comparison) {
    if (comparison.silent) return;
    histogram->total++;
    if (comparison.same) {
        histogram->at[LAV_LEVEL_SAME]++;
        return;
    }
    double position = comparison.similarity * LAV_LEVEL_ALIKE, below = floor(position);
    histogram->at[(int)below] += 1 - (position - below);
    histogram->at[(int)below + 1] += position - below;
}

typedef struct {
    Histogram links;
    Histogram strangers; /* they show how common low similarity is */
    Histogram rivals;    /* the links' other candidates, for the high similarity that strangers all but never have */
} Observations;

static void observe(LavComparer *comparer, const LavChannel *channel, LavPairs sample, Observations *out) {
    const LavAligner *aligner = comparer->aligner;
    const LavSideFacts *rights = &aligner->facts[LAV_RIGHT];
    uint32_t role = channel->roles[LAV_RIGHT];
    LAV_EACH (link, sample) {
        LavFactList ours = lav_facts_in_role(&aligner->facts[LAV_LEFT], link.left, channel->roles[LAV_LEFT]);
        LavFactList theirs = lav_facts_in_role(rights, link.right, role);
        if (!ours.count || !theirs.count) continue;
        count(&out->links, lav_compare_facts(comparer, ours, theirs));
        for (size_t step = 1; step <= STRANGERS && step < sample.count; step++) {
            theirs = lav_facts_in_role(rights, sample.items[(link_index + step) % sample.count].right, role);
            count(&out->strangers, lav_compare_facts(comparer, ours, theirs));
        }
        LavCandidateRun rivals = lav_candidates_of(aligner, link.left);
        LAV_EACH (rival, rivals) {
            if (rival.of[LAV_RIGHT] == link.right) continue;
            theirs = lav_facts_in_role(rights, rival.of[LAV_RIGHT], role);
            count(&out->rivals, lav_compare_facts(comparer, ours, theirs));
        }
    }
}

typedef struct {
    double links, others; /* shares */
} Level;

static double ratio(Level level) {
    return level.links / level.others;
}

/* More similarity never says less: where it seems to, the levels are pooled. */
static void set_rising_bits(const Level *levels, float *bits) {
    Level pools[LAV_LEVELS];
    int ends[LAV_LEVELS], count = 0;
    for (int level = 0; level <= LAV_LEVEL_ALIKE; level++) {
        Level pool = levels[level];
        for (; count && ratio(pools[count - 1]) >= ratio(pool); count--)
            pool = (Level){pool.links + pools[count - 1].links, pool.others + pools[count - 1].others};
        pools[count] = pool;
        ends[count++] = level + 1;
    }
    for (int pool = 0, level = 0; pool < count; pool++)
        while (level < ends[pool]) bits[level++] = (float)log2(ratio(pools[pool]));
}

/* Each histogram starts with one observation: spread evenly for links, and halving at each level for others. */
static void calibrate(const Observations *seen, double right_count, LavChannel *channel) {
    Level levels[LAV_LEVELS];
    for (int level = 0; level < LAV_LEVELS; level++) {
        double strangers = (seen->strangers.at[level] + exp2(-1 - level)) / (seen->strangers.total + 1);
        double rivals = seen->rivals.at[level] / ((seen->links.total + 1) * right_count);
        levels[level] =
            (Level){(seen->links.at[level] + 1.0 / LAV_LEVELS) / (seen->links.total + 1), fmax(strangers, rivals)};
    }
    set_rising_bits(levels, channel->bits);
    channel->bits[LAV_LEVEL_SAME] = (float)log2(levels[LAV_LEVEL_SAME].links);
    double worth = 0;
    for (int level = 0; level < LAV_LEVELS; level++) worth += levels[level].links * log2(ratio(levels[level]));
    channel->worth = channel->agreement * (float)fmin(worth, log2(right_count + 1));
}

/* A value that happens to come once on each side has no rivals, and would seem to prove a pair even if its attribute
 * tells few instances apart. So none counts for more than the attribute's values do on average. */
static void set_rarities(const LavAligner *aligner, LavChannel *channel) {
    LavHand hand = lav_larger_hand(aligner, channel->roles);
    const LavSideFacts *facts = &aligner->facts[hand];
    uint32_t role = channel->roles[hand];
    channel->most_rarity = facts->role_bits[role] + SPARE_BITS;
    if (lav_role_is_relation(role)) return;
    channel->usual_rarity = facts->values.attributes[lav_role_attribute(role)].rarity;
    channel->most_rarity = fminf(channel->most_rarity, channel->usual_rarity);
}

typedef struct {
    const LavAligner *aligner;
    LavPairs sample;
    LavChannel *channels;
} Calibration;

static bool calibrate_channel(void *context, unsigned worker, size_t index, size_t end) {
    (void)worker, (void)end;
    const Calibration *c = context;
    LavChannel *channel = &c->channels[index];
    LavComparer *comparer = lav_comparer_new(c->aligner);
    if (!comparer) return false;
    Observations seen = {0};
    observe(comparer, channel, c->sample, &seen);
    calibrate(&seen, c->aligner->facts[LAV_RIGHT].role_sizes[channel->roles[LAV_RIGHT]], channel);
    set_rarities(c->aligner, channel);
    free(comparer);
    return true;
}

LavStatus lav_calibrate_channels(const LavAligner *aligner, LavPairs sample, LavChannels channels, LavError **err) {
    Calibration calibration = {aligner, sample, channels.items};
    return lav_aligner_run(aligner,
                           (LavLoop){.run = calibrate_channel, .context = &calibration, .count = channels.count}, err);
}

static float own_evidence(const LavChannel *channel, const LavComparison *comparison) {
    if (comparison->similarity == 0) return channel->bits[0];
    float position = comparison->same ? LAV_LEVEL_ALIKE : comparison->similarity * LAV_LEVEL_ALIKE;
    int below = position < LAV_LEVEL_ALIKE ? (int)position : LAV_LEVEL_ALIKE - 1;
    float bits = channel->bits[below] + (position - (float)below) * (channel->bits[below + 1] - channel->bits[below]);
    float most = channel->most_rarity;
    float rarity = fminf(comparison->rarity, most);
    bits = fminf(bits, rarity);
    if (!comparison->same) return bits;
    return fmaxf(bits, rarity + channel->bits[LAV_LEVEL_SAME]) + fminf(comparison->more_rarity, most);
}

/* Values that are all but the same are heard in any channel: they may have changed places. */
float lav_channel_evidence(const LavChannel *channel, const LavComparison *comparison) {
    float square = comparison->similarity * comparison->similarity;
    float bits = own_evidence(channel, comparison) * (channel->novelty + (1 - channel->novelty) * square * square);
    return bits > 0 ? bits * channel->share : bits;
}
