/* Harker's matrix for incomplete comparisons has 0 for a missing pair, and 1 more on the diagonal of each of its two
 * rows. With w the weights, let e = a(i,j) · w(j) / w(i) be the error of a known pair. Then for n things:
 *
 *   (A w)(i) = w(i) · (n + the sum of (e - 1) over the pairs of i)
 *   λ - n    = the sum of (e + 1/e - 2) over all pairs, divided by n
 *
 * So only the known pairs are ever visited. Weights and ratios are held as logarithms, which no chain can overflow. */
#include "wrangle/ahp.h"

#include <math.h>

enum { MOST_ITERATIONS = 100000, LARGEST_LOG = 300 };
#define SETTLED 1e-13
#define NEGLIGIBLE 1e-9

typedef struct {
    double level; /* the logarithm of its weight, but for a constant of its group */
    double pull;  /* the sum of (e - 1) */
    size_t pair_count;
    bool is_grouped;
} Thing;

/* All the statements on two things. */
typedef struct {
    Thing *first, *second;
    double sum, least, most; /* of the logarithms of how much more important the first is */
    size_t count;
} Pair;
typedef LAV_VEC(Pair) Pairs;

typedef struct {
    LAV_VEC(Thing *) things;
    Pairs pairs;
} Group;

/* Saaty's: the mean consistency index of random matrices of this size, which is at least 3. */
static double random_index(size_t size) {
    static const double indices[] = {0.58, 0.90, 1.12, 1.24, 1.32, 1.41, 1.45, 1.49};
    return indices[size - 3 < LAV_COUNT(indices) ? size - 3 : LAV_COUNT(indices) - 1];
}

/* Pairs */

static void add_statement(LavArena *arena, Pairs *pairs, Thing *more, Thing *less, double times) {
    Thing *first = more < less ? more : less, *second = more < less ? less : more;
    double ratio = more == first ? log(times) : -log(times);
    for (size_t i = 0; i < pairs->count; i++) {
        Pair *pair = &pairs->items[i];
        if (pair->first != first || pair->second != second) continue;
        *pair = (Pair){first,          second, pair->sum + ratio, fmin(pair->least, ratio), fmax(pair->most, ratio),
                       pair->count + 1};
        return;
    }
    first->pair_count++;
    second->pair_count++;
    LAV_PUSH(arena, pairs, (Pair){first, second, ratio, ratio, ratio, 1});
}

/* The logarithm of the geometric mean. */
static double mean_ratio(Pair pair) {
    return pair.sum / (double)pair.count;
}

static double error_of(Pair pair) {
    return exp(fmax(-LARGEST_LOG, fmin(mean_ratio(pair) + pair.second->level - pair.first->level, LARGEST_LOG)));
}

/* The mean hides that statements on one pair disagree. They count as a circle of three that is off by as much. */
static double disagreement(Pair pair) {
    double error = exp((pair.most - pair.least) / 3);
    return (error + 1 / error - 2) / 2 / random_index(3);
}

/* Groups */

static void enrol(LavArena *arena, Group *group, Thing *thing, double level) {
    if (thing->is_grouped) return;
    thing->is_grouped = true;
    thing->level = level;
    LAV_PUSH(arena, &group->things, thing);
}

/* The levels that it leaves are exact unless the pairs make a circle, and else a start for the iteration. */
static Group gather(LavArena *arena, Thing *start, Pairs pairs) {
    Group group = {0};
    enrol(arena, &group, start, 0);
    LAV_EACH (thing, group.things)
        LAV_EACH (pair, pairs) {
            if (pair.second == thing) enrol(arena, &group, pair.first, thing->level + mean_ratio(pair));
            if (pair.first != thing) continue;
            enrol(arena, &group, pair.second, thing->level - mean_ratio(pair));
            LAV_PUSH(arena, &group.pairs, pair);
        }
    return group;
}

/* Multiplies the weights by the matrix, and tells how far their proportions moved. Any `diagonal` in place of n gives
 * the same eigenvector, and the least that keeps the matrix positive gives it soonest. */
static double multiply(Group group, double diagonal) {
    LAV_EACH (thing, group.things) thing->pull = 0;
    LAV_EACH (pair, group.pairs) {
        double error = error_of(pair);
        pair.first->pull += error - 1;
        pair.second->pull += 1 / error - 1;
    }
    double moved = 0;
    LAV_EACH (thing, group.things) {
        double step = log((diagonal + thing->pull) / (diagonal + group.things.items[0]->pull));
        thing->level += step;
        moved = fmax(moved, fabs(step));
    }
    return moved;
}

static void settle(Group group) {
    double diagonal = 0;
    LAV_EACH (thing, group.things) diagonal = fmax(diagonal, (double)thing->pair_count + 1);
    for (int i = 0; i < MOST_ITERATIONS; i++)
        if (multiply(group, diagonal) < SETTLED) return;
}

/* Only a circle can be inconsistent. The random index is for all pairs, so it shrinks with the share of their circles
 * that are there; otherwise a few statements on other things would hide a contradiction. */
static double consistency_ratio(Group group) {
    if (group.pairs.count < group.things.count || group.things.count < 3) return 0;
    double size = (double)group.things.count, excess = 0;
    LAV_EACH (pair, group.pairs) excess += (error_of(pair) + 1 / error_of(pair) - 2) / size;
    double share_of_circles = ((double)group.pairs.count - size + 1) / ((size - 1) * (size - 2) / 2);
    return excess / (size - 1) / (random_index(group.things.count) * share_of_circles);
}

static void share_out(Group group, const Thing *things, size_t count, double *weights) {
    double top = -INFINITY, sum = 0, share = (double)group.things.count / (double)count;
    LAV_EACH (thing, group.things) top = fmax(top, thing->level);
    LAV_EACH (thing, group.things) sum += exp(thing->level - top);
    LAV_EACH (thing, group.things) weights[thing - things] = share * exp(thing->level - top) / sum;
}

/* Of several that are as far, the last: it is the one that closed the circle. */
static size_t find_worst(const Thing *things, LavPairwiseList statements) {
    size_t worst = 0;
    double furthest = 0;
    LAV_EACH (statement, statements) {
        double distance = fabs(log(statement.times) + things[statement.less].level - things[statement.more].level);
        if (distance > furthest - NEGLIGIBLE) worst = statement_index;
        furthest = fmax(furthest, distance);
    }
    return worst;
}

LavAhpWeights lav_ahp_weigh(LavArena *arena, size_t count, LavPairwiseList statements) {
    LavAhpWeights result = {.weights = LAV_NEW_ARRAY(arena, double, count)};
    Thing *things = LAV_NEW_ARRAY(arena, Thing, count);
    if (!result.weights || !things) return (LavAhpWeights){0};
    Pairs pairs = {0};
    LAV_EACH (said, statements) add_statement(arena, &pairs, &things[said.more], &things[said.less], said.times);
    for (size_t i = 0; i < count; i++) {
        if (things[i].is_grouped) continue;
        Group group = gather(arena, &things[i], pairs);
        if (lav_arena_failed(arena)) return (LavAhpWeights){0};
        settle(group);
        share_out(group, things, count, result.weights);
        result.inconsistency = fmax(result.inconsistency, consistency_ratio(group));
        result.groups++;
    }
    LAV_EACH (pair, pairs) result.inconsistency = fmax(result.inconsistency, disagreement(pair));
    if (result.inconsistency < NEGLIGIBLE) result.inconsistency = 0;
    result.worst = find_worst(things, statements);
    return result;
}
