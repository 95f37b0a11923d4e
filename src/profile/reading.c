#include "profile/reading.h"

#include <math.h>

#include "term/cursor.h"
#include "term/date_format.h"
#include "term/native.h"
#include "term/number.h"

enum { POINT = 1U << LAV_DECIMAL_POINT, COMMA = 1U << LAV_DECIMAL_COMMA };

static LavMeanings one_meaning(LavConventions valid, LavMeaning meaning) {
    return (LavMeanings){valid, valid, {meaning, meaning, meaning}};
}

/* Numbers */

bool lav_is_code(LavStr text) {
    enum { SHORTEST_PHONE_NUMBER = 7 };
    bool has_plus = lav_take_char(&text, '+');
    if (!has_plus) lav_take_char(&text, '-');
    LavStr digits = lav_take_while(&text, lav_ascii_is_digit);
    if (digits.length > 1 && digits.data[0] == '0') return true;
    return has_plus && digits.length + text.length >= SHORTEST_PHONE_NUMBER && !memchr(text.data, '.', text.length) &&
           !memchr(text.data, ',', text.length);
}

bool lav_short_number_meaning(LavStr text, char room[static LAV_NUMBER_ROOM], LavMeaning *out) {
    LavScaled number;
    if (!lav_scaled_read(text, &number)) return false;
    number = lav_scaled_reduce(number);
    out->type = number.scale ? LAV_TYPE_DECIMAL : LAV_TYPE_INTEGER;
    out->text = lav_scaled_write(number, room);
    return lav_scaled_to_double(number, &out->place);
}

static bool read_short_number(LavArena *arena, LavStr text, LavMeaning *out) {
    char room[LAV_NUMBER_ROOM];
    if (!lav_short_number_meaning(text, room, out)) return false;
    out->text = lav_str_copy(arena, out->text);
    return out->text.data != NULL;
}

/* In XSD's syntax. */
static bool read_number(LavArena *arena, LavStr text, LavMeaning *out) {
    enum { MOST_ZEROS = 40 };
    if (read_short_number(arena, text, out)) return true;
    LavNumeral numeral;
    if (!lav_real_read(text, LAV_TYPE_DOUBLE, &out->place)) return false;
    bool is_finite = lav_numeral_read(text, &numeral), is_real = !is_finite || numeral.has_exponent;
    if (is_finite && is_real && lav_numeral_sign(&numeral) && (isinf(out->place) || out->place == 0)) return false;
    out->type = is_real ? LAV_TYPE_DOUBLE : lav_numeral_is_whole(&numeral) ? LAV_TYPE_INTEGER : LAV_TYPE_DECIMAL;
    bool is_plain = !is_real || (is_finite && llabs(numeral.point) <= MOST_ZEROS);
    out->text = is_plain ? lav_numeral_plain(arena, &numeral) : lav_real_text(arena, out->place, LAV_TYPE_DOUBLE);
    return out->text.data != NULL;
}

static LavMeanings read_numbers(LavArena *arena, LavStr text, LavConventions wanted, bool is_declared) {
    LavMeaning plain;
    if (!is_declared && lav_is_code(text)) return (LavMeanings){0};
    if (read_number(arena, text, &plain)) {
        if (!memchr(text.data, '.', text.length)) return one_meaning(POINT | COMMA, plain);
        if (is_declared || !(wanted & COMMA) || !lav_may_group_by_points(text)) return one_meaning(POINT, plain);
    }
    if (is_declared) return (LavMeanings){0};
    LavReadings readings = lav_number_readings(arena, lav_narrow(arena, text));
    LavMeanings meanings = {.usual = memchr(text.data, ',', text.length) ? 0 : POINT};
    for (unsigned i = 0; i < LAV_CONVENTIONS; i++)
        if (readings.valid >> i & 1 && !lav_is_code(readings.texts[i]) &&
            read_number(arena, readings.texts[i], &meanings.under[i]))
            meanings.valid |= 1U << i;
    return meanings;
}

