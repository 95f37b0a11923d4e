#include "base/heap.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

/* In a large array that is read at random, most of the time goes to finding the pages. This is only advice. */
static void *in_huge_pages(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    enum { LARGE = 8 << 20 };
    if (!memory || size < LARGE) return memory;
    size_t offset = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
    (void)madvise((char *)memory - offset, offset + size, MADV_HUGEPAGE);
#endif
    (void)size;
    return memory;
}

void *lav_heap_array(size_t size) {
    return in_huge_pages(lav_calloc(size), size);
}

void *lav_owned_array(LavArena *arena, size_t size) {
    void *array = lav_heap_array(size);
    if (!array) lav_arena_fail(arena);
    return array && lav_arena_own(arena, array, free) ? array : NULL;
}

void lav_heap_release(void *items_field) {
    void *items;
    memcpy(&items, items_field, sizeof items);
    free(items);
}

bool lav_heap_grow(void *items_field, size_t wanted, size_t *capacity, size_t item_size) {
    enum { FIRST_CAPACITY = 16 };
    if (wanted > SIZE_MAX / 2 / item_size) return false;
    size_t grown = wanted + wanted / 2 + FIRST_CAPACITY;
    void *items;
    memcpy(&items, items_field, sizeof items);
    if (!(items = in_huge_pages(lav_realloc(items, grown * item_size), grown * item_size))) return false;
    memcpy(items_field, &items, sizeof items);
    *capacity = grown;
    return true;
}
