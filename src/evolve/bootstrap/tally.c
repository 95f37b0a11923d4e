#include "evolve/bootstrap/tally.h"

#include <math.h>

#include "term/cursor.h"
#include "term/date_format.h"

enum { POINT = 1U << LAV_DECIMAL_POINT, COMMA = 1U << LAV_DECIMAL_COMMA, MARKS = POINT | COMMA };

/* Numbers */

static bool may_be_number(const LavTally *tally) {
    return (tally->refuted & MARKS) != MARKS;
}

static void widen(LavTally *tally, unsigned convention, LavType type, double place) {
    if (type > tally->number[convention]) tally->number[convention] = type;
    if (!tally->values || place < tally->least) tally->least = place;
    if (!tally->values || place > tally->greatest) tally->greatest = place;
}

/* Most numbers are short and plain, and need no closer look. */
static bool add_plain_number(LavTally *tally, LavStr text) {
    enum { MOST_DIGITS = 15 };
    LavStr rest = text;
    bool is_negative = lav_take_char(&rest, '-');
    LavStr whole = lav_take_while(&rest, lav_ascii_is_digit), fraction = {0};
    if (!whole.length || whole.length > MOST_DIGITS || (whole.data[0] == '0' && (whole.length > 1 || is_negative)))
        return false;
    if (tally->refuted & COMMA && lav_take_char(&rest, '.')) fraction = lav_take_while(&rest, lav_ascii_is_digit);
    bool is_decimal = tally->number[LAV_DECIMAL_POINT] >= LAV_TYPE_DECIMAL;
    if (rest.length || (fraction.data && (!fraction.length || !is_decimal))) return false;
    double place = 0;
    for (size_t i = 0; i < whole.length; i++) place = 10 * place + (whole.data[i] - '0');
    for (unsigned c = LAV_DECIMAL_POINT; c <= LAV_DECIMAL_COMMA; c++)
        widen(tally, c, LAV_TYPE_INTEGER, is_negative ? -place : place);
    bool is_padded = fraction.length && fraction.data[fraction.length - 1] == '0';
    tally->is_respelt |= is_padded;
    tally->is_ornate |= is_padded && fraction.length > 1;
    return true;
}

/* A double would round what a decimal keeps, so it is only for what a decimal can't hold. */
static LavType exact_type(const LavMeaning *meaning) {
    bool is_plain = isfinite(meaning->place) && !memchr(meaning->text.data, 'E', meaning->text.length);
    return meaning->type == LAV_TYPE_DOUBLE && is_plain ? LAV_TYPE_DECIMAL : meaning->type;
}

/* Such as 7E1. Programs write an exponent with a sign, or after a point. */
static bool is_like_code(LavStr text) {
    return lav_take_while(&text, lav_ascii_is_digit).length &&
           (lav_take_char(&text, 'E') || lav_take_char(&text, 'e')) &&
           lav_take_while(&text, lav_ascii_is_digit).length && !text.length;
}

static void add_number(LavArena *scratch, LavTally *tally, LavStr text, bool is_typed, bool suggests_commas) {
    if (add_plain_number(tally, text)) return;
    LavMeanings meanings = lav_meanings(scratch, LAV_FAMILY_NUMBER, text, MARKS & ~tally->refuted, is_typed);
    tally->refuted |= ~meanings.valid;
    if (!meanings.valid) return;
    for (unsigned c = LAV_DECIMAL_POINT; c <= LAV_DECIMAL_COMMA; c++)
        if (meanings.valid >> c & 1) widen(tally, c, exact_type(&meanings.under[c]), meanings.under[c].place);
    if (is_typed) return;
    tally->has_marks |= memchr(text.data, ',', text.length) || memchr(text.data, '.', text.length);
    tally->doubts_point |= suggests_commas || !(meanings.usual & POINT);
    LavStr canonical = meanings.under[__builtin_ctz(meanings.valid)].text;
    tally->is_respelt |= !lav_str_equal(canonical, text);
    tally->is_ornate |= !lav_str_equal(canonical, lav_without_point_zero(text));
    tally->codes += is_like_code(text);
}

/* Dates */

static LavDateReadings readings_of(LavArena *arena, LavTexts texts) {
    LavSampledField field = {.cells = LAV_NEW_ARRAY(arena, LavField, texts.count)};
    LavStr *values = LAV_NEW_ARRAY(arena, LavStr, texts.count);
    if (!field.cells || !values) return (LavDateReadings){0};
    LAV_EACH (text, texts) {
        values[text_index] = lav_str(text);
        field.cells[text_index] = (LavField){.values = &values[text_index], .count = 1};
    }
    return lav_date_formats_of(arena, &(LavSample){.rows = texts.count}, &field);
}

/* A year of two digits that would be in the future may as well be of the last century. */
static bool reads(LavTexts patterns, LavStr text) {
    enum { LAST_SURE_YEAR = 2029 };
    LavMoment moment;
    LAV_EACH (pattern, patterns)
        if (lav_date_format_read(text, pattern, &moment))
            return moment.year <= LAST_SURE_YEAR || !strstr(pattern, "%y");
    return false;
}

