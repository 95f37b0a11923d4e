#include "repair/placeholders.h"

#include "base/heap.h"
#include "repair/letters.h"
#include "repair/witness.h"

enum {
    FEWEST_HIDDEN = 5,   /* in the table; fewer may be true exceptions, and discredit nothing */
    FEWEST_NUMBERS = 5,  /* a lone 999 is just a number */
    FEWEST_ROWS_EACH = 4 /* a commoner one is a class of its own */
};

typedef struct {
    bool is_suspect;
    int64_t balance; /* the weight of the dependencies that its rows keep, less those that they break */
} Candidate;

static bool is_suspect(const LavMending *m, uint32_t column, uint32_t value) {
    LavStr text = lav_frame_value(m->frame, column, value);
    uint64_t count = m->columns[column].counts[value];
    return count && count * FEWEST_ROWS_EACH <= m->frame->height && lav_is_placeholder(text) &&
           (count >= FEWEST_NUMBERS || !lav_has_code(text, lav_code_is_digit));
}

static void clear_constant(LavPollTerm term, uint32_t column, Candidate *candidates) {
    if (term.column == column && term.value != LAV_NOT_THERE) candidates[term.value].is_suspect = false;
}

/* What a reference, a correction or a firm rule names is a true value. */
static void clear_known(const LavMending *m, uint32_t column, Candidate *candidates) {
    LAV_EACH (authority, m->authorities)
        LAV_EACH (value, authority.aligned->columns[column].cells) candidates[value].is_suspect = false;
    LAV_EACH (lesson, m->lessons)
        if (lesson.column == column) candidates[lesson.is].is_suspect = false;
    LAV_EACH (witness, m->touching[column]) {
        const LavDependency *dependency = &witness->poll.of;
        if (witness->rule->is_usual) continue;
        clear_constant(dependency->right, column, candidates);
        for (uint32_t i = 0; i < dependency->left_count; i++) clear_constant(dependency->left[i], column, candidates);
    }
}

static LavStatus find_in_column(LavMending *m, LavArena *scratch, uint32_t column) {
    uint32_t values = lav_frame_values(m->frame, column);
    Candidate *candidates = LAV_LARGE_ARRAY(scratch, Candidate, values);
    if (!candidates) return lav_fail_nomem(m->err);
    for (uint32_t value = LAV_BLANK + 1; value < values; value++)
        candidates[value].is_suspect = is_suspect(m, column, value);
    clear_known(m, column, candidates);
    LAV_EACH (value, m->frame->columns[column].cells) {
        if (!candidates[value].is_suspect) continue;
        LavStanding standing = lav_standing(m, (LavTrialRow){m->frame, (uint32_t)value_index, column, value});
        candidates[value].balance += standing.kept - standing.broken;
    }
    LAV_EACH (value, m->frame->columns[column].cells) {
        LavHiddenCell cell = {{(uint32_t)value_index, column}, value};
        if (!candidates[value].is_suspect || candidates[value].balance > 0 || lav_is_final(m, cell.place.row, column))
            continue;
        if (!LAV_HEAP_PUSH(&m->hidden, cell)) return lav_fail_nomem(m->err);
    }
    return lav_check_interrupt(m->job->monitor, m->err);
}

static uint32_t *cell_at(LavMending *m, LavCellPlace place) {
    return &m->frame->columns[place.column].cells.items[place.row];
}

LavStatus lav_hide_placeholders(LavMending *m) {
    LavArena *scratch = lav_inner_arena(m->arena);
    if (!scratch) return lav_fail_nomem(m->err);
    for (uint32_t i = 0; i < m->frame->width; i++) {
        LAV_TRY(find_in_column(m, scratch, i));
        lav_arena_reset(scratch);
    }
    if (m->hidden.count < FEWEST_HIDDEN) m->hidden.count = 0;
    LAV_EACH (cell, m->hidden) *cell_at(m, cell.place) = LAV_BLANK;
    return LAV_OK;
}

void lav_restore_placeholders(LavMending *m) {
    LAV_EACH (cell, m->hidden)
        if (*cell_at(m, cell.place) == LAV_BLANK) *cell_at(m, cell.place) = cell.value;
}
