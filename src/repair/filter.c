#include "repair/filter.h"

#include "repair/letters.h"

static const char *const names[] = {
    [LAV_FILTER_NONE] = "",       [LAV_FILTER_LOWER] = "lower", [LAV_FILTER_UPPER] = "upper",
    [LAV_FILTER_TITLE] = "title", [LAV_FILTER_TRIM] = "trim",   [LAV_FILTER_PLAIN] = "plain",
    [LAV_FILTER_SHORT] = "short", [LAV_FILTER_COMMA] = "comma", [LAV_FILTER_MONTH] = "month"};

static bool is_zero(char c) {
    return c == '0';
}

bool lav_filter_read(LavStr name, LavFilter *out) {
    for (*out = (LavFilter){.kind = LAV_FILTER_LOWER}; out->kind < LAV_FILTER_PAD; out->kind++)
        if (lav_str_is(name, names[out->kind])) return true;
    if (lav_take_number(&name, 2, &out->amount) || lav_take_number(&name, 1, &out->amount))
        return out->amount && lav_str_is(name, " digits");
    int sign = lav_take_text(&name, LAV_STR("*1")) ? 1 : lav_take_text(&name, LAV_STR("/1")) ? -1 : 0;
    size_t zeros = lav_take_while(&name, is_zero).length;
    *out = (LavFilter){LAV_FILTER_SCALE, sign * (int)zeros};
    return sign && zeros && zeros <= LAV_MOST_SCALE && !name.length;
}

void lav_filter_write(LavBuf *out, LavFilter filter) {
    if (filter.kind == LAV_FILTER_PAD) {
        lav_buf_printf(out, "%d digits", filter.amount);
    } else if (filter.kind == LAV_FILTER_SCALE) {
        lav_buf_printf(out, "%c1%0*d", filter.amount < 0 ? '/' : '*', abs(filter.amount), 0);
    } else {
        lav_buf_puts(out, names[filter.kind]);
    }
}

/* Words */

static void change_case(LavBuf *out, LavFilterKind kind, LavStr rest) {
    for (bool is_in_word = false; rest.length;) {
        int32_t code = lav_take_code(&rest);
        bool is_capital = kind == LAV_FILTER_UPPER || (kind == LAV_FILTER_TITLE && !is_in_word);
        lav_buf_put_code(out, (is_capital ? utf8proc_toupper : utf8proc_tolower)(code));
        is_in_word = lav_code_is_letter(code) || lav_code_is_digit(code) || (is_in_word && code == '\'');
    }
}

static bool is_no_space(int32_t code) {
    return !lav_code_is_space(code);
}

static void trim(LavBuf *out, LavStr rest) {
    for (size_t start = out->length; rest.length;) {
        lav_take(&rest, lav_codes_span(rest, lav_code_is_space));
        if (rest.length && out->length > start) lav_buf_putc(out, ' ');
        lav_buf_add(out, lav_take(&rest, lav_codes_span(rest, is_no_space)));
    }
}

static bool write_month(LavBuf *out, LavStr text) {
    enum { SHORTEST = 3 };
    static const char *const months[] = {"january", "february", "march",     "april",   "may",      "june",
                                         "july",    "august",   "september", "october", "november", "december"};
    for (size_t i = 0; i < LAV_COUNT(months) && text.length >= SHORTEST; i++) {
        LavStr name = lav_str(months[i]);
        if (!lav_take_word(&name, text)) continue;
        lav_buf_printf(out, "%02zu", i + 1);
        return true;
    }
    return false;
}

/* Numbers */

enum { MOST_DIGITS = 40, GROUP = 3, DIGITS_OF_DOUBLE = 15 };

/* With zeros at both ends, into which the point may move and a carry may run. */
typedef struct {
    bool is_negative;
    char digits[MOST_DIGITS + 2 * (LAV_MOST_SCALE + 1)];
    int start, point, end;
} Figure;

static bool add_digits(Figure *figure, LavStr digits) {
    if (digits.length + (size_t)(figure->end - figure->start) > MOST_DIGITS) return false;
    memcpy(figure->digits + figure->end, digits.data, digits.length);
    figure->end += (int)digits.length;
    return true;
}

