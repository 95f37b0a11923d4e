/* A side in the form in which it is compared: each instance's facts together, and values as hashes and shingles. */
#ifndef LAV_ALIGN_FACTS_H
#define LAV_ALIGN_FACTS_H

#include "align/statements.h"
#include "align/values.h"

/* A role is an attribute and the way in which an instance has it. */
typedef enum { LAV_WAY_VALUE, LAV_WAY_FORWARD, LAV_WAY_INVERSE, LAV_WAYS } LavWay;

static inline uint32_t lav_role(uint32_t attribute, LavWay way) {
    return attribute * LAV_WAYS + way;
}

static inline uint32_t lav_role_attribute(uint32_t role) {
    return role / LAV_WAYS;
}

static inline LavWay lav_role_way(uint32_t role) {
    return (LavWay)(role % LAV_WAYS);
}

static inline bool lav_role_is_relation(uint32_t role) {
    return lav_role_way(role) != LAV_WAY_VALUE;
}

/* The same relation, seen from its other end. */
static inline uint32_t lav_role_mirror(uint32_t role) {
    return lav_role_way(role) == LAV_WAY_FORWARD ? role + 1 : role - 1;
}

typedef struct {
    uint32_t role;
    uint32_t object; /* a value, or an instance */
} LavFact;

/* In order of role, and within one of the instances' numbers or the values' hashes. */
typedef struct {
    LavFact *items;
    size_t count;
} LavFactList;

typedef struct {
    const LavSide *side;
    LavSideValues values;
    uint32_t instance_count, role_count, kind_count;
    uint32_t *starts; /* of each instance's facts, and of none after the last */
    LavFact *all;
    uint32_t *role_sizes; /* how many facts each has */
    float *role_bits;     /* log2 of that */
    /* Each instance's commonest class that not all have, plus 1, or else 0. It sets restaurants apart from their
     * addresses, where chance is reckoned. */
    uint32_t *kinds;
    uint32_t *kind_sizes;
} LavSideFacts;

/* False if there is no memory. Free them even so. */
bool lav_facts_make(const LavSide *side, bool with_shingles, LavSideFacts *out);
void lav_facts_free(LavSideFacts *facts);

static inline LavFactList lav_facts_of(const LavSideFacts *facts, uint32_t instance) {
    return (LavFactList){facts->all + facts->starts[instance], facts->starts[instance + 1] - facts->starts[instance]};
}

/* How many of them come before a fact of that role and object. For a value, `object` must be 0. */
static inline size_t lav_facts_before(LavFactList list, uint32_t role, uint32_t object) {
    size_t low = 0, high = list.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        LavFact fact = list.items[middle];
        if (fact.role < role || (fact.role == role && fact.object < object)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Takes those of the first role off a list that is not empty. */
static inline LavFactList lav_facts_take_role(LavFactList *list) {
    LavFactList first = {list->items, 1};
    if (list->count > 1 && list->items[1].role == list->items[0].role)
        first.count = lav_facts_before(*list, list->items[0].role + 1, 0);
    *list = (LavFactList){list->items + first.count, list->count - first.count};
    return first;
}

static inline LavFactList lav_facts_in_role(const LavSideFacts *facts, uint32_t instance, uint32_t role) {
    LavFactList list = lav_facts_of(facts, instance);
    size_t skipped = lav_facts_before(list, role, 0);
    list = (LavFactList){list.items + skipped, list.count - skipped};
    return list.count && list.items[0].role == role ? lav_facts_take_role(&list) : (LavFactList){0};
}

#endif
