#include "lake/read/numbers.h"

#include <float.h>
#include <math.h>

#include "base/ascii.h"
#include "base/heap.h"
#include "profile/reading.h"
#include "sketch/quantiles.h"
#include "term/cursor.h"
#include "term/real.h"

enum { FEW_STRAYS = 3, STRAY_SHARE = 10, QUANTILE_CAPACITY = 128 };

/* Telling numbers */

/* As in $5, 5 € and 5%. */
static LavStr without_unit(LavStr text) {
    static const char *const units[] = {"%", "$", "€", "£", "¥"};
    for (size_t i = 0; i < LAV_COUNT(units); i++) {
        LavStr unit = lav_str(units[i]);
        if (text.length <= unit.length) continue;
        if (lav_take_text(&text, unit)) break;
        if (memcmp(text.data + text.length - unit.length, unit.data, unit.length) == 0) text.length -= unit.length;
    }
    return lav_str_trim(text);
}

/* NaN if it is none. */
static double read_number(LavArena *scratch, LavStr text, unsigned mark) {
    LavScaled scaled;
    double number;
    bool is_usual = mark == LAV_DECIMAL_POINT && text.data[0] != '0' && lav_scaled_read(text, &scaled);
    if (is_usual && lav_scaled_to_double(scaled, &number)) return number;
    LavMeanings meanings =
        lav_meanings(scratch, LAV_FAMILY_NUMBER, without_unit(lav_str_trim(text)), 1U << mark, false);
    lav_arena_reset(scratch);
    return meanings.valid & 1U << mark && isfinite(meanings.under[mark].place) ? meanings.under[mark].place : NAN;
}

typedef struct {
    double *numbers;
    uint32_t strays; /* values that are none */
    bool has_comma;  /* in some value */
} Reading;

/* Gives up once there are more strays than `most`. */
static Reading read_column(LavArena *arena, LavArena *scratch, const LavContents *contents,
                           const LavContentsColumn *column, unsigned mark, uint32_t most) {
    Reading reading = {.numbers = LAV_LARGE_ARRAY(arena, double, column->count)};
    for (uint32_t i = 0; reading.numbers && i < column->count && reading.strays <= most; i++) {
        LavStr text = lav_contents_text(contents, column->texts[i]);
        bool may_be_one = !lav_ascii_is_letter(text.data[0]) && !lav_ascii_is_letter(text.data[text.length - 1]);
        reading.numbers[i] = may_be_one ? read_number(scratch, text, mark) : NAN;
        reading.strays += isnan(reading.numbers[i]) != 0;
        reading.has_comma |= may_be_one && memchr(text.data, ',', text.length);
    }
    return reading;
}

static void judge_column(LavArena *arena, LavArena *scratch, const LavContents *contents, LavContentsColumn *column,
                         bool suggests_commas) {
    column->holding = column->count ? LAV_HOLDS_TEXT : LAV_HOLDS_NOTHING;
    if (!column->count) return;
    uint32_t most = column->count / STRAY_SHARE > FEW_STRAYS ? column->count / STRAY_SHARE : FEW_STRAYS;
    if (2 * most >= column->count) most = (column->count - 1) / 2;
    Reading best = read_column(arena, scratch, contents, column, LAV_DECIMAL_POINT, most);
    if (best.has_comma && (best.strays || suggests_commas)) {
        Reading other = read_column(arena, scratch, contents, column, LAV_DECIMAL_COMMA, most);
        if (other.strays < best.strays + suggests_commas) best = other;
    }
    if (best.strays > most || !best.numbers) return;
    column->numbers = best.numbers;
    column->holding = LAV_HOLDS_INTEGERS;
    for (uint32_t i = 0; i < column->count; i++)
        if (best.numbers[i] > floor(best.numbers[i])) column->holding = LAV_HOLDS_FRACTIONS;
}

/* Their spread */

typedef struct {
    LAV_VEC(size_t) columns;
    uint64_t **uses; /* for each of those: in how many rows each value is */
} Census;

static void count_uses(void *context, const uint32_t *row) {
    const Census *census = context;
    LAV_EACH (column, census->columns)
        if (row[column] != LAV_NO_VALUE) census->uses[column_index][row[column]]++;
}

static void find_spread(LavArena *scratch, LavContentsColumn *column, const uint64_t *uses) {
    LavQuantiles quantiles = {.arena = scratch, .capacity = QUANTILE_CAPACITY};
    for (uint32_t i = 0; i < column->count; i++) /* a value that is only in lists is in no row */
        if (!isnan(column->numbers[i])) lav_quantiles_add(&quantiles, column->numbers[i], uses[i] ? uses[i] : 1);
    LavRanks ranks = lav_quantiles_rank(scratch, &quantiles);
    for (int step = 0; step <= LAV_SPREAD_STEPS; step++) {
        double quantile = lav_ranks_quantile(&ranks, (double)step / LAV_SPREAD_STEPS);
        column->spread.at[step] = (float)fmax(-FLT_MAX, fmin(FLT_MAX, quantile));
    }
    lav_arena_reset(scratch);
    for (uint32_t i = 0; i < column->count; i++) {
        double distance = column->numbers[i] - lav_median_of(&column->spread);
        if (!isnan(distance)) column->squares += (double)uses[i] * distance * distance;
    }
}

LavStatus lav_find_numbers(LavArena *scratch, LavContents *contents, bool suggests_commas, const LavMonitor *monitor,
                           LavError **err) {
    LavArena *brief = lav_inner_arena(scratch);
    Census census = {.uses = LAV_NEW_ARRAY(scratch, uint64_t *, contents->columns.count)};
    LAV_TRY(lav_arena_status(scratch, err));
    for (size_t i = 0; i < contents->columns.count; i++) {
        LavContentsColumn *column = &contents->columns.items[i];
        LAV_TRY(lav_check_interrupt(monitor, err));
        judge_column(scratch, brief, contents, column, suggests_commas);
        if (!column->numbers) continue;
        census.uses[census.columns.count] = LAV_LARGE_ARRAY(scratch, uint64_t, column->count);
        LAV_PUSH(scratch, &census.columns, i);
    }
    LAV_TRY(lav_arena_status(scratch, err));
    if (census.columns.count) LAV_TRY(lav_cells_visit(contents->cells, count_uses, &census, monitor, err));
    LAV_EACH (column, census.columns) find_spread(brief, &contents->columns.items[column], census.uses[column_index]);
    return lav_arena_status(brief, err);
}
