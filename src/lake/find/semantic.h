/* The columns with the greatest semantic overlap: the weight of the best one-to-one matching between the two sets, in
 * which a pair of values weighs its similarity, if that passes a threshold. Equal values weigh 1. */
#ifndef LAV_LAKE_FIND_SEMANTIC_H
#define LAV_LAKE_FIND_SEMANTIC_H

#include "lake/find/hits.h"
#include "lake/find/matching.h"
#include "lake/meaning/likeness.h"

typedef struct {
    const LavContents *contents;
    const LavContentsColumn *column;
    const LavLikeness *likeness;
    LavLikenessTask task; /* for any shard */
} LavSemanticQuery;

/* After KOIOS (Mundra et al., 2023). A hit's score is in LAV_FULL_WEIGHTs. */
LavStatus lav_find_semantic(LavFinder *finder, const LavSemanticQuery *query, LavError **err);

/* Each pair of similar values, with the column's on the left and the shard's on the right; by the left. */
LavStatus lav_similar_values(LavArena *arena, const LavSemanticQuery *query, const LavLakeShard *shard, LavEdges *out,
                             LavError **err);

#endif
