#include "align/channels.h"

#include <math.h>

#include "align/shortlist.h"

/* Wide tables have many pairs of roles, and each is then tried on less of the sample. */
enum { MOST_COMPARISONS = 1 << 18, LEAST_SAMPLE = 24, MOST_FOR_A_ROLE = 3 };
/* To show chance, a small sample's instances are crossed until they make about so many pairs. */
enum { LEAST_STRANGERS = 64 };

/* Agreement counts from the first figure on if it is so many standard errors above chance, and from the second on
 * even in a sample too small to show that, unless chance would give as much to one of so many pairs of roles. */
#define FAINT_AGREEMENT 0.02
#define STANDARD_ERRORS 4
#define PLAIN_AGREEMENT 0.4
/* A handful of rows can show no more than this where one value is a part of the other. It counts if strangers have next
 * to nothing in common. */
#define PARTIAL_AGREEMENT 0.25
enum { TIMES_CHANCE = 10, LEAST_OF_HANDFUL = 5 };

typedef struct {
    double count, sum, squares;
} Moments;

typedef struct {
    uint32_t roles[LAV_HANDS];
    Moments linked, unlinked;
    double surprise; /* in bits, of what the links share */
} Tally;

typedef struct {
    const LavAligner *aligner;
    LavComparer *comparer;
    LavArena *arena;
    const LavShortlist *shortlists; /* NULL if all pairs of roles are tried */
    LavMap by_roles;
    LAV_VEC(Tally *) tallies;
    size_t comparisons;
} Survey;

static Tally *tally_for(Survey *survey, uint32_t left, uint32_t right) {
    uint32_t roles[] = {left, right};
    Tally *tally = lav_map_get(&survey->by_roles, (LavStr){(const char *)roles, sizeof roles});
    if (tally || !(tally = lav_memdup(survey->arena, &(Tally){.roles = {left, right}}, sizeof *tally))) return tally;
    lav_map_put(survey->arena, &survey->by_roles, (LavStr){(const char *)tally->roles, sizeof roles}, tally);
    LAV_PUSH(survey->arena, &survey->tallies, tally);
    return tally;
}

static void observe_roles(Survey *survey, LavFactList ours, LavFactList theirs, bool linked) {
    Tally *tally = theirs.count ? tally_for(survey, ours.items->role, theirs.items->role) : NULL;
    if (!tally) return;
    LavComparison comparison = lav_compare_facts(survey->comparer, ours, theirs);
    if (comparison.silent) return;
    double similarity = comparison.similarity;
    if (linked) tally->surprise += similarity * comparison.rarity;
    Moments *moments = linked ? &tally->linked : &tally->unlinked;
    *moments = (Moments){moments->count + 1, moments->sum + similarity, moments->squares + similarity * similarity};
    survey->comparisons++;
}

static void observe(Survey *survey, uint32_t left, uint32_t right, bool linked) {
    const LavSideFacts *facts = survey->aligner->facts;
    for (LavFactList lefts = lav_facts_of(&facts[LAV_LEFT], left); lefts.count;) {
        LavFactList ours = lav_facts_take_role(&lefts);
        bool is_relation = lav_role_is_relation(ours.items->role);
        if (survey->shortlists && !is_relation) {
            const LavShortlist *list = &survey->shortlists[lav_role_attribute(ours.items->role)];
            for (size_t i = 0; i < LAV_SHORTLIST_SIZE && list->places[i].matches; i++)
                observe_roles(survey, ours, lav_facts_in_role(&facts[LAV_RIGHT], right, list->places[i].role), linked);
            continue;
        }
        for (LavFactList rights = lav_facts_of(&facts[LAV_RIGHT], right); rights.count;) {
            LavFactList theirs = lav_facts_take_role(&rights);
            if (lav_role_is_relation(theirs.items->role) == is_relation) observe_roles(survey, ours, theirs, linked);
        }
    }
}

/* The pairs of roles among which chance could choose. */
static size_t count_tries(const Survey *survey) {
    size_t right_count = lav_side_attribute_count(survey->aligner->facts[LAV_RIGHT].side);
    return survey->tallies.count * (survey->shortlists ? 1 + right_count / LAV_SHORTLIST_SIZE : 1);
}

static double mean(Moments m) {
    return m.count ? m.sum / m.count : 0;
}

/* With one observation more, at the far end of the scale, so that a few that happen to be equal are not certain. */
static double variance_of_mean(Moments m) {
    return m.count ? (m.squares - m.sum * mean(m) + 0.25) / (m.count * m.count) : 0;
}