/* The last group has three digits, so that "1,5" is not taken for 15. Those before it may have two, as in India. */
static bool read_figure(LavStr rest, char point, Figure *out) {
    *out = (Figure){.is_negative = lav_take_char(&rest, '-'), .start = LAV_MOST_SCALE + 1, .end = LAV_MOST_SCALE + 1};
    memset(out->digits, '0', sizeof out->digits);
    if (!add_digits(out, lav_take_while(&rest, lav_ascii_is_digit))) return false;
    size_t group = GROUP;
    while (rest.length && rest.data[0] != point) {
        int32_t mark = lav_take_code(&rest);
        LavStr digits = lav_take_while(&rest, lav_ascii_is_digit);
        group = digits.length;
        bool separates = mark == ',' || mark == '.' || mark == '\'' || lav_code_is_space(mark);
        if (!separates || group < GROUP - 1 || group > GROUP || !add_digits(out, digits)) return false;
    }
    out->point = out->end;
    if (lav_take_char(&rest, point) && !add_digits(out, lav_take_while(&rest, lav_ascii_is_digit))) return false;
    return !rest.length && group == GROUP && out->end > out->start;
}

/* 0.055999999999999994 is a double's way to say 0.056. */
static void drop_rounding_error(Figure *figure) {
    enum { TELLING_RUN = 6 };
    int first = figure->start;
    while (first < figure->end && figure->digits[first] == '0') first++;
    int cut = first + DIGITS_OF_DOUBLE, from = cut - 1;
    if (cut >= figure->end || cut - TELLING_RUN < figure->point) return;
    char repeated = figure->digits[from];
    while (figure->digits[from - 1] == repeated && from > first) from--;
    if (cut - from < TELLING_RUN || (repeated != '0' && repeated != '9')) return;
    memset(figure->digits + from, '0', (size_t)(figure->end - from));
    figure->end = from > figure->point ? from : figure->point;
    if (repeated == '9') figure->digits[from - 1]++;
    if (repeated == '9' && from == figure->start) figure->start--;
}

static void shorten(Figure *figure, int scale) {
    figure->point += scale;
    if (scale) figure->start = 0;
    while (scale && figure->start + 1 < figure->point && figure->digits[figure->start] == '0') figure->start++;
    if (figure->start == figure->point) figure->start--;
    while (figure->end > figure->point && figure->digits[figure->end - 1] == '0') figure->end--;
}

static bool write_figure(LavBuf *out, LavFilter filter, LavStr text) {
    Figure figure;
    if (!read_figure(text, filter.kind == LAV_FILTER_COMMA ? ',' : '.', &figure)) return false;
    drop_rounding_error(&figure);
    if (filter.kind == LAV_FILTER_SHORT || filter.kind == LAV_FILTER_SCALE) shorten(&figure, filter.amount);
    lav_buf_printf(out, "%s%.*s", figure.is_negative ? "-" : "", figure.point - figure.start,
                   figure.digits + figure.start);
    if (figure.end > figure.point)
        lav_buf_printf(out, ".%.*s", figure.end - figure.point, figure.digits + figure.point);
    return true;
}

static bool pad(LavBuf *out, size_t width, LavStr digits) {
    if (!digits.length || lav_codes_span(digits, lav_code_is_digit) < digits.length) return false;
    lav_take_while(&digits, is_zero);
    for (size_t i = digits.length; i < width; i++) lav_buf_putc(out, '0');
    lav_buf_add(out, digits);
    return true;
}

bool lav_filter_apply(LavBuf *out, LavFilter filter, LavStr text) {
    switch (filter.kind) {
    case LAV_FILTER_NONE: lav_buf_add(out, text); return true;
    case LAV_FILTER_LOWER:
    case LAV_FILTER_UPPER:
    case LAV_FILTER_TITLE: change_case(out, filter.kind, text); return true;
    case LAV_FILTER_TRIM: trim(out, text); return true;
    case LAV_FILTER_MONTH: return write_month(out, text);
    case LAV_FILTER_PAD: return pad(out, (size_t)filter.amount, text);
    default: return write_figure(out, filter, text);
    }
}
