/* A table on the heap from hashes to the numbers of things that are kept elsewhere. A zeroed table is empty. */
#ifndef LAV_DATALOG_HASH_TABLE_H
#define LAV_DATALOG_HASH_TABLE_H

#include <stdint.h>

#include "base/memory.h"

typedef struct {
    uint32_t hash;
    uint32_t entry; /* the thing's number plus 1; 0 if the bucket is free */
} LavHashBucket;

typedef struct {
    LavHashBucket *buckets; /* release them with free() */
    size_t count, capacity;
} LavHashTable;

bool lav_hash_table_grow(LavHashTable *table, size_t more);

/* Makes room for `more` entries. False if there is no memory. */
static inline bool lav_hash_table_reserve(LavHashTable *table, size_t more) {
    return table->count + more < table->capacity / 4 * 3 || lav_hash_table_grow(table, more);
}

/* The next bucket that is free or has this hash, in a table that has had room made. `*probe` starts as the hash. */
static inline LavHashBucket *lav_hash_table_next(const LavHashTable *table, uint32_t hash, uint32_t *probe) {
    for (;;) {
        LavHashBucket *bucket = &table->buckets[(*probe)++ & (table->capacity - 1)];
        if (!bucket->entry || bucket->hash == hash) return bucket;
    }
}

/* Fills a free bucket, or replaces what a full one has. */
static inline void lav_hash_table_put(LavHashTable *table, LavHashBucket *bucket, uint32_t hash, size_t number) {
    table->count += !bucket->entry;
    *bucket = (LavHashBucket){hash, (uint32_t)number + 1};
}

#endif
