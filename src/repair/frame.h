/* A table in memory, in which each cell is the number of a text. */
#ifndef LAV_REPAIR_FRAME_H
#define LAV_REPAIR_FRAME_H

#include <stdint.h>

#include "base/error.h"
#include "base/vec.h"
#include "sample/numbering.h"

enum { LAV_BLANK = 0 };              /* the number of the empty text, which a missing cell has */
#define LAV_NOT_THERE LAV_UNNUMBERED /* no row, column, value or group */

typedef struct {
    LavNumbering *texts;
    LAV_VEC(uint32_t) cells;
} LavFrameColumn;

typedef struct LavFrame {
    const char *const *names;
    LavFrameColumn *columns;
    uint32_t width, height;
} LavFrame;

/* It copies the names, and is freed with the arena. NULL if there is no memory. */
LavFrame *lav_frame_new(LavArena *arena, LavTexts names);
/* Copies a cell for each column. An empty one is missing. */
LavStatus lav_frame_add_row(LavFrame *frame, const LavStr *cells, LavError **err);
/* Each text has the same number in the copy. */
LavStatus lav_frame_copy(LavArena *arena, const LavFrame *frame, LavFrame **out, LavError **err);
/* The rows of `other` under the columns of `frame`, whose texts they share and add to. A column that `other` lacks has
 * no cells. */
LavStatus lav_frame_align(LavArena *arena, LavFrame *frame, const LavFrame *other, LavFrame **out, LavError **err);

/* As source/column.h has it. LAV_NOT_THERE unless exactly one has that name. */
uint32_t lav_frame_find(const LavFrame *frame, const char *name);
/* An error that says so, with the nearest name. */
LavStatus lav_frame_fail_column(LavArena *arena, const LavFrame *frame, const char *name, LavWhere where,
                                LavError **err);
/* How many cells have each of the column's texts. NULL if there is no memory. */
uint32_t *lav_frame_counts(LavArena *arena, const LavFrame *frame, uint32_t column);

static inline uint32_t lav_frame_cell(const LavFrame *frame, uint32_t row, uint32_t column) {
    return frame->columns[column].cells.items[row];
}

/* How many texts the column has numbered, with the empty one. */
static inline uint32_t lav_frame_values(const LavFrame *frame, uint32_t column) {
    return (uint32_t)lav_numbered(frame->columns[column].texts);
}

/* This and the next are valid until the column gets another text. */
static inline LavStr lav_frame_value(const LavFrame *frame, uint32_t column, uint32_t value) {
    return lav_packed_row(&frame->columns[column].texts->keys, value);
}

static inline LavStr lav_frame_text(const LavFrame *frame, uint32_t row, uint32_t column) {
    return lav_frame_value(frame, column, lav_frame_cell(frame, row, column));
}

static inline bool lav_frame_has_cells(const LavFrame *frame, uint32_t column) {
    return frame->columns[column].cells.count > 0;
}

#endif
