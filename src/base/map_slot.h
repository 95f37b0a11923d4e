/* The inside of a LavMap, for the code that keeps or copies one. */
#ifndef LAV_BASE_MAP_SLOT_H
#define LAV_BASE_MAP_SLOT_H

#include "base/map.h"

/* A free one is zero. */
typedef struct LavMapSlot {
    uint64_t hash;
    LavStr key;
    const void *value;
} LavMapSlot;

#endif
