#include "repair/mending.h"

#include "base/heap.h"

LavStatus lav_mending_open(LavMending *m) {
    const LavFrame *frame = m->job->frame;
    LAV_TRY(lav_frame_copy(m->arena, frame, &m->frame, m->err));
    LAV_EACH (reference, m->job->references) {
        LavAuthority authority = {.given = reference};
        LAV_TRY(lav_frame_align(m->arena, m->frame, reference.frame, &authority.aligned, m->err));
        LAV_PUSH(m->arena, &m->authorities, authority);
    }
    m->counted = lav_inner_arena(m->arena);
    m->touching = LAV_NEW_ARRAY(m->arena, LavRuleWitnesses, frame->width);
    m->columns = LAV_NEW_ARRAY(m->arena, LavElectorate, frame->width);
    m->mended = LAV_NEW_ARRAY(m->arena, uint32_t, frame->width);
    m->slips = LAV_NEW_ARRAY(m->arena, uint32_t, frame->width);
    m->cause_of = LAV_NEW_ARRAY(m->arena, uint32_t *, frame->width);
    for (uint32_t i = 0; m->cause_of && i < frame->width; i++)
        m->cause_of[i] = LAV_LARGE_ARRAY(m->arena, uint32_t, frame->height);
    LAV_OWN_HEAP(m->arena, &m->causes);
    LAV_OWN_HEAP(m->arena, &m->hidden);
    return lav_arena_status(m->arena, m->err);
}

static const LavCause *cause_of(const LavMending *m, uint32_t row, uint32_t column) {
    uint32_t number = m->cause_of[column][row];
    return number ? &m->causes.items[number - 1] : NULL;
}

LavStatus lav_mend(LavMending *m, LavCellPlace place, uint32_t value, LavCause cause) {
    if (!LAV_HEAP_PUSH(&m->causes, cause)) return lav_fail_nomem(m->err);
    m->cause_of[place.column][place.row] = (uint32_t)m->causes.count;
    m->frame->columns[place.column].cells.items[place.row] = value;
    return LAV_OK;
}

LavStatus lav_mend_slip(LavMending *m, LavCellPlace place, uint32_t value, LavCause cause) {
    m->slip_count++;
    m->slips[place.column]++;
    lav_habits_note(&m->habits, lav_frame_text(m->frame, place.row, place.column),
                    lav_frame_value(m->frame, place.column, value));
    return lav_mend(m, place, value, cause);
}

bool lav_is_final(const LavMending *m, uint32_t row, uint32_t column) {
    const LavCause *cause = cause_of(m, row, column);
    return cause && cause->is_final;
}

static bool is_proof(const LavMending *m, uint32_t slips) {
    enum { FEWEST_SLIPS = 5, MOST_ROWS_PER_SLIP = 500 };
    return slips >= FEWEST_SLIPS && slips >= m->frame->height / MOST_ROWS_PER_SLIP;
}

bool lav_has_proved_dirty(const LavMending *m) {
    return is_proof(m, m->slip_count);
}

bool lav_has_proved_misspelt(const LavMending *m) {
    return is_proof(m, m->typo_count);
}

LavTypo lav_typo_between(const LavMending *m, uint32_t column, uint32_t wrong, uint32_t right) {
    return lav_typo(lav_frame_value(m->frame, column, wrong), lav_frame_value(m->frame, column, right));
}

LavStatus lav_list_changes(const LavMending *m, LavRepairs *out) {
    const LavFrame *before = m->job->frame;
    for (uint32_t row = 0; row < before->height; row++) {
        for (uint32_t column = 0; column < before->width; column++) {
            if (lav_frame_cell(before, row, column) == lav_frame_cell(m->frame, row, column)) continue;
            const LavCause *cause = &m->causes.items[m->cause_of[column][row] - 1];
            LAV_PUSH(m->result, &out->changes,
                     (LavCellChange){row, column, lav_frame_text(before, row, column),
                                     lav_str_copy(m->result, lav_frame_text(m->frame, row, column)), cause->rule,
                                     cause->confidence});
        }
    }
    return lav_arena_status(m->result, m->err);
}
