#include "lake/read/sketches.h"

#include <float.h>
#include <math.h>

#include "base/heap.h"
#include "lake/read/numbers.h"

/* A sketch has a mean for each key and numeric column, so those of a wide table could be far larger than it. */
enum { MOST_SKETCHES = 32, MEANS_FOR_ANY = 1 << 20, MEANS_A_CELL = 4, MOST_MEANS = 1 << 24 };

/* A row is extreme if it has this share of some column's squares. */
#define EXTREME 0.001F
enum { MOST_EXTREMES = LAV_SKETCHED_KEYS / 8, SAMPLED_KEYS = LAV_SKETCHED_KEYS / 10 * 8 };

typedef struct {
    double sum, count;
} Total;

typedef struct {
    size_t column;
    uint32_t *keys; /* for each value, its key's number plus one, or 0 */
    float *shares;  /* for each value, the greatest such of its rows; NULL if the sketch has every value */
    Total *totals;  /* by key, and then by numeric column */
} Draft;

typedef struct {
    LavCollecting how;
    LavContents *contents;
    LAV_VEC(size_t) numeric;
    LAV_VEC(Draft) drafts;
    uint64_t room; /* for means */
    bool has_sample;
} Sketcher;

/* Choosing the keys */

static void draft_sketch(Sketcher *s, size_t index) {
    LavContentsColumn *column = &s->contents->columns.items[index];
    size_t count = column->count < LAV_SKETCHED_KEYS ? column->count : LAV_SKETCHED_KEYS;
    size_t means = count * s->numeric.count;
    bool has_others = s->numeric.count > lav_holds_numbers(column->holding);
    if (count < LAV_FEWEST_KEYS || !has_others || means > s->room || s->drafts.count == MOST_SKETCHES) return;
    s->room -= means;
    s->has_sample |= count < column->count;
    column->sketch.keys = LAV_NEW_ARRAY(s->how.arena, uint64_t, count);
    column->sketch.means = LAV_NEW_ARRAY(s->how.arena, float, means);
    Draft draft = {index, LAV_LARGE_ARRAY(s->how.scratch, uint32_t, column->count),
                   count < column->count ? LAV_LARGE_ARRAY(s->how.scratch, float, column->count) : NULL,
                   LAV_LARGE_ARRAY(s->how.scratch, Total, means)};
    LAV_PUSH(s->how.scratch, &s->drafts, draft);
}

static void weigh_row(void *context, const uint32_t *row) {
    const Sketcher *s = context;
    double greatest = 0;
    LAV_EACH (index, s->numeric) {
        const LavContentsColumn *column = &s->contents->columns.items[index];
        double distance = lav_number_in(s->contents, row, index) - lav_median_of(&column->spread);
        if (distance * distance > greatest * column->squares) greatest = fmin(1, distance * distance / column->squares);
    }
    if (greatest < EXTREME) return;
    LAV_EACH (draft, s->drafts)
        if (draft.shares && row[draft.column] != LAV_NO_VALUE)
            draft.shares[row[draft.column]] = fmaxf(draft.shares[row[draft.column]], (float)greatest);
}

static void take_key(LavContentsColumn *column, Draft draft, uint32_t value) {
    if (draft.keys[value] || column->sketch.count == LAV_SKETCHED_KEYS) return;
    column->sketch.keys[column->sketch.count++] = column->hashes[value];
    draft.keys[value] = column->sketch.count;
}

static void take_extremes(LavContentsColumn *column, Draft draft) {
    float least = EXTREME / 2;
    for (size_t count = SIZE_MAX; count > MOST_EXTREMES;) {
        least *= 2;
        count = 0;
        for (uint32_t i = 0; i < column->count; i++) count += draft.shares[i] >= least;
    }
    for (uint32_t i = 0; i < column->count; i++)
        if (draft.shares[i] >= least) take_key(column, draft, i);
    column->sketch.extremes = column->sketch.count;
}

/* Hashes are uniform, so about as many as are meant to pass, and hardly ever more than there is room for. */
static void take_keys(LavContentsColumn *column, Draft draft) {
    uint64_t greatest = draft.shares ? UINT64_MAX / column->count * SAMPLED_KEYS : UINT64_MAX;
    if (draft.shares) take_extremes(column, draft);
    for (uint32_t i = 0; i < column->count; i++)
        if (column->hashes[i] <= greatest) take_key(column, draft, i);
}

/* Their means */

static void add_row(void *context, const uint32_t *row) {
    const Sketcher *s = context;
    LAV_EACH (draft, s->drafts) {
        uint32_t key = row[draft.column] == LAV_NO_VALUE ? 0 : draft.keys[row[draft.column]];
        if (!key) continue;
        Total *totals = draft.totals + (key - 1) * s->numeric.count;
        LAV_EACH (column, s->numeric) {
            double number = lav_number_in(s->contents, row, column);
            if (isnan(number)) continue;
            totals[column_index].sum += number;
            totals[column_index].count++;
        }
    }
}

static double distance_of(Total total, double median) {
    return total.count > 0 ? total.sum / total.count - median : NAN;
}

/* A float has seven digits and a narrow range. So it gets a mean's distance from its column's median, as a share of the
 * greatest. */
static void take_means(const Sketcher *s, Draft draft) {
    const LavKeySketch *sketch = &s->contents->columns.items[draft.column].sketch;
    size_t width = s->numeric.count;
    LAV_EACH (column, s->numeric) {
        const Total *totals = draft.totals + column_index;
        double median = lav_median_of(&s->contents->columns.items[column].spread), greatest = DBL_MIN;
        for (size_t key = 0; key < sketch->count; key++) {
            double distance = fabs(distance_of(totals[key * width], median));
            if (distance > greatest) greatest = distance;
        }
        for (size_t key = 0; key < sketch->count; key++)
            sketch->means[column_index * sketch->count + key] =
                (float)(distance_of(totals[key * width], median) / greatest);
    }
}

LavStatus lav_sketch_keys(LavCollecting how, LavContents *contents, LavError **err) {
    Sketcher s = {how, contents, .room = MEANS_FOR_ANY + MEANS_A_CELL * contents->rows * contents->columns.count};
    if (s.room > MOST_MEANS) s.room = MOST_MEANS;
    LAV_EACH (column, contents->columns)
        if (lav_holds_numbers(column.holding)) LAV_PUSH(how.scratch, &s.numeric, column_index);
    for (LavHolding holding = LAV_HOLDS_TEXT; holding <= LAV_HOLDS_INTEGERS; holding++) {
        LAV_EACH (column, contents->columns)
            if (column.holding == holding) draft_sketch(&s, column_index);
    }
    LAV_TRY(lav_arena_status(how.arena, err));
    LAV_TRY(lav_arena_status(how.scratch, err));
    if (s.has_sample) LAV_TRY(lav_cells_visit(contents->cells, weigh_row, &s, how.monitor, err));
    LAV_EACH (draft, s.drafts) take_keys(&contents->columns.items[draft.column], draft);
    if (s.drafts.count) LAV_TRY(lav_cells_visit(contents->cells, add_row, &s, how.monitor, err));
    LAV_EACH (draft, s.drafts) take_means(&s, draft);
    return LAV_OK;
}
