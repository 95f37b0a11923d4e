#include "profile/figures.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "term/moment.h"
#include "term/number.h"

#define LAST_WHOLE_DOUBLE 0x1p53 /* past it, not every integer is a double */

enum { DAY = 86400, SURE_DIGITS = 11 };

static LavTerm text_term(const char *text) {
    return lav_literal_of(LAV_TYPE_STRING, lav_str(text));
}

LavTerm lav_count_term(LavArena *arena, uint64_t count) {
    return lav_literal_of(LAV_TYPE_INTEGER, lav_integer_text(arena, (int64_t)count));
}

/* Other types' values may have been cut, or have lost their language, and so are only text. */
LavTerm lav_value_term(const LavAttributeProfile *attribute, LavStr text) {
    bool is_typed = attribute->type >= LAV_TYPE_BOOLEAN && attribute->type <= LAV_TYPE_DATE_TIME;
    LavTerm term = lav_literal_of(is_typed ? attribute->type : LAV_TYPE_STRING, text);
    return !text.data || lav_term_is_canonical(term) ? term : lav_string(text);
}

static LavTerm real_term(LavArena *arena, double value, int digits) {
    if (!isfinite(value)) return (LavTerm){0};
    value = lav_real_rounded(value, digits);
    /* Written in full, a huge one would claim digits that it has lost. */
    LavStr text =
        (fabs(value) < LAST_WHOLE_DOUBLE ? lav_real_text : lav_real_scientific)(arena, value, LAV_TYPE_DOUBLE);
    return lav_literal_of(LAV_TYPE_DOUBLE, text);
}

static LavTerm shape_term(LavArena *arena, double value) {
    return real_term(arena, round(value * 1e6) / 1e6, SURE_DIGITS);
}

static bool is_temporal(const LavAttributeProfile *attribute) {
    return attribute->type == LAV_TYPE_DATE || attribute->type == LAV_TYPE_DATE_TIME;
}

/* To the day or the second. It is in UTC if the values have zones. */
static LavTerm moment_term(LavArena *arena, const LavAttributeProfile *attribute, double seconds) {
    bool is_date = attribute->type == LAV_TYPE_DATE;
    LavMoment least, moment = lav_moment_from_unix((int64_t)(is_date ? round(seconds / DAY) * DAY : floor(seconds)));
    moment.zoned = !is_date && lav_moment_read(attribute->least, attribute->type, &least) && least.zoned;
    return lav_literal_of(attribute->type, lav_moment_text(arena, &moment, attribute->type));
}

LavTerm lav_percentile_term(LavArena *arena, const LavAttributeProfile *attribute, size_t percent) {
    if (percent == 0) return lav_value_term(attribute, attribute->least);
    if (percent == LAV_PERCENTILES - 1) return lav_value_term(attribute, attribute->greatest);
    if (!attribute->distribution.count) return (LavTerm){0};
    double value = attribute->distribution.percentiles[percent];
    LavType type = attribute->type;
    if (is_temporal(attribute)) return moment_term(arena, attribute, value);
    if (value != floor(value)) value = lav_real_rounded(value, LAV_DOUBLE_DIGITS);
    if (value != floor(value)) type = lav_type_promote(type, LAV_TYPE_DECIMAL);
    if (!lav_type_is_exact(type)) return lav_literal_of(type, lav_real_text(arena, lav_real_narrow(value, type), type));
    if (fabs(value) < LAST_WHOLE_DOUBLE) return lav_literal_of(type, lav_real_plain(arena, value, LAV_TYPE_DOUBLE));
    return real_term(arena, value, DBL_DECIMAL_DIG);
}

LavTerm lav_signature_term(LavArena *arena, const LavSetProfile *set) {
    LavBuf digits = {0};
    for (size_t i = 0; i < LAV_MINHASH_SIZE; i++) lav_buf_printf(&digits, "%08" PRIX32, set->signature[i]);
    LavStr text = lav_str(lav_buf_finish(&digits, arena));
    return text.data ? lav_literal(text, lav_datatype(LAV_XSD "hexBinary")) : (LavTerm){0};
}

