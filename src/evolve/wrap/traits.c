/* Where the earlier rows are gone, as in a fresh clone, their baseline still tells their size and their codes. */
#include "evolve/wrap/match.h"

enum { QUANTILE_CAPACITY = 256 };

static const char *doubt_scale(const LavMatcher *m, LavScales known, const LavSeries *series) {
    LavQuantiles magnitudes = {m->scratch, .capacity = QUANTILE_CAPACITY};
    LavMeasure measure = series->places ? LAV_MEASURE_FRACTIONAL : LAV_MEASURE_WHOLE;
    LAV_EACH (row, series->rows)
        for (const LavDatum *datum = row.items; datum < row.items + row.count; datum++)
            if (isnormal(datum->place)) lav_quantiles_add(&magnitudes, fabs(datum->place), 1);
    if (!magnitudes.count) return NULL;
    if (known.items[0].measure == LAV_MEASURE_TIME) measure = LAV_MEASURE_TIME;
    LavScale now = lav_scale_of(m->scratch, &magnitudes, measure);
    if (lav_arena_failed(m->scratch) || lav_scale_change(known, &now).verdict < LAV_SCALE_MIXED) return NULL;
    return "the values are of another size than in the baseline";
}

static const char *doubt_codes(const LavMatcher *m, LavCodes known, const LavSeries *series) {
    LavCodes now = {0};
    LAV_EACH (row, series->rows)
        for (const LavDatum *datum = row.items; datum < row.items + row.count; datum++)
            if (now.count <= LAV_MOST_CODES) lav_codes_add(m->scratch, &now, (LavCode){datum->text.data, 1});
    bool is_kept = now.count > LAV_MOST_CODES || lav_coding_change(known, now) == LAV_CODING_KEPT;
    return is_kept ? NULL : "it has other codes than in the baseline";
}

const char *lav_doubt_by_baseline(const LavMatcher *m, const LavTarget *target, const LavSeries *series) {
    const LavPortrait *baseline = target->teacher->earlier.baseline;
    const LavTraits *traits = baseline ? lav_portrait_traits(baseline, target->attribute->name) : NULL;
    if (!traits) return NULL;
    if (traits->scales.count) return doubt_scale(m, traits->scales, series);
    return traits->codes.count ? doubt_codes(m, traits->codes, series) : NULL;
}
