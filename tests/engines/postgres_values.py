"""Columns of each type, and the steps of a wrapper over them: what is read in place, and what must be copied."""

from dataclasses import dataclass

SETUP = """
CREATE EXTENSION citext;
CREATE COLLATION any_case (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
CREATE COLLATION swedish (provider = icu, locale = 'sv');
CREATE TYPE mood AS ENUM ('sad', 'ok', 'glad');
CREATE TYPE pair AS (a int, b text);
CREATE DOMAIN amount AS numeric(6, 2);
CREATE DOMAIN price AS amount;
CREATE DOMAIN flag AS boolean;
"""


@dataclass
class Column:
    """The column v, beside a key and n, which numbers the rows from 1."""

    type: str
    values: str  # SQL, separated by |
    range: str = "string"
    steps: str = ""  # of its attribute
    settings: str = ""  # of its wrapper
    copied: str = ""  # words of the reason


TEXTS = r"'a'|'A'|''|' a '|'ä'|'Z'|E'x\\y\tz\n\\N'|'it''s'|'NA'|NULL"
INTEGERS = "0|1|-7|2147483647|-2147483648|NULL"
DOUBLES = "0|0.1|1e-7|1e21|'Infinity'|'-Infinity'|3|NULL"
DATES = "'2020-02-29'|'0001-01-01'|'9999-12-31'|NULL"
TIMES = "'2020-03-01 10:00:00'|'2020-03-01 10:00:00.120'|'2020-03-01'|NULL"
NOT_PLAIN, ONLY_WE = "not plainly", "only we can"

TYPES = [
    Column("text", TEXTS),
    Column("text", TEXTS, settings="lav:verbatim true"),
    Column("varchar(9)", TEXTS),
    Column("char(9)", TEXTS + "|'  '"),
    Column("citext", TEXTS),
    Column("text COLLATE any_case", TEXTS),
    Column("text COLLATE swedish", TEXTS),
    Column('text COLLATE "C"', TEXTS),
    Column("name", TEXTS),
    Column("mood", "'sad'|'glad'|'ok'|NULL"),
    Column("pair", "(1, 'a b')|(NULL, NULL)|NULL"),
    Column("uuid", "'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11'|NULL"),
    Column("inet", "'127.0.0.1'|'10.0.0.0/8'"),
    Column("jsonb", """'{"a": [1, "x"]}'|'null'|NULL"""),
    Column("json", "'[1,  2]'|NULL"),
    Column("money", "1234.5"),
    Column("bytea", r"'\x0aff'|''|NULL", "hexBinary"),
    Column("interval", "'1 day 2 hours'|'24 hours'", "duration"),
    Column("time", "'10:30'|'24:00'|'00:00:00.5'", "time"),
    Column("timetz", "'10:30+02'|'10:30-03:30'", "time"),
    Column("text", "'a:b'|''", "anyURI"),
    Column("text", "' a:b'", "anyURI", copied=NOT_PLAIN),
    Column("int[]", "'{1,2}'|'{}'|NULL", "integer", copied="an array"),
    *(Column("int", INTEGERS, to) for to in ("integer", "int", "decimal", "double", "float", "string")),
    Column("int", INTEGERS, "nonNegativeInteger", copied=NOT_PLAIN),
    Column("int", "0|1|NULL", "boolean"),
    Column("int", "0|2", "boolean", copied=NOT_PLAIN),
    Column("int", "20200301", "date", copied=ONLY_WE),
    *(Column("bigint", "9223372036854775807|9007199254740993|5", to) for to in ("integer", "double")),
    *(Column("flag", "true|false|NULL", to) for to in ("boolean", "string")),
    *(Column("price", "1.50|1.5|-0.01|12|NULL", to) for to in ("decimal", "double", "float", "string")),
    Column("numeric", "1.234|1.2340|12345678901234567890.125|1e-30|0.0", "decimal"),
    Column("numeric", "12.0|123456789012345678901234", "integer"),
    Column("numeric(10, 0)", "12|9999999999", "integer"),
    Column("numeric", "12.5|1", "integer", copied=NOT_PLAIN),
    Column("numeric", "'NaN'|1", "decimal", copied=NOT_PLAIN),
    Column("numeric", "'NaN'|1", "decimal", settings='lav:missing "NaN"'),
    Column("numeric", "'Infinity'|1e400", "double", copied=NOT_PLAIN),
    *(Column(of, DOUBLES, to) for of in ("float8", "float4") for to in ("double", "string")),
    Column("float4", DOUBLES, "float"),
    Column("float8", "0.1|16777217", "float"),
    Column("float8", "'NaN'|'-0'|0|1", "double"),
    Column("float8", "0.1|1e-7|1e21|'-0'", "decimal"),
    Column("float8", "3|1e21", "integer"),
    *(Column("date", DATES, to) for to in ("date", "dateTime", "string")),
    *(Column("date", value, "date", copied=NOT_PLAIN) for value in ("'infinity'", "'0044-03-15 BC'", "'12000-01-01'")),
    Column("date", "'infinity'|'2020-01-01'", "date", settings='lav:missing "infinity"'),
    Column("timestamp", TIMES, "dateTime"),
    Column("timestamp", TIMES + "|'-infinity'|'0044-03-15 BC'"),
    Column("timestamp", "'2020-03-01'", "date"),
    Column("timestamp", TIMES, "date", copied=NOT_PLAIN),
    *(Column("timestamptz", TIMES + "|'2020-07-01 10:00Z'", to) for to in ("dateTime", "string")),
    Column("timestamptz", "'1800-01-01'", "dateTime", copied=NOT_PLAIN),
    Column("text", "'007'|'-5'|''|NULL", "integer"),
    Column("text", "'1.50'|'-2'|'0.1234'|''", "decimal"),
    Column("text", "'1.50'|'-2'", "double"),
    Column("text", "'1.234'|'1.234,5'", "decimal", copied=NOT_PLAIN),
    Column("text", "'1,5'", "decimal", settings='lav:decimalMark ","', copied=ONLY_WE),
    Column("text", "'7'|'seven'", "integer", copied=NOT_PLAIN),
    Column("citext", "'yes'|'FALSE'|'1'|''", "boolean"),
    Column("text", "'2020-02-29'|'1999-12-31'|''", "date"),
    Column("text", "'2019-02-29'", "date", copied=NOT_PLAIN),
    Column("text", "'2020-02-03'", "date", 'lav:dateFormat "%Y-%d-%m"', copied=ONLY_WE),
]