/* Cohen's kappa, or 0 if it may be chance. */
static float agreement(const Tally *tally, size_t tries, bool is_handful) {
    double chance = mean(tally->unlinked), excess = mean(tally->linked) - chance;
    if (excess <= 0) return 0;
    double kappa = excess / (1 - chance);
    double error = sqrt(variance_of_mean(tally->linked) + variance_of_mean(tally->unlinked));
    bool stands_out = is_handful && tally->linked.count >= LEAST_OF_HANDFUL && excess >= PARTIAL_AGREEMENT &&
                      excess >= TIMES_CHANCE * chance;
    bool plain = (excess >= PLAIN_AGREEMENT || stands_out) && tally->surprise > log2((double)tries) + 1;
    bool counts = plain || (kappa >= FAINT_AGREEMENT && excess >= STANDARD_ERRORS * error);
    return counts ? (float)kappa : 0;
}

static int by_roles(const void *one, const void *other) {
    const LavChannel *a = one, *b = other;
    return lav_compare_roles(a->roles, b->roles);
}

static int by_agreement(const void *one, const void *other) {
    const LavChannel *a = one, *b = other;
    return a->agreement != b->agreement ? LAV_COMPARE(b->agreement, a->agreement) : by_roles(a, b);
}

static void keep_the_best(const LavAligner *aligner, LavArena *arena, LavChannels *channels) {
    typedef struct {
        int count;
        float best;
    } Use;
    Use *lefts = LAV_NEW_ARRAY(arena, Use, aligner->facts[LAV_LEFT].role_count);
    Use *rights = LAV_NEW_ARRAY(arena, Use, aligner->facts[LAV_RIGHT].role_count);
    if (!lefts || !rights) return;
    size_t kept = 0;
    LAV_SORT(*channels, by_agreement);
    LAV_EACH (channel, *channels) {
        Use *left = &lefts[channel.roles[LAV_LEFT]], *right = &rights[channel.roles[LAV_RIGHT]];
        if (left->count == MOST_FOR_A_ROLE || right->count == MOST_FOR_A_ROLE) continue;
        if (!left->count++) left->best = channel.agreement;
        if (!right->count++) right->best = channel.agreement;
        float standing = channel.agreement / left->best * channel.agreement / right->best;
        channel.novelty = standing * standing;
        channels->items[kept++] = channel;
    }
    channels->count = kept;
    LAV_SORT(*channels, by_roles);
}

static LavStatus observe_sample(Survey *survey, LavPairs sample, LavError **err) {
    for (size_t i = 0; i < sample.count && (i < LEAST_SAMPLE || survey->comparisons < MOST_COMPARISONS); i++) {
        LAV_TRY(lav_check_interrupt(survey->aligner->settings.monitor, err));
        observe(survey, sample.items[i].left, sample.items[i].right, true);
        for (size_t step = 1; step < sample.count && step <= 1 + LEAST_STRANGERS / sample.count; step++)
            observe(survey, sample.items[i].left, sample.items[(i + step) % sample.count].right, false);
    }
    return LAV_OK;
}

LavStatus lav_find_channels(const LavAligner *aligner, LavPairs sample, LavChannels *out, LavError **err) {
    LavArena *arena = aligner->now.arena;
    Survey survey = {.aligner = aligner, .arena = arena, .shortlists = lav_shortlist_roles(aligner, sample, arena)};
    *out = (LavChannels){0};
    LAV_TRY(lav_arena_status(arena, err));
    if (!(survey.comparer = lav_comparer_new(aligner))) return lav_fail_nomem(err);
    LavStatus st = observe_sample(&survey, sample, err);
    free(survey.comparer);
    LAV_TRY(st);
    bool is_handful = aligner->facts[LAV_LEFT].instance_count <= LEAST_SAMPLE &&
                      aligner->facts[LAV_RIGHT].instance_count <= LEAST_SAMPLE;
    LAV_EACH (tally, survey.tallies) {
        LavChannel channel = {.roles = {tally->roles[LAV_LEFT], tally->roles[LAV_RIGHT]},
                              .agreement = agreement(tally, count_tries(&survey), is_handful)};
        if (channel.agreement > 0) LAV_PUSH(arena, out, channel);
    }
    keep_the_best(aligner, arena, out);
    return lav_arena_status(arena, err);
}

void lav_recall_channels(LavAligner *aligner, LavPairs sample) {
    const LavSideFacts *lefts = &aligner->facts[LAV_LEFT];
    bool *is_seen = LAV_NEW_ARRAY(aligner->now.arena, bool, lefts->role_count);
    if (!is_seen) return;
    LAV_EACH (link, sample)
        for (LavFactList facts = lav_facts_of(lefts, link.left); facts.count;)
            is_seen[lav_facts_take_role(&facts).items->role] = true;
    LAV_EACH (channel, aligner->earlier.channels)
        if (!is_seen[channel.roles[LAV_LEFT]]) LAV_PUSH(aligner->now.arena, &aligner->now.channels, channel);
    LAV_SORT(aligner->now.channels, by_roles);
}
