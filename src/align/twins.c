#include "align/twins.h"

enum { MOST_TWINS = 48, LEAST_TWINS = 8 };
/* Each is tried against all attributes, which a very wide table can't afford for more. */
enum { MOST_CAUSES = 64 };

/* Beyond chance. It leaves room for typos. */
#define FOLLOWING_AGREEMENT 0.8
#define LEAST_SURPRISE_BITS 12
/* A channel that agrees so well tells different things apart. */
#define TELLING_AGREEMENT 0.5F

typedef struct LavTwins {
    uint32_t pairs[MOST_TWINS][2], count;
    uint32_t repeats, met; /* statements of a value that an earlier instance has */
    double chance;         /* that any two statements have the same value */
} Twins;

static void count_repeats(const LavSideFacts *facts, Twins *all) {
    for (size_t value = 0; value < facts->values.count; value++) {
        uint32_t attribute = facts->side->owners.items[value], uses = facts->values.items[value].uses;
        if (!facts->values.items[value].hash) continue;
        double share = (double)uses / facts->role_sizes[lav_role(attribute, LAV_WAY_VALUE)];
        all[attribute].repeats += uses - 1;
        all[attribute].chance += share * share;
    }
}

/* Each is paired with the first of its value, since next rows are alike in a sorted table. */
Twins *lav_find_twins(const LavSideFacts *facts) {
    Twins *all = LAV_HEAP_ARRAY(Twins, lav_side_attribute_count(facts->side));
    uint32_t *firsts = all ? LAV_HEAP_ARRAY(uint32_t, facts->values.count) : NULL; /* plus 1 */
    if (!firsts) {
        free(all);
        return NULL;
    }
    count_repeats(facts, all);
    for (uint32_t instance = 0; instance < facts->instance_count; instance++) {
        LavFactList list = lav_facts_of(facts, instance);
        LAV_EACH (fact, list) {
            Twins *twins = &all[lav_role_attribute(fact.role)];
            if (lav_role_is_relation(fact.role) || twins->repeats < facts->role_sizes[fact.role] / 2) continue;
            if (!firsts[fact.object]) {
                firsts[fact.object] = instance + 1;
            } else if (twins->met++ % (twins->repeats / MOST_TWINS + 1) == 0 && twins->count < MOST_TWINS) {
                twins->pairs[twins->count][0] = firsts[fact.object] - 1;
                twins->pairs[twins->count++][1] = instance;
            }
        }
    }
    free(firsts);
    return all;
}

/* An attribute that is in a channel. */
typedef struct {
    uint32_t role;
    float agreement; /* of its best channel */
    uint32_t causes; /* the other attributes that it follows from */
    bool follows;    /* from the one that is being tried */
} Effect;
typedef LAV_VEC(Effect *) Effects;

typedef struct {
    double both, same;
} Agreement;

static Agreement agreement_in(const LavSideFacts *facts, const Twins *twins, uint32_t role) {
    Agreement out = {0};
    for (uint32_t i = 0; i < twins->count; i++) {
        LavFactList one = lav_facts_in_role(facts, twins->pairs[i][0], role);
        LavFactList other = lav_facts_in_role(facts, twins->pairs[i][1], role);
        if (!one.count || !other.count) continue;
        out.both++;
        out.same += facts->values.items[one.items->object].hash == facts->values.items[other.items->object].hash;
    }
    return out;
}

/* Twins that differ in nothing that tells are duplicates, and show no more than that. */
static void try_cause(const LavSideFacts *facts, const Twins *all, const Effect *cause, Effects effects) {
    bool are_different = false;
    LAV_EACH (effect, effects) {
        Agreement seen = agreement_in(facts, &all[lav_role_attribute(cause->role)], effect->role);
        double chance = all[lav_role_attribute(effect->role)].chance;
        effect->follows = effect != cause && -log2(chance) * seen.same >= LEAST_SURPRISE_BITS &&
                          seen.same >= seen.both * (chance + (1 - chance) * FOLLOWING_AGREEMENT);
        are_different |=
            effect->agreement >= TELLING_AGREEMENT && seen.both >= LEAST_TWINS && 2 * seen.same < seen.both;
    }
    LAV_EACH (effect, effects) effect->causes += are_different && effect->follows;
}

/* By attribute. */
static const Effect *find_causes(const LavAligner *aligner, LavHand hand) {
    const LavSideFacts *facts = &aligner->facts[hand];
    Effect *all = LAV_NEW_ARRAY(aligner->now.arena, Effect, lav_side_attribute_count(facts->side));
    if (!all) return NULL;
    Effects effects = {0};
    LAV_EACH (channel, aligner->now.channels) {
        if (lav_role_is_relation(channel.roles[hand])) continue;
        Effect *effect = &all[lav_role_attribute(channel.roles[hand])];
        if (effect->agreement == 0) LAV_PUSH(aligner->now.arena, &effects, effect);
        *effect = (Effect){.role = channel.roles[hand], .agreement = fmaxf(effect->agreement, channel.agreement)};
    }
    size_t tried = 0;
    LAV_EACH (cause, effects)
        if (aligner->twins[hand][lav_role_attribute(cause->role)].count >= LEAST_TWINS && tried++ < MOST_CAUSES)
            try_cause(facts, aligner->twins[hand], cause, effects);
    return all;
}

void lav_share_evidence(LavAligner *aligner) {
    const Effect *lefts = find_causes(aligner, LAV_LEFT), *rights = find_causes(aligner, LAV_RIGHT);
    for (size_t i = 0; lefts && rights && i < aligner->now.channels.count; i++) {
        LavChannel *channel = &aligner->now.channels.items[i];
        uint32_t ours = lefts[lav_role_attribute(channel->roles[LAV_LEFT])].causes;
        uint32_t theirs = rights[lav_role_attribute(channel->roles[LAV_RIGHT])].causes;
        channel->share = 1 / (1 + (float)(ours > theirs ? ours : theirs));
    }
}
