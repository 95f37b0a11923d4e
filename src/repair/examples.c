#include "repair/examples.h"

#include "base/map.h"
#include "repair/slip.h"
#include "term/cursor.h"

#define ABOUT_ROW "Add a column \"row\" with the number of each corrected row, from 1."

enum { SAME = 2, ALIKE = 1 }; /* what a cell adds to the likeness of two rows */

typedef struct {
    LavArena *arena;
    const LavFrame *frame, *examples;
    const LavFramedTable *held;
    uint32_t row_column; /* of the examples; may be LAV_NOT_THERE */
    uint32_t *columns;   /* for each of the examples', the table's, or LAV_NOT_THERE */
    uint32_t key;        /* of the examples; their width if there is none */
    uint32_t *values;    /* of one example, by the table's numbers */
    LavMap corrected;    /* by place, to the example's text */
    LavCorrections *out;
    LavError **err;
} Tying;

static LavWhere line_of(const Tying *t, uint32_t example) {
    return (LavWhere){t->held->name, t->held->lines.items[example], 0};
}

/* One of the examples' columns that the table lacks. */
static uint32_t own_column(const Tying *t, const char *name) {
    return lav_frame_find(t->frame, name) == LAV_NOT_THERE ? lav_frame_find(t->examples, name) : LAV_NOT_THERE;
}

static LavStatus add(Tying *t, uint32_t example, LavCellPlace place, LavStr value) {
    LavStr key = {lav_memdup(t->arena, &place, sizeof place), sizeof place};
    if (!key.data) return lav_fail_nomem(t->err);
    const LavStr *earlier = lav_map_get(&t->corrected, key);
    if (earlier && !lav_str_equal(*earlier, value))
        return lav_fail(t->err, LAV_ERR_SOURCE, line_of(t, example), "Keep one of the two.",
                        "an earlier example gives row %u another %s", place.row + 1, t->frame->names[place.column]);
    const LavStr *kept = earlier ? NULL : lav_memdup(t->arena, &value, sizeof value);
    if (kept && lav_map_put(t->arena, &t->corrected, key, kept))
        LAV_PUSH(t->arena, t->out, (LavCorrection){place.row, place.column, value});
    return lav_arena_status(t->arena, t->err);
}

/* A spreadsheet may have made it "7.0". */
static LavStatus read_row_number(const Tying *t, uint32_t example, uint32_t column, uint32_t *out) {
    LavStr text = lav_str_trim(lav_frame_text(t->examples, example, column)), rest = text;
    uint64_t number = 0;
    for (int digit; number <= t->frame->height && lav_take_number(&rest, 1, &digit);)
        number = 10 * number + (unsigned)digit;
    if (lav_take_char(&rest, '.')) rest = lav_without_trailing_zeros(rest);
    *out = (uint32_t)number - 1;
    if (!rest.length && number && number <= t->frame->height) return LAV_OK;
    return lav_fail(t->err, LAV_ERR_SOURCE, line_of(t, example),
                    LAV_PHRASE(t->arena, "Rows are numbered from 1 to %u, without the header.", t->frame->height),
                    "the table has no row \"%.*s\"", LAV_STR_ARGS(text));
}

/* Cells */

static LavStatus read_cell(Tying *t, uint32_t example, uint32_t column, uint32_t after) {
    LavCellPlace place;
    LAV_TRY(read_row_number(t, example, lav_frame_find(t->examples, "row"), &place.row));
    const char *name = lav_str_copy(t->arena, lav_frame_text(t->examples, example, column)).data;
    if (!name) return lav_fail_nomem(t->err);
    place.column = lav_frame_find(t->frame, name);
    if (place.column == LAV_NOT_THERE)
        return lav_frame_fail_column(t->arena, t->frame, name, line_of(t, example), t->err);
    return add(t, example, place, lav_frame_text(t->examples, example, after));
}

/* Rows */

/* Names count unless some are unknown, and none is out of its place. */
static LavStatus match_columns(Tying *t) {
    uint32_t unknown = LAV_NOT_THERE, position = 0;
    bool is_in_order = true;
    for (uint32_t i = 0; i < t->examples->width; i++) {
        t->columns[i] = lav_frame_find(t->frame, t->examples->names[i]);
        if (i == t->row_column) continue;
        if (t->columns[i] == LAV_NOT_THERE && unknown == LAV_NOT_THERE) unknown = i;
        is_in_order &= t->columns[i] == LAV_NOT_THERE || t->columns[i] == position;
        position++;
    }
    if (unknown == LAV_NOT_THERE) return LAV_OK;
    if (!is_in_order || position != t->frame->width)
        return lav_frame_fail_column(t->arena, t->frame, t->examples->names[unknown], (LavWhere){t->held->name, 1, 0},
                                     t->err);
    for (uint32_t i = 0, next = 0; i < t->examples->width; i++)
        if (i != t->row_column) t->columns[i] = next++;
    return LAV_OK;
}

static uint32_t value_in_table(const Tying *t, uint32_t example, uint32_t column) {
    return lav_number_of(t->frame->columns[t->columns[column]].texts, lav_frame_text(t->examples, example, column));
}

