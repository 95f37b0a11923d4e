/* Mapping evaluation: what feedback says about the field behind each value.
 *
 * A wrong value is explained if it can be: by a rewriting that corrects it, or by a kind of value that doesn't belong
 * in its field. What is explained is mended in all records. The rest counts against the match. */
#include <math.h>

#include "base/ascii.h"
#include "base/heap.h"
#include "repair/repair.h"
#include "wrangle/raw.h"
#include "wrangle/steps/steps.h"
#include "wrangle/vocabulary.h"

enum { ENOUGH_TO_GENERALISE = 2 };

#define FOUND_ELSEWHERE 0.5 /* the evidence for another field that has a correction's value */
#define FENCE 1.5           /* Tukey's: so many times the range between the quartiles */

typedef struct {
    const LavSymbol *verdict;
    size_t record; /* SIZE_MAX if it is gone, or its field has changed */
    bool is_right, is_explained;
} Finding;

/* The feedback on one match. */
typedef struct {
    const LavFiring *f;
    LavRawTable table;
    LavSymbol field, column;
    const LavSymbol *values;
    LAV_VEC(Finding) findings;
} Case;

static bool is_exception(const LavFiring *f, const LavSymbol *verdict) {
    return lav_tuples_find(lav_input(f, "exception"), verdict, LAV_VERDICT_FIELD) != NULL;
}

static void add_finding(Case *c, const LavSymbol *verdict) {
    const LavFiring *f = c->f;
    const LavSymbol *record =
        LAV_RECALL(lav_input(f, "record"), verdict[LAV_VERDICT_TABLE], verdict[LAV_VERDICT_RECORD]);
    size_t position = record ? lav_count_of(f, record[2]) : 0;
    bool is_right = !lav_symbol_is(f, verdict[LAV_VERDICT_KIND], "wrong") &&
                    (lav_symbol_is(f, verdict[LAV_VERDICT_KIND], "right") ||
                     verdict[LAV_VERDICT_VALUE] == verdict[LAV_VERDICT_READ]);
    /* A gap says nothing against its field, and nor does what the user calls an exception. */
    if (!verdict[LAV_VERDICT_READ] || is_exception(f, verdict)) return;
    LAV_PUSH(f->arena, &c->findings,
             (Finding){verdict, record && c->values[position] == verdict[LAV_VERDICT_READ] ? position : SIZE_MAX,
                       is_right, false});
}

static bool is_correction(const Case *c, Finding finding) {
    return lav_symbol_is(c->f, finding.verdict[LAV_VERDICT_KIND], "corrected");
}

/* Rewritings */

/* The field, and after it what each finding was about, since its record may be gone. */
static LavStatus frame_of(const Case *c, LavRepairJob *job, LavCorrections *corrections) {
    const LavFiring *f = c->f;
    const char *name = lav_text_of(f, c->column);
    LavFrame *frame = lav_frame_new(f->arena, (LavTexts){&name, 1, 1});
    if (!(job->frame = frame)) return lav_fail_nomem(f->err);
    for (size_t i = 0; i < c->table.ids.count; i++)
        LAV_TRY(lav_frame_add_row(frame, (LavStr[]){lav_str_of(f, c->values[i])}, f->err));
    uint32_t next = (uint32_t)c->table.ids.count;
    LAV_EACH (finding, c->findings) {
        if (finding.record == SIZE_MAX)
            LAV_TRY(lav_frame_add_row(frame, (LavStr[]){lav_str_of(f, finding.verdict[LAV_VERDICT_READ])}, f->err));
        uint32_t row = finding.record == SIZE_MAX ? next++ : (uint32_t)finding.record;
        LAV_PUSH(f->arena, corrections, (LavCorrection){row, 0, lav_str_of(f, finding.verdict[LAV_VERDICT_VALUE])});
    }
    return lav_firing_status(f);
}

static LavStatus learn_rewritings(Case *c) {
    const LavFiring *f = c->f;
    LavRepairJob job = {.monitor = f->around->monitor};
    LavCorrections cells = {0}, taught = {0};
    LavRepairs repairs;
    LAV_TRY(frame_of(c, &job, &cells));
    LAV_EACH (finding, c->findings)
        if (finding.is_right || is_correction(c, finding)) LAV_PUSH(f->arena, &taught, cells.items[finding_index]);
    LAV_TRY(lav_learn_rewritings(f->arena, job.frame, taught, job.monitor, &job.rules, f->err));
    if (!job.rules.count) return LAV_OK;
    LAV_EACH (rule, job.rules)
        LAV_TELL(f->out, "rewriting", c->table.name, c->field, c->column,
                 lav_word(f, lav_repair_rule_text(f->arena, rule)), lav_figure(f, lav_repair_rule_confidence(rule)));
    LAV_TRY(lav_repair_frame(f->arena, &job, &repairs, f->err));
    LAV_EACH (change, repairs.changes)
        LAV_EACH (cell, cells)
            if (cell.row == change.row && lav_str_equal(cell.value, change.after))
                c->findings.items[cell_index].is_explained = true;
    return LAV_OK;
}

