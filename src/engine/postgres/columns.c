/* SQL that reads a column as loading reads the text of its copy: source/postgres/values.c and term/native_read.c. A
 * column that has the wanted type is left as it is, so that its indexes serve. */
#include "engine/inplace/reading.h"
#include "engine/postgres/server.h"
#include "term/real.h"

static const LavColumnReading none;

/* Text */

#define ISO_MOMENT "regexp_replace(replace(@::text, ' ', 'T'), 'TBC$', ' BC')"
#define ISO_ZONED "regexp_replace(" ISO_MOMENT ", '([+-][0-9]{2})$', '\\1:00')"

/* For other types concat() gives what the server would send, where a cast may give something else. */
static const char *text_of(const LavPgColumn *column) {
    switch (column->type_oid) {
    case LAV_PG_TEXT: return "@";
    case LAV_PG_FLOAT4:
    case LAV_PG_FLOAT8:
    case LAV_PG_NUMERIC: return "replace(@::text, 'Infinity', 'INF')";
    case LAV_PG_TIMESTAMP: return ISO_MOMENT;
    case LAV_PG_TIMESTAMPTZ: return ISO_ZONED;
    case LAV_PG_BOOL:
    case LAV_PG_INT2:
    case LAV_PG_INT4:
    case LAV_PG_INT8:
    case LAV_PG_DATE:
    case LAV_PG_UUID:
    case LAV_PG_BPCHAR:
    case LAV_PG_VARCHAR: return "@::text";
    default: break;
    }
    switch (lav_natural_of_sql(column->type)) {
    case LAV_NATURAL_UNKNOWN: return "CASE WHEN num_nulls(@) = 0 THEN concat(@) END";
    case LAV_NATURAL_TIME: return ISO_ZONED;
    case LAV_NATURAL_BINARY: return "upper(encode(@, 'hex'))";
    default: return NULL;
    }
}

/* The way back, for the types that keys have. */
static const char *from_text(const LavPgDetail *detail) {
    switch (detail->described.type_oid) {
    case LAV_PG_UUID: return "CASE WHEN $ ~ '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\\Z' THEN $::text::uuid END";
    case LAV_PG_INT2:
    case LAV_PG_INT4:
    case LAV_PG_INT8:
        return "CASE WHEN $ !~ '^(0|-?[1-9][0-9]{0,18})\\Z' THEN NULL WHEN $::text::numeric "
               "BETWEEN -9223372036854775808 AND 9223372036854775807 THEN $::text::bigint END";
    case LAV_PG_BPCHAR: return detail->keeps_collation ? "CASE WHEN $ NOT LIKE '% ' THEN $::text::bpchar END" : NULL;
    default: return NULL;
    }
}

static LavColumnReading as_string(LavOperand c, const LavPgDetail *detail, bool is_text) {
    const LavPgColumn *column = &detail->described;
    const char *pattern = text_of(column);
    if (!pattern) return none;
    if (is_text && !detail->keeps_collation) pattern = LAV_PHRASE(c.arena, "(%s COLLATE \"default\")", pattern);
    LavColumnReading out = lav_reading(c, LAV_DOMAIN_TEXT, pattern, NULL);
    out.from_text = from_text(detail);
    out.may_be_empty =
        column->type_oid != LAV_PG_UUID && (is_text || lav_natural_of_sql(column->type) == LAV_NATURAL_BINARY);
    if (!is_text || !out.may_be_empty) return out;
    LavOperand text = {c.arena, out.value};
    out.uncomposed = lav_fill_operand(text, "octet_length(@) <> length(@) AND @ IS NOT NFC NORMALIZED");
    out.padded = lav_fill_operand(text, "@ <> btrim(@, E' \\t\\r\\n')");
    return out;
}

