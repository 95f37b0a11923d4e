/* Turns numbers and dates as people write them into XSD's syntax, or says why that would be a guess.
 *
 * What settles a value may come later in its document. So at the first doubt the document is surveyed: read once more
 * by a second converter, the scout, which only notes evidence. A plain file needs no survey, or one of its first
 * records. */
#include "engine/load/converter.h"
#include "term/cursor.h"
#include "term/numeral.h"

enum { POINT = 1U << LAV_DECIMAL_POINT, COMMA = 1U << LAV_DECIMAL_COMMA };

/* How many records are surveyed before 1.234 is read as it stands: if its column shows a decimal point, and if not. */
enum { FEW_RECORDS = 100, MANY_RECORDS = 10000 };

#define MARK_ADVICE "Give the attribute or its wrapper lav:decimalMark \".\" or lav:decimalMark \",\"."
#define ORDER_ADVICE "Give the attribute a lav:dateFormat, such as \"%%d/%%m/%%Y\" or \"%%m/%%d/%%Y %%H:%%M\"."

/* Surveys */

typedef struct {
    LavRecordSink sink; /* first, so that a pointer to it is one to the whole */
    LavConverter *scout;
    const LavColumnEvidence *plain; /* if it may end once this column is seen to be plain; else NULL */
    uint64_t records;
    bool has_enough;
} Survey;

static bool seems_plain(const LavDocumentEvidence *evidence, const LavColumnEvidence *column) {
    return (evidence->is_whole || evidence->records >= (column->possible == POINT ? FEW_RECORDS : MANY_RECORDS)) &&
           lav_evidence_allows_points(evidence, column);
}

static LavStatus take_record(LavRecordSink *sink, const LavRecord *record, LavError **err) {
    Survey *survey = (Survey *)sink;
    LavDocumentEvidence *evidence = survey->scout->evidence;
    LavValues *values;
    LAV_TRY(lav_convert(survey->scout, record, &values, err));
    LAV_TRY(lav_check_interrupt(sink->monitor, err));
    if (++survey->records > evidence->records) evidence->records = survey->records;
    survey->has_enough = survey->plain && seems_plain(evidence, survey->plain);
    return survey->has_enough ? LAV_ERR_INTERRUPTED : LAV_OK;
}

static LavStatus run_scout(LavArena *arena, const LavConverter *converter, const LavColumnEvidence *plain) {
    LavMonitor quiet = {.outer = converter->monitor}; /* so that the reader warns only once */
    Survey survey = {.sink = {take_record, &quiet},
                     .scout = lav_converter_new(arena, converter->wrapper, converter->monitor),
                     .plain = plain};
    if (!survey.scout) return lav_fail_nomem(converter->err);
    lav_converter_start(survey.scout, converter->document);
    survey.scout->evidence = converter->evidence;
    survey.scout->is_scout = survey.scout->doubts_all = true;
    LavStatus st = lav_source_read(converter->document, &converter->wrapper->selection, &survey.sink, converter->err);
    converter->evidence->is_whole = st == LAV_OK;
    return survey.has_enough ? LAV_OK : st;
}

/* Rows that were given out can't be called back. */
static LavStatus check_presumptions(const LavConverter *converter) {
    LAV_EACH (column, converter->evidence->columns) {
        if (!column->presumed.text || column->possible != COMMA) continue;
        LavWhere where = {.file = converter->where.file, .line = column->telling.line};
        return lav_fail(converter->err, LAV_ERR_SOURCE, where, MARK_ADVICE,
                        "\"%s\" has a decimal comma, but over %d records of its column were read with a decimal "
                        "point, from \"%s\" on line %u",
                        column->telling.text, MANY_RECORDS, column->presumed.text, column->presumed.line);
    }
    return LAV_OK;
}

/* A failure is left in the converter. */
static void survey(LavConverter *converter, const LavColumnEvidence *plain) {
    if (converter->evidence->is_whole || converter->status != LAV_OK) return;
    if (plain && seems_plain(converter->evidence, plain)) return;
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? run_scout(arena, converter, plain) : lav_fail_nomem(converter->err);
    lav_arena_free(arena);
    if (st == LAV_OK) st = lav_arena_status(converter->evidence->arena, converter->err);
    converter->status = st == LAV_OK ? check_presumptions(converter) : st;
}

static LavColumnEvidence *evidence_of(LavConverter *converter, const void *column, char separator) {
    LavColumnEvidence *evidence = lav_evidence_of(converter->evidence, column, separator);
    if (!evidence) lav_arena_fail(converter->scratch);
    return evidence;
}

/* Gives any reading, which will do for the scout. The converter proper notes its values too: in a doubt the scout may
 * have taken another branch of an expression, or seen another state of a database. */
static LavStr note(LavConverter *converter, LavColumnEvidence *column, LavStr text, const LavReadings *readings) {
    lav_evidence_note(converter->evidence, column, lav_str_trim(text), readings, converter->where.line);
    return readings->texts[__builtin_ctz(readings->valid)];
}

#define DOUBT(converter, text, format, ...)                                                                            \
    ((converter)->doubt =                                                                                              \
         lav_format((converter)->scratch, "\"%s\" " format, lav_sample((converter)->scratch, text), __VA_ARGS__),      \
     (LavStr){0})

/* Numbers */

static LavStr by_given_mark(LavConverter *converter, char mark, LavStr text, const LavReadings *readings) {
    LavStr plain = lav_agreed_reading(readings, mark == '.' ? POINT : COMMA);
    if (plain.data) return plain;
    return DOUBT(converter, text,
                 "is no number with the lav:decimalMark \"%c\"\nMend the value, or give the attribute a "
                 "lav:decimalMark of its own.",
                 mark);
}

