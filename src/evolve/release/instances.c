/* Counting the instances on the pile. */

#include "evolve/release/register.h"
#include "evolve/release/words.h"

typedef struct {
    LavPackedFact fact;
    const LavOrigin *origin;
} Fact;

/* All that is said of the instance in hand. */
typedef struct {
    LavKind *kind;
    LAV_VEC(Fact) facts;
    LavMap records; /* that gave them: many rows may say the same of one instance */
    bool is_new, is_previous, existed, stays;
    uint64_t new_rows, new_keyless;
    bool stays_keyless;
} Group;

typedef struct {
    LavPileReader reader; /* first */
    LavRegister *r;
    LavArena *scratch; /* for the group */
    Group group;
} Count;

static void add_facts(Count *count, const LavOrigin *origin, LavPiled record) {
    Group *group = &count->group;
    uint64_t hash = lav_hash(record.origin, record.rest);
    if (lav_map_get(&group->records, lav_hash_as_key(&hash))) return;
    LavStr facts = lav_str_copy(count->scratch, record.rest),
           key = lav_str_copy(count->scratch, lav_hash_as_key(&hash));
    if (!facts.data || !key.data) return;
    lav_map_put(count->scratch, &group->records, key, origin);
    while (facts.length) {
        Fact fact = {lav_unpack_fact(&facts), origin};
        LAV_PUSH(count->scratch, &group->facts, fact);
    }
}

static void take_record(LavPileReader *reader, LavPiled record) {
    Count *count = (Count *)reader;
    Group *group = &count->group;
    const LavOrigin *origin = &count->r->origins.items[record.origin];
    if (!group->kind) group->kind = origin->kind;
    group->is_new |= origin->is_new;
    group->is_previous |= origin->is_previous;
    group->existed |= origin->existed;
    group->stays |= origin->stays;
    if (record.key.data[0] == LAV_BY_FACTS) {
        group->new_rows += origin->is_new;
        group->new_keyless += origin->is_new && !record.rest.length;
        group->stays_keyless |= origin->stays && !record.rest.length;
    } else if (origin->kind == group->kind && (origin->is_new || origin->is_before)) {
        add_facts(count, origin, record);
    }
}

/* Values */

static int by_property(const Fact *a, const Fact *b) {
    int order = LAV_COMPARE(a->fact.trait, b->fact.trait);
    return order ? order : lav_str_compare(a->fact.language, b->fact.language);
}

/* Of equal values, the new release's comes first. */
static int by_value(const void *left, const void *right) {
    const Fact *a = left, *b = right;
    int order = by_property(a, b);
    if (!order) order = lav_str_compare(a->fact.value, b->fact.value);
    return order ? order : LAV_COMPARE(b->origin->is_new, a->origin->is_new);
}

static size_t release_of(const Fact *fact) {
    return fact->origin->instance->node->wrapper->release;
}

/* Whether one of the values that a property had is not among those that the new release gives it. */
static bool drops_a_value(const Fact *facts, size_t count, bool is_replaced) {
    size_t latest = 0;
    bool speaks = is_replaced;
    const Fact *given = NULL;
    for (size_t i = 0; i < count; i++) {
        speaks |= facts[i].origin->is_new;
        if (!facts[i].origin->is_new && release_of(&facts[i]) > latest) latest = release_of(&facts[i]);
    }
    for (size_t i = 0; speaks && i < count; i++) {
        if (facts[i].origin->is_new) given = &facts[i];
        bool is_kept = given && lav_str_equal(given->fact.value, facts[i].fact.value);
        if (!is_kept && release_of(&facts[i]) == latest) return true;
    }
    return false;
}

static bool is_overridden(const Group *group) {
    const Fact *facts = group->facts.items;
    bool any = false;
    LAV_SORT(group->facts, by_value);
    for (size_t start = 0, end = 0; start < group->facts.count; start = end) {
        while (end < group->facts.count && by_property(&facts[start], &facts[end]) == 0) end++;
        LavTrait *trait = &group->kind->traits.items[facts[start].fact.trait];
        if (drops_a_value(facts + start, end - start, trait->is_replaced)) any = trait->is_overridden = true;
    }
    return any;
}

/* Keys */

