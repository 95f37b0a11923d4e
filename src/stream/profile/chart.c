#include "stream/profile/chart.h"

#include <inttypes.h>
#include <math.h>

#include "base/clock.h"
#include "base/words.h"
#include "stream/profile/figures.h"
#include "stream/profile/listing.h"
#include "stream/profile/views.h"

enum { MOST_COLUMNS = 48, MOST_LANES = 40, NAMED_VALUES = 3, LANE = 3 * LAV_CANVAS_LINE, GAP = 10, SWATCH = 10 };
enum { LEGEND = LAV_PLOT_RIGHT + GAP, LEGEND_ROOM = LAV_CANVAS_WIDTH - LEGEND - LAV_CANVAS_MARGIN };

#define BLUE "#0969da"
#define PALE_BLUE "#b6d7fb"
#define GREY "#d0d7de"
#define RED "#cf222e"

static const char *const value_colours[NAMED_VALUES] = {BLUE, "#e8a33d", "#3fa37c"};

typedef struct {
    LavInterval when;
    LavStreamSummary sum;
} Column;

typedef struct {
    LavCanvas *canvas;
    LavArena *arena;
    const LavProfiler *stream;
    LavStreamSummary whole;
    LAV_VEC(Column) columns;
} Chart;

/* Only what is drawn is kept, since a stream may be very wide. */
static LavStreamSummary sum_of_lanes(Chart *chart, LavInterval when) {
    LavStreamSummary kept = {.arena = chart->arena};
    LavArena *scratch = lav_arena_new();
    LavStreamSummary all = scratch ? lav_timeline_sum(scratch, &chart->stream->timeline, when) : kept;
    if (all.fields.count > MOST_LANES) all.fields.count = MOST_LANES;
    if (!scratch || lav_arena_failed(scratch)) lav_arena_fail(chart->arena);
    lav_summary_merge(&kept, &all);
    lav_arena_free(scratch);
    return kept;
}

/* A column is a bucket, or several where they would be too narrow to read. */
static void make_columns(Chart *chart) {
    const LavTimeline *timeline = &chart->stream->timeline;
    LavInterval all = chart->canvas->when, last = {0, all.from};
    LavTime span = timeline->span;
    while (chart->canvas->axis.length / span > MOST_COLUMNS) span = lav_coarser_span(span);
    LAV_EACH (bucket, timeline->buckets) {
        if (bucket.when.to <= last.to || bucket.when.from >= all.to) continue;
        last = lav_interval_hull(bucket.when, lav_grid_cell(bucket.when.from, span));
        last = (LavInterval){last.from < all.from ? all.from : last.from, last.to > all.to ? all.to : last.to};
        Column column = {last, sum_of_lanes(chart, last)};
        lav_summary_merge(&chart->whole, &column.sum);
        LAV_PUSH(chart->arena, &chart->columns, column);
    }
}

/* Lanes */

/* Between two shares of the lane's height. */
static LavCanvasBox box_of(const Chart *chart, LavInterval when, double low, double high) {
    const LavCanvas *canvas = chart->canvas;
    int bottom = canvas->top + LANE;
    return (LavCanvasBox){lav_canvas_x(canvas, when.from), bottom - (int)lround(high * LANE),
                          lav_canvas_x(canvas, when.to) - 1, bottom - (int)lround(low * LANE)};
}

static void put_bar(Chart *chart, const Column *column, LavCanvasBox box, const char *colour, const char *what) {
    lav_canvas_box(chart->canvas, box, colour,
                   LAV_PHRASE(chart->arena, "%s: %s", lav_interval_text(chart->arena, column->when), what));
}

static void begin_lane(Chart *chart, const char *name, const char *remark) {
    enum { ROOM = LAV_PLOT_LEFT - GAP - LAV_CANVAS_MARGIN };
    LavCanvas *canvas = chart->canvas;
    int middle = canvas->top + LANE / 2;
    lav_canvas_box(canvas, box_of(chart, canvas->when, 0, 1), LAV_PAPER, NULL);
    lav_canvas_text(canvas, LAV_PLOT_LEFT - GAP, middle - LAV_CANVAS_LINE / 2, "end", LAV_INK, ROOM, name);
    lav_canvas_text(canvas, LAV_PLOT_LEFT - GAP, middle + LAV_CANVAS_LINE / 2, "end", LAV_FAINT_INK, ROOM, remark);
}