/* Truth. Letters such as t and f are as often the codes of something else. */

static LavMeanings read_truth(LavArena *arena, LavStr text) {
    LavValue value;
    if (!lav_native_read(arena, text, lav_datatype_of(LAV_TYPE_BOOLEAN), NULL, 0, &value)) return (LavMeanings){0};
    LavMeaning truth = {LAV_TYPE_BOOLEAN, lav_boolean(value.integer != 0).text, 0};
    return one_meaning(LAV_ANY_CONVENTION, truth);
}

/* Dates and times */

static bool read_moment(LavStr text, LavMoment *out) {
    return lav_moment_read(text, LAV_TYPE_DATE, out) || lav_moment_read(text, LAV_TYPE_DATE_TIME, out);
}

static LavMeaning meaning_of_moment(LavArena *arena, LavMoment moment, bool has_time) {
    bool is_midnight = !moment.hour && !moment.minute && !moment.second && !moment.fraction.length;
    double fraction = 0;
    for (size_t i = moment.fraction.length; i--;) fraction = (fraction + (moment.fraction.data[i] - '0')) / 10;
    return (LavMeaning){is_midnight && !(has_time && moment.zoned) ? LAV_TYPE_DATE : LAV_TYPE_DATE_TIME,
                        lav_moment_text(arena, &moment, is_midnight ? LAV_TYPE_DATE : LAV_TYPE_DATE_TIME),
                        (double)lav_moment_to_unix(&moment) + fraction};
}

static LavMeanings read_moments(LavArena *arena, LavStr text, bool is_declared) {
    LavMoment moment;
    bool is_date = lav_moment_read(text, LAV_TYPE_DATE, &moment);
    if (is_date || lav_moment_read(text, LAV_TYPE_DATE_TIME, &moment) || lav_date_iso_read(text, &moment))
        return one_meaning(LAV_ANY_CONVENTION, meaning_of_moment(arena, moment, !is_date));
    LavMeanings meanings = {0};
    LavReadings readings = is_declared ? (LavReadings){0} : lav_date_readings(arena, text);
    for (unsigned i = 0; i < LAV_CONVENTIONS; i++) {
        if (!((readings.valid & ~readings.lack_century) >> i & 1) || !read_moment(readings.texts[i], &moment)) continue;
        meanings.under[i] = meaning_of_moment(arena, moment, true);
        meanings.valid |= 1U << i;
    }
    return meanings;
}

/* All families */

LavMeanings lav_meanings(LavArena *arena, LavTypeFamily family, LavStr text, LavConventions wanted, bool is_declared) {
    text = lav_str_trim(text);
    if (!text.length) return (LavMeanings){0};
    LavMeanings meanings = family == LAV_FAMILY_NUMBER  ? read_numbers(arena, text, wanted, is_declared)
                           : family == LAV_FAMILY_TRUTH ? read_truth(arena, text)
                                                        : read_moments(arena, text, is_declared);
    meanings.valid &= lav_arena_failed(arena) ? 0 : wanted;
    return meanings;
}

LavStr lav_meaning_as(LavArena *arena, LavStr text, LavType type) {
    LavMoment moment;
    double real;
    if (type == LAV_TYPE_DATE_TIME && read_moment(text, &moment)) return lav_moment_text(arena, &moment, type);
    if ((type == LAV_TYPE_FLOAT || type == LAV_TYPE_DOUBLE) && lav_real_read(text, type, &real))
        return lav_real_text(arena, real, type);
    return lav_str_copy(arena, text);
}

/* Numbers that one double stands for still differ in their digits. */
int lav_meaning_compare(const LavMeaning *a, const LavMeaning *b) {
    LavNumeral x, y;
    if (a->place != b->place) return a->place < b->place ? -1 : 1;
    if (lav_type_is_numeric(a->type) && lav_numeral_read(a->text, &x) && lav_numeral_read(b->text, &y))
        return lav_numeral_compare(&x, &y);
    return lav_str_compare(a->text, b->text);
}
