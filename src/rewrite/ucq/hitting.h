/* The minimal hitting sets of a family of sets, one at a time and in constant memory: the algorithm MMCS of Murakami
 * and Uno, "Efficient algorithms for dualizing large-scale hypergraphs". */
#ifndef LAV_REWRITE_UCQ_HITTING_H
#define LAV_REWRITE_UCQ_HITTING_H

#include <stdint.h>

#include "base/vec.h"

/* A set of small numbers is an array of these. */
typedef uint64_t LavBits;
enum { LAV_WORD_BITS = 64 };

static inline size_t lav_bits_words(size_t count) {
    return count / LAV_WORD_BITS + 1;
}

static inline void lav_bits_add(LavBits *set, size_t member) {
    set[member / LAV_WORD_BITS] |= (LavBits)1 << member % LAV_WORD_BITS;
}

static inline void lav_bits_remove(LavBits *set, size_t member) {
    set[member / LAV_WORD_BITS] &= ~((LavBits)1 << member % LAV_WORD_BITS);
}

static inline bool lav_bits_have(const LavBits *set, size_t member) {
    return set[member / LAV_WORD_BITS] >> member % LAV_WORD_BITS & 1;
}

/* The least member that is not below `from`, or SIZE_MAX. */
static inline size_t lav_bits_next(const LavBits *set, size_t words, size_t from) {
    LavBits wanted = ~(LavBits)0 << from % LAV_WORD_BITS;
    for (size_t i = from / LAV_WORD_BITS; i < words; i++, wanted = ~(LavBits)0)
        if (set[i] & wanted) return i * LAV_WORD_BITS + (size_t)__builtin_ctzll(set[i] & wanted);
    return SIZE_MAX;
}

#define LAV_EACH_BIT(member, set, words)                                                                               \
    for (size_t member = lav_bits_next(set, words, 0); member != SIZE_MAX;                                             \
         member = lav_bits_next(set, words, member + 1))

/* Sets of elements, which are the numbers below `element_count`. */
typedef struct {
    size_t element_count;
    LAV_VEC(const LavBits *) sets;
} LavFamily;

/* Borrows `set`. Since what hits a set hits its supersets, only the least sets are kept. */
void lav_family_add(LavArena *arena, LavFamily *family, const LavBits *set);
bool lav_family_is_hit(const LavFamily *family, const LavBits *elements);
/* Whether each of `elements` is the only one of them in some set. */
bool lav_family_needs_all(const LavFamily *family, const LavBits *elements);

typedef struct LavHitter LavHitter;

/* Has room for any family of these elements with up to `most_sets` sets. NULL if there is no memory. */
LavHitter *lav_hitter_new(LavArena *arena, size_t element_count, size_t most_sets);
/* Borrows `family`, which has at least one set. Only the `allowed` elements are chosen; with NULL, any. */
void lav_hitter_start(LavHitter *hitter, const LavFamily *family, const LavBits *allowed);
/* Valid until the next call; NULL after the last. */
const LavBits *lav_hitter_next(LavHitter *hitter);

#endif
