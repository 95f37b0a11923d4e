#include "align/keys.h"

#include <math.h>

#include "align/copies.h"
#include "sketch/lsh.h"
#include "sketch/minhash.h"
#include "sketch/mix.h"
#include "sketch/shingle.h"
#include "term/prefix.h"

/* Instances that share 40% of their shingles' weight share a band 9 times in 10, and at 60% all but always. */
enum { BANDS = 32, ROWS = 3, SIGNATURE_SIZE = BANDS * ROWS };
/* A shingle goes into the signature once for each so many bits of its inverse frequency. */
enum { BITS_PER_COPY = 3 };

typedef struct {
    const LavSideFacts *own, *other;
    uint32_t most_uses;
    LavMinHasher hasher;
    uint64_t *namesakes; /* for each attribute, the hash of its name if the other side has that name too */
    uint8_t *copies;     /* for each shingle */
    LAV_VEC(uint64_t) items;
    LavSearchKeys *keys;
} Making;

static uint64_t hash_name(LavArena *arena, const LavSide *side, uint32_t attribute) {
    LavStr name = lav_str(lav_local_name(lav_side_attribute_name(side, attribute).data));
    return lav_hash(0, lav_normalised(arena, name));
}

static uint64_t *find_namesakes(LavArena *arena, const LavSide *own, const LavSide *other) {
    uint64_t *theirs = LAV_NEW_ARRAY(arena, uint64_t, lav_side_attribute_count(other));
    uint64_t *ours = LAV_NEW_ARRAY(arena, uint64_t, lav_side_attribute_count(own));
    LavMap names = {0};
    for (uint32_t i = 0; theirs && i < lav_side_attribute_count(other); i++) {
        theirs[i] = hash_name(arena, other, i);
        lav_map_put(arena, &names, lav_hash_as_key(&theirs[i]), &theirs[i]);
    }
    for (uint32_t i = 0; ours && i < lav_side_attribute_count(own); i++) {
        uint64_t name = hash_name(arena, own, i);
        ours[i] = lav_map_get(&names, lav_hash_as_key(&name)) ? name : 0;
    }
    return ours;
}

/* One that only this side has would only hide the others. */
static uint8_t *count_copies(LavArena *arena, const LavAligner *aligner, const LavSideFacts *other) {
    uint8_t *copies = LAV_NEW_ARRAY(arena, uint8_t, LAV_SHINGLE_COUNT);
    for (size_t i = 0; copies && aligner->shingle_weights && i < LAV_SHINGLE_COUNT; i++)
        if (other->values.shingle_uses[i])
            copies[i] = (uint8_t)lroundf(sqrtf(aligner->shingle_weights[i]) / BITS_PER_COPY);
    return copies;
}

static bool add_shingles(Making *m, uint32_t value) {
    LavShingles shingles = lav_value_shingles(&m->own->values, value);
    LAV_EACH (shingle, shingles) {
        uint32_t uses = m->other->values.shingle_uses[shingle];
        if (uses && uses <= m->most_uses && !LAV_HEAP_PUSH(&m->keys->all, (uint32_t)lav_mix(shingle))) return false;
        if (!LAV_HEAP_RESERVE(&m->items, m->copies[shingle])) return false;
        for (uint64_t copy = 0; copy < m->copies[shingle]; copy++)
            m->items.items[m->items.count++] = copy << 16 | shingle;
    }
    return true;
}

/* With its attribute's name, a value tells rows apart even where all columns hold the same few codes. */
static uint64_t named(const Making *m, LavFact fact) {
    return lav_mix(m->own->values.items[fact.object].hash + m->namesakes[lav_role_attribute(fact.role)]);
}

static bool add_value(Making *m, LavFact fact) {
    const LavSideValues *values = &m->own->values;
    const LavSideValue *value = &values->items[fact.object];
    for (uint32_t word = value[0].first_word; word < value[1].first_word; word++)
        if (!LAV_HEAP_PUSH(&m->keys->all, values->words.items[word])) return false;
    return LAV_HEAP_PUSH(&m->keys->all, (uint32_t)value->hash) && LAV_HEAP_PUSH(&m->items, named(m, fact)) &&
           add_shingles(m, fact.object);
}

static bool add_instance(Making *m, uint32_t instance) {
    uint64_t by_place = 0, by_name = 0;
    m->items.count = 0;
    LavFactList facts = lav_facts_of(m->own, instance);
    LAV_EACH (fact, facts) {
        if (lav_role_is_relation(fact.role)) continue;
        if (!add_value(m, fact)) return false;
        by_place = lav_mix(by_place + m->own->values.items[fact.object].hash);
        by_name += named(m, fact);
    }
    if (!m->items.count) return true;
    uint32_t signature[SIGNATURE_SIZE];
    lav_minhash_clear(signature, SIGNATURE_SIZE);
    lav_minhash_add(&m->hasher, signature, m->items.items, m->items.count);
    LavSearchKeys *keys = m->keys;
    if (!LAV_HEAP_RESERVE(&keys->all, BANDS)) return false;
    lav_lsh_bands(signature, BANDS, ROWS, keys->all.items + keys->all.count);
    keys->all.count += BANDS;
    return LAV_HEAP_PUSH(&keys->all, (uint32_t)by_place) && LAV_HEAP_PUSH(&keys->all, (uint32_t)(by_name >> 32));
}

bool lav_keys_make(const LavAligner *aligner, LavHand hand, uint32_t most_uses, LavSearchKeys *out) {
    Making m = {.own = &aligner->facts[hand], .other = &aligner->facts[!hand], .most_uses = most_uses, .keys = out};
    *out = (LavSearchKeys){.starts = LAV_HEAP_ARRAY(uint32_t, m.own->instance_count + 1)};
    LavArena *arena = lav_arena_new();
    if (!arena) return false;
    m.namesakes = find_namesakes(arena, m.own->side, m.other->side);
    m.copies = count_copies(arena, aligner, m.other);
    lav_minhasher_init(arena, SIGNATURE_SIZE, aligner->settings.seed, &m.hasher);
    bool ok = out->starts && !lav_arena_failed(arena);
    for (uint32_t instance = 0; ok && instance < m.own->instance_count; instance++) {
        if (lav_original(aligner, hand, instance) == instance) ok = add_instance(&m, instance);
        ok = ok && out->all.count < INT32_MAX && !lav_interrupted(aligner->settings.monitor);
        out->starts[instance + 1] = (uint32_t)out->all.count;
    }
    free(m.items.items);
    lav_arena_free(arena);
    return ok;
}

void lav_keys_free(LavSearchKeys *keys) {
    free(keys->all.items);
    free(keys->starts);
}
