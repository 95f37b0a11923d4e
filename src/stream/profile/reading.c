#include "stream/profile/reading.h"

#include <math.h>

#include "base/ascii.h"
#include "base/clock.h"
#include "profile/reading.h"
#include "term/cursor.h"
#include "term/real.h"

/* A number is taken for Unix time if it is so near to its record's time, and that is after 2001. */
#define NEAR_SECONDS (7.0 * LAV_DAY / LAV_SECOND)
#define LEAST_UNIX_TIME 1e9

static bool read_short_number(LavStr text, char room[static LAV_NUMBER_ROOM], LavReadValue *value) {
    LavMeaning meaning;
    if (!lav_short_number_meaning(text, room, &meaning)) return false;
    value->kind = meaning.type == LAV_TYPE_INTEGER ? LAV_READ_AS_INTEGER : LAV_READ_AS_DECIMAL;
    value->text = meaning.text;
    value->number = meaning.place;
    return true;
}

/* A long integer keeps its digits, since it is probably a key. */
static bool read_long_number(LavStr text, char room[static LAV_NUMBER_ROOM], LavReadValue *value) {
    LavNumeral numeral;
    if (!lav_numeral_read(text, &numeral)) return false;
    value->number = lav_real_from_numeral(&numeral, LAV_TYPE_DOUBLE);
    if (!isfinite(value->number)) return false;
    value->kind = lav_numeral_is_whole(&numeral) ? LAV_READ_AS_INTEGER : LAV_READ_AS_DECIMAL;
    if (numeral.has_exponent || numeral.has_point) value->text = lav_real_write(value->number, LAV_TYPE_DOUBLE, room);
    return true;
}

static bool read_number(LavReadValue *value, char room[static LAV_NUMBER_ROOM]) {
    LavStr text = value->text;
    if (!lav_ascii_is_digit(*text.data) && !lav_ascii_is_one_of(*text.data, "+-.")) return false;
    if (lav_is_code(text)) return false;
    if (text.length > 1 && lav_ascii_is_digit(text.data[1])) lav_take_char(&text, '+');
    return read_short_number(text, room, value) || read_long_number(text, room, value);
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
