/* Locality-sensitive hashing: finding the sets that have much in common with one, without looking at the others.
 *
 * A MinHash signature is cut into bands of r places, and each band hashed to a key. Two sets of Jaccard similarity J
 * share a given band's key with probability J^r. An index from keys to their owners then finds them. */
#ifndef LAV_SKETCH_LSH_H
#define LAV_SKETCH_LSH_H

#include <stdint.h>

#include "base/memory.h"

/* Writes a key for each of the `bands` runs of `rows` places. */
void lav_lsh_bands(const uint32_t *signature, size_t bands, size_t rows, uint32_t *keys);

/* Who has which keys. A key is any well-mixed hash. */
typedef struct {
    uint32_t *starts, *entries;
    uint32_t bucket_count;
    uint32_t owner_mask; /* an entry's other bits are its key's, and tell most of a bucket's keys apart */
} LavKeyIndex;

/* Owner i has the keys from `starts[i]` to before `starts[i + 1]`. False if there is no memory; free it even so. */
bool lav_key_index_make(const uint32_t *keys, const uint32_t *starts, uint32_t owner_count, LavKeyIndex *out);
void lav_key_index_free(LavKeyIndex *index);

static inline uint32_t lav_key_bucket(const LavKeyIndex *index, uint32_t key) {
    return (uint32_t)((uint64_t)(key * 0x9E3779B1U) * index->bucket_count >> 32);
}

/* The entries of a key, among a few of others. */
typedef struct {
    const uint32_t *entries;
    uint32_t count, key;
} LavKeyBucket;

static inline LavKeyBucket lav_key_index_find(const LavKeyIndex *index, uint32_t key) {
    const uint32_t *start = &index->starts[lav_key_bucket(index, key)];
    return (LavKeyBucket){index->entries + start[0], start[1] - start[0], key};
}

/* False if the entry is another key's. */
static inline bool lav_key_owner(const LavKeyIndex *index, LavKeyBucket bucket, uint32_t entry, uint32_t *owner) {
    *owner = bucket.entries[entry] & index->owner_mask;
    return ((bucket.entries[entry] ^ bucket.key) & ~index->owner_mask) == 0;
}

#endif
