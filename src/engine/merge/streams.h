/* The rows of all of a merge's feeds, by subject and then by feed, in bounded memory. */
#ifndef LAV_ENGINE_MERGE_STREAMS_H
#define LAV_ENGINE_MERGE_STREAMS_H

#include "engine/merge/layout.h"

typedef struct LavStreams LavStreams;

typedef struct {
    const LavFeed *feed; /* NULL after the last row */
    const LavValue *fields;
} LavFeedRow;

/* Its statements end with `arena`. */
LavStatus lav_streams_open(LavArena *arena, sqlite3 *db, const LavLayout *layout, LavStreams **out, LavError **err);
/* The row is valid until the next call. */
LavStatus lav_streams_next(LavStreams *streams, LavFeedRow *out, LavError **err);

/* In SQLite's order. */
static inline int lav_values_compare(const LavValue *a, const LavValue *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bool whole = a[i].kind == LAV_VALUE_INTEGER && b[i].kind == LAV_VALUE_INTEGER;
        int order =
            whole ? (a[i].integer > b[i].integer) - (a[i].integer < b[i].integer) : lav_value_compare(a[i], b[i]);
        if (order) return order;
    }
    return 0;
}

/* With their text in `arena`. */
static inline void lav_values_copy(LavArena *arena, LavValue *to, const LavValue *from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        to[i] = from[i];
        if (from[i].kind >= LAV_VALUE_TEXT) to[i].bytes = lav_str_copy(arena, from[i].bytes);
    }
}

#endif
