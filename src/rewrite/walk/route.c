#include "rewrite/walk/route.h"

#include "rewrite/walk/lookup.h"

typedef struct {
    LavArena *arena;
    const LavModel *model;
    const LavConcept *start, *end;
    bool ends_look_down;
    size_t *distances; /* to `end`, for each concept of the model */
    LavRoute route;
    LavRoutes found;
} Router;

static const LavConcept *near_side(LavHop hop) {
    return hop.backward ? hop.relation->to : hop.relation->from;
}

static const LavConcept *far_side(LavHop hop) {
    return hop.backward ? hop.relation->from : hop.relation->to;
}

bool lav_hops_coincide(LavHop a, LavHop b) {
    if (!lav_same_text(a.relation->id.iri, b.relation->id.iri)) return false;
    return a.backward == b.backward ? a.start == b.start && a.end == b.end : a.start == b.end && a.end == b.start;
}

static bool may_stand_at(const Router *router, const LavConcept *concept, const LavConcept *side) {
    bool looks_down = router->ends_look_down && (concept == router->start || concept == router->end);
    return looks_down ? lav_concepts_are_kin(concept, side) : lav_concept_is_a(concept, side);
}

static LavRoute hops_from(const Router *router, const LavConcept *start) {
    LavRoute hops = {0};
    LAV_EACH (relation, router->model->relations) {
        for (int backward = 0; backward < 2; backward++) {
            LavHop hop = {.start = start, .relation = relation, .backward = backward};
            if (!may_stand_at(router, start, near_side(hop))) continue;
            LAV_EACH (concept, router->model->concepts) {
                hop.end = concept;
                if (may_stand_at(router, concept, far_side(hop))) LAV_PUSH(router->arena, &hops, hop);
            }
        }
    }
    return hops;
}

static size_t *distance_of(const Router *router, const LavConcept *concept) {
    return &router->distances[LAV_INDEX_OF(router->model->concepts, concept)];
}

/* Breadth first from the end, until the start is met. Returns the length of the shortest routes, or 0. */
static size_t measure(Router *router) {
    for (size_t i = 0; i < router->model->concepts.count; i++) router->distances[i] = LAV_NONE;
    *distance_of(router, router->end) = 0;
    LavConcepts queue = {0};
    LAV_PUSH(router->arena, &queue, router->end);
    LAV_EACH (concept, queue) {
        size_t further = *distance_of(router, concept) + 1;
        LavRoute hops = hops_from(router, concept);
        LAV_EACH (hop, hops) {
            if (hop.end == router->start) return further;
            size_t *distance = distance_of(router, hop.end);
            if (*distance == LAV_NONE && LAV_PUSH(router->arena, &queue, hop.end)) *distance = further;
        }
    }
    return 0;
}

/* A route through a concept is no second choice where the same relations lead through one above it. */
static bool is_needlessly_narrow(LavHop in, LavHop out) {
    LAV_EACH (above, in.end->ancestors)
        if (!lav_concept_is_a(above, in.end) && lav_concept_is_a(above, far_side(in)) &&
            lav_concept_is_a(above, near_side(out)))
            return true;
    return false;
}

/* One predicate may be declared both on a concept and above it. */
static bool is_known(const Router *router) {
    LAV_EACH (known, router->found) {
        bool same = true;
        LAV_EACH (hop, known) {
            LavHop other = router->route.items[hop_index];
            same &= hop.backward == other.backward && lav_hops_coincide(hop, other);
        }
        if (same) return true;
    }
    return false;
}

static void extend(Router *router, const LavConcept *concept, size_t remaining) {
    LavRoute *route = &router->route;
    if (!remaining) {
        LavRoute copy = {0};
        LAV_EACH (hop, *route) LAV_PUSH(router->arena, &copy, hop);
        if (!is_known(router)) LAV_PUSH(router->arena, &router->found, copy);
        return;
    }
    LavRoute hops = hops_from(router, concept);
    LAV_EACH (hop, hops) {
        if (router->found.count > LAV_MOST_CHOICES || lav_arena_failed(router->arena)) return;
        if (*distance_of(router, hop.end) != remaining - 1) continue;
        if (route->count && is_needlessly_narrow(route->items[route->count - 1], hop)) continue;
        if (!LAV_PUSH(router->arena, route, hop)) return;
        extend(router, hop.end, remaining - 1);
        route->count--;
    }
}

LavRoutes lav_shortest_routes(LavArena *arena, const LavModel *model, const LavConcept *start, const LavConcept *end) {
    Router plain = {.arena = arena, .model = model, .start = start, .end = end}, narrowed = plain;
    narrowed.ends_look_down = true;
    plain.distances = LAV_NEW_ARRAY(arena, size_t, model->concepts.count);
    narrowed.distances = LAV_NEW_ARRAY(arena, size_t, model->concepts.count);
    if (!plain.distances || !narrowed.distances) return (LavRoutes){0};
    size_t length = measure(&narrowed);
    if (!length) return (LavRoutes){0};
    Router *router = measure(&plain) == length ? &plain : &narrowed;
    extend(router, start, length);
    return lav_arena_failed(arena) ? (LavRoutes){0} : router->found;
}
