"""Columns of each of Trino's types, and what they are read as."""

from dataclasses import dataclass
from itertools import zip_longest


@dataclass
class Column:
    type: str
    values: str  # SQL, separated by |
    range: str = "string"


def table_of(columns):
    """A SELECT of these, by their names, and a key."""
    cells = [[f"CAST({value} AS {column.type})" for value in column.values.split("|")] for column in columns.values()]
    rows = [f"('{k}', {', '.join(row)})" for k, row in enumerate(zip_longest(*cells, fillvalue="NULL"))]
    return f"SELECT * FROM (VALUES {', '.join(rows)}) AS t (k, {', '.join(columns)})"


def each(source, values, ranges):
    return [Column(source, values, name) for name in ranges.split()]


IN_PLACE = [
    Column("varchar", r"' a '|''|'it''s \ 😀'|U&'a\0000b'|U&'e\0301'"),
    Column("char(4)", "' a'|''|'abcd'"),
    Column("uuid", "'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'"),
    Column("json", """JSON '{"a": [1, "x"]}'"""),
    Column("time(3)", "'10:30:00.5'", "time"),
    Column("varbinary", "X'0aff'|X''", "hexBinary"),
    *each("boolean", "true|false", "boolean string"),
    *each("tinyint", "0|1", "boolean integer"),
    *each("bigint", "9223372036854775807|-9223372036854775808|16777217", "integer decimal double float string"),
    *each("decimal(6, 2)", "0|-0.5|1234.56", "decimal double string"),
    *each("decimal(38, 18)", "'12345678901234567890.123456789012345678'|'1e-18'|7", "decimal double string"),
    Column("decimal(6, 2)", "12|-3", "integer"),
    Column("decimal(30, 0)", "'123456789012345678901234567890'|-3", "integer"),
    Column("double", "0.1|nan()|-infinity()|'-0'|1e-320", "double"),
    Column("double", "3|-1e14|'-0'", "integer"),
    *each("real", "0.1|nan()|infinity()|'-0'|16777216", "float double"),
    *each("date", "'2020-02-29'|'0001-01-01'|'9999-12-31'", "date dateTime string"),
    *each(
        "timestamp(12)", "'2020-03-01 01:02:03.123456789012'|'1969-12-31 23:59:59.5'|'2020-03-01'", "dateTime string"
    ),
    Column("timestamp(0)", "'2020-03-01 00:00:00'", "date"),
    *each(
        "timestamp(6) with time zone",
        "'2020-07-01 10:00:00.12 Europe/Paris'|'2020-01-10 10:00:00 UTC'|'1800-01-01 01:02:03 Europe/Paris'",
        "dateTime string",
    ),
    *each("varchar", "'007'|'-5'|''", "integer decimal double"),
    *each("varchar", "'1.5'|'-0.25'|'12.3456'", "decimal double"),
    Column("varchar", "'yes'|'FALSE'|'1'", "boolean"),
    Column("varchar", "'2020-02-29'|''", "date"),
]

COPIED = [
    Column("array(integer)", "ARRAY[1, 2]", "integer"),
    Column("varchar", "'1'|'12.0'", "integer"),
    Column("varchar", "'1.234'", "decimal"),
    Column("varchar", "'2021-02-29'", "date"),
    Column("decimal(6, 2)", "1.5", "integer"),
    Column("double", "nan()", "integer"),
    Column("tinyint", "2", "boolean"),
    Column("date", "DATE '-0001-01-01'", "date"),
    Column("timestamp(0)", "'2020-03-01 00:00:01'", "date"),
]
