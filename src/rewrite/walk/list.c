/* A bare list of features. Their concepts are connected by a tree that grows, as in Prim's algorithm, by the shortest
 * route to a concept that it lacks. Where a tie leads to another tree of the same size, the list is ambiguous. */
#include <assert.h>

#include "rewrite/walk/lookup.h"
#include "rewrite/walk/resolve.h"
#include "rewrite/walk/route.h"

typedef struct {
    LavWalk *walk;
    const LavWrittenFeatures *list;
    LavFeatures features; /* parallel to the list */
    LavConcepts carriers; /* likewise: the concept whose node has the feature */
    LavConcepts wanted;   /* the carriers, once each */
    LavRoutes trees;      /* the smallest so far */
} Connector;

static bool has_all(LavRoute tree, LavRoute hops) {
    LAV_EACH (hop, hops) {
        bool found = false;
        LAV_EACH (edge, tree) found |= lav_hops_coincide(hop, edge);
        if (!found) return false;
    }
    return true;
}

static LavRoute grafted(LavArena *arena, LavRoute tree, LavRoute route) {
    LavRoute both = {0};
    LAV_EACH (hop, tree) LAV_PUSH(arena, &both, hop);
    LAV_EACH (hop, route) LAV_PUSH(arena, &both, hop);
    return both;
}

static LavConcepts concepts_of(const Connector *connector, LavRoute tree) {
    LavConcepts concepts = {0};
    LAV_PUSH(connector->walk->arena, &concepts, connector->wanted.items[0]);
    LAV_EACH (hop, tree) LAV_PUSH_NEW(connector->walk->arena, &concepts, hop.end);
    return concepts;
}

/* Adds `route` unless smaller ones are there, and drops larger ones. */
static void keep_least(LavArena *arena, LavRoutes *least, LavRoute route) {
    if (least->count && route.count < least->items[0].count) least->count = 0;
    if (!least->count || route.count == least->items[0].count) LAV_PUSH(arena, least, route);
}

/* The shortest routes from the tree to any concept that it lacks. */
static LavRoutes nearest(const Connector *connector, LavRoute tree) {
    LavArena *arena = connector->walk->arena;
    LavConcepts reached = concepts_of(connector, tree);
    LavRoutes best = {0};
    LAV_EACH (end, connector->wanted) {
        if (LAV_CONTAINS(reached, end)) continue;
        LAV_EACH (start, reached) {
            LavRoutes routes = lav_shortest_routes(arena, connector->walk->model, start, end);
            LAV_EACH (route, routes) keep_least(arena, &best, route);
        }
    }
    return lav_arena_failed(arena) ? (LavRoutes){0} : best;
}

static LavRoute grown(const Connector *connector, LavRoute tree) {
    for (LavRoutes next = nearest(connector, tree); next.count; next = nearest(connector, tree))
        tree = grafted(connector->walk->arena, tree, next.items[0]);
    return tree;
}

static void find_rivals(Connector *connector, LavRoute first) {
    LavArena *arena = connector->walk->arena;
    LavRoute tree = {0};
    for (LavRoutes ties = nearest(connector, tree); ties.count; ties = nearest(connector, tree)) {
        LAV_EACH (tie, ties) {
            if (has_all(first, tie) || connector->trees.count > LAV_MOST_CHOICES) continue;
            LavRoute rival = grown(connector, grafted(arena, tree, tie));
            bool known = false;
            LAV_EACH (other, connector->trees) known |= has_all(rival, other);
            if (!known) keep_least(arena, &connector->trees, rival);
        }
        tree = grafted(arena, tree, ties.items[0]);
    }
}

