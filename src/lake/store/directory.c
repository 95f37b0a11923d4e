#include "lake/store/directory.h"

#include "base/heap.h"

enum { HASHES_IN_A_RANGE = 2, WINDOW = 4, TOGETHER = 64 };

static uint32_t *range_of(const LavDirectory *directory, uint64_t hash) {
    return &directory->starts.items[(hash >> 32) * (directory->starts.count - 1) >> 32];
}

void lav_directory_finish(LavArena *arena, LavDirectory *directory) {
    directory->starts.count = directory->hashes.count / HASHES_IN_A_RANGE + 2;
    uint32_t *starts = directory->starts.items = LAV_LARGE_ARRAY(arena, uint32_t, directory->starts.count);
    if (!starts) return;
    LAV_EACH (hash, directory->hashes) range_of(directory, hash)[1]++;
    for (size_t i = 1; i < directory->starts.count; i++) starts[i] += starts[i - 1];
}

/* Counting the lesser hashes in a window needs no branch that could not be foreseen. */
uint32_t lav_directory_find(const LavDirectory *directory, uint64_t hash) {
    const uint64_t *hashes = directory->hashes.items;
    size_t count = directory->hashes.count, place = *range_of(directory, hash);
    if (place + WINDOW <= count) {
        const uint64_t *window = hashes + place;
        for (size_t i = 0; i < WINDOW; i++) place += window[i] < hash;
    }
    while (place < count && hashes[place] < hash) place++;
    return place < count && hashes[place] == hash ? (uint32_t)place : LAV_ABSENT;
}

void lav_directory_find_all(const LavDirectory *directory, const uint64_t *hashes, size_t count, uint32_t *places) {
    for (size_t first = 0; first < count; first += TOGETHER) {
        size_t end = count - first > TOGETHER ? first + TOGETHER : count;
        for (size_t i = first; i < end; i++) __builtin_prefetch(range_of(directory, hashes[i]));
        for (size_t i = first; i < end; i++)
            __builtin_prefetch(&directory->hashes.items[*range_of(directory, hashes[i])]);
        for (size_t i = first; i < end; i++) places[i] = lav_directory_find(directory, hashes[i]);
    }
}
