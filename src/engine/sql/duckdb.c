#include "engine/sql/calls/calls.h"
#include "engine/sql/standard.h"

static void literal(LavBuf *out, LavValue value) {
    if (lav_standard_literal(out, value)) return;
    if (value.kind == LAV_VALUE_BLOB) {
        lav_standard_hex(out, "from_hex('", value.bytes, "')");
    } else if (lav_has_byte(value.bytes, '\0')) {
        lav_standard_hex(out, "decode(from_hex('", value.bytes, "'))");
    } else {
        lav_buf_quote(out, value.bytes, '\'');
    }
}

static const LavSqlTypes typing = {.text = "VARCHAR",
                                   .bytes = "BLOB",
                                   .date_time = "TIMESTAMP",
                                   .most_digits = 38,
                                   .holds_nul = true,
                                   .date_text = "CAST($ AS VARCHAR)",
                                   .date_time_text = "replace(CAST($ AS VARCHAR), ' ', 'T')",
                                   .real_key = "replace(CAST($ AS VARCHAR), '-nan', 'nan')",
                                   .hashes_same = true,
                                   .recursion = LAV_RECURS_FREELY,
                                   .correlation = LAV_CORRELATES_UNJOINED};

const LavDialect lav_dialect_duckdb = {.name = "duckdb",
                                       .quote = lav_standard_quote,
                                       .literal = literal,
                                       .slice = lav_standard_slice,
                                       .same = "IS NOT DISTINCT FROM",
                                       .list = "string_agg($, ',')",
                                       .distinct_list = "string_agg(DISTINCT $, ',')",
                                       .most_tables = SIZE_MAX,
                                       .most_branches = 100,
                                       .longest_with = SIZE_MAX,
                                       .typing = &typing,
                                       .calls = &lav_calls_duckdb};
