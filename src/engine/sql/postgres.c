#include <inttypes.h>

#include "base/map.h"
#include "engine/sql/calls/calls.h"
#include "engine/sql/standard.h"

/* The server would cut a long name short, and two might then be the same. So it ends in its hash. */
static void quote(LavBuf *out, const char *identifier) {
    enum { LONGEST_NAME = 63, HASH_DIGITS = 16 };
    LavStr name = lav_str(identifier);
    char shortened[LONGEST_NAME + 1];
    if (name.length > LONGEST_NAME) {
        int kept = LONGEST_NAME - HASH_DIGITS;
        while (kept && (identifier[kept] & 0xc0) == 0x80) kept--;
        snprintf(shortened, sizeof shortened, "%.*s%016" PRIx64, kept, identifier, lav_hash(0, name));
        identifier = shortened;
    }
    lav_standard_quote(out, identifier);
}

/* What a backslash means in a plain literal depends on a setting. */
static void write_escaped(LavBuf *out, LavStr text) {
    lav_buf_puts(out, "E'");
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == '\\' || text.data[i] == '\'') lav_buf_putc(out, text.data[i]);
        lav_buf_putc(out, text.data[i]);
    }
    lav_buf_putc(out, '\'');
}

static void literal(LavBuf *out, LavValue value) {
    if (lav_standard_literal(out, value)) return;
    if (value.kind == LAV_VALUE_BLOB) {
        lav_standard_hex(out, "decode('", value.bytes, "', 'hex')");
    } else if (lav_has_byte(value.bytes, '\\')) {
        write_escaped(out, value.bytes);
    } else {
        lav_buf_quote(out, value.bytes, '\'');
    }
}

/* It never flattens a subquery that has an OFFSET. */
static void slice(LavBuf *out, int64_t limit, int64_t offset) {
    if (limit < 0 && !offset) lav_buf_puts(out, "OFFSET 0");
    lav_standard_slice(out, limit, offset);
}

static const LavSqlTypes typing = {.text = "TEXT",
                                   .bytes = "BYTEA",
                                   .date_time = "TIMESTAMP",
                                   .date_text = "to_char(CAST($ AS TIMESTAMP), 'YYYY-MM-DD')",
                                   .date_time_text =
                                       "rtrim(rtrim(to_char($, 'YYYY-MM-DD\"T\"HH24:MI:SS.US'), '0'), '.')",
                                   .real_key = "CAST($ AS TEXT)",
                                   .by_code_point = " COLLATE \"C\"",
                                   .by_default = " COLLATE \"default\"",
                                   .bytes_as_text = "encode($, 'hex')",
                                   .text_as_bytes = "decode($, 'hex')",
                                   .recursion = LAV_RECURS_ONCE,
                                   .correlation = LAV_CORRELATES_FREELY};

const LavDialect lav_dialect_postgres = {.name = "postgresql",
                                         .quote = quote,
                                         .literal = literal,
                                         .slice = slice,
                                         .same = "IS NOT DISTINCT FROM",
                                         .list = "string_agg($, ',')",
                                         .distinct_list = "string_agg(DISTINCT $, ',')",
                                         .most_tables = SIZE_MAX,
                                         .most_branches = 100,
                                         .longest_with = SIZE_MAX,
                                         .typing = &typing,
                                         .calls = &lav_calls_postgres};
