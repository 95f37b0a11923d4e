#ifndef LAV_SKETCH_SORT_H
#define LAV_SKETCH_SORT_H

#include <stddef.h>
#include <stdint.h>

/* Several times as fast as qsort(). `scratch` has room for as many. */
void lav_sort_keys(uint64_t *keys, uint64_t *scratch, size_t count);

#endif
