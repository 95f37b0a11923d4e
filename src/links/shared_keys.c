#include "links/shared_keys.h"

enum { FEWEST_PAIRS = 5, SAMPLED_PAIRS = 200 };

typedef struct {
    LavArena *arena;
    const LavSourceSide *left, *right;
    const LavAlignment *alignment;
    const LavConcept *concept; /* that owns the key */
} Checking;

static bool describes(const Checking *c, const LavPredicate *predicate) {
    LAV_EACH (part, c->concept->key)
        if (part.feature == predicate->feature) return false;
    return predicate->feature != NULL;
}

static bool can_compare(const Checking *c, const LavNode *left, const LavNode *right) {
    for (const LavNodeFact *ours = left->facts; ours; ours = ours->next) {
        if (!describes(c, ours->predicate)) continue;
        for (const LavNodeFact *theirs = right->facts; theirs; theirs = theirs->next)
            if (theirs->predicate->feature == ours->predicate->feature) return true;
    }
    return false;
}

/* Those that are one by their key, and have some other feature in common. */
static LavPairs comparable_pairs(const Checking *c, LavPairs same) {
    LavPairs pairs = {0};
    LAV_EACH (pair, same) {
        const LavNode *left = c->left->nodes.items[pair.left], *right = c->right->nodes.items[pair.right];
        bool shares_key =
            left->concept && left->concept->key_owner == c->concept && lav_str_equal(left->name, right->name);
        if (shares_key && can_compare(c, left, right)) LAV_PUSH(c->arena, &pairs, pair);
    }
    return pairs;
}

static LavStatus are_alike(const Checking *c, LavPair pair, bool *out, LavError **err) {
    LavEvidences evidence;
    float bits = 0;
    LAV_TRY(lav_alignment_explain(c->alignment, pair.left, pair.right, c->arena, &evidence, err));
    LAV_EACH (item, evidence) {
        const LavPredicate *predicate =
            lav_map_get(&c->left->part->predicates, lav_side_attribute_name(c->left->side, item.left_attribute));
        if (predicate && describes(c, predicate)) bits += item.weight;
    }
    *out = bits > 0;
    return LAV_OK;
}

static LavStatus check_concept(const Checking *c, LavPairs same, const LavMonitor *monitor, LavError **err) {
    LavPairs pairs = comparable_pairs(c, same);
    size_t sampled = 0, alike = 0;
    if (pairs.count < FEWEST_PAIRS) return LAV_OK;
    for (size_t i = 0; i < pairs.count; i += pairs.count / SAMPLED_PAIRS + 1, sampled++) {
        bool is_alike;
        LAV_TRY(are_alike(c, pairs.items[i], &is_alike, err));
        alike += is_alike;
    }
    if (2 * alike < sampled)
        lav_warn(monitor, LAV_ERR_MAPPING, LAV_NOWHERE,
                 "If each source has keys of its own, mark them lav:localId true, and propose again.",
                 "%s and %s give %zu instances of %s the same key, which makes them one, but most are not alike",
                 c->left->part->source->name, c->right->part->source->name, pairs.count, c->concept->id.name);
    return LAV_OK;
}

LavStatus lav_check_shared_keys(LavArena *arena, const LavSourceSide *left, const LavSourceSide *right, LavPairs same,
                                const LavAlignment *alignment, const LavMonitor *monitor, LavError **err) {
    LavConcepts owners = {0};
    LAV_EACH (pair, same) {
        const LavConcept *concept = left->nodes.items[pair.left]->concept;
        if (concept && concept->key_owner) LAV_PUSH_NEW(arena, &owners, concept->key_owner);
    }
    LAV_EACH (owner, owners)
        LAV_TRY(check_concept(&(Checking){arena, left, right, alignment, owner}, same, monitor, err));
    return lav_arena_status(arena, err);
}