/* Kinds of value that don't belong */

static bool is_open(Finding finding) {
    return !finding.is_right && !finding.is_explained;
}

static void tell_suspect(const Case *c, size_t record, const char *why) {
    LAV_TELL(c->f->out, "suspect", c->table.name, c->table.ids.items[record], c->field, c->column, lav_word(c->f, why));
}

/* With "9" for each number, whatever its separators: "12.5 m2" is "9 m9". */
static LavSymbol shape_of(const LavFiring *f, LavSymbol value) {
    LavStr text = lav_str_of(f, value);
    LavBuf shape = {0};
    for (size_t at = 0; at < text.length; at++) {
        bool follows_digit = at && lav_ascii_is_digit(text.data[at - 1]), is_digit = lav_ascii_is_digit(text.data[at]);
        if (follows_digit && lav_ascii_is_one_of(text.data[at], ".,") && lav_ascii_is_digit(text.data[at + 1]))
            continue;
        if (!is_digit) lav_buf_putc(&shape, lav_ascii_lower(text.data[at]));
        if (is_digit && !(shape.length && shape.data[shape.length - 1] == '9')) lav_buf_putc(&shape, '9');
    }
    if (shape.failed) lav_arena_fail(f->arena);
    LavSymbol symbol = lav_symbol(f->in->symbols, lav_buf_str(&shape));
    lav_buf_free(&shape);
    return symbol;
}

/* That of most values, if it has a number in it; or else the empty one. */
static LavSymbol usual_shape(const Case *c, const LavSymbol *shapes) {
    LavMajority vote = {0};
    size_t present = 0, alike = 0;
    for (size_t i = 0; i < c->table.ids.count; i++)
        if (shapes[i]) lav_vote_for(&vote, shapes[i]);
    for (size_t i = 0; i < c->table.ids.count; i++) {
        present += shapes[i] != LAV_EMPTY_SYMBOL;
        alike += shapes[i] == vote.leader;
    }
    return 2 * alike > present && strchr(lav_text_of(c->f, vote.leader), '9') ? vote.leader : LAV_EMPTY_SYMBOL;
}

/* One case shows that a word, or a number with a unit, is no plain number. Other shapes may be a foreign postcode's. */
static bool is_shape_wrong(const Case *c, LavSymbol shape, LavSymbol usual) {
    const char *text = lav_text_of(c->f, shape);
    size_t wrong = 0;
    LAV_EACH (finding, c->findings) {
        if (shape_of(c->f, finding.verdict[LAV_VERDICT_READ]) != shape) continue;
        if (!is_open(finding)) return false;
        wrong++;
    }
    return wrong >= ENOUGH_TO_GENERALISE || !strchr(text, '9') || (lav_symbol_is(c->f, usual, "9") && *text == '9');
}

static void blame_shapes(Case *c) {
    const LavFiring *f = c->f;
    LavSymbol *shapes = LAV_LARGE_ARRAY(f->arena, LavSymbol, c->table.ids.count);
    if (!shapes) return;
    for (size_t i = 0; i < c->table.ids.count; i++) shapes[i] = shape_of(f, c->values[i]);
    LavSymbol usual = usual_shape(c, shapes);
    LAV_EACH (finding, c->findings) {
        LavSymbol shape = shape_of(f, finding.verdict[LAV_VERDICT_READ]);
        if (!usual || !is_open(finding) || shape == usual || !is_shape_wrong(c, shape, usual)) continue;
        const char *why = LAV_PHRASE(f->arena, "it looks like \"%s\", which is wrong",
                                     lav_text_of(f, finding.verdict[LAV_VERDICT_READ]));
        for (size_t i = 0; i < c->table.ids.count; i++)
            if (shapes[i] == shape) tell_suspect(c, i, why);
        LAV_EACH (other, c->findings)
            c->findings.items[other_index].is_explained |= shape_of(f, other.verdict[LAV_VERDICT_READ]) == shape;
    }
}

/* The least of the outliers, if a gap parts them from the other numbers, as it does not in a long tail. Otherwise, or
 * unless most values are numbers, NaN. With a `sign` of -1, all numbers count as their opposites. */
static double first_outlier(const Case *c, double sign) {
    LAV_VEC(double) numbers = {0};
    size_t present = 0;
    for (size_t i = 0; i < c->table.ids.count; i++) {
        double number = sign * lav_figure_of(c->f, c->values[i]);
        present += c->values[i] != LAV_EMPTY_SYMBOL;
        if (!isnan(number)) LAV_PUSH(c->f->arena, &numbers, number);
    }
    if (2 * numbers.count <= present) return NAN;
    LAV_SORT(numbers, lav_compare_doubles);
    double lower = numbers.items[numbers.count / 4], upper = numbers.items[numbers.count * 3 / 4];
    for (size_t i = numbers.count * 3 / 4 + 1; i < numbers.count; i++)
        if (numbers.items[i] > upper + FENCE * (upper - lower))
            return numbers.items[i] - numbers.items[i - 1] >= upper - lower ? numbers.items[i] : NAN;
    return NAN;
}