static void draw(const Connector *connector, LavRoute tree, LavWalk *walk) {
    LavWhere where = connector->list->items[0].name.where;
    lav_walk_visit(walk, lav_walk_node(walk, connector->wanted.items[0], NULL, where));
    LAV_EACH (hop, tree) {
        LavWalkNode *start = lav_walk_node(walk, hop.start, NULL, where);
        LavWalkNode *end = lav_walk_node(walk, hop.end, NULL, where);
        lav_walk_link(walk, hop.backward ? end : start, hop.relation, hop.backward ? start : end, where);
    }
    LAV_EACH (listed, *connector->list) {
        LavWalkNode *node = lav_walk_node(walk, connector->carriers.items[listed_index], NULL, where);
        const LavFeature *feature = connector->features.items[listed_index];
        lav_walk_column(walk, (LavWalkColumn){.step = lav_walk_visit(walk, node),
                                              .feature = feature,
                                              .former = lav_mentioned_formerly(walk->model, listed.name, &feature->id),
                                              .need = listed.need,
                                              .where = listed.name.where});
    }
}

static LavStatus fail_several_trees(const Connector *connector, LavError **err) {
    LavArena *arena = connector->walk->arena;
    LavTexts choices = {0};
    LAV_EACH (tree, connector->trees) {
        LavWalk choice = *connector->walk;
        LavBuf text = {0};
        draw(connector, tree, &choice);
        lav_walk_write_paths(&text, &choice, "; ");
        const char *line = lav_buf_finish(&text, arena);
        LAV_PUSH(arena, &choices, line);
    }
    return lav_fail_choices(arena, choices, connector->list->items[0].name.where,
                            "there is more than one shortest way to connect these features", err);
}

/* An inherited feature goes to the most specific concept in the list that has it. */
static LavStatus add_carrier(Connector *connector, const LavFeature *feature, LavWhere where, LavError **err) {
    const LavWalk *walk = connector->walk;
    LavConcepts heirs = {0};
    LAV_EACH (other, connector->features) {
        bool lowest = lav_concept_is_a(other->concept, feature->concept);
        LAV_EACH (third, connector->features)
            lowest &=
                !lav_concept_is_a(third->concept, other->concept) || lav_concept_is_a(other->concept, third->concept);
        if (lowest) LAV_PUSH_NEW(walk->arena, &heirs, other->concept);
    }
    if (heirs.count == 1) {
        LAV_PUSH(walk->arena, &connector->carriers, heirs.items[0]);
        LAV_PUSH_NEW(walk->arena, &connector->wanted, heirs.items[0]);
        return lav_arena_status(walk->arena, err);
    }
    LavTexts choices = {0};
    LAV_EACH (heir, heirs)
        LAV_PUSH(walk->arena, &choices, lav_format(walk->arena, "%s(%s)", heir->id.name, feature->id.name));
    const char *message = lav_format(walk->arena, "several of the concepts inherit %s", feature->id.name);
    return lav_fail_choices(walk->arena, choices, where, message, err);
}

LavStatus lav_walk_connect(LavWalk *walk, const LavWrittenFeatures *list, LavError **err) {
    Connector connector = {.walk = walk, .list = list};
    LAV_EACH (listed, *list) {
        const LavFeature *feature = NULL;
        LAV_TRY(lav_lookup_feature(walk, NULL, listed.name, &feature, err));
        if (!LAV_PUSH(walk->arena, &connector.features, feature)) return lav_fail_nomem(err);
    }
    LAV_EACH (feature, connector.features)
        LAV_TRY(add_carrier(&connector, feature, list->items[feature_index].name.where, err));

    assert(connector.wanted.count);
    LavRoute first = grown(&connector, (LavRoute){0});
    LavConcepts reached = concepts_of(&connector, first);
    if (!LAV_PUSH(walk->arena, &connector.trees, first) || lav_arena_failed(walk->arena)) return lav_fail_nomem(err);
    LAV_EACH (carrier, connector.carriers)
        if (!LAV_CONTAINS(reached, carrier))
            return lav_fail_no_route(connector.wanted.items[0], carrier, list->items[carrier_index].name.where, err);
    find_rivals(&connector, first);
    if (connector.trees.count > 1) return fail_several_trees(&connector, err);
    draw(&connector, connector.trees.items[0], walk);
    return lav_arena_status(walk->arena, err);
}
