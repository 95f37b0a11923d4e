/* The analytic hierarchy process (Saaty): weights from statements that compare two things each. */
#ifndef LAV_WRANGLE_AHP_H
#define LAV_WRANGLE_AHP_H

#include "base/error.h"
#include "base/vec.h"

/* Above this consistency ratio, statements are taken to contradict each other. */
#define LAV_TOLERABLE_INCONSISTENCY 0.1

typedef struct {
    size_t more, less; /* two different things, numbered from 0 */
    double times;      /* how much more important the first is: from 1 to 9 */
} LavPairwise;
typedef LAV_VEC(LavPairwise) LavPairwiseList;

typedef struct {
    double *weights;      /* the principal eigenvector; they add up to 1 */
    double inconsistency; /* the consistency ratio: 0 if all statements agree */
    size_t worst;         /* the statement that is furthest from the weights */
    size_t groups;        /* of things that chains of statements connect; each thing weighs the same on average */
} LavAhpWeights;

/* There is at least one statement, and each of the `count` things is in one. A pair may have none, or several. Lack of
 * memory marks the arena, and leaves `weights` NULL. */
LavAhpWeights lav_ahp_weigh(LavArena *arena, size_t count, LavPairwiseList statements);

#endif