static bool is_key(const Tying *t, uint32_t column) {
    if (t->columns[column] == LAV_NOT_THERE || lav_frame_values(t->frame, t->columns[column]) != t->frame->height + 1)
        return false;
    for (uint32_t example = 0; example < t->examples->height; example++) {
        uint32_t value = value_in_table(t, example, column);
        if (value == LAV_BLANK || value == LAV_UNNUMBERED) return false;
    }
    return true;
}

static bool are_alike(LavStr a, LavStr b) {
    if (!a.length || !b.length) return false;
    return memmem(a.data, a.length, b.data, b.length) || memmem(b.data, b.length, a.data, a.length) ||
           lav_typo(a, b).likeness;
}

/* 0 unless it may be `least` or more. */
static unsigned likeness(const Tying *t, uint32_t example, uint32_t row, unsigned least) {
    unsigned score = 0, open = 0;
    for (uint32_t i = 0; i < t->examples->width; i++)
        *(lav_frame_cell(t->frame, row, t->columns[i]) == t->values[i] ? &score : &open) += 1;
    score *= SAME;
    if (score + open * ALIKE < least) return 0;
    for (uint32_t i = 0; i < t->examples->width; i++)
        if (lav_frame_cell(t->frame, row, t->columns[i]) != t->values[i])
            score += ALIKE *
                     are_alike(lav_frame_text(t->frame, row, t->columns[i]), lav_frame_text(t->examples, example, i));
    return score;
}

static bool are_twins(const Tying *t, uint32_t a, uint32_t b) {
    for (uint32_t i = 0; i < t->examples->width; i++)
        if (lav_frame_cell(t->frame, a, t->columns[i]) != lav_frame_cell(t->frame, b, t->columns[i])) return false;
    return true;
}

/* Its cells must be alike on average. Of rows that are the same, it takes the first. */
static LavStatus find_likest(Tying *t, uint32_t example, uint32_t *out) {
    unsigned best = t->examples->width * ALIKE;
    uint32_t rival = *out = LAV_NOT_THERE;
    for (uint32_t i = 0; i < t->examples->width; i++) t->values[i] = value_in_table(t, example, i);
    for (uint32_t row = 0; row < t->frame->height; row++) {
        unsigned score = likeness(t, example, row, best);
        if (score > best || (score == best && *out == LAV_NOT_THERE)) {
            best = score;
            *out = row;
            rival = LAV_NOT_THERE;
        } else if (score == best && rival == LAV_NOT_THERE && !are_twins(t, *out, row)) {
            rival = row;
        }
    }
    if (*out == LAV_NOT_THERE)
        return lav_fail(t->err, LAV_ERR_SOURCE, line_of(t, example), ABOUT_ROW,
                        "no row of the table is like this example");
    if (rival == LAV_NOT_THERE) return LAV_OK;
    return lav_fail(t->err, LAV_ERR_SOURCE, line_of(t, example), ABOUT_ROW, "this example is as like row %u as row %u",
                    *out + 1, rival + 1);
}

/* A key's values were numbered row by row, after the empty one. */
static LavStatus read_row(Tying *t, uint32_t example) {
    uint32_t row;
    if (t->row_column != LAV_NOT_THERE) {
        LAV_TRY(read_row_number(t, example, t->row_column, &row));
    } else if (t->key < t->examples->width) {
        row = value_in_table(t, example, t->key) - 1;
    } else {
        LAV_TRY(find_likest(t, example, &row));
    }
    for (uint32_t i = 0; i < t->examples->width; i++)
        if (i != t->row_column)
            LAV_TRY(add(t, example, (LavCellPlace){row, t->columns[i]}, lav_frame_text(t->examples, example, i)));
    return LAV_OK;
}

static bool is_blank_row(const LavFrame *frame, uint32_t row) {
    for (uint32_t i = 0; i < frame->width; i++)
        if (lav_frame_cell(frame, row, i) != LAV_BLANK) return false;
    return true;
}

LavStatus lav_read_examples(LavArena *arena, const LavFrame *frame, const LavFramedTable *examples,
                            const LavMonitor *monitor, LavCorrections *out, LavError **err) {
    Tying t = {.arena = arena, .frame = frame, .examples = examples->frame, .held = examples, .out = out, .err = err};
    t.row_column = own_column(&t, "row");
    t.columns = LAV_NEW_ARRAY(arena, uint32_t, t.examples->width);
    t.values = LAV_NEW_ARRAY(arena, uint32_t, t.examples->width);
    LAV_TRY(lav_arena_status(arena, err));
    uint32_t column = lav_frame_find(t.examples, "column"), after = lav_frame_find(t.examples, "after");
    bool has_cells = lav_frame_find(t.examples, "row") != LAV_NOT_THERE && column != LAV_NOT_THERE &&
                     after != LAV_NOT_THERE && (own_column(&t, "column") == column || own_column(&t, "after") == after);
    if (!has_cells) LAV_TRY(match_columns(&t));
    while (!has_cells && t.key < t.examples->width && !is_key(&t, t.key)) t.key++;
    for (uint32_t i = 0; i < t.examples->height; i++) {
        if (!is_blank_row(t.examples, i)) LAV_TRY(has_cells ? read_cell(&t, i, column, after) : read_row(&t, i));
        LAV_TRY(lav_check_interrupt(monitor, err));
    }
    return LAV_OK;
}
