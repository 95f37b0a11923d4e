#include "stream/profile/views.h"

#include <inttypes.h>
#include <math.h>

#include "base/words.h"
#include "stream/profile/figures.h"
#include "term/real.h"

static const char *attribute_columns[] = {"from",    "to",     "stream",   "attribute", "type", "records",
                                          "missing", "values", "distinct", "min",       "p05",  "median",
                                          "p95",     "max",    "mean",     "deviation", "exact"};
static const char *value_columns[] = {"from", "to", "stream", "attribute", "value", "count", "at_most"};
static const char *bucket_columns[] = {"from", "to", "stream", "span", "records"};
static const char *drift_columns[] = {"from", "to", "stream", "attribute", "change", "share", "detail"};

LavTexts lav_stream_view_columns(LavStreamProfileView view) {
    switch (view) {
    case LAV_STREAM_VALUES: return (LavTexts){value_columns, LAV_COUNT(value_columns), 0};
    case LAV_STREAM_BUCKETS: return (LavTexts){bucket_columns, LAV_COUNT(bucket_columns), 0};
    case LAV_STREAM_DRIFT: return (LavTexts){drift_columns, LAV_COUNT(drift_columns), 0};
    default: return (LavTexts){attribute_columns, LAV_COUNT(attribute_columns), 0};
    }
}

static void begin_row(LavListing *rows, LavInterval when, const LavProfiler *stream, size_t attribute) {
    lav_list_interval(rows, when);
    lav_list_text(rows, stream->name);
    lav_list_term(rows, lav_string(stream->attributes.items[attribute]->name));
}

static void skip_cells(LavListing *rows, size_t count) {
    while (count--) lav_list_text(rows, NULL);
}

/* Attributes */

/* The last digits of a sum depend on its order. */
static double steady(double real) {
    enum { DIGITS = 10 };
    return isfinite(real) ? lav_real_rounded(real, DIGITS) : NAN;
}

/* Rounding must not carry it out of the range. */
static double mean_of(const LavFieldSketch *field) {
    double mean = steady(lav_moments_mean(&field->moments));
    return isnan(mean) ? mean : fmin(fmax(mean, field->numbers.least), field->numbers.greatest);
}

/* From 2^53 on, several integers are one double. */
static bool is_exact(const LavFieldSketch *field) {
    const LavQuantiles *numbers = &field->numbers;
    bool is_rounded = numbers->count && fmax(-numbers->least, numbers->greatest) >= 0x1p53;
    return lav_value_set_is_whole(&field->values) && !numbers->is_compacted && !is_rounded;
}

static void list_numbers(LavListing *rows, const LavFieldSketch *field) {
    static const double shares[] = {0, 0.05, 0.5, 0.95, 1};
    LavRanks ranks = lav_quantiles_rank(rows->arena, &field->numbers);
    for (size_t i = 0; i < LAV_COUNT(shares); i++) lav_list_real(rows, lav_ranks_quantile(&ranks, shares[i]));
    lav_list_real(rows, mean_of(field));
    lav_list_real(rows, steady(lav_moments_deviation(&field->moments)));
}

static void list_times(LavListing *rows, const LavFieldSketch *field) {
    lav_list_time(rows, field->earliest);
    skip_cells(rows, 3);
    lav_list_time(rows, field->latest);
    skip_cells(rows, 2);
}

static void list_attribute(LavListing *rows, const LavFieldSketch *field, uint64_t records) {
    lav_list_text(rows, lav_field_type(rows->arena, field));
    lav_list_count(rows, records);
    lav_list_count(rows, records - field->present);
    lav_list_count(rows, lav_field_values(field));
    lav_list_count(rows, lav_field_distinct(field));
    lav_field_family(field) == LAV_OF_TIMES ? list_times(rows, field) : list_numbers(rows, field);
    lav_list_term(rows, lav_boolean(is_exact(field)));
}

static void list_unprofiled(LavListing *rows, const LavProfiler *stream, LavInterval when,
                            const LavStreamSummary *sum) {
    size_t end = rows->cells.count + rows->columns.count;
    lav_list_interval(rows, when);
    lav_list_text(rows, stream->name);
    skip_cells(rows, 1);
    lav_list_text(rows, "unprofiled");
    lav_list_count(rows, sum->records);
    skip_cells(rows, 1);
    lav_list_count(rows, sum->unprofiled);
    skip_cells(rows, end - rows->cells.count);
}

static void list_attributes(LavListing *rows, const LavProfiler *stream, LavInterval when) {
    LavStreamSummary sum = lav_timeline_sum(rows->arena, &stream->timeline, when);
    LAV_EACH (field, sum.fields) {
        if (!field) continue;
        begin_row(rows, when, stream, field_index);
        list_attribute(rows, field, sum.records);
    }
    if (sum.unprofiled) list_unprofiled(rows, stream, when, &sum);
}

