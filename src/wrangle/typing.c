#include "wrangle/typing.h"

#include "base/ascii.h"
#include "base/compose.h"

enum { ANY_CONVENTION = (1U << LAV_CONVENTIONS) - 1 };

typedef struct {
    LavStr prefix, number, suffix;
} Parts;

static Parts parts_of(LavStr text) {
    size_t start = 0, end = text.length;
    while (start < end && !lav_ascii_is_digit(text.data[start]) && !lav_ascii_is_one_of(text.data[start], "-+."))
        start++;
    while (end > start && !lav_ascii_is_digit(text.data[end - 1])) end--;
    return (Parts){{text.data, start}, {text.data + start, end - start}, {text.data + end, text.length - end}};
}

static bool has_unit(Parts parts, const LavColumnReader *reader) {
    return lav_str_equal(parts.prefix, reader->prefix) && lav_str_equal(parts.suffix, reader->suffix);
}

/* A suffix such as "k" or "%" changes the number, and so is never taken for a unit. */
static bool scales(LavStr suffix) {
    static const char *const factors[] = {"%", "k", "m",        "mn",      "b",       "bn",
                                          "-", ")", "thousand", "million", "billion", NULL};
    return lav_ascii_is_any_of(lav_str_trim(suffix), factors);
}

static void find_unit(const LavPool *pool, const LavPoolTable *table, size_t column, LavColumnReader *reader) {
    LavColumnReader leader = {0};
    size_t lead = 0, present = 0, alike = 0;
    for (int round = 0; round < 2; round++) {
        for (uint32_t record = table->first; record < table->end; record++) {
            Parts parts = parts_of(lav_str_of(pool->f, lav_pool_row(pool, record)[column]));
            if (!parts.number.length) continue;
            if (!round && !lead) leader = (LavColumnReader){.prefix = parts.prefix, .suffix = parts.suffix};
            if (!round) lead = has_unit(parts, &leader) ? lead + 1 : lead - 1;
            present += round;
            alike += round && has_unit(parts, &leader);
        }
    }
    if (2 * alike <= present || scales(leader.suffix)) return;
    reader->prefix = leader.prefix;
    reader->suffix = leader.suffix;
}

static LavReadings readings_of(LavArena *arena, const LavColumnReader *reader, LavStr text) {
    LavType type = reader->column.datatype.type;
    if (type == LAV_TYPE_DATE || type == LAV_TYPE_DATE_TIME) return lav_date_readings(arena, text);
    if (!lav_type_is_numeric(type)) return (LavReadings){0};
    Parts parts = parts_of(text);
    return lav_number_readings(arena, has_unit(parts, reader) ? parts.number : text);
}

/* No text if it isn't of the type. */
static LavStr canonical(LavArena *arena, LavDatatype datatype, LavStr text) {
    LavStr midnight = LAV_STR("T00:00:00");
    const char *point = memchr(text.data, '.', text.length);
    size_t whole = point ? (size_t)(point - text.data) : text.length, zeros = whole + 1;
    while (zeros < text.length && text.data[zeros] == '0') zeros++;
    if (datatype.type == LAV_TYPE_INTEGER && zeros >= text.length) text.length = whole;
    if (datatype.type == LAV_TYPE_DATE && text.length > midnight.length &&
        memcmp(text.data + text.length - midnight.length, midnight.data, midnight.length) == 0)
        text.length -= midnight.length;
    LavTerm term = lav_term_canonical(arena, lav_literal(text, datatype));
    return term.type != LAV_TYPE_NONE && lav_term_is_canonical(term) ? term.text : (LavStr){0};
}

/* Those under which it is of the type: 1,234 is an integer only if the comma groups. */
static LavReadings typed_readings(LavArena *arena, const LavColumnReader *reader, LavStr text) {
    LavReadings readings = readings_of(arena, reader, text);
    readings.valid &= ~readings.lack_century;
    for (unsigned i = 0; i < LAV_CONVENTIONS; i++)
        if (readings.valid >> i & 1 &&
            !(readings.texts[i] = canonical(arena, reader->column.datatype, readings.texts[i])).data)
            readings.valid &= ~(1U << i);
    return readings;
}

static bool is_text(LavType type) {
    return !lav_type_is_numeric(type) && type != LAV_TYPE_BOOLEAN && type != LAV_TYPE_DATE &&
           type != LAV_TYPE_DATE_TIME;
}

LavColumnReader lav_column_reader(const LavPool *pool, const LavPoolTable *table, size_t column) {
    LavColumnReader reader = {.column = pool->columns.items[column], .conventions = ANY_CONVENTION};
    if (is_text(reader.column.datatype.type)) return reader;
    find_unit(pool, table, column, &reader);
    for (uint32_t record = table->first; record < table->end; record++) {
        LavReadings readings =
            typed_readings(pool->f->arena, &reader, lav_str_of(pool->f, lav_pool_row(pool, record)[column]));
        if (readings.valid) reader.conventions &= readings.valid;
    }
    return reader;
}

LavSymbol lav_read_typed(const LavFiring *f, const LavColumnReader *reader, LavSymbol value) {
    LavDatatype datatype = reader->column.datatype;
    LavStr text = lav_str_of(f, value), found = {0};
    if (is_text(datatype.type))
        return reader->column.is_key ? lav_symbol(f->in->symbols, lav_compose(f->arena, text)) : value;
    LavStr truth = datatype.type == LAV_TYPE_BOOLEAN ? lav_truth_reading(text) : (LavStr){0};
    LavStr plain = canonical(f->arena, datatype, truth.data ? truth : text);
    LavReadings readings = typed_readings(f->arena, reader, text);
    LavConventions valid = readings.valid & reader->conventions ? readings.valid & reader->conventions : readings.valid;
    for (unsigned i = 0; i < LAV_CONVENTIONS; i++) {
        if (!(valid >> i & 1)) continue;
        if (found.data && !lav_str_equal(found, readings.texts[i])) return lav_symbol(f->in->symbols, plain);
        found = readings.texts[i];
    }
    return lav_symbol(f->in->symbols, found.data ? found : plain);
}