/* Only plain spellings are read here. Whether 1.234 is a thousand or so depends on the rest of its column. */
static LavColumnReading parse_text(LavOperand c, LavType type) {
    static const char decimal[] = "^(?!-0+(\\.0+)?$)-?[0-9]{1,20}(\\.([0-9]{1,2}|[0-9]{4,20}))?$";
    static const char date[] = "^(?!0000)[0-9]{4}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|"
                               "(0[13578]|1[02])-31)$|^([0-9]{2}(0[48]|[2468][048]|[13579][26])|2000)-02-29$";
    static const struct {
        const char *syntax, *value;
        LavDomainKind kind;
    } ways[LAV_TYPE_OTHER] = {[LAV_TYPE_BOOLEAN] = {"^([01]|true|false|yes|no|TRUE|FALSE|YES|NO|True|False|Yes|No)$",
                                                    "@::bool::int", LAV_DOMAIN_INTEGER},
                              [LAV_TYPE_INTEGER] = {"^-?[0-9]{1,18}$", "@::bigint", LAV_DOMAIN_INTEGER},
                              [LAV_TYPE_DECIMAL] = {decimal, "@::numeric", LAV_DOMAIN_EXACT},
                              [LAV_TYPE_DOUBLE] = {decimal, "@::float8", LAV_DOMAIN_REAL},
                              [LAV_TYPE_DATE] = {date, "@::date", LAV_DOMAIN_DATE}};
    if (!ways[type].syntax) return none;
    const char *value = LAV_PHRASE(c.arena, "CASE WHEN @ ~ '%s' THEN %s END", ways[type].syntax, ways[type].value);
    LavColumnReading out =
        lav_lossy(lav_reading(c, ways[type].kind, value, LAV_PHRASE(c.arena, "@ !~ '%s'", ways[type].syntax)));
    out.facts.regular = type != LAV_TYPE_DECIMAL;
    return out;
}

/* Numbers */

static LavColumnReading from_integer(LavOperand c, const LavPgDetail *detail, LavType type) {
    bool is_small = detail->described.type_oid != LAV_PG_INT8;
    LavColumnReading out = lav_reading(c, LAV_DOMAIN_INTEGER, "@", type == LAV_TYPE_BOOLEAN ? "@ NOT IN (0, 1)" : NULL);
    out.facts.small = is_small;
    switch (type) {
    case LAV_TYPE_BOOLEAN:
    case LAV_TYPE_INTEGER:
    case LAV_TYPE_DECIMAL: return out;
    case LAV_TYPE_FLOAT: return lav_lossy(lav_reading(c, LAV_DOMAIN_REAL, "@::float4::float8", NULL));
    case LAV_TYPE_DOUBLE: return lav_lossy(lav_reading(c, LAV_DOMAIN_REAL, "@::float8", NULL));
    default: return none;
    }
}

/* Its modifier has the precision above 16 bits of scale, which may also be negative or past the precision. */
static LavDomain digits_of(int modifier) {
    enum { HEADER = 4, MOST_DIGITS = 38 };
    int precision = modifier < HEADER ? 0 : (modifier - HEADER) >> 16,
        scale = (int)((unsigned)(modifier - HEADER) & 0xFFFF);
    if (!precision || precision > MOST_DIGITS || scale > precision)
        return (LavDomain){LAV_DOMAIN_EXACT, .whole = LAV_ANY_DIGITS, .scale = LAV_ANY_DIGITS};
    return (LavDomain){LAV_DOMAIN_EXACT, .whole = (uint8_t)(precision - scale), .scale = (uint8_t)scale};
}

#define NO_NUMBER "@ IN ('NaN', 'Infinity', '-Infinity')"
#define IN_RANGE "(@ = 0 OR abs(@) BETWEEN 1e-37 AND 1e38)"

static LavColumnReading from_numeric(LavOperand c, const LavPgDetail *detail, LavType type) {
    enum { SMALL_DIGITS = 9 };
    LavDomain domain = digits_of(detail->described.modifier);
    if (type == LAV_TYPE_DOUBLE || type == LAV_TYPE_FLOAT) {
        const char *value = type == LAV_TYPE_FLOAT           ? "CASE WHEN " IN_RANGE " THEN @::float4::float8 END"
                            : domain.scale == LAV_ANY_DIGITS ? "CASE WHEN " IN_RANGE " THEN @::float8 END"
                                                             : "@::float8";
        return lav_lossy(lav_reading(c, LAV_DOMAIN_REAL, value, "NOT " IN_RANGE));
    }
    if (type != LAV_TYPE_INTEGER && type != LAV_TYPE_DECIMAL) return none;
    LavColumnReading out = lav_reading(c, LAV_DOMAIN_EXACT, "@", NO_NUMBER);
    if (type == LAV_TYPE_INTEGER && domain.scale) {
        out = lav_reading(c, LAV_DOMAIN_EXACT, "trunc(@)", NO_NUMBER " OR @ <> trunc(@)");
        domain.scale = 0;
    }
    out.facts.domain = domain;
    out.facts.regular = domain.whole + domain.scale <= (domain.scale ? LAV_DOUBLE_DIGITS : LAV_SCALED_DIGITS);
    out.facts.small = !domain.scale && domain.whole <= SMALL_DIGITS;
    return out;
}