/* Where some outliers are wrong and none is right, all are wrong. */
static void blame_outliers(Case *c, double sign) {
    const LavFiring *f = c->f;
    double first = first_outlier(c, sign);
    size_t wrong = 0;
    LAV_EACH (finding, c->findings)
        if (finding.is_right && sign * lav_figure_of(f, finding.verdict[LAV_VERDICT_READ]) >= first) return;
    LAV_EACH (finding, c->findings) {
        if (!is_open(finding) || !(sign * lav_figure_of(f, finding.verdict[LAV_VERDICT_READ]) >= first)) continue;
        wrong++;
        c->findings.items[finding_index].is_explained = true;
    }
    if (wrong < ENOUGH_TO_GENERALISE) return;
    const char *why =
        LAV_PHRASE(f->arena, "outliers from %s %s are wrong",
                   lav_text_of(f, lav_symbol_of_number(f->in->symbols, sign * first)), sign > 0 ? "up" : "down");
    for (size_t i = 0; i < c->table.ids.count; i++)
        if (sign * lav_figure_of(f, c->values[i]) >= first) tell_suspect(c, i, why);
}

/* The whole */

static void tell_tally(const Case *c) {
    double right = 0, wrong = 0;
    LAV_EACH (finding, c->findings) {
        right += finding.is_right;
        wrong += is_open(finding);
    }
    if (right || wrong)
        LAV_TELL(c->f->out, "tally", c->table.name, c->field, c->column, lav_figure(c->f, right),
                 lav_figure(c->f, wrong));
}

static LavStatus judge(const LavFiring *f, const LavRawTable *table, const LavSymbol *first) {
    Case c = {f,
              *table,
              first[LAV_VERDICT_FIELD],
              first[LAV_VERDICT_COLUMN],
              lav_raw_values(table, first[LAV_VERDICT_FIELD]),
              {0}};
    if (!c.values) return LAV_OK;
    LAV_EACH_TUPLE (verdict, lav_input(f, "verdict")) {
        if (verdict[LAV_VERDICT_TABLE] != table->name || verdict[LAV_VERDICT_FIELD] != c.field ||
            verdict[LAV_VERDICT_COLUMN] != c.column)
            continue;
        if (verdict < first) return LAV_OK; /* it has been judged */
        add_finding(&c, verdict);
    }
    LAV_TRY(learn_rewritings(&c));
    blame_shapes(&c);
    blame_outliers(&c, 1);
    blame_outliers(&c, -1);
    tell_tally(&c);
    return LAV_OK;
}

/* Small numbers are in many fields by chance, so it takes more than one such find to make a match. */
static void look_elsewhere(const LavFiring *f, const LavRawTable *table, const LavSymbol *verdict) {
    const LavSymbol *record = LAV_RECALL(lav_input(f, "record"), table->name, verdict[LAV_VERDICT_RECORD]);
    if (!record || !verdict[LAV_VERDICT_VALUE] || !lav_symbol_is(f, verdict[LAV_VERDICT_KIND], "corrected")) return;
    LavSymbol basis =
        lav_word(f, lav_format(f->arena, "correction of %s", lav_text_of(f, verdict[LAV_VERDICT_RECORD])));
    LAV_EACH (field, table->fields) {
        if (field.name == verdict[LAV_VERDICT_FIELD] ||
            field.values[lav_count_of(f, record[2])] != verdict[LAV_VERDICT_VALUE])
            continue;
        LavSpread spread = lav_spread_of(f, field.values, table->ids.count, 1);
        double score = FOUND_ELSEWHERE * (1 - 2 / (1 + (double)spread.distinct));
        LAV_TELL(f->out, "evidence", table->name, field.name, verdict[LAV_VERDICT_COLUMN], basis, lav_figure(f, score));
    }
}

LavStatus lav_evaluate_feedback(const LavFiring *f) {
    const LavTuples *verdicts = lav_input(f, "verdict");
    LAV_EACH_TUPLE (verdict, lav_input(f, "row_verdict"))
        if (lav_symbol_is(f, verdict[2], "wrong")) LAV_TELL(f->out, "dropped", verdict[0], verdict[1]);
    LAV_EACH_TUPLE (first, verdicts) {
        LavRawTable table;
        if (LAV_RECALL(verdicts, first[LAV_VERDICT_TABLE]) != first) continue;
        LAV_TRY(lav_raw_table(f, first[LAV_VERDICT_TABLE], &table));
        LAV_EACH_TUPLE (verdict, verdicts) {
            if (verdict[LAV_VERDICT_TABLE] != table.name) continue;
            if (!is_exception(f, verdict)) look_elsewhere(f, &table, verdict);
            LAV_TRY(judge(f, &table, verdict));
        }
    }
    return LAV_OK;
}
