#include "sketch/sort.h"

#include <string.h>

enum { FEW = 48 };

static void sort_by_insertion(uint64_t *keys, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        size_t at = i;
        for (; at && keys[at - 1] > key; at--) keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

/* By each byte in which they differ, from the lowest. */
static void sort_by_bytes(uint64_t *keys, uint64_t *scratch, size_t count) {
    uint64_t *from = keys, *to = scratch, differing = 0;
    for (size_t i = 0; i < count; i++) differing |= keys[i] ^ keys[0];
    for (unsigned shift = 0; shift < 64; shift += 8) {
        if (!(uint8_t)(differing >> shift)) continue;
        size_t starts[UINT8_MAX + 2] = {0};
        for (size_t i = 0; i < count; i++) starts[(uint8_t)(from[i] >> shift) + 1]++;
        for (size_t byte = 1; byte <= UINT8_MAX; byte++) starts[byte] += starts[byte - 1];
        for (size_t i = 0; i < count; i++) to[starts[(uint8_t)(from[i] >> shift)]++] = from[i];
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != keys) memcpy(keys, from, count * sizeof *keys);
}

void lav_sort_keys(uint64_t *keys, uint64_t *scratch, size_t count) {
    if (count <= FEW) {
        sort_by_insertion(keys, count);
    } else {
        sort_by_bytes(keys, scratch, count);
    }
}