static const char *type_name(const LavAttributeProfile *attribute) {
    if (attribute->datatype) return lav_local_name(attribute->datatype);
    switch (attribute->type) {
    case LAV_TYPE_NONE: return NULL;
    case LAV_TYPE_BLANK: return "blank";
    case LAV_TYPE_IRI: return "iri";
    default: return "mixed";
    }
}

/* Its error is a tiny part of the spread, so that decides how many digits are sure. */
static LavTerm mean_term(LavArena *arena, const LavDistribution *d) {
    double digits = d->deviation > 0 ? SURE_DIGITS + log10(fabs(d->mean) / d->deviation) : DBL_DECIMAL_DIG;
    if (digits < 1) return real_term(arena, 0, 1);
    return real_term(arena, d->mean, (int)fmin(digits, DBL_DECIMAL_DIG));
}

static void add_moments(LavArena *arena, const LavAttributeProfile *attribute, LavTerm *out) {
    const LavDistribution *d = &attribute->distribution;
    out[LAV_FIGURE_MEAN] = is_temporal(attribute) ? moment_term(arena, attribute, d->mean) : mean_term(arena, d);
    out[LAV_FIGURE_DEVIATION] = real_term(arena, d->deviation / (is_temporal(attribute) ? DAY : 1), SURE_DIGITS);
    out[LAV_FIGURE_SKEWNESS] = shape_term(arena, d->skewness);
    out[LAV_FIGURE_KURTOSIS] = shape_term(arena, d->kurtosis);
}

/* Whether it is a key by itself. */
static const char *key_verdict(const LavTableProfile *table, size_t index) {
    LAV_EACH (key, table->keys)
        if (key.width == 1 && key.attributes[0] == index) return key.is_certain ? "yes" : "probably";
    return "no";
}

static LavTerm name_estimates(LavArena *arena, const LavAttributeProfile *attribute) {
    LavBuf names = {0};
    if (!attribute->values.is_exact) lav_buf_puts(&names, " distinct");
    if (attribute->distribution.count && !attribute->distribution.is_exact) lav_buf_puts(&names, " q1 median q3");
    if (attribute->frequent.count && attribute->frequent.items[0].slack) lav_buf_puts(&names, " top_count");
    if (attribute->patterns.count && attribute->patterns.items[0].slack) lav_buf_puts(&names, " pattern_count");
    const char *text = lav_buf_finish(&names, arena);
    return text_term(text && *text ? text + 1 : NULL);
}

void lav_attribute_figures(LavArena *arena, const LavTableProfile *table, size_t index,
                           LavTerm out[static LAV_FIGURES]) {
    const LavAttributeProfile *attribute = &table->attributes.items[index];
    memset(out, 0, LAV_FIGURES * sizeof *out);
    out[LAV_FIGURE_TYPE] = text_term(type_name(attribute));
    out[LAV_FIGURE_ROWS] = lav_count_term(arena, table->rows);
    out[LAV_FIGURE_MISSING] = lav_count_term(arena, attribute->missing);
    out[LAV_FIGURE_DISTINCT] = lav_count_term(arena, attribute->values.count);
    out[LAV_FIGURE_VALUES] = lav_count_term(arena, attribute->count);
    for (size_t quarter = 0; quarter <= 4; quarter++)
        out[LAV_FIGURE_MIN + quarter] = lav_percentile_term(arena, attribute, 25 * quarter);
    if (attribute->distribution.count) add_moments(arena, attribute, out);
    if (attribute->count) {
        out[LAV_FIGURE_MIN_LENGTH] = lav_count_term(arena, attribute->shortest);
        out[LAV_FIGURE_MAX_LENGTH] = lav_count_term(arena, attribute->longest);
    }
    if (attribute->frequent.count) {
        out[LAV_FIGURE_TOP] = lav_value_term(attribute, attribute->frequent.items[0].text);
        out[LAV_FIGURE_TOP_COUNT] = lav_count_term(arena, attribute->frequent.items[0].count);
    }
    if (attribute->patterns.count) {
        out[LAV_FIGURE_PATTERN] = lav_string(attribute->patterns.items[0].text);
        out[LAV_FIGURE_PATTERN_COUNT] = lav_count_term(arena, attribute->patterns.items[0].count);
    }
    out[LAV_FIGURE_KEY] = text_term(key_verdict(table, index));
    out[LAV_FIGURE_ESTIMATED] = name_estimates(arena, attribute);
}
