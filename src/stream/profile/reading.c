#include "stream/profile/reading.h"

#include <math.h>

#include "base/ascii.h"
#include "base/clock.h"
#include "term/real.h"

/* A number is taken for Unix time if it is so near to its record's time, and that is after 2001. */
#define NEAR_SECONDS (7.0 * LAV_DAY / LAV_SECOND)
#define LEAST_UNIX_TIME 1e9

/* Such as 007 or +44. */
static bool is_code(LavStr text) {
    return text.data[0] == '+' || (text.length > 1 && text.data[0] == '0' && lav_ascii_is_digit(text.data[1]));
}

static bool read_short_number(LavReadValue *value) {
    LavScaled written;
    if (!lav_scaled_read(value->text, &written) || !lav_scaled_to_double(written, &value->number)) return false;
    unsigned scale = lav_scaled_reduce(written).scale;
    value->kind = scale ? LAV_READ_AS_DECIMAL : LAV_READ_AS_INTEGER;
    value->text.length -= written.scale - scale + (written.scale && !scale);
    return true;
}

/* A long integer keeps its digits, since it is probably a key. */
static bool read_long_number(LavReadValue *value, char room[static LAV_NUMBER_ROOM]) {
    LavNumeral numeral;
    if (!lav_numeral_read(value->text, &numeral)) return false;
    value->number = lav_real_from_numeral(&numeral, LAV_TYPE_DOUBLE);
    if (!isfinite(value->number)) return false;
    value->kind = lav_numeral_is_whole(&numeral) ? LAV_READ_AS_INTEGER : LAV_READ_AS_DECIMAL;
    if (numeral.has_exponent || numeral.has_point) value->text = lav_real_write(value->number, LAV_TYPE_DOUBLE, room);
    return true;
}

static bool read_number(LavReadValue *value, char room[static LAV_NUMBER_ROOM]) {
    char first = value->text.data[0];
    if ((!lav_ascii_is_digit(first) && first != '-' && first != '.') || is_code(value->text)) return false;
    return read_short_number(value) || read_long_number(value, room);
}

static bool is_unix_time(double number, LavTime now) {
    static const double units[] = {1, 1e3, 1e6, 1e9};
    double seconds = (double)now / LAV_TIME_SECOND;
    if (number < LEAST_UNIX_TIME || seconds < LEAST_UNIX_TIME) return false;
    for (size_t i = 0; i < LAV_COUNT(units); i++)
        if (fabs(number / units[i] - seconds) < NEAR_SECONDS) return true;
    return false;
}

static bool starts_as_date(LavStr text) {
    return text.length >= strlen("2026-03-02") && text.data[4] == '-' && text.data[7] == '-';
}

static bool read_boolean(LavReadValue *value) {
    bool is_true = lav_ascii_equal_in_any_case(value->text, LAV_STR("true"));
    if (!is_true && !lav_ascii_equal_in_any_case(value->text, LAV_STR("false"))) return false;
    value->kind = LAV_READ_AS_BOOLEAN;
    value->text = is_true ? LAV_STR("true") : LAV_STR("false");
    return true;
}

LavReadValue lav_read_event_value(const LavEventField *field, LavTime now, char room[static LAV_NUMBER_ROOM]) {
    LavReadValue value = {.kind = LAV_READ_AS_TEXT, .text = field->text};
    bool may_be_typed = field->natural != LAV_NATURAL_STRING;
    if (may_be_typed && read_boolean(&value)) return value;
    bool is_number = may_be_typed && read_number(&value, room);
    bool may_be_time = is_number ? is_unix_time(value.number, now) : starts_as_date(value.text);
    if (may_be_time && lav_time_read(field->text, &value.time)) value.kind = LAV_READ_AS_TIME;
    return value;
}