static bool all_read(LavDateReadings readings, LavStr text) {
    LAV_EACH (patterns, readings)
        if (!reads(patterns, text)) return false;
    return readings.count > 0;
}

/* Readings are told apart by their first patterns, so a witness that has several goes first. */
static bool add_witness(LavArena *arena, LavTally *tally, LavStr text) {
    enum { MOST_WITNESSES = 12, LONGEST_DATE = 64 };
    if (tally->witnesses.count == MOST_WITNESSES || text.length > LONGEST_DATE) return false;
    const char *witness = LAV_PHRASE(arena, "%.*s", LAV_STR_ARGS(text));
    LavTexts alone = {&witness, 1, 1};
    tally->witnesses = readings_of(arena, alone).count > 1 ? lav_words_after(arena, alone, tally->witnesses)
                                                           : lav_words_after(arena, tally->witnesses, alone);
    tally->readings = readings_of(arena, tally->witnesses);
    return all_read(tally->readings, text);
}

static bool add_moment(LavArena *arena, LavTally *tally, LavStr text, const LavField *cell) {
    LavMoment moment;
    if (cell->hidden && !lav_str_is((LavStr){text.data + text.length, cell->hidden}, "T00:00:00"))
        tally->has_time = true;
    if (!lav_date_iso_read(text, &moment)) return all_read(tally->readings, text) || add_witness(arena, tally, text);
    tally->has_time |= text.length > strlen("2000-01-01");
    return true;
}

void lav_tally_add(LavArena *arena, LavArena *scratch, LavTally *tally, LavStr text, const LavField *cell,
                   bool suggests_commas) {
    if (!tally->values || text.length < tally->shortest) tally->shortest = text.length;
    if (text.length > tally->longest) tally->longest = text.length;
    if (cell->naturals & (LAV_NATURAL_BINARY | LAV_NATURAL_TIME)) tally->refuted = MARKS, tally->is_no_moment = true;
    if (may_be_number(tally)) add_number(scratch, tally, text, lav_field_is_typed(cell), suggests_commas);
    if (!tally->is_no_truth)
        tally->is_no_truth = !lav_meanings(scratch, LAV_FAMILY_TRUTH, text, LAV_ANY_CONVENTION, false).valid ||
                             (may_be_number(tally) && text.length > 1);
    if (!tally->is_no_moment) tally->is_no_moment = !add_moment(arena, tally, text, cell);
    tally->values++;
}

/* The verdict */

/* As numbers, the codes 1.1 and 1.10 would be one, and 7E1 would be 70. */
static bool are_labels(const LavTally *tally, LavTexts name) {
    const char *last = lav_last_word(name);
    bool is_code = lav_word_is_in(last, "id key code no nr number ref sku") &&
                   (tally->codes || tally->number[LAV_DECIMAL_POINT] > LAV_TYPE_INTEGER) && tally->is_ornate;
    return is_code || tally->codes == tally->values || lav_mentions(name, "postal") ||
           lav_word_is_in(last, "zip zipcode postcode phone telephone fax version");
}

static LavVerdict as_number(const LavTally *tally) {
    bool is_open = !(tally->refuted & MARKS);
    if (is_open && tally->has_marks && tally->doubts_point)
        return (LavVerdict){LAV_TYPE_STRING, .remark = "Text, since no value tells which is the decimal mark."};
    if (tally->refuted & POINT) return (LavVerdict){tally->number[LAV_DECIMAL_COMMA], .decimal_mark = ','};
    return (LavVerdict){tally->number[LAV_DECIMAL_POINT], .decimal_mark = tally->has_marks ? '.' : 0};
}

static LavVerdict as_moment(LavArena *arena, const LavTally *tally) {
    if (tally->readings.count > 1)
        return (LavVerdict){LAV_TYPE_STRING,
                            .remark = LAV_PHRASE(arena, "Text, since no value tells whether it is %s or %s.",
                                                 tally->readings.items[0].items[0], tally->readings.items[1].items[0])};
    LavVerdict verdict = {.type = tally->has_time ? LAV_TYPE_DATE_TIME : LAV_TYPE_DATE};
    if (tally->readings.count) verdict.date_formats = tally->readings.items[0];
    LAV_EACH (format, verdict.date_formats)
        if (strstr(format, "%M")) verdict.type = LAV_TYPE_DATE_TIME;
    return verdict;
}

LavVerdict lav_tally_verdict(LavArena *arena, const LavTally *tally, LavTexts name) {
    if (!tally->values) return (LavVerdict){.type = LAV_TYPE_NONE};
    bool is_bare = may_be_number(tally); /* as 20200301 is, which only its name makes a date */
    LAV_EACH (patterns, tally->readings)
        is_bare |= strstr(patterns.items[0], "%d%m") || strstr(patterns.items[0], "%m%d");
    if (!tally->is_no_moment && (!is_bare || lav_mentions(name, "date day born dob"))) return as_moment(arena, tally);
    if (may_be_number(tally)) return are_labels(tally, name) ? (LavVerdict){.type = LAV_TYPE_STRING} : as_number(tally);
    return (LavVerdict){.type = tally->is_no_truth ? LAV_TYPE_STRING : LAV_TYPE_BOOLEAN};
}
