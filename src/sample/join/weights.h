/* Numbers a join's candidates without listing them, so that a random number is a random candidate.
 *
 * A row's *weight* is the number of ways to go on from it through the tables below it (Zhao, Christensen, Li, Hu and
 * Yi, 2018). A table that closes a cycle counts as if every key had the weight of its heaviest; the numbers that
 * this adds stand for nothing. */
#ifndef LAV_SAMPLE_JOIN_WEIGHTS_H
#define LAV_SAMPLE_JOIN_WEIGHTS_H

#include "sample/chance.h"
#include "sample/join/tables.h"

typedef struct LavWeights LavWeights;

/* Borrows `held`. */
LavStatus lav_weigh_join(LavArena *arena, const LavHeldTables *held, const LavMonitor *monitor, LavWeights **out,
                         LavError **err);
/* How many numbers the group has. Without groups, that is group 0. */
LavWeight lav_weight_of_group(const LavWeights *weights, uint32_t group);
/* Of all groups, without the tables that close cycles. */
LavWeight lav_weight_of_tree(const LavWeights *weights);
bool lav_weights_are_empty(const LavWeights *weights);
bool lav_weights_have_cycle(const LavWeights *weights);
/* Writes a row for each table. False if the number stands for none. */
bool lav_candidate_numbered(const LavWeights *weights, uint32_t group, LavWeight number, uint32_t *rows);

#endif
