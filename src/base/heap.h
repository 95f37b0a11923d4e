/* Lists on the heap, for those so long that the copies which a growing list leaves in an arena would matter. A zeroed
 * list is empty. */
#ifndef LAV_BASE_HEAP_H
#define LAV_BASE_HEAP_H

#include "base/vec.h"

/* Makes room for `more` items. False if there is no memory. Release `items` with free(). */
#define LAV_HEAP_RESERVE(vec, more)                                                                                    \
    ((vec)->capacity - (vec)->count >= (more) ||                                                                       \
     lav_heap_grow(&(vec)->items, (vec)->count + (more), &(vec)->capacity, sizeof *(vec)->items))
#define LAV_HEAP_PUSH(vec, ...) (LAV_HEAP_RESERVE(vec, 1) && ((vec)->items[(vec)->count++] = (__VA_ARGS__), true))

/* Zeroed; not NULL for a count of 0. */
#define LAV_HEAP_ARRAY(Type, count) ((Type *)lav_heap_array(((size_t)(count) + 1) * sizeof(Type)))

/* The same, but freed with the arena, which lack of memory marks. Unlike an arena's own, its pages cost nothing until
 * they are touched. */
#define LAV_LARGE_ARRAY(arena, Type, count) ((Type *)lav_owned_array(arena, ((size_t)(count) + 1) * sizeof(Type)))
/* Has the arena free a list's items, wherever they are by then. The list must last as long. */
#define LAV_OWN_HEAP(arena, vec) lav_arena_own(arena, &(vec)->items, lav_heap_release)

void *lav_heap_array(size_t size);
void *lav_owned_array(LavArena *arena, size_t size);
void lav_heap_release(void *items_field);
bool lav_heap_grow(void *items_field, size_t wanted, size_t *capacity, size_t item_size);

#endif
