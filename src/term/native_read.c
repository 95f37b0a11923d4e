/* A source's text as a native value. This runs for every cell, so the usual spellings allocate nothing. */
#include <math.h>

#include "base/ascii.h"
#include "term/date_format.h"
#include "term/native_short.h"
#include "term/number.h"

static bool give_integer(int64_t integer, LavValue *out) {
    *out = (LavValue){LAV_VALUE_INTEGER, .integer = integer};
    return true;
}

static bool give_real(double real, LavValue *out) {
    *out = (LavValue){LAV_VALUE_REAL, .real = real};
    return true;
}

static bool give_bytes(LavValueKind kind, LavStr bytes, LavValue *out) {
    *out = (LavValue){kind, .bytes = bytes};
    return bytes.data != NULL;
}

static bool read_any_exact(LavArena *arena, LavStr text, LavDatatype datatype, LavValue *out) {
    LavNumeral numeral;
    int64_t integer;
    if (!lav_numeral_read(text, &numeral) || !lav_numeral_is_modest(&numeral)) return false;
    bool whole = lav_numeral_is_whole(&numeral);
    if (datatype.type == LAV_TYPE_INTEGER && !(whole && lav_integer_type_allows(datatype.iri, &numeral))) return false;
    if (lav_numeral_to_integer(&numeral, &integer)) return give_integer(integer, out);
    int64_t length = lav_numeral_length(&numeral);
    if (!whole && length <= LAV_DOUBLE_DIGITS && length - numeral.point <= LAV_DOUBLE_SCALE)
        return give_real(lav_real_from_numeral(&numeral, LAV_TYPE_DOUBLE), out);
    return give_bytes(LAV_VALUE_BLOB, numeral.canonical ? text : lav_numeral_plain(arena, &numeral), out);
}

static bool read_exact(LavArena *arena, LavStr text, LavDatatype datatype, LavValue *out) {
    bool is_unrestricted = datatype.type == LAV_TYPE_DECIMAL || lav_is_xsd_integer(datatype.iri);
    if (is_unrestricted && lav_native_read_short(text, datatype.type, out)) return true;
    return read_any_exact(arena, text, datatype, out);
}

static bool read_real(LavStr text, LavType type, LavValue *out) {
    double real;
    LavNumeral numeral;
    if (!lav_real_read(text, type, &real)) return false;
    if (isnan(real)) return give_bytes(LAV_VALUE_BLOB, LAV_STR("NaN"), out);
    bool out_of_range = (isinf(real) || real == 0) && lav_numeral_read(text, &numeral) && lav_numeral_sign(&numeral);
    if (out_of_range) return false;
    if (real == 0 && signbit(real)) return give_bytes(LAV_VALUE_BLOB, LAV_STR("-0"), out);
    return give_real(real, out);
}

static bool read_boolean(LavStr text, LavValue *out) {
    static const LavStr spellings[] = {{"0", 1}, {"1", 1}, {"false", 5}, {"true", 4}, {"no", 2}, {"yes", 3}};
    for (size_t i = 0; i < LAV_COUNT(spellings); i++)
        if (lav_ascii_equal_in_any_case(text, spellings[i])) return give_integer(i % 2 == 1, out);
    return false;
}

typedef enum { MATCHES_NONE, MATCHES_ONE, MATCHES_SEVERAL } Matches;

/* Counts different outcomes, not patterns. */
static Matches match_formats(LavStr text, LavType type, const char *const *formats, size_t count, LavMoment *out) {
    Matches matches = MATCHES_NONE;
    for (size_t i = 0; i < count; i++) {
        LavMoment moment;
        if (!lav_date_format_read(text, formats[i], &moment)) continue;
        /* Unix time is in UTC only for want of a zone, and a date with one would equal no other. */
        if (type == LAV_TYPE_DATE && strstr(formats[i], "%s")) moment.zoned = false;
        if (matches == MATCHES_NONE)
            *out = moment;
        else if (lav_moment_compare(out, &moment) != LAV_ORDER_EQUAL)
            return MATCHES_SEVERAL;
        matches = MATCHES_ONE;
    }
    return matches;
}

static bool is_midnight(const LavMoment *moment) {
    return !moment->hour && !moment->minute && !moment->second && !moment->fraction.length;
}

static bool read_moment(LavArena *arena, LavStr text, LavType type, const char *const *formats, size_t format_count,
                        LavValue *out) {
    LavMoment moment;
    Matches matches = match_formats(text, type, formats, format_count, &moment);
    if (matches == MATCHES_SEVERAL) return false;
    if (matches == MATCHES_NONE) {
        if (!lav_moment_read(text, type, &moment) && !lav_date_iso_read(text, &moment)) return false;
        if (type == LAV_TYPE_DATE && !is_midnight(&moment)) return false;
    }
    return give_bytes(LAV_VALUE_TEXT, moment.canonical ? text : lav_moment_text(arena, &moment, type), out);
}

bool lav_native_read(LavArena *arena, LavStr text, LavDatatype datatype, const char *const *date_formats,
                     size_t format_count, LavValue *out) {
    if (!text.data) text = LAV_STR("");
    if (datatype.type == LAV_TYPE_STRING) return give_bytes(LAV_VALUE_TEXT, text, out);
    if (text.length && (lav_ascii_is_space(text.data[0]) || lav_ascii_is_space(text.data[text.length - 1])))
        text = lav_str_trim(text);
    switch (datatype.type) {
    case LAV_TYPE_BOOLEAN: return read_boolean(text, out);
    case LAV_TYPE_INTEGER:
    case LAV_TYPE_DECIMAL: return read_exact(arena, text, datatype, out);
    case LAV_TYPE_FLOAT:
    case LAV_TYPE_DOUBLE: return read_real(text, datatype.type, out);
    case LAV_TYPE_DATE:
    case LAV_TYPE_DATE_TIME: return read_moment(arena, text, datatype.type, date_formats, format_count, out);
    default: return give_bytes(LAV_VALUE_TEXT, text, out);
    }
}
