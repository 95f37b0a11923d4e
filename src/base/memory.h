/* The heap. Every allocation of ours passes through here, so that a test can make any one of them fail. */
#ifndef LAV_BASE_MEMORY_H
#define LAV_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define LAV_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define LAV_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* As calloc(1, size) and realloc. Release with free(). */
void *lav_calloc(size_t size);
void *lav_realloc(void *memory, size_t size);

/* For tests: the `nth` allocation from now, on the heap or in an arena, fails. 0 disarms it.
 * Returns whether the failure armed before has happened. */
bool lav_fail_allocation(long nth);
bool lav_allocation_must_fail(void);

#endif
