#include "align/compare.h"

#include <math.h>

/* Of longer lists, only so many values are compared approximately. */
enum { MOST_VALUES = 12 };

bool lav_weigh_shingles(LavAligner *aligner) {
    const LavSideFacts *left = &aligner->facts[LAV_LEFT], *right = &aligner->facts[LAV_RIGHT];
    if (!(aligner->shingle_weights = LAV_HEAP_ARRAY(float, LAV_SHINGLE_COUNT))) return false;
    float instances = (float)left->instance_count + (float)right->instance_count;
    for (size_t i = 0; i < LAV_SHINGLE_COUNT; i++) {
        float uses = (float)left->values.shingle_uses[i] + (float)right->values.shingle_uses[i];
        float bits = uses > 0 ? log2f(2 + instances / uses) : 0;
        aligner->shingle_weights[i] = bits * bits;
    }
    return true;
}

LavComparer *lav_comparer_new(const LavAligner *aligner) {
    LavComparer *comparer = lav_calloc(sizeof *comparer);
    if (comparer) comparer->aligner = aligner;
    return comparer;
}

static void mark(LavComparer *comparer, LavShingles shingles) {
    const float *weights = comparer->aligner->shingle_weights;
    float weight = 0;
    LAV_EACH (shingle, comparer->marked) comparer->marks[shingle] = 0;
    LAV_EACH (shingle, shingles) {
        comparer->marks[shingle] = 1;
        weight += weights[shingle];
    }
    comparer->marked = shingles;
    comparer->marked_weight = weight;
}

static float cosine(LavComparer *comparer, uint32_t left, uint32_t right) {
    const LavAligner *aligner = comparer->aligner;
    LavShingles ours = lav_value_shingles(&aligner->facts[LAV_LEFT].values, left);
    LavShingles theirs = lav_value_shingles(&aligner->facts[LAV_RIGHT].values, right);
    if (ours.items != comparer->marked.items) mark(comparer, ours);
    float shared = 0, weight = 0;
    LAV_EACH (shingle, theirs) {
        weight += aligner->shingle_weights[shingle];
        shared += aligner->shingle_weights[shingle] * (float)comparer->marks[shingle];
    }
    if (shared == 0) return 0;
    float similarity = shared / sqrtf(weight * comparer->marked_weight);
    return similarity < 1 ? similarity : 1;
}

void lav_keep_better(LavComparison *best, LavComparison next) {
    if (next.same && best->same) {
        next.more_rarity = best->more_rarity += next.rarity < best->rarity ? next.rarity : best->rarity;
        if (next.rarity > best->rarity) *best = next;
    } else if (next.same || (!best->same && next.similarity > best->similarity)) {
        *best = next;
    }
}

float lav_joint_rarity(const LavAligner *aligner, uint32_t left_role, float ours, uint32_t right_role, float theirs) {
    float excess = aligner->facts[LAV_LEFT].role_bits[left_role] - aligner->facts[LAV_RIGHT].role_bits[right_role];
    *(excess > 0 ? &theirs : &ours) += fabsf(excess);
    return ours < theirs ? ours : theirs;
}

/* Where an instance may have many partners, values that recur may be duplicates. They are then as rare as the other
 * side shows them to be, if it has a key in them. */
static bool judges_rarity(const LavAligner *aligner, LavHand hand, uint32_t role) {
    return aligner->settings.many && aligner->facts[hand].values.attributes[lav_role_attribute(role)].is_key;
}

static LavComparison of_values(const LavAligner *aligner, LavFact left, LavFact right, float similarity, bool same) {
    float ours = aligner->facts[LAV_LEFT].values.items[left.object].rarity;
    float theirs = aligner->facts[LAV_RIGHT].values.items[right.object].rarity;
    float rarity = lav_joint_rarity(aligner, left.role, ours, right.role, theirs);
    if (same && judges_rarity(aligner, LAV_LEFT, left.role)) rarity = fmaxf(rarity, ours);
    if (same && judges_rarity(aligner, LAV_RIGHT, right.role)) rarity = fmaxf(rarity, theirs);
    return (LavComparison){
        .objects = {left.object, right.object}, .similarity = similarity, .same = same, .rarity = rarity};
}

static void find_identical(const LavAligner *aligner, LavFactList left, LavFactList right, LavComparison *best) {
    for (size_t i = 0, j = 0; i < left.count && j < right.count;) {
        uint64_t ours = aligner->facts[LAV_LEFT].values.items[left.items[i].object].hash;
        uint64_t theirs = aligner->facts[LAV_RIGHT].values.items[right.items[j].object].hash;
        if (ours == theirs) lav_keep_better(best, of_values(aligner, left.items[i], right.items[j], 1, true));
        i += ours <= theirs;
        j += theirs <= ours;
    }
}

static void find_similar(LavComparer *comparer, LavFactList left, LavFactList right, LavComparison *best) {
    for (size_t i = 0; i < left.count && i < MOST_VALUES; i++)
        for (size_t j = 0; j < right.count && j < MOST_VALUES; j++) {
            float similarity = cosine(comparer, left.items[i].object, right.items[j].object);
            if (similarity > best->similarity)
                *best = of_values(comparer->aligner, left.items[i], right.items[j], similarity, false);
        }
}

LavComparison lav_compare_values(LavComparer *comparer, LavFactList left, LavFactList right) {
    const LavAligner *aligner = comparer->aligner;
    LavComparison best = {.objects = {left.items[0].object, right.items[0].object}};
    if (aligner->settings.matching != LAV_MATCH_SHINGLES) find_identical(aligner, left, right, &best);
    if (!best.same && aligner->shingle_weights) find_similar(comparer, left, right, &best);
    return best;
}
