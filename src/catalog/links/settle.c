#include "catalog/links/settle.h"

typedef struct {
    LavArena *arena;
    const LavModel *model;
    const LavMonitor *monitor;
    LavLinking *linking;
    LavNamer namer;
    LavLinkTally *tallies;
} Settling;

/* Following */

static void add_followed(Settling *s, const char *end, LavSamePairs *pairs) {
    LavStr followed = lav_follow_iri(&s->namer, lav_str(end));
    if (!lav_str_is(followed, end))
        LAV_PUSH(s->arena, pairs, (LavSamePair){end, lav_str_copy(s->arena, followed).data, .outdates_left = true});
    if (lav_arena_failed(s->namer.scratch)) lav_arena_fail(s->arena);
    lav_arena_reset(s->namer.scratch);
}

/* A link may name an instance by a key that has since followed other links, and so join two clusters, whose instances
 * are in keys in turn. Each round settles one more level of keys. */
static LavStatus make_clusters(Settling *s, LavSamePairs pairs, LavError **err) {
    enum { MOST_ROUNDS = 2 * LAV_MOST_KEY_PARTS };
    LavClusters *clusters = &s->linking->clusters;
    size_t accepted = pairs.count;
    LAV_TRY(lav_clusters_make(s->arena, pairs, clusters, err));
    for (unsigned round = 0; round < MOST_ROUNDS; round++) {
        LavStr before = clusters->text;
        pairs.count = accepted;
        for (size_t i = 0; i < accepted && s->linking->holders.count; i++) {
            add_followed(s, pairs.items[i].left, &pairs);
            add_followed(s, pairs.items[i].right, &pairs);
            LAV_TRY(lav_check_interrupt(s->monitor, err));
        }
        LAV_TRY(lav_arena_status(s->arena, err));
        if (!round && pairs.count == accepted) return LAV_OK;
        LAV_TRY(lav_clusters_make(s->arena, pairs, clusters, err));
        if (lav_str_equal(before, clusters->text)) return LAV_OK;
    }
    return lav_fail(err, LAV_ERR_MAPPING, LAV_IN_FILE(s->model->root),
                    "Remove the links between instances and those that their keys hold.",
                    "the accepted links give some instances no settled IRI");
}

/* Tallying */

/* Values that are not encoded may follow a wrapper's lav:base. */
static bool may_give(const Settling *s, const LavConcept *concept, const char *cluster) {
    LavKeyValue key[LAV_MOST_KEY_PARTS];
    for (const char *member = cluster; member; member = lav_next_member(member)) {
        if (!lav_starts_with(member, lav_template_start(concept->iri))) continue;
        if (concept->iri->encoding == LAV_ENCODING_NONE) return true;
        if (lav_key_read(s->namer.scratch, concept, lav_str(member), NULL, key)) return true;
    }
    return false;
}

static uint64_t last_fellow(const LavLinkTally *tallies, uint64_t concept) {
    while (tallies[concept].fellow != concept) concept = tallies[concept].fellow;
    return concept;
}

static void tally_cluster(const Settling *s, const char *cluster) {
    uint64_t hash = lav_hash(0, lav_cluster_text(cluster));
    size_t first = LAV_NONE;
    s->linking->digest += hash;
    LAV_EACH (concept, s->model->concepts) {
        if (concept->key_owner != concept || !lav_has_iris(concept) || !may_give(s, concept, cluster)) continue;
        LavLinkTally *tally = &s->tallies[concept_index];
        tally->digest += hash;
        tally->clusters++;
        while (strncmp(cluster, lav_template_start(concept->iri), tally->start) != 0) tally->start--;
        if (first == LAV_NONE) first = concept_index;
        s->tallies[last_fellow(s->tallies, concept_index)].fellow = last_fellow(s->tallies, first);
    }
}

static LavStatus settle(Settling *s, LavSamePairs accepted, LavError **err) {
    LAV_TRY(make_clusters(s, accepted, err));
    if (!s->tallies) return LAV_OK;
    LAV_EACH (concept, s->model->concepts)
        s->tallies[concept_index] = (LavLinkTally){.start = concept->iri ? strlen(lav_template_start(concept->iri)) : 0,
                                                   .fellow = concept_index};
    for (const char *cluster = NULL; (cluster = lav_next_cluster(&s->linking->clusters, cluster));) {
        tally_cluster(s, cluster);
        lav_arena_reset(s->namer.scratch);
        LAV_TRY(lav_check_interrupt(s->monitor, err));
    }
    return lav_arena_status(s->namer.scratch, err);
}

LavStatus lav_links_settle(LavArena *arena, const LavModel *model, LavSamePairs accepted, const LavMonitor *monitor,
                           LavLinking *linking, LavLinkTally *tallies, LavError **err) {
    Settling s = {arena, model, monitor, linking, {.linking = linking, .scratch = lav_arena_new()}, tallies};
    LavStatus st = s.namer.scratch ? settle(&s, accepted, err) : lav_fail_nomem(err);
    lav_buf_free(&s.namer.text);
    lav_arena_free(s.namer.scratch);
    return st;
}
