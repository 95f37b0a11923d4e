#include "lake/store/ensemble.h"

const LavBanding lav_bandings[] = {{4, 32, 0}, {2, 64, 32}};

bool lav_band_hasher(LavArena *arena, LavMinHasher *out) {
    return lav_minhasher_init(arena, LAV_MINHASH_SIZE, 0, out);
}

void lav_band_keys(const LavMinHasher *hasher, const uint64_t *hashes, size_t count,
                   uint32_t keys[static LAV_BAND_KEYS]) {
    uint32_t signature[LAV_MINHASH_SIZE];
    lav_minhash_clear(signature, LAV_MINHASH_SIZE);
    lav_minhash_add(hasher, signature, hashes, count);
    for (const LavBanding *banding = lav_bandings; banding < lav_bandings + LAV_BANDINGS; banding++)
        lav_lsh_bands(signature, banding->bands, banding->rows, keys + banding->first_key);
}
