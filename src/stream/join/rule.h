/* Which pairs a join wants. */
#ifndef LAV_STREAM_JOIN_RULE_H
#define LAV_STREAM_JOIN_RULE_H

#include "stream/join/record.h"

enum { LAV_MOST_CELLS = 1024, LAV_MOST_PARTITIONS = 64 };

typedef struct {
    LavJoinMeasure measure;
    double threshold;
    LavTime window;  /* LAV_FOREVER for the full history */
    uint64_t retain; /* UINT64_MAX for all */
    bool is_self_join;
} LavJoinRule;

LavStatus lav_rule_from(const LavJoinOptions *opts, size_t stream_count, LavJoinRule *out, LavError **err);
const char *lav_measure_name(LavJoinMeasure measure);

static inline bool lav_rule_has_vectors(const LavJoinRule *rule) {
    return rule->measure == LAV_JOIN_COSINE || rule->measure == LAV_JOIN_EUCLIDEAN;
}

/* Whether they are a pair if they are alike. So it does not matter when a record is really forgotten. */
static inline bool lav_rule_admits(const LavJoinRule *rule, const LavJoinRecord *earlier, const LavJoinRecord *later) {
    return earlier->serial < later->serial && later->serial - earlier->serial <= rule->retain &&
           (rule->is_self_join || earlier->stream != later->stream) &&
           llabs(later->time - earlier->time) <= rule->window;
}

#endif
