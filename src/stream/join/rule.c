#include "stream/join/rule.h"

#include <math.h>

enum { MOST_EDITS = 1000, LONGEST_SHINGLE = 32 };

static const struct {
    const char *name;
    double least, most;
    const char *advice;
} measures[] = {
    [LAV_JOIN_JACCARD] = {"jaccard", 1e-9, 1, "Give the least similarity, above 0 and up to 1, such as 0.8."},
    [LAV_JOIN_EDIT] = {"edit", 0, MOST_EDITS, "Give the most edits, a whole number up to 1000, such as 2."},
    [LAV_JOIN_COSINE] = {"cosine", -1, 1, "Give the least cosine, from -1 to 1, such as 0.9."},
    [LAV_JOIN_EUCLIDEAN] = {"euclidean", 0, 1e18, "Give the greatest distance, from 0 to 1e18."},
};

const char *lav_measure_name(LavJoinMeasure measure) {
    return measures[measure].name;
}

LavStatus lav_rule_from(const LavJoinOptions *opts, size_t stream_count, LavJoinRule *out, LavError **err) {
    double threshold = opts->threshold;
    if ((size_t)opts->measure >= LAV_COUNT(measures) || !opts->on)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "a join needs fields to compare, and a measure");
    bool is_in_range = threshold >= measures[opts->measure].least && threshold <= measures[opts->measure].most;
    if (!is_in_range || (opts->measure == LAV_JOIN_EDIT && threshold != floor(threshold)))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, measures[opts->measure].advice,
                        "--threshold cannot be %g for --measure %s", threshold, lav_measure_name(opts->measure));
    if (opts->shingles && opts->measure != LAV_JOIN_JACCARD)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Leave it out.", "--shingles is only for --measure jaccard");
    if (opts->shingles > LONGEST_SHINGLE)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Give a number of characters up to 32, such as 3.",
                        "--shingles cannot be %u", opts->shingles);
    *out = (LavJoinRule){opts->measure, threshold, LAV_FOREVER, opts->retain ? opts->retain : UINT64_MAX,
                         stream_count == 1};
    return lav_span_read("--window", opts->window, &out->window, err);
}
