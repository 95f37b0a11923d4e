/* How a set is banded for LSH. Its MinHash signature is cut in several ways, and a search picks among them. */
#ifndef LAV_LAKE_STORE_ENSEMBLE_H
#define LAV_LAKE_STORE_ENSEMBLE_H

#include "sketch/lsh.h"
#include "sketch/minhash.h"

typedef struct {
    uint32_t rows, bands;
    uint32_t first_key;
} LavBanding;

enum { LAV_BANDINGS = 2, LAV_BAND_KEYS = 32 + 64 };

/* The strictest first. None has a single row: where it would take that, the lists are quicker. */
extern const LavBanding lav_bandings[LAV_BANDINGS];

/* False, with the arena marked, if there is no memory. */
bool lav_band_hasher(LavArena *arena, LavMinHasher *out);
void lav_band_keys(const LavMinHasher *hasher, const uint64_t *hashes, size_t count,
                   uint32_t keys[static LAV_BAND_KEYS]);

#endif
