#include "align/neighbours.h"

#include "align/candidates.h"
#include "align/marks.h"

/* Where a relation gives more pairs than this, only those are tried that share something else too. */
enum { MOST_PAIRS = 64 };
/* A relation to more instances says little of each. Of each, only so many facts are looked at. */
enum { MOST_NEIGHBOURS = 1024, MOST_MARKS = 16 };
enum { MOST_HUNCHES = 1000 };

typedef struct {
    uint32_t roles[LAV_HANDS];
} Route;
typedef LAV_VEC(Route) Routes;

static int by_roles(const void *one, const void *other) {
    const Route *a = one, *b = other;
    return lav_compare_roles(a->roles, b->roles);
}

/* Relations that go together do so both ways. */
static Routes find_routes(const LavAligner *aligner) {
    Routes routes = {0};
    LAV_EACH (channel, aligner->now.channels) {
        uint32_t ours = channel.roles[LAV_LEFT], theirs = channel.roles[LAV_RIGHT];
        if (!lav_role_is_relation(ours)) continue;
        LAV_PUSH(aligner->now.arena, &routes, (Route){{ours, theirs}});
        LAV_PUSH(aligner->now.arena, &routes, (Route){{lav_role_mirror(ours), lav_role_mirror(theirs)}});
    }
    LAV_SORT(routes, by_roles);
    return routes;
}

typedef struct {
    const LavAligner *aligner;
    Routes routes;
    LavPair link;   /* whose neighbours are visited */
    LavPairs found; /* on the heap, unless they are hunches */
    LavMarks marks; /* on the heap */
    bool failed;
} Visit;

typedef void Visitor(Visit *visit, LavFactList ours, LavFactList theirs);

static void each_two_relations(Visit *visit, LavPair link, Visitor *visitor) {
    visit->link = link;
    for (LavFactList lefts = lav_facts_of(&visit->aligner->facts[LAV_LEFT], link.left); lefts.count;) {
        LavFactList ours = lav_facts_take_role(&lefts);
        if (!lav_role_is_relation(ours.items->role)) continue;
        for (LavFactList rights = lav_facts_of(&visit->aligner->facts[LAV_RIGHT], link.right); rights.count;) {
            LavFactList theirs = lav_facts_take_role(&rights);
            if (lav_role_is_relation(theirs.items->role)) visitor(visit, ours, theirs);
        }
    }
}

static const LavCandidate *link_of(const LavAligner *aligner, uint32_t left) {
    LavCandidateRun run = lav_candidates_of(aligner, left);
    for (size_t i = 0; i < run.count; i++)
        if (run.items[i].linked) return &run.items[i];
    return NULL;
}

/* Its values, and the right instances that it is related to, or whose partners it is. */
static void add_marks(Visit *visit, LavHand hand, uint32_t instance) {
    const LavSideFacts *facts = &visit->aligner->facts[hand];
    LavFactList list = lav_facts_of(facts, instance);
    if (list.count > MOST_MARKS) list.count = MOST_MARKS;
    LAV_EACH (fact, list) {
        LavMark mark = {fact.object, hand, instance};
        if (!lav_role_is_relation(fact.role)) {
            mark.what = facts->values.items[fact.object].hash;
        } else if (hand == LAV_LEFT) {
            const LavCandidate *link = link_of(visit->aligner, fact.object);
            if (!link) continue;
            mark.what = link->of[LAV_RIGHT];
        }
        visit->failed |= !LAV_HEAP_PUSH(&visit->marks, mark);
    }
}

typedef void Taker(Visit *visit, LavPair pair);

/* Those that alone share something in their lists, such as the third tracks of two albums. */
static void each_marked_pair(Visit *visit, LavFactList ours, LavFactList theirs, Taker *take) {
    if (ours.count > MOST_NEIGHBOURS || theirs.count > MOST_NEIGHBOURS) return;
    visit->marks.count = 0;
    LAV_EACH (left, ours) add_marks(visit, LAV_LEFT, left.object);
    LAV_EACH (right, theirs) add_marks(visit, LAV_RIGHT, right.object);
    lav_sort_marks(visit->marks);
    LavMarks rest = visit->marks;
    for (LavPair pair; lav_next_marked_pair(&rest, &pair);) take(visit, pair);
}