STEPS = [
    Column("text", TEXTS, settings=r'''lav:missing "NA", "it's", "x\\y\tz\n\\N"'''),
    Column("text", "'7'|'NA'|''", "integer", settings='lav:missing "NA"'),
    Column("int", INTEGERS, "integer", settings='lav:missing "-7", "NA", "01"'),
    Column("price", "1.50|2", "decimal", settings='lav:missing "1.5", "2.00"'),
    Column("text", TEXTS, steps='lav:recode ( "a" "left" "A" "" "NA" "x" )', settings='lav:missing "NA"'),
    Column("text", r"U&'a\0308'|'ä'", steps='lav:recode ( "ä" "ae" )', copied="composed"),
    Column("mood", "'sad'|'glad'|NULL", "boolean", 'lav:recode ( "sad" "no" "glad" "yes" )'),
    Column("mood", "'sad'|'ok'", "boolean", 'lav:recode ( "sad" "no" "glad" "yes" )', copied=NOT_PLAIN),
    Column("int", INTEGERS, "decimal", 'lav:recode ( "0" "0.5" )'),
    Column("int", INTEGERS, steps='lav:recode ( "0" "none" )'),
    Column("date", DATES, "date", 'lav:recode ( "9999-12-31" "2030-01-01" )'),
    Column("text", "'a,b'", steps='lav:split ","', copied="lav:split"),
    Column("text", TEXTS, steps='lav:lang "en"'),
    Column("text", "'a'", "integer", 'lav:path "gone" ; lav:optional true'),
    Column("text", "'a'|'b'", "date", "lav:expr \"CONCAT('2020', '0301')\""),
    Column("text", TEXTS, steps="lav:expr \"CONCAT(UCASE(?value), '-', ?n)\""),
    Column("text", TEXTS, steps="lav:expr \"STRAFTER(COALESCE(?value, 'xay'), 'a')\""),
    Column("text", TEXTS, steps="lav:expr \"REPLACE(SUBSTR(?value, 2), '[a-z]', '_')\""),
    Column("int", INTEGERS, "integer", 'lav:expr "?value * ?value * ?value - ?n"'),
    Column("int", INTEGERS, "integer", 'lav:expr "?value * ?value"'),
    Column("int", INTEGERS, "decimal", 'lav:expr "?value / 3"'),
    Column("int", INTEGERS, "decimal", 'lav:expr "3 / ?value"', copied="lav:expr"),
    Column("int", INTEGERS, "boolean", 'lav:expr "?value > 0"'),
    Column("price", "1.50|2|NULL", "decimal", 'lav:expr "IF(?n = 1, ?value * 2.54, COALESCE(?value, 0))"'),
    Column("price", "1.50|2|NULL", steps='lav:expr "?value * 2"'),
    Column("price", "1.55|2", "integer", 'lav:expr "?value * 10"', copied="lav:expr"),
    Column("float8", "0.1|1e21", "double", 'lav:expr "?value * 3"'),
    Column("text", "'12'|''", "integer", 'lav:expr "?value + 1"'),
    Column("text", "'12'|'x'", "integer", 'lav:expr "?value + 1"', copied=NOT_PLAIN),
    Column("int", INTEGERS, "integer", settings='lav:filter "?v >= 0 && ?n != 2"'),
    Column("int", "9|10|100", settings="lav:filter \"?v > 9 && ?n < '3'\""),
    Column("text", TEXTS, settings="lav:filter \"!BOUND(?v) || REGEX(?v, '^a', 'i') || ?v IN ('Z', 'NA')\""),
    Column("date", DATES, "date", settings='lav:filter "YEAR(?v) > 1"'),
    Column("text", "'1'|'x'", settings='lav:filter "?v > 0"', copied=NOT_PLAIN),
    Column("date", DATES, "date", settings='lav:filter "?v > 5"', copied="lav:filter"),
]
