#include "sketch/lsh.h"

#include "base/heap.h"
#include "sketch/mix.h"

/* A small index has more buckets than keys, and a large one fewer, to save memory. */
enum { ROOMY_BUCKETS = 1 << 20, LOOK_AHEAD = 16 };

void lav_lsh_bands(const uint32_t *signature, size_t bands, size_t rows, uint32_t *keys) {
    for (size_t band = 0; band < bands; band++) {
        uint64_t hash = band;
        for (size_t row = 0; row < rows; row++) hash = lav_mix(hash << 32 ^ hash >> 32 ^ *signature++);
        keys[band] = (uint32_t)hash;
    }
}

bool lav_key_index_make(const uint32_t *keys, const uint32_t *starts, uint32_t owner_count, LavKeyIndex *out) {
    uint32_t count = starts[owner_count];
    *out = (LavKeyIndex){.bucket_count = 1 + count / 2 + (count < ROOMY_BUCKETS ? count : ROOMY_BUCKETS)};
    while (out->owner_mask < owner_count) out->owner_mask = out->owner_mask << 1 | 1;
    out->starts = LAV_HEAP_ARRAY(uint32_t, out->bucket_count + 1);
    out->entries = LAV_HEAP_ARRAY(uint32_t, count);
    if (!out->starts || !out->entries) return false;
    for (uint32_t i = 0; i < count; i++) {
        if (i + LOOK_AHEAD < count) __builtin_prefetch(&out->starts[lav_key_bucket(out, keys[i + LOOK_AHEAD])]);
        out->starts[lav_key_bucket(out, keys[i])]++;
    }
    for (uint32_t bucket = 0; bucket < out->bucket_count; bucket++) out->starts[bucket + 1] += out->starts[bucket];
    for (uint32_t owner = 0, i = 0; i < count; i++) {
        while (i == starts[owner + 1]) owner++;
        if (i + 2 * LOOK_AHEAD < count) {
            __builtin_prefetch(&out->starts[lav_key_bucket(out, keys[i + 2 * LOOK_AHEAD])]);
            __builtin_prefetch(&out->entries[out->starts[lav_key_bucket(out, keys[i + LOOK_AHEAD])] - 1]);
        }
        out->entries[--out->starts[lav_key_bucket(out, keys[i])]] = (keys[i] & ~out->owner_mask) | owner;
    }
    return true;
}

void lav_key_index_free(LavKeyIndex *index) {
    free(index->starts);
    free(index->entries);
}