/* What is read as another type is the shortest text that gives the number. */
static LavColumnReading from_real(LavOperand c, const LavPgDetail *detail, LavType type) {
    bool is_single = detail->described.type_oid == LAV_PG_FLOAT4;
    LavColumnReading out = none;
    switch (type) {
    case LAV_TYPE_INTEGER:
    case LAV_TYPE_DECIMAL:
        out = lav_reading(c, LAV_DOMAIN_EXACT, "@::text::numeric",
                          type == LAV_TYPE_INTEGER ? NO_NUMBER " OR @ <> trunc(@)" : NO_NUMBER);
        out.facts.regular = false;
        return out;
    case LAV_TYPE_DOUBLE: out = lav_reading(c, LAV_DOMAIN_REAL, is_single ? "@::text::float8" : "@", NULL); break;
    case LAV_TYPE_FLOAT:
        out = is_single
                  ? lav_reading(c, LAV_DOMAIN_REAL, "@::float8", NULL)
                  : lav_lossy(lav_reading(c, LAV_DOMAIN_REAL, "CASE WHEN " IN_RANGE " THEN @::text::float4::float8 END",
                                          "NOT " IN_RANGE));
        break;
    default: return none;
    }
    out.odd = lav_fill_operand(c, "@ = 'NaN' OR @ = 0 AND @::text = '-0'");
    return out;
}

/* Times */

#define ODD_YEAR "@ < '0001-01-01' OR @ >= '10000-01-01'"

/* A time keeps the zone that the server shows it in, so it is text unless that is UTC. Until 1972 some zones had
 * seconds. */
static LavColumnReading from_zoned(LavOperand c, const LavPgDetail *detail) {
    LavColumnReading out = detail->shows_utc ? lav_reading(c, LAV_DOMAIN_DATE_TIME, "@", ODD_YEAR)
                                             : lav_reading(c, LAV_DOMAIN_TEXT, "replace(" ISO_ZONED ", '+00:00', 'Z')",
                                                           "(@ < '1973-01-01' OR @ >= '9999-01-01') AND "
                                                           "@::text !~ '^[0-9]{4}-.*[+-](0[0-9]|1[0-3])(:[0-9]{2})?$'");
    out.facts.domain.odd = detail->shows_utc;
    out.facts.regular = false;
    return out;
}

static LavColumnReading from_moment(LavOperand c, const LavPgDetail *detail, LavType type) {
    bool has_time = detail->described.type_oid == LAV_PG_TIMESTAMP;
    if (type == LAV_TYPE_DATE)
        return has_time ? lav_reading(c, LAV_DOMAIN_DATE, "@::date", ODD_YEAR " OR @ <> @::date")
                        : lav_reading(c, LAV_DOMAIN_DATE, "@", ODD_YEAR);
    if (type != LAV_TYPE_DATE_TIME) return none;
    return lav_reading(c, LAV_DOMAIN_DATE_TIME, has_time ? "@" : "CASE WHEN @ < '10000-01-01' THEN @::timestamp END",
                       ODD_YEAR);
}

LavColumnReading lav_pg_read_as(LavArena *arena, const LavServerColumn *column, LavType type) {
    LavOperand c = lav_operand_named(arena, &lav_dialect_postgres, column->name);
    const LavPgDetail *detail = column->detail;
    if (detail->described.is_array) return none;
    if (type == LAV_TYPE_STRING) return as_string(c, detail, column->is_text);
    switch (detail->described.type_oid) {
    case LAV_PG_BOOL: return type == LAV_TYPE_BOOLEAN ? lav_reading(c, LAV_DOMAIN_INTEGER, "@::bool::int", NULL) : none;
    case LAV_PG_INT2:
    case LAV_PG_INT4:
    case LAV_PG_INT8: return from_integer(c, detail, type);
    case LAV_PG_NUMERIC: return from_numeric(c, detail, type);
    case LAV_PG_FLOAT4:
    case LAV_PG_FLOAT8: return from_real(c, detail, type);
    case LAV_PG_DATE:
    case LAV_PG_TIMESTAMP: return from_moment(c, detail, type);
    case LAV_PG_TIMESTAMPTZ: return type == LAV_TYPE_DATE_TIME ? from_zoned(c, detail) : none;
    default: break;
    }
    if (!column->is_text) return none;
    c.sql = LAV_PHRASE(arena, "(%s)", as_string(c, detail, true).value);
    return parse_text(c, type);
}
