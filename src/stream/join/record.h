/* A record as a join keeps it: one block, which is copied whole into batches. */
#ifndef LAV_STREAM_JOIN_RECORD_H
#define LAV_STREAM_JOIN_RECORD_H

#include "source/stream/time.h"

typedef struct {
    uint64_t serial;   /* its place in the order of arrival */
    uint64_t identity; /* the same whenever it is read again */
    LavTime time;
    uint32_t stream;
    uint32_t size; /* in tokens, characters or dimensions */
    uint32_t value_length, key_length;
    /* The value, and then the key. For Jaccard the value is distinct tokens, each ended by a line feed; for an edit
     * distance, text; and otherwise these. */
    double numbers[];
} LavJoinRecord;

static inline size_t lav_padded(size_t length) {
    return (length + sizeof(double) - 1) / sizeof(double) * sizeof(double);
}

static inline size_t lav_record_bytes(const LavJoinRecord *record) {
    return sizeof *record + lav_padded((size_t)record->value_length + record->key_length);
}

static inline LavStr lav_record_value(const LavJoinRecord *record) {
    return (LavStr){(const char *)record->numbers, record->value_length};
}

static inline LavStr lav_record_key(const LavJoinRecord *record) {
    return (LavStr){(const char *)record->numbers + record->value_length, record->key_length};
}

/* On the heap; NULL if there is no memory. */
static inline LavJoinRecord *lav_record_copy(const LavJoinRecord *record) {
    LavJoinRecord *copy = lav_realloc(NULL, lav_record_bytes(record));
    return copy ? memcpy(copy, record, lav_record_bytes(record)) : NULL;
}

#endif
