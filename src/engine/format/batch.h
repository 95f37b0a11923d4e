/* Rows of native values with their own copy of their text, for one thread to hand to another. */
#ifndef LAV_ENGINE_FORMAT_BATCH_H
#define LAV_ENGINE_FORMAT_BATCH_H

#include "term/native.h"

/* Values fill its memory from the front, and their text from the back. Zeroed, it has no room. */
typedef struct {
    LavValue *values; /* on the heap */
    size_t count;     /* of values, not rows */
    size_t size, text_at;
} LavBatch;

/* False, with nothing added, if there is no room. */
bool lav_batch_add(LavBatch *batch, const LavValue *row, size_t width);
/* Empties it, and gives it `usual_size` bytes, or as many as `row` needs, which it adds. False if there is no memory.
 */
bool lav_batch_restart(LavBatch *batch, size_t usual_size, const LavValue *row, size_t width);
void lav_batch_free(LavBatch *batch);

#endif
