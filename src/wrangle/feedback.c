#include "wrangle/feedback.h"

#include "wrangle/spot.h"
#include "wrangle/typing.h"
#include "wrangle/vocabulary.h"

static const char *const verdicts[] = {
    [LAV_FEEDBACK_RIGHT] = "right", [LAV_FEEDBACK_WRONG] = "wrong", [LAV_FEEDBACK_CORRECTED] = "corrected"};

static bool is_about(const LavHint *hint, LavRecordIds records) {
    LAV_EACH (id, records)
        if (lav_same_record(id, (LavRecordId){hint->fact.tuple[0], hint->fact.tuple[1]})) return true;
    return false;
}

/* Rows */

static LavStatus split(const LavFiring *f, const LavResultRow *row, LavHints *hints) {
    LAV_EACH_TUPLE (column, lav_input(f, "column"))
        if (lav_symbol_is(f, column[3], "key") && !lav_count_of(f, column[2]))
            return lav_fail(f->err, LAV_ERR_QUERY, LAV_NOWHERE,
                            "Correct the key in a source, or leave it out of the walk.",
                            "a row can't be split, since its records have the same %s", lav_text_of(f, column[0]));
    if (row->members.count < 2)
        return lav_fail(f->err, LAV_ERR_QUERY, LAV_NOWHERE, "To drop it, mark it wrong.",
                        "the row %s has only one record", lav_text_of(f, row->row));
    LAV_EACH (first, row->members)
        LAV_EACH (second, row->members)
            if (first_index < second_index)
                LAV_HINT(hints, "different", first.table, first.record, second.table, second.record);
    return LAV_OK;
}

static LavStatus judge_row(const LavFiring *f, const LavResultRow *row, LavFeedbackKind kind, LavHints *hints) {
    if (kind == LAV_FEEDBACK_SPLIT) return split(f, row, hints);
    LAV_EACH (hint, hints->all) hint->is_forgotten |= lav_hint_is(hint, "row_verdict") && is_about(hint, row->members);
    LAV_EACH (id, row->members) LAV_HINT(hints, "row_verdict", id.table, id.record, lav_word(f, verdicts[kind]));
    return LAV_OK;
}

/* Values */

static LavStatus read_correction(const LavFiring *f, LavSymbol column, const char *text, LavSymbol *out) {
    const char *datatype = lav_text_of(f, LAV_RECALL(lav_input(f, "column"), column)[1]);
    LavColumnReader reader = {.column.datatype = *datatype ? lav_datatype(datatype) : lav_datatype_of(LAV_TYPE_STRING)};
    *out = *text ? lav_read_typed(f, &reader, lav_word(f, text)) : LAV_EMPTY_SYMBOL;
    LAV_TRY(lav_firing_status(f));
    if (*out || !*text) return LAV_OK;
    return lav_fail(f->err, LAV_ERR_QUERY, LAV_NOWHERE, "Write a number without a unit, and a date as 2024-03-01.",
                    "%s is an xsd:%s, and \"%s\" is none", lav_text_of(f, column), strchr(datatype, '#') + 1, text);
}

/* A value that was marked wrong stays so, unless it is now said to be right. */
static void forget_contrary(const LavFiring *f, const LavResultCell *cell, LavSymbol value, LavHints *hints) {
    LAV_EACH (hint, hints->all) {
        const LavSymbol *verdict = hint->fact.tuple;
        if (lav_hint_is(hint, "exception") && verdict[LAV_VERDICT_COLUMN] == cell->column)
            hint->is_forgotten = is_about(hint, cell->records);
        if (!lav_hint_is(hint, "verdict") || verdict[LAV_VERDICT_COLUMN] != cell->column ||
            !is_about(hint, cell->records))
            continue;
        hint->is_forgotten =
            !lav_symbol_is(f, verdict[LAV_VERDICT_KIND], "wrong") || verdict[LAV_VERDICT_VALUE] == value;
    }
}

static LavStatus judge_value(const LavFiring *f, const LavResultCell *cell, const LavFeedback *feedback,
                             LavHints *hints) {
    const char *column = lav_text_of(f, cell->column);
    LavSymbol value = cell->value;
    if (feedback->was && !lav_symbol_is(f, value, feedback->was))
        return lav_fail(f->err, LAV_ERR_CONFLICT, LAV_NOWHERE, "Look at the result again.",
                        "%s of %s is no longer \"%s\"", column, feedback->row, feedback->was);
    if (feedback->kind == LAV_FEEDBACK_WRONG && !value)
        return lav_fail(f->err, LAV_ERR_QUERY, LAV_NOWHERE, "Give the right one as a correction.",
                        "%s has no value for %s", feedback->row, column);
    if (cell->lacking_key)
        return lav_fail(f->err, LAV_ERR_QUERY, LAV_NOWHERE, "Correct that first.", "%s has no %s, to which %s belongs",
                        feedback->row, lav_text_of(f, cell->lacking_key), column);
    if (feedback->kind == LAV_FEEDBACK_CORRECTED) LAV_TRY(read_correction(f, cell->column, feedback->value, &value));
    LavFeedbackKind kind =
        feedback->kind == LAV_FEEDBACK_CORRECTED && value == cell->value ? LAV_FEEDBACK_RIGHT : feedback->kind;
    forget_contrary(f, cell, value, hints);
    LAV_EACH (id, cell->records) {
        /* Another record with the same wrong value would only take the origin's place. */
        if (id_index && (kind != LAV_FEEDBACK_WRONG || lav_value_in(f, "clean", id, cell->column) != value)) continue;
        if (feedback->is_exception) LAV_HINT(hints, "exception", id.table, id.record, cell->column);
        LavSymbol field = lav_field_for(f, id.table, cell->column);
        LAV_HINT(hints, "verdict", id.table, id.record, cell->column, field, lav_value_in(f, "cell", id, field),
                 lav_word(f, verdicts[kind]), value);
    }
    return LAV_OK;
}

LavStatus lav_hint_feedback(const LavFiring *f, const LavFeedback *feedback, LavHints *hints) {
    LavResultRow row;
    LavSymbol column;
    LAV_TRY(lav_find_result_row(f, feedback->row, &row));
    if (!feedback->column) return judge_row(f, &row, feedback->kind, hints);
    LAV_TRY(lav_find_result_column(f, feedback->column, &column));
    LavResultCell cell = lav_result_cell(f, &row, column);
    LAV_TRY(lav_firing_status(f));
    return judge_value(f, &cell, feedback, hints);
}