static LavStr by_evidence(LavConverter *converter, const LavColumnEvidence *column, LavStr text,
                          const LavReadings *readings) {
    LavConventions marks = lav_evidence_marks(converter->evidence, column, text);
    LavStr plain = lav_agreed_reading(readings, marks);
    if (plain.data) return plain;
    if (!marks)
        return DOUBT(
            converter, text, "is in a column with both decimal marks: \"%s\" on line %u, \"%s\" on line %u\n%s",
            column->telling.text, column->telling.line, column->contrary.text, column->contrary.line, MARK_ADVICE);
    return DOUBT(converter, text, "may be %.*s or %.*s, and nothing else in its column shows the decimal mark\n%s",
                 LAV_STR_ARGS(readings->texts[LAV_DECIMAL_POINT]), LAV_STR_ARGS(readings->texts[LAV_DECIMAL_COMMA]),
                 MARK_ADVICE);
}

static LavStr settle_number(LavConverter *converter, LavColumnEvidence *column, LavStr text,
                            const LavReadings *readings) {
    LavStr plain = lav_agreed_reading(readings, POINT | COMMA);
    if (plain.data && readings->valid != COMMA) return plain;
    bool looks_plain = !plain.data && !memchr(text.data, ',', text.length);
    if (looks_plain && column->presumed.text) return readings->texts[LAV_DECIMAL_POINT];
    survey(converter, looks_plain ? column : NULL);
    note(converter, column, text, readings);
    if (looks_plain && lav_evidence_allows_points(converter->evidence, column))
        column->presumed = (LavWitness){lav_sample(converter->evidence->arena, text), converter->where.line};
    return by_evidence(converter, column, text, readings);
}

LavStr lav_respell_number(LavConverter *converter, LavTextOrigin origin, LavStr text) {
    LavNumeral numeral;
    LavScaled scaled;
    if (origin.is_typed && lav_numeral_read(text, &numeral)) return text;
    if (!origin.mark && converter->wrapper->selection.verbatim) return text;
    if (converter->is_scout && origin.mark) return text;
    LavColumnEvidence *column = origin.mark ? NULL : evidence_of(converter, origin.column, '\0');
    if (!converter->is_scout && column && column->presumed.text && lav_scaled_read(text, &scaled)) return text;

    LavStr narrow = lav_narrow(converter->scratch, text);
    LavReadings readings = lav_number_readings(converter->scratch, narrow);
    if (!readings.valid) return text;
    text = narrow;
    if (origin.mark) return by_given_mark(converter, origin.mark, text, &readings);
    if (!column) return text;
    column->is_integer |= origin.is_integer;
    return (converter->is_scout ? note : settle_number)(converter, column, text, &readings);
}

/* Dates */

static LavStr doubt_order(LavConverter *converter, const LavColumnEvidence *column, LavStr text,
                          const LavReadings *readings) {
    if (!column->possible)
        return DOUBT(converter, text,
                     "is in a column whose dates are in different orders: \"%s\" on line %u, \"%s\" on line %u\nMend "
                     "the dates, or give the attribute a lav:dateFormat for those that are right.",
                     column->telling.text, column->telling.line, column->contrary.text, column->contrary.line);
    static const char *const rivals[] = {[1U << LAV_DAY_FIRST | 1U << LAV_MONTH_FIRST] = "day or the month",
                                         [1U << LAV_DAY_FIRST | 1U << LAV_YEAR_FIRST] = "day or the year",
                                         [1U << LAV_MONTH_FIRST | 1U << LAV_YEAR_FIRST] = "month or the year",
                                         [(1U << LAV_CONVENTIONS) - 1] = "day, the month or the year"};
    return DOUBT(converter, text, "may have the %s first, and nothing else in its column shows which\n" ORDER_ADVICE,
                 rivals[readings->valid & column->possible]);
}

static LavStr with_century(LavConverter *converter, LavStr text, const LavReadings *readings, LavConventions orders) {
    if (!(readings->lack_century & orders)) return lav_agreed_reading(readings, orders);
    return DOUBT(converter, text, "%s",
                 "has a year of two digits, which may be of either century\nA lav:dateFormat with %y reads it as 20xx. "
                 "For 19xx, put the century in with lav:expr.");
}

/* Spreadsheets count days from 1900, so five digits reach from 1927 to 2173. */
static bool is_day_number(LavStr text) {
    LavScaled number;
    return lav_scaled_read(text, &number) && lav_take_while(&text, lav_ascii_is_digit).length == 5;
}

LavStr lav_respell_date(LavConverter *converter, const LavAttribute *attribute, LavStr text) {
    if (is_day_number(text))
        return DOUBT(converter, text, "%s",
                     "is no date, but may be a spreadsheet's count of days\nFormat the column as dates there, and save "
                     "the file again.");
    if (attribute->date_formats.count || converter->wrapper->selection.verbatim) return text;
    LavReadings readings = lav_date_readings(converter->scratch, lav_narrow(converter->scratch, text));
    if (!readings.valid) return text;
    if (!readings.separator) return with_century(converter, text, &readings, readings.valid);

    LavColumnEvidence *column = evidence_of(converter, attribute, readings.separator);
    if (!column) return text;
    if (converter->is_scout) return note(converter, column, text, &readings);
    survey(converter, NULL);
    note(converter, column, text, &readings);
    if (!lav_agreed_reading(&readings, column->possible).data) return doubt_order(converter, column, text, &readings);
    return with_century(converter, text, &readings, column->possible);
}
