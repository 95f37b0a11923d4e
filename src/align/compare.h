/* How alike two instances are in one role each. */
#ifndef LAV_ALIGN_COMPARE_H
#define LAV_ALIGN_COMPARE_H

#include "align/aligner.h"

/* Sets the aligner's shingle weights, by both sides together. False if there is no memory. */
bool lav_weigh_shingles(LavAligner *aligner);

/* One thread's. It is quickest while the left value stays the same. */
typedef struct {
    const LavAligner *aligner;
    LavShingles marked;
    float marked_weight;
    uint8_t marks[LAV_SHINGLE_COUNT];
} LavComparer;

/* Release it with free(). NULL if there is no memory. */
LavComparer *lav_comparer_new(const LavAligner *aligner);

/* Of the two objects that are most alike. */
typedef struct {
    uint32_t objects[LAV_HANDS];
    float similarity; /* from 0 to 1 */
    bool same;
    bool silent;       /* there is nothing to go by, for or against */
    float rarity;      /* of the commoner one, in bits */
    float more_rarity; /* of the other objects that both have */
} LavComparison;

/* Keeps the one that is more alike. */
void lav_keep_better(LavComparison *best, LavComparison next);
/* That of the commoner one. But a side with few facts can't show that something is as rare as the other side can. */
float lav_joint_rarity(const LavAligner *aligner, uint32_t left_role, float ours, uint32_t right_role, float theirs);

/* Neither list is empty. Values are as alike as the cosine of their weighted shingles. */
LavComparison lav_compare_values(LavComparer *comparer, LavFactList left, LavFactList right);
/* The same for related instances, by what else is known of them. */
LavComparison lav_compare_neighbours(LavComparer *comparer, LavFactList left, LavFactList right);

/* Either, whichever the lists hold. An empty one makes it silent. */
static inline LavComparison lav_compare_facts(LavComparer *comparer, LavFactList left, LavFactList right) {
    if (!left.count || !right.count) return (LavComparison){.silent = true};
    return (lav_role_is_relation(left.items->role) ? lav_compare_neighbours : lav_compare_values)(comparer, left,
                                                                                                  right);
}

#endif
