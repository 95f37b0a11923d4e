/* What a table holds, as far as a search cares: both a lake's tables and the one that is searched for are read into
 * this. A value is a cell's text, composed. Values are told apart by their hashes. */
#ifndef LAV_LAKE_READ_CONTENTS_H
#define LAV_LAKE_READ_CONTENTS_H

#include "base/map.h"
#include "lake/read/cells.h"

typedef enum { LAV_HOLDS_NOTHING, LAV_HOLDS_TEXT, LAV_HOLDS_INTEGERS, LAV_HOLDS_FRACTIONS } LavHolding;

static inline bool lav_holds_numbers(LavHolding holding) {
    return holding >= LAV_HOLDS_INTEGERS;
}

enum { LAV_SPREAD_STEPS = 16 };

/* Evenly spaced quantiles, from the least number to the greatest. */
typedef struct {
    float at[LAV_SPREAD_STEPS + 1];
} LavSpread;

static inline float lav_median_of(const LavSpread *spread) {
    return spread->at[LAV_SPREAD_STEPS / 2];
}

/* A correlation sketch (Santos et al., 2021): the values of a column that have the least hashes, as the keys of a join.
 * For each of the table's numeric columns in turn, it has the mean over each key's rows, on some scale, or NaN.
 *
 * A few extreme rows can make a correlation, and a sample would miss them. So their keys are there too, and first. */
typedef struct {
    uint64_t *keys;
    float *means;
    uint16_t count, extremes;
} LavKeySketch;

typedef struct {
    const char *name;
    uint32_t count; /* of its distinct values, which are in the order first seen */
    uint64_t *hashes;
    uint32_t *texts; /* for lav_contents_text() */
    bool is_cut;     /* it has more values, for which there was no room */
    LavHolding holding;
    LavSpread spread;
    double squares; /* the sum over its rows of the squared distance from the median */
    LavKeySketch sketch;
    double *numbers; /* for each value, or NaN; NULL unless it holds numbers. They last as long as the cells */
} LavContentsColumn;

typedef struct {
    LAV_VEC(LavContentsColumn) columns;
    uint64_t rows, value_count;
    LAV_VEC(char) texts; /* each after its length */
    LavCells *cells;
} LavContents;

static inline uint64_t lav_value_hash(LavStr text) {
    return lav_hash(0, text);
}

static inline LavStr lav_contents_text(const LavContents *contents, uint32_t start) {
    uint32_t length;
    memcpy(&length, contents->texts.items + start, sizeof length);
    return (LavStr){contents->texts.items + start + sizeof length, length};
}

/* From one value to the next, for about `most` from all over it. */
static inline size_t lav_sample_step(const LavContentsColumn *column, size_t most) {
    return column->count / (most + 1) + 1;
}

static inline size_t lav_numeric_count(const LavContents *contents) {
    size_t count = 0;
    LAV_EACH (column, contents->columns) count += lav_holds_numbers(column.holding);
    return count;
}

static inline size_t lav_sketched_key_count(const LavContents *contents) {
    size_t count = 0;
    LAV_EACH (column, contents->columns) count += column.sketch.count;
    return count;
}

/* About the room that it takes in a shard, with a value as the unit. */
static inline uint32_t lav_contents_weight(const LavContents *contents) {
    enum { BYTES_A_UNIT = 32, COLUMN = 40 };
    size_t means = lav_sketched_key_count(contents) * lav_numeric_count(contents);
    size_t bytes = contents->texts.count + means * sizeof(float);
    return (uint32_t)(contents->value_count + bytes / BYTES_A_UNIT + COLUMN * contents->columns.count);
}

#endif
