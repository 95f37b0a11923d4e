#include "engine/format/batch.h"

static bool has_bytes(const LavValue *value) {
    return value->kind == LAV_VALUE_TEXT || value->kind == LAV_VALUE_BLOB;
}

bool lav_batch_add(LavBatch *batch, const LavValue *row, size_t width) {
    size_t values_end = (batch->count + width) * sizeof *row, text_at = batch->text_at;
    if (values_end > text_at) return false;
    LavValue *copy = batch->values + batch->count;
    for (size_t i = 0; i < width; i++) {
        copy[i] = row[i];
        if (!has_bytes(&row[i]) || !row[i].bytes.length) continue;
        if (row[i].bytes.length > text_at - values_end) return false;
        text_at -= row[i].bytes.length;
        copy[i].bytes.data = memcpy((char *)batch->values + text_at, row[i].bytes.data, row[i].bytes.length);
    }
    batch->count += width;
    batch->text_at = text_at;
    return true;
}

bool lav_batch_restart(LavBatch *batch, size_t usual_size, const LavValue *row, size_t width) {
    size_t size = width * sizeof *row;
    for (size_t i = 0; i < width; i++) size += has_bytes(&row[i]) ? row[i].bytes.length : 0;
    if (size < usual_size) size = usual_size;
    if (size != batch->size) {
        lav_batch_free(batch);
        if (!(batch->values = lav_realloc(NULL, size))) return false;
    }
    *batch = (LavBatch){batch->values, .size = size, .text_at = size};
    return lav_batch_add(batch, row, width);
}

void lav_batch_free(LavBatch *batch) {
    free(batch->values);
    *batch = (LavBatch){0};
}