static void widen(LavArena *arena, LavTimeSpan *period, LavStr time) {
    if (!period->least || lav_str_compare(time, lav_str(period->least)) < 0)
        period->least = lav_str_copy(arena, time).data;
    if (!period->greatest || lav_str_compare(time, lav_str(period->greatest)) > 0)
        period->greatest = lav_str_copy(arena, time).data;
}

static void add_stranger(LavArena *arena, const Group *group, LavStr iri) {
    LavKind *kind = group->kind;
    LavStrangers *strangers = &kind->strangers[group->is_new];
    LAV_EACH (one, group->facts)
        if (one.fact.trait == kind->time_trait) widen(arena, &kind->periods[group->is_new], one.fact.value);
    if (!strangers->side && !(strangers->side = lav_side_new(arena))) lav_arena_fail(arena);
    if (!strangers->side || strangers->keys.count == LAV_MOST_STRANGERS) return;
    uint32_t row = lav_side_row(strangers->side, iri);
    const char *key = NULL;
    LAV_EACH (one, group->facts) {
        const LavTrait *trait = &kind->traits.items[one.fact.trait];
        if (one.fact.trait == kind->key_trait) key = lav_str_copy(arena, one.fact.value).data;
        if (trait->is_previous && (group->is_new ? one.origin->is_new : one.origin->is_previous))
            lav_side_add_value(strangers->side, row, lav_side_attribute(strangers->side, lav_str(trait->iri)),
                               one.fact.value);
    }
    LAV_PUSH(arena, &strangers->keys, key);
}

static void count_instance(Count *count, LavStr iri) {
    const Group *group = &count->group;
    LavInstanceCounts *counts = &group->kind->counts;
    counts->count += group->is_new;
    counts->previous += group->is_previous;
    counts->matched += group->is_new && group->is_previous;
    counts->added += group->is_new && !group->existed;
    counts->overridden += group->is_new && group->existed && is_overridden(group);
    counts->living_on += !group->is_new && group->stays;
    counts->gone += !group->is_new && !group->stays && group->existed;
    if (group->is_new != group->is_previous) add_stranger(count->r->trial->arena, group, iri);
}

static void end_group(LavPileReader *reader, LavStr key) {
    Count *count = (Count *)reader;
    const Group *group = &count->group;
    LavInstanceCounts *counts = &group->kind->counts;
    if (key.data[0] == LAV_BY_IRI) {
        count_instance(count, (LavStr){key.data + 1, key.length - 1});
    } else {
        counts->keyless += group->new_keyless;
        counts->repeated += group->stays_keyless ? group->new_rows : group->stays ? group->new_keyless : 0;
    }
    count->group = (Group){0};
    lav_arena_reset(count->scratch);
}

/* Concepts */

static LavStatus judge_kind(LavRegister *r, LavKind *kind, LavError **err) {
    LavArena *arena = r->trial->arena;
    LavInstanceCounts *counts = &kind->counts;
    LAV_EACH (trait, kind->traits)
        if (trait.is_overridden)
            LAV_PUSH(arena, &counts->overridden_features, lav_term_shown(arena, r->trial->job.after, trait.iri));
    LAV_TRY(lav_judge_keys(r, kind, err));
    if (counts->repeated)
        lav_warn(r->trial->job.monitor, LAV_ERR_MAPPING, r->change->added.items[0]->id.where,
                 "Map a key for that concept in both releases, or say lav:replaces true if this one has all the rows.",
                 "%s of %s %s an older release's, and without a key %s twice",
                 lav_amount(arena, counts->repeated, "row"), counts->concept,
                 counts->repeated == 1 ? "repeats" : "repeat", counts->repeated == 1 ? "counts" : "count");
    LAV_PUSH(arena, &r->change->instances, *counts);
    return lav_arena_status(arena, err);
}

LavStatus lav_register_judge(LavRegister *r, LavError **err) {
    Count count = {{take_record, end_group}, r, .scratch = lav_inner_arena(r->trial->arena)};
    if (!count.scratch) return lav_fail_nomem(err);
    LAV_TRY(lav_pile_read(r->pile, &count.reader, err));
    LAV_TRY(lav_arena_status(count.scratch, err));
    LAV_TRY(lav_arena_status(r->trial->arena, err));
    LAV_EACH (kind, r->kinds) LAV_TRY(judge_kind(r, kind, err));
    return LAV_OK;
}
