#include "source/stream/time.h"

#include <inttypes.h>

#include "base/clock.h"
#include "term/cursor.h"
#include "term/duration.h"
#include "term/moment.h"
#include "term/numeral.h"

enum { MICRO_DIGITS = 6 };

LavTime lav_time_now(void) {
    return lav_wall_time() * LAV_TIME_MS;
}

/* Seconds have up to 11 digits, which reach the year 5138. Milliseconds have as few only before March 1973. */
static bool read_unix_time(LavStr text, LavTime *out) {
    enum { SECOND_DIGITS = 11, NANO_DIGITS = 20 };
    LavNumeral numeral;
    if (!lav_numeral_read(text, &numeral) || numeral.point > NANO_DIGITS) return false;
    int64_t digits = numeral.point + MICRO_DIGITS;
    while (digits > SECOND_DIGITS + MICRO_DIGITS) digits -= 3;
    *out = 0;
    for (int64_t i = 0; i < digits; i++) *out = *out * 10 + (lav_numeral_digit(&numeral, i) - '0');
    if (numeral.negative) *out = -*out;
    return true;
}

/* Eight digits alone would be a few months of 1970 as Unix time, so they are a date if they can be. */
static bool take_date(LavStr *rest, LavMoment *moment) {
    enum { FIRST_YEAR = 1970, LAST_YEAR = 2199 };
    if (!lav_take_number(rest, 4, &moment->year)) return false;
    bool has_dashes = lav_take_char(rest, '-');
    if (!lav_take_number(rest, 2, &moment->month) || (has_dashes && !lav_take_char(rest, '-')) ||
        !lav_take_number(rest, 2, &moment->day))
        return false;
    return has_dashes || (moment->year >= FIRST_YEAR && moment->year <= LAST_YEAR);
}

static bool take_clock(LavStr *rest, LavMoment *moment) {
    if (!lav_take_number(rest, 2, &moment->hour)) return false;
    bool has_colons = lav_take_char(rest, ':');
    if (!lav_take_number(rest, 2, &moment->minute)) return false;
    if (has_colons && !lav_take_char(rest, ':')) return true;
    if (!lav_take_number(rest, 2, &moment->second)) return !has_colons;
    if (!lav_take_char(rest, '.') && !lav_take_char(rest, ',')) return true;
    moment->fraction = lav_take_while(rest, lav_ascii_is_digit);
    return moment->fraction.length > 0;
}

static bool read_zone(LavStr rest, LavMoment *moment) {
    int hours, minutes = 0;
    lav_take_char(&rest, ' ');
    if (lav_take_word(&rest, LAV_STR("Z")) || lav_take_word(&rest, LAV_STR("UTC")) || !rest.length) return !rest.length;
    bool is_west = lav_take_char(&rest, '-');
    if ((!is_west && !lav_take_char(&rest, '+')) || !lav_take_number(&rest, 2, &hours)) return false;
    if ((lav_take_char(&rest, ':') || rest.length) && !lav_take_number(&rest, 2, &minutes)) return false;
    moment->zoned = true;
    moment->offset = (is_west ? -1 : 1) * (hours * 60 + minutes);
    return !rest.length && minutes < 60;
}

/* Logs take more liberties than XSD allows: a space for the T, a decimal comma, no seconds, +0100. */
static bool read_iso_time(LavStr rest, LavTime *out) {
    LavMoment moment = {0};
    if (!take_date(&rest, &moment)) return false;
    if ((lav_take_word(&rest, LAV_STR("T")) || lav_take_char(&rest, ' ')) && !take_clock(&rest, &moment)) return false;
    LavStr fraction = moment.fraction = lav_without_trailing_zeros(moment.fraction);
    if (!read_zone(rest, &moment) || !lav_moment_settle(&moment)) return false;
    LavTime micros = 0;
    for (size_t i = 0; i < MICRO_DIGITS; i++) micros = micros * 10 + (i < fraction.length ? fraction.data[i] - '0' : 0);
    *out = lav_moment_to_unix(&moment) * LAV_TIME_SECOND + micros;
    return true;
}

bool lav_time_read(LavStr text, LavTime *out) {
    return read_iso_time(lav_str_trim(text), out) || read_unix_time(lav_str_trim(text), out);
}

const char *lav_time_text(LavArena *arena, LavTime time) {
    LavTime micros = (time % LAV_TIME_SECOND + LAV_TIME_SECOND) % LAV_TIME_SECOND;
    LavMoment moment = lav_moment_from_unix((time - micros) / LAV_TIME_SECOND);
    moment.fraction = lav_without_trailing_zeros(lav_str(LAV_PHRASE(arena, "%06" PRId64, micros)));
    return lav_or_empty(lav_moment_text(arena, &moment, LAV_TYPE_DATE_TIME).data);
}

LavStatus lav_span_read(const char *option, const char *text, LavTime *out, LavError **err) {
    if (!text) return LAV_OK;
    int64_t milliseconds = lav_duration_read(lav_str(text));
    if (milliseconds < 0)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Give a duration, such as 500ms, 30s, 15m, 2h or 7d.",
                        "%s cannot be \"%s\"", option, text);
    *out = milliseconds < LAV_FOREVER / LAV_TIME_MS ? milliseconds * LAV_TIME_MS : LAV_FOREVER;
    return LAV_OK;
}

const char *lav_span_text(LavArena *arena, LavTime span) {
    static const struct {
        const char *name;
        int64_t length;
    } units[] = {{"d", LAV_DAY}, {"h", LAV_HOUR}, {"m", LAV_MINUTE}, {"s", LAV_SECOND}, {"ms", 1}};
    int64_t milliseconds = span / LAV_TIME_MS;
    if (!milliseconds) return span ? "under 1ms" : "0s";
    size_t first = 0;
    while (units[first].length > milliseconds && first + 1 < LAV_COUNT(units)) first++;
    const char *text = LAV_PHRASE(arena, "%" PRId64 "%s", milliseconds / units[first].length, units[first].name);
    int64_t more = first + 1 < LAV_COUNT(units) ? milliseconds % units[first].length / units[first + 1].length : 0;
    return more ? LAV_PHRASE(arena, "%s %" PRId64 "%s", text, more, units[first + 1].name) : text;
}
