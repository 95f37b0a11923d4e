/* Values whose vectors point the same way. Their similarity is the cosine. */
#ifndef LAV_LAKE_MEANING_NEARNESS_H
#define LAV_LAKE_MEANING_NEARNESS_H

#include "lake/meaning/likeness.h"

#define LAV_MEANT_ALIKE 0.7 /* the usual threshold */

/* By an HNSW graph over a shard's values, which may miss a few. */
extern const LavLikeness lav_likeness_of_vectors;

#endif
