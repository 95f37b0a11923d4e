#include "engine/sql/calls/calls.h"
#include "engine/sql/standard.h"

static void literal(LavBuf *out, LavValue value) {
    if (lav_standard_literal(out, value)) return;
    if (value.kind == LAV_VALUE_BLOB) {
        lav_standard_hex(out, "X'", value.bytes, "'");
    } else if (lav_has_byte(value.bytes, '\0')) {
        lav_standard_hex(out, "from_utf8(X'", value.bytes, "')");
    } else {
        lav_buf_quote(out, value.bytes, '\'');
    }
}

static const LavSqlTypes typing = {
    .text = "VARCHAR",
    .bytes = "VARBINARY",
    .date_time = "TIMESTAMP(12)",
    .most_digits = 38,
    .holds_nul = true,
    .date_text = "CAST($ AS VARCHAR)",
    .date_time_text = "rtrim(rtrim(replace(CAST(CAST($ AS TIMESTAMP(12)) AS VARCHAR), ' ', 'T'), '0'), '.')",
    .real_key = "CAST($ AS VARCHAR)",
    .recursion = LAV_RECURS_NEVER, /* it unrolls one to a fixed depth */
    .correlation = LAV_CORRELATES_AT_TOP,
    .most_stages = 120}; /* it allows 150, and our count is a guess */

const LavDialect lav_dialect_trino = {.name = "trino",
                                      .quote = lav_standard_quote,
                                      .literal = literal,
                                      .slice = lav_standard_slice,
                                      .same = "IS NOT DISTINCT FROM",
                                      .list = "array_join(array_agg($) FILTER (WHERE $ IS NOT NULL), ',')",
                                      .distinct_list =
                                          "array_join(array_agg(DISTINCT $) FILTER (WHERE $ IS NOT NULL), ',')",
                                      .most_tables = SIZE_MAX,
                                      .most_branches = 100,
                                      .longest_with = SIZE_MAX,
                                      .typing = &typing,
                                      .calls = &lav_calls_trino};
