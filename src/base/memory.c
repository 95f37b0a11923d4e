#include "base/memory.h"

#include <stdatomic.h>

static atomic_long countdown;

bool lav_fail_allocation(long nth) {
    return atomic_exchange(&countdown, nth) <= 0;
}

bool lav_allocation_must_fail(void) {
    return atomic_load_explicit(&countdown, memory_order_relaxed) > 0 && atomic_fetch_sub(&countdown, 1) == 1;
}

void *lav_calloc(size_t size) {
    return lav_allocation_must_fail() ? NULL : calloc(1, size ? size : 1);
}

void *lav_realloc(void *memory, size_t size) {
    return lav_allocation_must_fail() ? NULL : realloc(memory, size ? size : 1);
}
