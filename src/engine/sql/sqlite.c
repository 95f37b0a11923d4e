#include <inttypes.h>
#include <math.h>

#include "engine/sql/standard.h"
#include "term/real.h"

/* A NUL would end the statement, and the shell drops a carriage return. */
static void write_text(LavBuf *out, LavStr text) {
    if (!lav_has_byte(text, '\0') && !lav_has_byte(text, '\r')) {
        lav_buf_quote(out, text, '\'');
        return;
    }
    lav_standard_hex(out, "CAST(x'", text, "' AS TEXT)");
}

static void write_real(LavBuf *out, double real) {
    if (isinf(real)) {
        lav_buf_puts(out, real < 0 ? "-9e999" : "9e999");
        return;
    }
    char room[LAV_NUMBER_ROOM];
    LavStr text = lav_real_write(real, LAV_TYPE_DOUBLE, room);
    lav_buf_add(out, text);
    if (!lav_has_byte(text, '.') && !lav_has_byte(text, 'E')) lav_buf_puts(out, ".0");
}

static void literal(LavBuf *out, LavValue value) {
    switch (value.kind) {
    case LAV_VALUE_NULL: lav_buf_puts(out, "NULL"); break;
    case LAV_VALUE_INTEGER: lav_buf_printf(out, "%" PRId64, value.integer); break;
    case LAV_VALUE_REAL: write_real(out, value.real); break;
    case LAV_VALUE_TEXT: write_text(out, value.bytes); break;
    case LAV_VALUE_BLOB: lav_standard_hex(out, "x'", value.bytes, "'"); break;
    }
}

/* SQLite never flattens a subquery that has an OFFSET. */
static void slice(LavBuf *out, int64_t limit, int64_t offset) {
    lav_buf_printf(out, "LIMIT %" PRId64, limit);
    if (offset || limit < 0) lav_buf_printf(out, " OFFSET %" PRId64, offset);
}

static const char *lowest(LavType type) {
    return type == LAV_TYPE_BOOLEAN || lav_type_is_numeric(type) ? "-9e999" : "''";
}

const LavDialect lav_dialect_sqlite = {.name = "sqlite",
                                       .quote = lav_standard_quote,
                                       .literal = literal,
                                       .slice = slice,
                                       .lowest = lowest,
                                       .highest = "x'ff'",
                                       .same = "IS",
                                       .untyped = "+",
                                       .join_in_order = "CROSS JOIN",
                                       .list = "group_concat($)",
                                       .distinct_list = "group_concat(DISTINCT $)",
                                       .most_parameters = 30000,
                                       .most_tables = 60,
                                       .most_branches = 400,
                                       .longest_with = 8192};
