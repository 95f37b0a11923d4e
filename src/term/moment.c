#include "term/moment.h"

#include "term/cursor.h"

enum { DAY = 86400, WIDEST_OFFSET = 14 * 60, YEAR_DIGITS = 9, LAST_YEAR = 999999999, DAYS_IN_400_YEARS = 146097 };

static int64_t floor_divide(int64_t a, int64_t b) {
    return a / b - (a % b < 0);
}

static int days_in_month(int year, int month) {
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[month - 1] + (month == 2 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
}

static int64_t leap_days_before(int64_t year) {
    return floor_divide(year - 1, 4) - floor_divide(year - 1, 100) + floor_divide(year - 1, 400);
}

/* From 1970-01-01 to the first day of `year`. */
static int64_t days_to_year(int64_t year) {
    return (year - 1970) * 365 + leap_days_before(year) - leap_days_before(1970);
}

int64_t lav_moment_to_unix(const LavMoment *moment) {
    int64_t days = days_to_year(moment->year) + moment->day - 1;
    for (int month = 1; month < moment->month; month++) days += days_in_month(moment->year, month);
    return days * DAY + (moment->hour * 60 + moment->minute - moment->offset) * 60 + moment->second;
}

LavMoment lav_moment_from_unix(int64_t seconds) {
    int64_t days = floor_divide(seconds, DAY);
    int time = (int)(seconds - days * DAY);
    LavMoment moment = {.month = 1, .hour = time / 3600, .minute = time / 60 % 60, .second = time % 60, .zoned = true};
    moment.year = (int)(1971 + floor_divide(days * 400, DAYS_IN_400_YEARS));
    while (days_to_year(moment.year) > days) moment.year--;
    moment.day = (int)(days - days_to_year(moment.year)) + 1;
    while (moment.day > days_in_month(moment.year, moment.month))
        moment.day -= days_in_month(moment.year, moment.month++);
    return moment;
}

static bool roll_over_midnight(LavMoment *moment) {
    if (moment->hour != 24 || moment->minute || moment->second || moment->fraction.length) return false;
    LavMoment next = lav_moment_from_unix(lav_moment_to_unix(moment) + moment->offset * 60);
    next.zoned = moment->zoned;
    next.offset = moment->offset;
    *moment = next;
    return next.year <= LAST_YEAR;
}

bool lav_moment_settle(LavMoment *moment) {
    if (moment->month < 1 || moment->month > 12) return false;
    if (moment->day < 1 || moment->day > days_in_month(moment->year, moment->month)) return false;
    if (moment->minute > 59 || moment->second > 59 || abs(moment->offset) > WIDEST_OFFSET) return false;
    return moment->hour < 24 || roll_over_midnight(moment);
}

static inline bool take_field(LavStr *rest, char before, int *out) {
    return lav_take_char(rest, before) && lav_take_number(rest, 2, out);
}

static bool take_date(LavStr *rest, LavMoment *out) {
    bool negative = lav_take_char(rest, '-');
    if (!lav_take_number(rest, 4, &out->year)) return false;
    for (int width = 4, digit; lav_take_number(rest, 1, &digit); width++) {
        if (out->year < 1000 || width == YEAR_DIGITS) return false;
        out->year = out->year * 10 + digit;
    }
    if (negative) out->year = -out->year;
    if (negative && !out->year) out->canonical = false;
    return take_field(rest, '-', &out->month) && take_field(rest, '-', &out->day);
}

static bool take_time(LavStr *rest, LavMoment *out) {
    if (!take_field(rest, 'T', &out->hour) || !take_field(rest, ':', &out->minute) ||
        !take_field(rest, ':', &out->second))
        return false;
    if (!lav_take_char(rest, '.')) return true;
    LavStr digits = lav_take_while(rest, lav_ascii_is_digit);
    out->fraction = lav_without_trailing_zeros(digits);
    if (out->fraction.length < digits.length) out->canonical = false;
    return digits.length > 0;
}

static bool take_zone(LavStr *rest, LavMoment *out) {
    out->zoned = true;
    if (lav_take_char(rest, 'Z')) return true;
    char sign = rest->data[0] == '-' ? '-' : '+';
    int hours, minutes;
    if (!take_field(rest, sign, &hours) || !take_field(rest, ':', &minutes) || minutes > 59) return false;
    out->offset = (sign == '-' ? -1 : 1) * (hours * 60 + minutes);
    if (!out->offset) out->canonical = false;
    return true;
}

bool lav_moment_read(LavStr text, LavType type, LavMoment *out) {
    *out = (LavMoment){.canonical = true};
    if (!take_date(&text, out) || (type == LAV_TYPE_DATE_TIME && !take_time(&text, out))) return false;
    if (text.length && !take_zone(&text, out)) return false;
    return !text.length && lav_moment_settle(out);
}

static char *write_field(char *at, char before, int value) {
    at[0] = before;
    at[1] = (char)('0' + value / 10);
    at[2] = (char)('0' + value % 10);
    return at + 3;
}

static char *write_year(char *at, int year) {
    if (year < 0) *at++ = '-';
    int rest = abs(year), width = 4;
    for (int more = rest / 10000; more; more /= 10) width++;
    for (int i = width; i--; rest /= 10) at[i] = (char)('0' + rest % 10);
    return at + width;
}

static char *write_time(char *at, const LavMoment *moment) {
    at = write_field(at, 'T', moment->hour);
    at = write_field(at, ':', moment->minute);
    at = write_field(at, ':', moment->second);
    if (!moment->fraction.length) return at;
    *at++ = '.';
    memcpy(at, moment->fraction.data, moment->fraction.length);
    return at + moment->fraction.length;
}

static char *write_zone(char *at, int offset) {
    if (offset) return write_field(write_field(at, offset < 0 ? '-' : '+', abs(offset) / 60), ':', abs(offset) % 60);
    *at = 'Z';
    return at + 1;
}

LavStr lav_moment_text(LavArena *arena, const LavMoment *moment, LavType type) {
    char *text = lav_alloc_text(arena, sizeof "-999999999-12-31T23:59:59.+14:00" + moment->fraction.length);
    if (!text) return (LavStr){0};
    char *at = write_year(text, moment->year);
    at = write_field(at, '-', moment->month);
    at = write_field(at, '-', moment->day);
    if (type == LAV_TYPE_DATE_TIME) at = write_time(at, moment);
    if (moment->zoned) at = write_zone(at, moment->offset);
    *at = '\0';
    return (LavStr){text, (size_t)(at - text)};
}

static LavOrder compare_shifted(const LavMoment *a, const LavMoment *b, int minutes) {
    int64_t difference = lav_moment_to_unix(a) + minutes * 60 - lav_moment_to_unix(b);
    return lav_order(difference ? difference : lav_str_compare(a->fraction, b->fraction));
}

LavOrder lav_moment_compare(const LavMoment *a, const LavMoment *b) {
    if (a->zoned == b->zoned) return compare_shifted(a, b, 0);
    LavOrder order = compare_shifted(a, b, WIDEST_OFFSET);
    return order == compare_shifted(a, b, -WIDEST_OFFSET) ? order : LAV_ORDER_UNKNOWN;
}
