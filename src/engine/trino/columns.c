/* SQL that reads a column as loading reads the text of its copy: source/trino/values.c and term/native_read.c. */
#include "base/ascii.h"
#include "engine/inplace/reading.h"
#include "engine/trino/cluster.h"
#include "source/trino/values.h"
#include "term/real.h"

enum { BIGINT_DIGITS = 18, SMALL_DIGITS = 9 };

static const LavColumnReading none;

static bool is(const LavTrinoType *type, const char *name) {
    return lav_same_text(type->name, name);
}

static bool is_integer(const LavTrinoType *type) {
    return is(type, "tinyint") || is(type, "smallint") || is(type, "integer") || is(type, "bigint");
}

/* Text */

static const char *zoned_text(LavArena *arena, const LavTrinoType *type) {
    LavBuf pattern = {0};
    lav_trino_write_converted(&pattern, type, "@");
    return lav_or_empty(lav_buf_finish(&pattern, arena));
}

static const char *text_of(LavArena *arena, const LavTrinoType *type) {
    static const char *const castable[] = {"varchar", "boolean", "decimal", "date", "time", "uuid", "ipaddress", NULL};
    if (is_integer(type) || lav_ascii_is_any_of(lav_str(type->name), castable)) return "CAST(@ AS VARCHAR)";
    if (is(type, "char")) return "rtrim(CAST(@ AS VARCHAR), ' ')";
    if (is(type, "timestamp")) return "replace(CAST(@ AS VARCHAR), ' ', 'T')";
    if (is(type, "varbinary")) return "to_hex(@)";
    if (is(type, "json")) return "json_format(@)";
    return is(type, "timestamp with time zone") ? zoned_text(arena, type) : NULL;
}

static LavColumnReading as_string(LavOperand c, const LavTrinoType *type, bool is_text) {
    const char *pattern = text_of(c.arena, type);
    if (!pattern) return none;
    LavColumnReading out = lav_reading(c, LAV_DOMAIN_TEXT, pattern, NULL);
    out.may_be_empty = is_text || is(type, "varbinary");
    if (!is_text && !is(type, "json")) return out;
    c.sql = out.value;
    out.odd = lav_fill_operand(c, "strpos(@, chr(0)) > 0");
    out.uncomposed = lav_fill_operand(c, "@ <> normalize(@)");
    out.padded = lav_fill_operand(c, "@ <> trim(@, U&' \\0009\\000A\\000D')");
    return out;
}

/* Only plain spellings are read here. Whether 1.234 is a thousand or so depends on the rest of its column. */
static LavColumnReading parse_text(LavOperand c, LavType type) {
    static const struct {
        const char *syntax, *value;
        LavDomain domain;
    } ways[LAV_TYPE_OTHER] = {
        [LAV_TYPE_BOOLEAN] = {"[01]|true|false|yes|no|TRUE|FALSE|YES|NO|True|False|Yes|No",
                              "IF(lower(@) IN ('1', 'true', 'yes'), BIGINT '1', 0)",
                              {.kind = LAV_DOMAIN_INTEGER}},
        [LAV_TYPE_INTEGER] = {"-?[0-9]{1,18}", "TRY_CAST(@ AS BIGINT)", {.kind = LAV_DOMAIN_INTEGER}},
        [LAV_TYPE_DECIMAL] = {"-?[0-9]{1,9}([.]([0-9]{1,2}|[0-9]{4,6}))?",
                              "TRY_CAST(@ AS DECIMAL(15, 6))",
                              {LAV_DOMAIN_EXACT, .whole = 9, .scale = 6}},
        [LAV_TYPE_DOUBLE] = {"(-0*[1-9][0-9]{0,20}|[0-9]{1,20})([.]([0-9]{1,2}|[0-9]{4,20}))?|-0[.][1-9][0-9]?",
                             "TRY_CAST(@ AS DOUBLE)",
                             {.kind = LAV_DOMAIN_REAL}},
        [LAV_TYPE_DATE] = {"[1-9][0-9]{3}-[0-9]{2}-[0-9]{2}", "TRY_CAST(@ AS DATE)", {.kind = LAV_DOMAIN_DATE}}};
    if (!ways[type].syntax) return none;
    const char *value =
        LAV_PHRASE(c.arena, "IF(regexp_like(@, '\\A(%s)\\z'), %s)", ways[type].syntax, ways[type].value);
    LavColumnReading out = lav_lossy(
        lav_reading(c, ways[type].domain.kind, value, LAV_PHRASE(c.arena, "@ IS NOT NULL AND %s IS NULL", value)));
    out.facts.domain = ways[type].domain;
    return out;
}

/* Numbers */

static LavColumnReading from_integer(LavOperand c, const LavTrinoType *source, LavType type) {
    const char *inexact = type == LAV_TYPE_BOOLEAN ? "@ NOT IN (0, 1)" : NULL;
    LavColumnReading out = lav_reading(c, LAV_DOMAIN_INTEGER, "CAST(@ AS BIGINT)", inexact);
    out.facts.small = !is(source, "bigint");
    switch (type) {
    case LAV_TYPE_BOOLEAN:
    case LAV_TYPE_INTEGER:
    case LAV_TYPE_DECIMAL: return out;
    case LAV_TYPE_FLOAT: return lav_lossy(lav_reading(c, LAV_DOMAIN_REAL, "CAST(CAST(@ AS REAL) AS DOUBLE)", NULL));
    case LAV_TYPE_DOUBLE: return lav_lossy(lav_reading(c, LAV_DOMAIN_REAL, "CAST(@ AS DOUBLE)", NULL));
    default: return none;
    }
}

