#include "datalog/hash_table.h"

#include "base/heap.h"

enum { FIRST_CAPACITY = 16, MOST_ENTRIES = 1 << 30 };

bool lav_hash_table_grow(LavHashTable *table, size_t more) {
    if (more > MOST_ENTRIES - table->count) return false;
    size_t capacity = FIRST_CAPACITY;
    while (capacity / 4 * 3 <= table->count + more) capacity *= 2;
    LavHashBucket *buckets = LAV_HEAP_ARRAY(LavHashBucket, capacity);
    if (!buckets) return false;
    for (size_t i = 0; i < table->capacity; i++) {
        if (!table->buckets[i].entry) continue;
        size_t at = table->buckets[i].hash & (capacity - 1);
        while (buckets[at].entry) at = (at + 1) & (capacity - 1);
        buckets[at] = table->buckets[i];
    }
    free(table->buckets);
    *table = (LavHashTable){buckets, table->count, capacity};
    return true;
}
