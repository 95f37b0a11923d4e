#include "engine/sql/calls/operand.h"

const struct LavCallSpellings lav_calls_duckdb = {
    .ends_with = "suffix($1, $2)",
    .encode_for_uri = "url_encode($1)",
    .encode = "encode($1)",
    .decode = "decode($1)",
    .language = "substr(split_part(decode($1), chr(0), 1), 2)",
    .quotient = "(CAST($1 AS HUGEINT) // CAST($2 AS HUGEINT))",
    .is_nan = "isnan($1)",
    .real_order = "($1 + 0)",
    .computes_infinity = true,
    .sums_wide_integers = true,
};

/* It could not decode a term with a NUL in it. */
const struct LavCallSpellings lav_calls_postgres = {
    .ends_with = "(right($1, length($2)) = $2)",
    .encode = "convert_to($1, 'UTF8')",
    .language = "encode(substr($1, 2, position(decode('00', 'hex') IN $1) - 2), 'escape')",
    .exact_text = "CAST(trim_scale($1) AS TEXT)",
    .quotient = "div($1, $2)",
    .is_nan = "($1 = 'NaN')",
    .real_order = "$1",
    .sums_wide_integers = true,
};

/* It sorts NaN where it sorts NULL. */
const struct LavCallSpellings lav_calls_trino = {
    .ends_with = "starts_with(reverse($1), reverse($2))",
    .encode_for_uri = "replace(replace(replace(url_encode($1), '+', '%20'), '*', '%2A'), '%7E', '~')",
    .encode = "to_utf8($1)",
    .decode = "from_utf8($1)",
    .language = "substr(split_part(from_utf8($1), chr(0), 1), 2)",
    .quotient = "(($1 - $1 % $2) / $2)",
    .is_nan = "is_nan($1)",
    .real_order = "CASE WHEN is_nan($1) THEN ROW(1, 0E0) WHEN $1 IS NOT NULL THEN ROW(0, $1 + 0) END",
    .computes_infinity = true,
};