/* By way of text, a decimal becomes the nearest double. */
static LavColumnReading from_decimal(LavOperand c, const LavTrinoType *source, LavType type) {
    if (type == LAV_TYPE_DOUBLE)
        return lav_lossy(lav_reading(c, LAV_DOMAIN_REAL, "CAST(CAST(@ AS VARCHAR) AS DOUBLE)", NULL));
    if (type != LAV_TYPE_INTEGER && type != LAV_TYPE_DECIMAL) return none;
    unsigned whole = source->precision - source->scale, scale = type == LAV_TYPE_INTEGER ? 0 : source->scale;
    const char *value = scale == source->scale ? "@" : "truncate(@)";
    const char *inexact = scale == source->scale ? NULL : "@ <> truncate(@)";
    if (!scale && whole <= BIGINT_DIGITS) {
        LavColumnReading out =
            lav_reading(c, LAV_DOMAIN_INTEGER, LAV_PHRASE(c.arena, "CAST(%s AS BIGINT)", value), inexact);
        out.facts.small = whole <= SMALL_DIGITS;
        return out;
    }
    LavColumnReading out = lav_reading(c, LAV_DOMAIN_EXACT, value, inexact);
    out.facts.domain = (LavDomain){LAV_DOMAIN_EXACT, .whole = (uint8_t)whole, .scale = (uint8_t)scale};
    out.facts.regular = whole + scale <= LAV_DOUBLE_DIGITS;
    return out;
}

/* The copy has a real's shortest digits, which as a double are another number. JSON has the same ones. */
static LavColumnReading from_real(LavOperand c, bool is_single, LavType type) {
    static const char shortest[] =
        "IF(is_finite(@), TRY_CAST(json_format(CAST(@ AS JSON)) AS DOUBLE), CAST(@ AS DOUBLE))";
    if (type == LAV_TYPE_INTEGER && !is_single)
        return lav_reading(c, LAV_DOMAIN_INTEGER, "IF(abs(@) < 1e15, TRY_CAST(@ AS BIGINT))",
                           "NOT (abs(@) < 1e15 AND @ = floor(@)) OR is_nan(@)");
    if (type != LAV_TYPE_DOUBLE && !(type == LAV_TYPE_FLOAT && is_single)) return none;
    LavColumnReading out =
        lav_reading(c, LAV_DOMAIN_REAL, type == LAV_TYPE_DOUBLE && is_single ? shortest : "CAST(@ AS DOUBLE)", NULL);
    out.odd = lav_fill_operand(c, "is_nan(@) OR 1 / @ = -infinity()");
    return out;
}

/* Times */

#define ODD_YEAR "year(@) NOT BETWEEN 1 AND 9999"

/* A time keeps its zone, and so is text. */
static LavColumnReading from_zoned(LavOperand c, const LavTrinoType *source) {
    const char *value =
        LAV_PHRASE(c.arena, "regexp_replace(%s, '([.][0-9]*[1-9])0*|[.]0*', '$1')", zoned_text(c.arena, source));
    LavColumnReading out = lav_reading(c, LAV_DOMAIN_TEXT, value, "year(@) NOT BETWEEN 2 AND 9998");
    out.facts.regular = false;
    return out;
}

static LavColumnReading from_moment(LavOperand c, bool has_time, LavType type) {
    if (type == LAV_TYPE_DATE_TIME) return lav_reading(c, LAV_DOMAIN_DATE_TIME, "CAST(@ AS TIMESTAMP(12))", ODD_YEAR);
    if (type != LAV_TYPE_DATE) return none;
    return has_time ? lav_reading(c, LAV_DOMAIN_DATE, "CAST(@ AS DATE)", ODD_YEAR " OR @ <> date_trunc('day', @)")
                    : lav_reading(c, LAV_DOMAIN_DATE, "@", ODD_YEAR);
}

LavColumnReading lav_cluster_read_as(LavArena *arena, const LavServerColumn *column, LavType type) {
    const LavTrinoType *source = column->detail;
    LavOperand c = lav_operand_named(arena, &lav_dialect_trino, column->name);
    if (type == LAV_TYPE_STRING) return as_string(c, source, column->is_text);
    if (is_integer(source)) return from_integer(c, source, type);
    if (is(source, "decimal")) return from_decimal(c, source, type);
    if (is(source, "real") || is(source, "double")) return from_real(c, is(source, "real"), type);
    if (is(source, "date") || is(source, "timestamp")) return from_moment(c, is(source, "timestamp"), type);
    if (is(source, "timestamp with time zone") && type == LAV_TYPE_DATE_TIME) return from_zoned(c, source);
    if (is(source, "boolean") && type == LAV_TYPE_BOOLEAN) {
        LavColumnReading out = lav_reading(c, LAV_DOMAIN_INTEGER, "CAST(@ AS BIGINT)", NULL);
        out.facts.small = true;
        return out;
    }
    if (!column->is_text) return none;
    c.sql = as_string(c, source, true).value;
    return parse_text(c, type);
}
