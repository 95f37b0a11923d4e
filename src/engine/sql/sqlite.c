#include <inttypes.h>
#include <math.h>

#include "engine/sql/dialect.h"
#include "term/real.h"

static void quote(LavBuf *out, const char *identifier) {
    lav_buf_quote(out, lav_str(identifier), '"');
}

static void write_blob(LavBuf *out, LavStr bytes) {
    lav_buf_puts(out, "x'");
    for (size_t i = 0; i < bytes.length; i++) lav_buf_printf(out, "%02x", (unsigned char)bytes.data[i]);
    lav_buf_putc(out, '\'');
}

/* A NUL would end the statement, and the shell drops a carriage return. */
static void write_text(LavBuf *out, LavStr text) {
    if (!text.length || (!memchr(text.data, '\0', text.length) && !memchr(text.data, '\r', text.length))) {
        lav_buf_quote(out, text, '\'');
        return;
    }
    lav_buf_puts(out, "CAST(");
    write_blob(out, text);
    lav_buf_puts(out, " AS TEXT)");
}

static void write_real(LavBuf *out, double real) {
    if (isinf(real)) {
        lav_buf_puts(out, real < 0 ? "-9e999" : "9e999");
        return;
    }
    char room[LAV_NUMBER_ROOM];
    LavStr text = lav_real_write(real, LAV_TYPE_DOUBLE, room);
    lav_buf_add(out, text);
    if (!memchr(text.data, '.', text.length) && !memchr(text.data, 'E', text.length)) lav_buf_puts(out, ".0");
}

static void literal(LavBuf *out, LavValue value) {
    switch (value.kind) {
    case LAV_VALUE_NULL: lav_buf_puts(out, "NULL"); break;
    case LAV_VALUE_INTEGER: lav_buf_printf(out, "%" PRId64, value.integer); break;
    case LAV_VALUE_REAL: write_real(out, value.real); break;
    case LAV_VALUE_TEXT: write_text(out, value.bytes); break;
    case LAV_VALUE_BLOB: write_blob(out, value.bytes); break;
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
                                       .quote = quote,
                                       .literal = literal,
                                       .slice = slice,
                                       .lowest = lowest,
                                       .highest = "x'ff'",
                                       .same = "IS",
                                       .untyped = "+",
                                       .join_in_order = "CROSS JOIN",
                                       .list = "group_concat",
                                       .most_parameters = 30000,
                                       .most_tables = 60,
                                       .most_branches = 400,
                                       .longest_with = 8192};