/* `line` is from 0 to 2, and `colour` may be NULL. */
static void put_legend(Chart *chart, int line, const char *colour, const char *text) {
    int y = chart->canvas->top + line * LAV_CANVAS_LINE + LAV_CANVAS_LINE / 2,
        indent = colour ? SWATCH + SWATCH / 2 : 0;
    if (colour)
        lav_canvas_box(chart->canvas, (LavCanvasBox){LEGEND, y - SWATCH / 2, LEGEND + SWATCH, y + SWATCH / 2}, colour,
                       NULL);
    lav_canvas_text(chart->canvas, LEGEND + indent, y, "start", LAV_FAINT_INK, LEGEND_ROOM - indent, text);
}

/* In a millisecond. */
static double rate_of(const Column *column) {
    return (double)column->sum.records * LAV_TIME_MS / (double)(column->when.to - column->when.from);
}

typedef struct {
    const char *name;
    double milliseconds;
} RateUnit;

/* The shortest that has a record at that rate. */
static RateUnit unit_for(double rate) {
    static const RateUnit units[] = {{"a second", LAV_SECOND},
                                     {"a minute", LAV_MINUTE},
                                     {"an hour", LAV_HOUR},
                                     {"a day", LAV_DAY},
                                     {"a year", 365.0 * LAV_DAY}};
    size_t i = 0;
    while (i + 1 < LAV_COUNT(units) && rate * units[i].milliseconds < 1) i++;
    return units[i];
}

static void draw_rate(Chart *chart) {
    double highest = 0;
    LAV_EACH (column, chart->columns) highest = fmax(highest, rate_of(&column));
    RateUnit unit = unit_for(highest);
    begin_lane(chart, "records", unit.name);
    LAV_EACH (column, chart->columns)
        put_bar(chart, &column, box_of(chart, column.when, 0, rate_of(&column) / highest), LAV_FAINT_INK,
                lav_amount(chart->arena, column.sum.records, "record"));
    put_legend(chart, 0, NULL, lav_rounded_text(chart->arena, highest * unit.milliseconds));
    put_legend(chart, 2, NULL, "0");
}

/* All NaN if there are no numbers. */
typedef struct {
    double low, median, high;
} Spread;

static Spread spread_of(Chart *chart, const Column *column, size_t attribute) {
    const LavFieldSketch *field = lav_summary_find(&column->sum, attribute);
    LavRanks ranks = field ? lav_quantiles_rank(chart->arena, &field->numbers) : (LavRanks){0};
    return (Spread){lav_ranks_quantile(&ranks, 0.05), lav_ranks_quantile(&ranks, 0.5),
                    lav_ranks_quantile(&ranks, 0.95)};
}

/* Halved, since the width of a range may be beyond a double. */
static double height_of(double number, Spread all) {
    return all.high > all.low ? (number / 2 - all.low / 2) / (all.high / 2 - all.low / 2) : 0.5;
}

static void draw_numbers(Chart *chart, size_t attribute) {
    Spread all = {NAN, NAN, NAN};
    LAV_EACH (column, chart->columns) {
        Spread spread = spread_of(chart, &column, attribute);
        all = (Spread){fmin(all.low, spread.low), NAN, fmax(all.high, spread.high)};
    }
    LAV_EACH (column, chart->columns) {
        Spread spread = spread_of(chart, &column, attribute);
        if (isnan(spread.median)) continue;
        const char *gist = lav_field_gist(chart->arena, lav_summary_find(&column.sum, attribute));
        LavCanvasBox median = box_of(chart, column.when, 0, height_of(spread.median, all));
        put_bar(chart, &column, box_of(chart, column.when, height_of(spread.low, all), height_of(spread.high, all)),
                PALE_BLUE, gist);
        put_bar(chart, &column, (LavCanvasBox){median.left, median.top - 1, median.right, median.top + 1}, BLUE, gist);
    }
    put_legend(chart, 0, NULL, lav_rounded_text(chart->arena, all.high));
    put_legend(chart, 1, PALE_BLUE, "5% to 95%, and median");
    put_legend(chart, 2, NULL, lav_rounded_text(chart->arena, all.low));
}

