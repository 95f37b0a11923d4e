#include "align/facts.h"

#include <math.h>

typedef void Placer(LavSideFacts *facts, uint32_t instance, LavFact fact);

static void each_fact(LavSideFacts *facts, Placer *place) {
    const LavSide *side = facts->side;
    LAV_EACH (value, side->values)
        if (facts->values.items[value.object].hash)
            place(facts, value.instance, (LavFact){lav_role(value.attribute, LAV_WAY_VALUE), value.object});
    LAV_EACH (relation, side->relations) {
        if (side->hidden.items[relation.attribute]) continue;
        place(facts, relation.instance, (LavFact){lav_role(relation.attribute, LAV_WAY_FORWARD), relation.object});
        place(facts, relation.object, (LavFact){lav_role(relation.attribute, LAV_WAY_INVERSE), relation.instance});
    }
}

static void count_fact(LavSideFacts *facts, uint32_t instance, LavFact fact) {
    (void)fact;
    facts->starts[instance + 2]++;
}

/* Each instance's start is meanwhile kept one place further, and moves on to be the next one's. */
static void put_fact(LavSideFacts *facts, uint32_t instance, LavFact fact) {
    facts->all[facts->starts[instance + 1]++] = fact;
}

static int in_order(const void *one, const void *other, void *context) {
    const LavFact *a = one, *b = other;
    const LavSideValue *values = context;
    if (a->role != b->role) return LAV_COMPARE(a->role, b->role);
    if (lav_role_is_relation(a->role)) return LAV_COMPARE(a->object, b->object);
    return LAV_COMPARE(values[a->object].hash, values[b->object].hash);
}

/* Also drops the facts that are said twice. */
static void sort_facts(LavSideFacts *facts) {
    LavFact *all = facts->all;
    uint32_t kept = 0;
    for (uint32_t instance = 0; instance < facts->instance_count; instance++) {
        uint32_t first = facts->starts[instance], end = facts->starts[instance + 1], sorted = first + 1;
        while (sorted < end && all[sorted - 1].role < all[sorted].role) sorted++;
        if (sorted < end) qsort_r(all + first, end - first, sizeof *all, in_order, facts->values.items);
        facts->starts[instance] = kept;
        for (uint32_t i = first; i < end; i++) {
            if (i > first && in_order(&all[kept - 1], &all[i], facts->values.items) == 0) continue;
            facts->role_sizes[all[i].role]++;
            all[kept++] = all[i];
        }
    }
    facts->starts[facts->instance_count] = kept;
}

static bool choose_kinds(LavSideFacts *facts) {
    const LavSide *side = facts->side;
    uint32_t *sizes = LAV_HEAP_ARRAY(uint32_t, facts->kind_count), typed = 0;
    if (!sizes) return false;
    LAV_EACH (member, side->memberships) {
        sizes[member.class + 1]++;
        typed += !facts->kinds[member.instance];
        facts->kinds[member.instance] = member.class + 1;
    }
    for (uint32_t kind = 0; kind < facts->kind_count; kind++)
        if (sizes[kind] >= typed) sizes[kind] = 0; /* such as owl:Thing */
    LAV_EACH (member, side->memberships)
        if (sizes[member.class + 1] > sizes[facts->kinds[member.instance]])
            facts->kinds[member.instance] = member.class + 1;
    for (uint32_t instance = 0; instance < facts->instance_count; instance++)
        facts->kind_sizes[facts->kinds[instance]]++;
    free(sizes);
    return true;
}

bool lav_facts_make(const LavSide *side, bool with_shingles, LavSideFacts *out) {
    *out = (LavSideFacts){.side = side,
                          .instance_count = lav_side_instance_count(side),
                          .role_count = LAV_WAYS * lav_side_attribute_count(side),
                          .kind_count = (uint32_t)side->classes.texts.count + 1};
    out->starts = LAV_HEAP_ARRAY(uint32_t, out->instance_count + 2);
    out->all = LAV_HEAP_ARRAY(LavFact, side->values.count + 2 * side->relations.count);
    out->role_sizes = LAV_HEAP_ARRAY(uint32_t, out->role_count);
    out->role_bits = LAV_HEAP_ARRAY(float, out->role_count);
    out->kinds = LAV_HEAP_ARRAY(uint32_t, out->instance_count);
    out->kind_sizes = LAV_HEAP_ARRAY(uint32_t, out->kind_count);
    if (!out->starts || !out->all || !out->role_sizes || !out->role_bits || !out->kinds || !out->kind_sizes)
        return false;
    if (!lav_values_make(side, with_shingles, &out->values)) return false;
    each_fact(out, count_fact);
    for (uint32_t i = 0; i < out->instance_count; i++) out->starts[i + 2] += out->starts[i + 1];
    each_fact(out, put_fact);
    sort_facts(out);
    for (uint32_t role = 0; role < out->role_count; role++) out->role_bits[role] = log2f((float)out->role_sizes[role]);
    return choose_kinds(out);
}

void lav_facts_free(LavSideFacts *facts) {
    lav_values_free(&facts->values);
    free(facts->starts);
    free(facts->all);
    free(facts->role_sizes);
    free(facts->role_bits);
    free(facts->kinds);
    free(facts->kind_sizes);
}
