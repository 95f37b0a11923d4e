#include "term/duration.h"

#include "base/clock.h"
#include "base/memory.h"
#include "term/cursor.h"

int64_t lav_take_time_unit(LavStr *rest) {
    static const struct {
        const char *names;
        int64_t length;
    } units[] = {{" ms ", 1},
                 {" s sec second seconds ", LAV_SECOND},
                 {" m min minute minutes ", LAV_MINUTE},
                 {" h hour hours ", LAV_HOUR},
                 {" d day days ", LAV_DAY}};
    char word[sizeof " seconds "] = " ";
    size_t length = 1;
    lav_take_while(rest, lav_ascii_is_space);
    /* In P1DT2H the T is no part of a unit. */
    while (rest->length && lav_ascii_is_letter(*rest->data) && *rest->data != 'T' && length + 2 < sizeof word)
        word[length++] = lav_ascii_lower(*lav_take(rest, 1).data);
    word[length] = ' ';
    for (size_t i = 0; i < LAV_COUNT(units); i++)
        if (strstr(units[i].names, word)) return units[i].length;
    return 0;
}

int64_t lav_take_thousandths(LavStr *rest) {
    enum { MOST_DIGITS = 7 };
    LavStr whole = lav_take_while(rest, lav_ascii_is_digit);
    LavStr fraction = lav_take_char(rest, '.') ? lav_take_while(rest, lav_ascii_is_digit) : (LavStr){0};
    int number;
    if (!whole.length || whole.length > MOST_DIGITS || !lav_take_number(&whole, whole.length, &number)) return -1;
    int64_t amount = number;
    for (size_t i = 0; i < 3; i++) amount = amount * 10 + (i < fraction.length ? fraction.data[i] - '0' : 0);
    return amount;
}

/* Before the T of an xsd:duration, M would be months. */
int64_t lav_duration_read(LavStr rest) {
    bool is_date = lav_take_char(&rest, 'P');
    int64_t total = 0;
    do {
        if (is_date && lav_take_char(&rest, 'T')) is_date = false;
        int64_t amount = lav_take_thousandths(&rest),
                unit = rest.length || total ? lav_take_time_unit(&rest) : LAV_SECOND;
        if (amount < 0 || !unit || (is_date && unit != LAV_DAY) || total > INT64_MAX / 2) return -1;
        total += amount * unit / 1000;
        lav_take_while(&rest, lav_ascii_is_space);
    } while (rest.length);
    return total;
}
