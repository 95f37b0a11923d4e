#include "repair/rewrite.h"

#include "base/heap.h"
#include "repair/letters.h"

LavRewritten *lav_rewritten_new(LavArena *arena) {
    LavRewritten *out = LAV_NEW(arena, LavRewritten);
    return out && lav_own_buf(arena, &out->value) && lav_own_buf(arena, &out->moved) ? out : NULL;
}

/* Within a value */

static bool joins(char before, char after) {
    return lav_ascii_is_alphanumeric(before) && (lav_ascii_is_alphanumeric(after) || after & 0x80);
}

/* It takes no part of a word. */
static bool take_occurrence(LavTextStencil plain, LavStr text, LavStr *rest) {
    LavStr after = *rest;
    LAV_EACH (piece, plain)
        if (!lav_take_text(&after, piece.text)) return false;
    if (rest->data > text.data && joins(rest->data[0], rest->data[-1])) return false;
    if (after.length && joins(after.data[-1], after.data[0])) return false;
    *rest = after;
    return true;
}

static void replace_each(const LavRepairRule *rule, LavStr text, LavBuf *out) {
    for (LavStr rest = text; rest.length;) {
        if (take_occurrence(rule->from, text, &rest)) {
            LAV_EACH (piece, rule->to) lav_buf_add(out, piece.text);
        } else {
            lav_buf_add(out, lav_take(&rest, 1));
        }
    }
}

/* Whole values */

typedef struct {
    const LavRepairRule *rule;
    LavRewritten *out;
} Attempt;

static bool fill_templates(const LavStencilMatch *match) {
    const Attempt *attempt = match->context;
    LavRewritten *out = attempt->out;
    out->value.length = out->moved.length = 0;
    if (!lav_stencil_fill(&out->value, attempt->rule->to, match)) return false;
    if (!attempt->rule->receiver) return true;
    if (!lav_stencil_fill(&out->moved, attempt->rule->moved, match)) return false;
    LavStr moved = lav_buf_str(&out->moved);
    return !lav_has_code(moved, lav_code_is_small) || lav_number_of(out->received, moved) != LAV_UNNUMBERED ||
           lav_str_equal(moved, out->also_received);
}

bool lav_rewrite_text(const LavRepairRule *rule, LavStr text, LavRewritten *out) {
    LavStencilMatch match = {.accepts = fill_templates, .context = &(Attempt){rule, out}};
    out->value.length = 0;
    if (rule->is_everywhere) replace_each(rule, text, &out->value);
    if (!rule->is_everywhere && !lav_stencil_match(rule->from, text, &match)) return false;
    return !lav_str_equal(text, lav_buf_str(&out->value));
}

/* Columns */

typedef struct {
    uint32_t value, moved;
    bool is_known;
} Outcome;

typedef struct {
    LavMending *m;
    const LavRepairRule *rule;
    uint32_t column, receiver;
    LavCause cause;
    LavRewritten *rewritten;
    Outcome *outcomes; /* for each value */
} Rewriting;

static LavStatus find_outcome(const Rewriting *r, uint32_t value, Outcome *out) {
    const LavFrame *frame = r->m->frame;
    *out = (Outcome){value, LAV_BLANK, true};
    bool changes = lav_rewrite_text(r->rule, lav_frame_value(frame, r->column, value), r->rewritten);
    LAV_TRY(lav_check_interrupt(r->m->job->monitor, r->m->err));
    if (changes)
        LAV_TRY(lav_number(frame->columns[r->column].texts, lav_buf_str(&r->rewritten->value), &out->value, r->m->err));
    if (changes && r->rule->receiver)
        LAV_TRY(
            lav_number(frame->columns[r->receiver].texts, lav_buf_str(&r->rewritten->moved), &out->moved, r->m->err));
    return lav_rewritten_status(r->rewritten, r->m->err);
}

static LavStatus rewrite_cell(const Rewriting *r, uint32_t row) {
    if (r->rule->receiver && lav_frame_cell(r->m->frame, row, r->receiver) != LAV_BLANK) return LAV_OK;
    uint32_t value = lav_frame_cell(r->m->frame, row, r->column);
    Outcome *outcome = &r->outcomes[value];
    if (!outcome->is_known) LAV_TRY(find_outcome(r, value, outcome));
    if (outcome->value == value) return LAV_OK;
    if (r->rule->receiver) LAV_TRY(lav_mend(r->m, (LavCellPlace){row, r->receiver}, outcome->moved, r->cause));
    return lav_mend(r->m, (LavCellPlace){row, r->column}, outcome->value, r->cause);
}

static LavStatus rewrite_column(LavArena *scratch, LavMending *m, const LavRepairRule *rule) {
    uint32_t column = lav_frame_find(m->frame, rule->right.column);
    Rewriting r = {.m = m,
                   .rule = rule,
                   .column = column,
                   .receiver = rule->receiver ? lav_frame_find(m->frame, rule->receiver) : column,
                   .cause = {lav_repair_rule_text(m->result, rule), rule->confidence, false},
                   .rewritten = lav_rewritten_new(scratch),
                   .outcomes = LAV_LARGE_ARRAY(scratch, Outcome, lav_frame_values(m->frame, column))};
    if (!r.cause.rule || !r.rewritten || !r.outcomes) return lav_fail_nomem(m->err);
    if (rule->receiver && r.receiver == column) return LAV_OK;
    r.rewritten->received = m->frame->columns[r.receiver].texts;
    for (uint32_t row = 0; row < m->frame->height; row++) LAV_TRY(rewrite_cell(&r, row));
    return LAV_OK;
}

LavStatus lav_rewrite_cells(LavMending *m, const LavRepairRule *rule) {
    LavArena *scratch = lav_arena_new();
    LavStatus st = scratch ? rewrite_column(scratch, m, rule) : lav_fail_nomem(m->err);
    lav_arena_free(scratch);
    return st;
}
