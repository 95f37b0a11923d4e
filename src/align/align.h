/* PARIS (Suchanek, Abiteboul and Senellart): which instances, attributes and classes of two sides are the same. */
#ifndef LAV_ALIGN_ALIGN_H
#define LAV_ALIGN_ALIGN_H

#include "align/side.h"
#include "base/monitor.h"
#include "base/vec.h"

typedef struct {
    uint32_t left, right;
    float score; /* from 0 to 1 */
} LavPair;
typedef LAV_VEC(LavPair) LavPairs;

/* By falling score, and then by their numbers. */
void lav_sort_pairs(LavPairs pairs);

/* Zero selects a field's default. */
typedef struct {
    LavMatching matching;
    unsigned iterations; /* at most; by default until nothing changes */
    bool many;           /* an instance may be in several pairs */
    double cutoff;       /* the least score of a pair of instances; by default 0.5, which is fitted to the data */
    uint64_t seed;
    unsigned threads;   /* by default one for each processor */
    LavPairs same;      /* instances that are known to be the same; they are in the result, with a score of 1 */
    LavPairs different; /* and those that are known not to be */
    const LavMonitor *monitor;
} LavAlignSettings;

/* Each list is in order of falling score. */
typedef struct {
    LavPairs instances;
    /* How far two attributes agree on the pairs of instances, beyond chance. Any attribute may be in several pairs,
     * and none is in any if no instances match. */
    LavPairs attributes;
    LavPairs inverses; /* the same, for a relation and the inverse of another */
    LavPairs classes;
    size_t passed_over; /* likely pairs that are left out because an instance may be in only one */
    bool crowded;       /* some instances have so many partners each that not all may have been found */
    struct LavAligner *aligner;
} LavAlignment;

/* A few duplicates are in most data, and not worth a word. */
static inline bool lav_passes_over_many(const LavAlignment *alignment) {
    enum { NOTABLE_ONE_IN = 20 };
    return alignment->passed_over * NOTABLE_ONE_IN > alignment->instances.count;
}

/* Nothing may be added to the sides afterwards, and they must outlive `*out`, which is in `arena`. Several threads
 * may align one side with others at a time. */
LavStatus lav_align(LavArena *arena, const LavSide *left, const LavSide *right, const LavAlignSettings *settings,
                    LavAlignment *out, LavError **err);

/* For any two instances; 0 if they were not worth comparing. */
float lav_alignment_score(const LavAlignment *alignment, uint32_t left, uint32_t right);
/* Fills `best` with the likeliest partners of an instance, and gives their count. */
size_t lav_alignment_rivals(const LavAlignment *alignment, uint32_t left, LavPair *best, size_t most);

/* One fact about each of two instances, and what it says. */
typedef struct {
    uint32_t left_attribute, right_attribute;
    bool left_inverse, right_inverse; /* whether the instance is the relation's object */
    LavStr left_value, right_value;   /* as they were given, or the names of related instances */
    float similarity;                 /* from 0 to 1 */
    float weight;                     /* in bits: for the pair if positive, and against it if negative */
} LavEvidence;
typedef LAV_VEC(LavEvidence) LavEvidences;

/* For any two instances, the weightiest first. */
LavStatus lav_alignment_explain(const LavAlignment *alignment, uint32_t left, uint32_t right, LavArena *arena,
                                LavEvidences *out, LavError **err);

#endif
