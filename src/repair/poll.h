/* A dependency on a frame: the rows in groups by its left side, and what each group has on the right. */
#ifndef LAV_REPAIR_POLL_H
#define LAV_REPAIR_POLL_H

#include "repair/rule.h"
#include "repair/votes.h"

typedef struct {
    uint32_t column;
    uint32_t value; /* LAV_NOT_THERE for any */
} LavPollTerm;

typedef struct {
    LavPollTerm left[LAV_MOST_LEFT], right;
    uint32_t left_count;
} LavDependency;

typedef struct {
    LavDependency of;
    const LavFrame *voters;
    LavNumbering *keys; /* the groups, where several columns make them */
    LavVotes *votes;
    uint32_t group_count;
    LavSupport support;
} LavPoll;

/* A row as it would be with `value` in `column`, which is LAV_NOT_THERE for the row as it is. */
typedef struct {
    const LavFrame *frame;
    uint32_t row, column, value;
} LavTrialRow;

static inline LavTrialRow lav_row_as_is(const LavFrame *frame, uint32_t row) {
    return (LavTrialRow){frame, row, LAV_NOT_THERE, LAV_BLANK};
}

static inline uint32_t lav_trial_cell(LavTrialRow trial, uint32_t column) {
    return column == trial.column ? trial.value : lav_frame_cell(trial.frame, trial.row, column);
}

/* Fills all but `of` and `voters`. `right` is the voters' column. */
LavStatus lav_poll_count(LavArena *arena, LavPoll *poll, const LavElectorate *right, LavError **err);
/* LAV_NOT_THERE if the row fails a condition, lacks a value on the left, or has values that no voter has. */
uint32_t lav_poll_group(const LavPoll *poll, LavTrialRow trial);

bool lav_depends_on(const LavDependency *dependency, uint32_t column);
bool lav_have_same_left(const LavDependency *a, const LavDependency *b);

#endif
