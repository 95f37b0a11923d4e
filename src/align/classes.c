#include "align/classes.h"

#include <math.h>

#define ANY UINT32_MAX
/* Classes that share less are paired only by their wrong links. */
#define LEAST_SCORE 0.05F

typedef struct {
    uint32_t of[LAV_HANDS];
    uint32_t count;
} Tally;
typedef LAV_VEC(Tally *) Tallies;

static Tally *find(const LavMap *map, uint32_t left, uint32_t right) {
    uint32_t key[] = {left, right};
    return lav_map_get(map, (LavStr){(const char *)key, sizeof key});
}

static float count_of(const LavMap *map, uint32_t left, uint32_t right) {
    const Tally *tally = find(map, left, right);
    return tally ? (float)tally->count : 0;
}

/* Gives the tally if it is new. */
static Tally *count(LavArena *arena, LavMap *map, uint32_t left, uint32_t right) {
    Tally *tally = find(map, left, right);
    if (tally) {
        tally->count++;
        return NULL;
    }
    tally = lav_memdup(arena, &(Tally){{left, right}, 1}, sizeof *tally);
    if (tally) lav_map_put(arena, map, (LavStr){(const char *)tally->of, sizeof tally->of}, tally);
    return tally;
}

void lav_learn_kinds(LavAligner *aligner, LavPairs links) {
    const LavSideFacts *lefts = &aligner->facts[LAV_LEFT], *rights = &aligner->facts[LAV_RIGHT];
    if (lefts->kind_count == 1 || rights->kind_count == 1) return;
    LAV_EACH (link, links) {
        count(aligner->now.arena, &aligner->now.kind_links, lefts->kinds[link.left], rights->kinds[link.right]);
        count(aligner->now.arena, &aligner->now.kind_links, lefts->kinds[link.left], ANY);
    }
}

float lav_kind_evidence(const LavAligner *aligner, uint32_t left, uint32_t right) {
    if (!aligner->now.kind_links.count) return 0;
    const LavSideFacts *rights = &aligner->facts[LAV_RIGHT];
    uint32_t ours = aligner->facts[LAV_LEFT].kinds[left], theirs = rights->kinds[right];
    float by_chance = (float)rights->kind_sizes[theirs] / (float)rights->instance_count;
    float by_links = (count_of(&aligner->now.kind_links, ours, theirs) + by_chance) /
                     (count_of(&aligner->now.kind_links, ours, ANY) + 1);
    return by_links < by_chance ? log2f(by_links / by_chance) : 0;
}

typedef LAV_VEC(uint32_t) Classes;

/* Of one side. */
typedef struct {
    Classes *of_instance, *above_class; /* as they were stated */
    bool *is_listed;
    Classes list;
} Taxonomy;

static bool read_taxonomy(LavArena *arena, const LavSideFacts *facts, Taxonomy *out) {
    *out = (Taxonomy){.of_instance = LAV_NEW_ARRAY(arena, Classes, facts->instance_count),
                      .above_class = LAV_NEW_ARRAY(arena, Classes, facts->kind_count),
                      .is_listed = LAV_NEW_ARRAY(arena, bool, facts->kind_count)};
    if (!out->of_instance || !out->above_class || !out->is_listed) return false;
    LAV_EACH (member, facts->side->memberships) LAV_PUSH(arena, &out->of_instance[member.instance], member.class);
    LAV_EACH (subclass, facts->side->subclasses) LAV_PUSH(arena, &out->above_class[subclass.class], subclass.above);
    return true;
}

static void list_new(LavArena *arena, Taxonomy *taxonomy, Classes classes) {
    LAV_EACH (class, classes) {
        if (!taxonomy->is_listed[class]) LAV_PUSH(arena, &taxonomy->list, class);
        taxonomy->is_listed[class] = true;
    }
}

/* With those above them, once each. The list holds until the next call. */
static Classes classes_of(LavArena *arena, Taxonomy *taxonomy, uint32_t instance) {
    LAV_EACH (class, taxonomy->list) taxonomy->is_listed[class] = false;
    taxonomy->list.count = 0;
    list_new(arena, taxonomy, taxonomy->of_instance[instance]);
    for (size_t i = 0; i < taxonomy->list.count; i++)
        list_new(arena, taxonomy, taxonomy->above_class[taxonomy->list.items[i]]);
    return taxonomy->list;
}

LavPairs lav_align_classes(const LavAligner *aligner, LavPairs links, LavArena *arena) {
    LavPairs pairs = {0};
    if (aligner->facts[LAV_LEFT].kind_count == 1 || aligner->facts[LAV_RIGHT].kind_count == 1) return pairs;
    Taxonomy taxonomies[LAV_HANDS];
    for (int hand = 0; hand < LAV_HANDS; hand++)
        if (!read_taxonomy(arena, &aligner->facts[hand], &taxonomies[hand])) return pairs;
    LavMap map = {0};
    Tallies tallies = {0};
    LAV_EACH (link, links) {
        Classes lefts = classes_of(arena, &taxonomies[LAV_LEFT], link.left);
        Classes rights = classes_of(arena, &taxonomies[LAV_RIGHT], link.right);
        LAV_EACH (theirs, rights) count(arena, &map, ANY, theirs);
        LAV_EACH (ours, lefts) {
            count(arena, &map, ours, ANY);
            LAV_EACH (theirs, rights) {
                Tally *fresh = count(arena, &map, ours, theirs);
                if (fresh) LAV_PUSH(arena, &tallies, fresh);
            }
        }
    }
    LAV_EACH (tally, tallies) {
        uint32_t ours = tally->of[LAV_LEFT], theirs = tally->of[LAV_RIGHT];
        float score = 2 * (float)tally->count / (count_of(&map, ours, ANY) + count_of(&map, ANY, theirs));
        if (score >= LEAST_SCORE) LAV_PUSH(arena, &pairs, (LavPair){ours, theirs, score});
    }
    return pairs;
}