static void take_candidate(Visit *visit, LavPair pair) {
    if (!lav_find_candidate(visit->aligner, pair.left, pair.right))
        visit->failed |= !LAV_HEAP_PUSH(&visit->found, pair);
}

static void follow_route(Visit *visit, LavFactList ours, LavFactList theirs) {
    Route route = {{ours.items->role, theirs.items->role}};
    if (!bsearch(&route, visit->routes.items, visit->routes.count, sizeof route, by_roles)) return;
    if (ours.count * theirs.count > MOST_PAIRS) {
        each_marked_pair(visit, ours, theirs, take_candidate);
        return;
    }
    LAV_EACH (left, ours)
        LAV_EACH (right, theirs) take_candidate(visit, (LavPair){left.object, right.object, 0});
}

LavStatus lav_add_neighbours(LavAligner *aligner, LavPairs links, LavError **err) {
    Visit visit = {.aligner = aligner, .routes = find_routes(aligner)};
    LAV_TRY(lav_arena_status(aligner->now.arena, err));
    if (visit.routes.count)
        LAV_EACH (link, links) each_two_relations(&visit, link, follow_route);
    LavStatus st = visit.failed ? lav_fail_nomem(err) : lav_add_candidates(aligner, visit.found, LAV_OPEN, err);
    free(visit.found.items);
    free(visit.marks.items);
    return st;
}

static bool lacks_values(const LavSideFacts *facts, uint32_t instance) {
    for (LavFactList list = lav_facts_of(facts, instance); list.count;)
        if (!lav_role_is_relation(lav_facts_take_role(&list).items->role)) return false;
    return true;
}

static bool has_link_to(const LavAligner *aligner, uint32_t left, LavFactList rights) {
    LAV_EACH (theirs, rights) {
        const LavCandidate *pair =
            lav_role_is_relation(theirs.role) ? lav_find_candidate(aligner, left, theirs.object) : NULL;
        if (pair && pair->linked) return true;
    }
    return false;
}

/* Whether a second link leads to them, beside the one from `way_back`. */
static bool are_flanked(const LavAligner *aligner, LavPair pair, uint32_t way_back) {
    LavFactList lefts = lav_facts_of(&aligner->facts[LAV_LEFT], pair.left);
    LavFactList rights = lav_facts_of(&aligner->facts[LAV_RIGHT], pair.right);
    if (lefts.count * rights.count > MOST_PAIRS) return false;
    LAV_EACH (ours, lefts)
        if (lav_role_is_relation(ours.role) && ours.object != way_back && has_link_to(aligner, ours.object, rights))
            return true;
    return false;
}

static bool is_hunch(const Visit *visit, LavPair pair, bool alone) {
    const LavAligner *aligner = visit->aligner;
    const LavCandidate *known = lav_find_candidate(aligner, pair.left, pair.right);
    if (known && known->linked) return false;
    if (alone && known && known->nearness >= LAV_EVEN_ODDS) return true;
    if (alone)
        return lacks_values(&aligner->facts[LAV_LEFT], pair.left) &&
               lacks_values(&aligner->facts[LAV_RIGHT], pair.right);
    return are_flanked(aligner, pair, visit->link.left);
}

static void take_marked_hunch(Visit *visit, LavPair pair) {
    if (!link_of(visit->aligner, pair.left)) LAV_PUSH(visit->aligner->now.arena, &visit->found, pair);
}

static void follow_hunches(Visit *visit, LavFactList ours, LavFactList theirs) {
    size_t pairs = ours.count * theirs.count;
    if (pairs > MOST_PAIRS) {
        each_marked_pair(visit, ours, theirs, take_marked_hunch);
        return;
    }
    LAV_EACH (left, ours)
        LAV_EACH (right, theirs) {
            LavPair pair = {left.object, right.object, 0};
            if (is_hunch(visit, pair, pairs == 1)) LAV_PUSH(visit->aligner->now.arena, &visit->found, pair);
        }
}

void lav_add_hunches(const LavAligner *aligner, LavPairs *sample) {
    Visit visit = {.aligner = aligner};
    LAV_EACH (link, *sample)
        if (visit.found.count < MOST_HUNCHES) each_two_relations(&visit, link, follow_hunches);
    free(visit.marks.items);
    if (visit.failed) lav_arena_fail(aligner->now.arena);
    LAV_EACH (hunch, visit.found) LAV_PUSH(aligner->now.arena, sample, hunch);
}