void lav_stream_describe(LavArena *arena, const LavProfiler *stream, LavInterval when, LavBuf *out) {
    LavStreamSummary sum = lav_timeline_sum(arena, &stream->timeline, when);
    LavListing rows = {arena, LAV_COLUMNS("attribute", "type", "missing", "distinct", "values"), {0}};
    lav_display_line(out, LAV_PHRASE(arena, "%s: %s from %s", stream->name, lav_amount(arena, sum.records, "record"),
                                     lav_interval_text(arena, when)));
    LAV_EACH (field, sum.fields) {
        if (!field) continue;
        const char *missing = lav_percent_text(arena, sum.records - field->present, sum.records);
        const char *distinct = LAV_PHRASE(arena, "%s%" PRIu64, lav_value_set_is_whole(&field->values) ? "" : "~",
                                          lav_field_distinct(field));
        lav_list_term(&rows, lav_string(stream->attributes.items[field_index]->name));
        lav_list_text(&rows, lav_field_type(arena, field));
        lav_list_term(&rows, lav_literal_of(LAV_TYPE_DECIMAL, lav_str(missing))); /* to align it as a number */
        lav_list_term(&rows, lav_literal_of(LAV_TYPE_DECIMAL, lav_str(distinct)));
        lav_list_text(&rows, lav_field_gist(arena, field));
    }
    if (rows.cells.count) lav_listing_align(&rows, 0, "  ", out);
    if (sum.unprofiled)
        lav_buf_printf(out, "  not profiled: %s of further attributes\n", lav_amount(arena, sum.unprofiled, "value"));
}

void lav_stream_outline(LavArena *arena, const LavProfiler *stream, LavInterval when, LavBuf *out) {
    LavStreamSummary sum = lav_timeline_sum(arena, &stream->timeline, when);
    LavTexts typed = {0};
    LAV_EACH (field, sum.fields)
        if (field)
            LAV_PUSH(arena, &typed,
                     LAV_PHRASE(arena, "%s (%s)", stream->attributes.items[field_index]->name.data,
                                lav_field_type(arena, field)));
    lav_display_line(out, LAV_PHRASE(arena, "%s: %s", stream->name,
                                     typed.count ? lav_or_empty(lav_joined(arena, typed)) : "no records"));
}

/* Values and buckets */

static void list_values(LavListing *rows, const LavProfiler *stream, LavInterval when) {
    LavStreamSummary sum = lav_timeline_sum(rows->arena, &stream->timeline, when);
    LAV_EACH (field, sum.fields) {
        LavCounter top[LAV_TOP_VALUES];
        size_t count = field ? lav_frequent_top(&field->frequent, top, LAV_TOP_VALUES) : 0;
        for (size_t i = 0; i < count && top[i].count > 1; i++) {
            begin_row(rows, when, stream, field_index);
            lav_list_term(rows, lav_string(lav_text_tally_text(&field->frequent.tally, &top[i])));
            lav_list_count(rows, top[i].count);
            lav_list_count(rows, top[i].count + top[i].slack);
        }
    }
}

static void list_buckets(LavListing *rows, const LavProfiler *stream, LavInterval when) {
    LAV_EACH (bucket, stream->timeline.buckets) {
        if (!lav_intervals_meet(bucket.when, when)) continue;
        lav_list_interval(rows, bucket.when);
        lav_list_text(rows, stream->name);
        lav_list_text(rows, lav_span_text(rows->arena, bucket.when.to - bucket.when.from));
        lav_list_count(rows, lav_bucket_records(&bucket));
    }
}

void lav_stream_view_list(LavListing *rows, LavStreamProfileView view, const LavProfiler *stream, LavInterval when) {
    switch (view) {
    case LAV_STREAM_VALUES: list_values(rows, stream, when); break;
    case LAV_STREAM_BUCKETS: list_buckets(rows, stream, when); break;
    default: list_attributes(rows, stream, when);
    }
}

/* Drift */

void lav_drift_list(LavListing *rows, const LavStreamHistory *history, const LavStreamFinding *drift) {
    begin_row(rows, drift->when, history->streams.items[drift->stream], drift->attribute);
    lav_list_text(rows, lav_drift_names[drift->kind]);
    lav_list_score(rows, drift->score);
    lav_list_text(rows, drift->detail);
}

const char *lav_drift_sentence(LavArena *arena, const LavStreamHistory *history, const LavStreamFinding *drift) {
    const LavProfiler *stream = history->streams.items[drift->stream];
    const char *verb = drift->kind == LAV_DRIFT_NEW ? "is new" : drift->kind == LAV_DRIFT_GONE ? "is gone" : "drifted";
    return LAV_PHRASE(arena, "%s %s in %s %s: %s", lav_time_text(arena, drift->when.to),
                      stream->attributes.items[drift->attribute]->name.data, stream->name, verb, drift->detail);
}