/* The bar is as high as the share of records with a value, and is divided as the values are. */
static void draw_shares(Chart *chart, const Column *column, const LavFieldSketch *field, const LavCounter *named,
                        size_t count) {
    double present = (double)field->present / (double)column->sum.records, low = 0;
    const char *tip = LAV_PHRASE(chart->arena, "in %s of the records; %s",
                                 lav_percent_text(chart->arena, field->present, column->sum.records),
                                 lav_field_gist(chart->arena, field));
    put_bar(chart, column, box_of(chart, column->when, 0, present), GREY, tip);
    for (size_t i = 0; i < count; i++) {
        const LavCounter *counter = lav_text_tally_find(&field->frequent.tally, named[i].hash);
        if (!counter) continue;
        double high = low + present * (double)counter->count / (double)lav_field_values(field);
        put_bar(chart, column, box_of(chart, column->when, low, high), value_colours[i], tip);
        low = high;
    }
}

static void draw_values(Chart *chart, size_t attribute, const LavFieldSketch *whole) {
    enum { VISIBLE = 50 }; /* one in so many */
    LavCounter named[NAMED_VALUES];
    size_t count = lav_frequent_top(&whole->frequent, named, NAMED_VALUES);
    while (count && (named[count - 1].count < 2 || named[count - 1].count * VISIBLE < lav_field_values(whole))) count--;
    LAV_EACH (column, chart->columns) {
        const LavFieldSketch *field = lav_summary_find(&column.sum, attribute);
        if (field) draw_shares(chart, &column, field, named, count);
    }
    for (size_t i = 0; i < count && i < NAMED_VALUES; i++)
        put_legend(chart, NAMED_VALUES - 1 - (int)i, value_colours[i],
                   lav_short_text(chart->arena, lav_text_tally_text(&whole->frequent.tally, &named[i])));
    if (count) return;
    put_legend(chart, 1, GREY,
               LAV_PHRASE(chart->arena, "%s%" PRIu64 " distinct",
                          lav_value_set_is_whole(&whole->values) ? "" : "about ", lav_field_distinct(whole)));
}

static void mark_drift(Chart *chart, const LavStreamHistory *history, size_t stream, size_t attribute) {
    LavCanvas *canvas = chart->canvas;
    LAV_EACH (drift, history->drifts.findings) {
        if (drift.stream != stream || drift.attribute != attribute || !lav_intervals_meet(drift.when, canvas->when))
            continue;
        LavCanvasBox span = box_of(chart, drift.when, 0, 1);
        const char *tip = lav_drift_sentence(chart->arena, history, &drift);
        lav_canvas_box(canvas, (LavCanvasBox){span.left, span.top - 4, span.right, span.top - 1}, RED, tip);
        lav_canvas_box(canvas, (LavCanvasBox){span.right, span.top - 4, span.right + 2, span.bottom}, RED, tip);
    }
}

static void draw_stream(Chart *chart, const LavStreamHistory *history, size_t stream) {
    LavCanvas *canvas = chart->canvas;
    size_t lanes = chart->stream->attributes.count;
    make_columns(chart);
    lav_canvas_heading(canvas, chart->stream->name, lav_amount(chart->arena, chart->whole.records, "record"));
    if (!chart->whole.records) return;
    draw_rate(chart);
    LAV_EACH (field, chart->whole.fields) {
        if (!field) continue;
        canvas->top += LANE + GAP;
        begin_lane(chart, chart->stream->attributes.items[field_index]->name.data, lav_field_type(chart->arena, field));
        lav_field_family(field) == LAV_OF_NUMBERS ? draw_numbers(chart, field_index)
                                                  : draw_values(chart, field_index, field);
        mark_drift(chart, history, stream, field_index);
    }
    canvas->top += LANE + 2;
    lav_canvas_axis(canvas);
    if (lanes > MOST_LANES)
        lav_canvas_heading(canvas, "",
                           LAV_PHRASE(chart->arena, "%zu more attributes are not drawn", lanes - MOST_LANES));
    if (chart->whole.unprofiled) lav_canvas_heading(canvas, "", "further attributes are not profiled");
}

void lav_chart_profiles(LavCanvas *canvas, const LavStreamHistory *history) {
    const char *marks = history->drifts.forgotten ? "red marks the latest drifts" : "red marks drift";
    lav_canvas_heading(canvas, "Profiles",
                       LAV_PHRASE(canvas->arena, "%s; %s", lav_interval_text(canvas->arena, canvas->when), marks));
    LAV_EACH (stream, history->streams) {
        LavArena *arena = lav_arena_new();
        if (arena) draw_stream(&(Chart){canvas, arena, stream, {.arena = arena}, {0}}, history, stream_index);
        if (!arena || lav_arena_failed(arena)) lav_arena_fail(canvas->arena);
        lav_arena_free(arena);
    }
}
