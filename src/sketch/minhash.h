/* MinHash (Broder, 1997). A set's signature holds its least item under each of several permutations, and the share of
 * places in which two signatures agree estimates the sets' Jaccard similarity J, without bias and with a variance of
 * J(1 - J)/size. Places have 32 bits, so sets of n items also agree by chance in n/2^33 of them.
 *
 * A signature is an array of `size` uint32_t, the same on every machine. Only those of one seed can be compared. Under
 * that seed, a shorter signature is the start of a longer one. */
#ifndef LAV_SKETCH_MINHASH_H
#define LAV_SKETCH_MINHASH_H

#include <stdint.h>

#include "base/arena.h"

enum { LAV_MINHASH_SIZE = 128 };

/* The permutations. Threads may share them. */
typedef struct {
    size_t size;
    uint64_t salt;
    const uint32_t *multipliers;
    bool vectorised; /* where the processor has AVX2. Clearing it changes only the speed */
} LavMinHasher;

/* False, with the arena marked, if there is no memory. */
bool lav_minhasher_init(LavArena *arena, size_t size, uint64_t seed, LavMinHasher *out);

/* Makes it the signature of the empty set. */
void lav_minhash_clear(uint32_t *signature, size_t size);
/* An item is a text's lav_hash(), or any number that stands for one thing, such as a shingle. Repeats change nothing.
 */
void lav_minhash_add(const LavMinHasher *hasher, uint32_t *signature, const uint64_t *items, size_t count);
/* Makes it the signature of the union. */
void lav_minhash_merge(uint32_t *signature, const uint32_t *other, size_t size);

/* 0 if either set is empty. */
double lav_minhash_jaccard(const uint32_t *a, const uint32_t *b, size_t size);

#endif
