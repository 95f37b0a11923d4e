"""Functions and aggregates that other engines compute: each gives what our evaluator does, and really runs there."""

import csv
import itertools
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "remote"))

import servers

from postgres import PASSWORD, Postgres, programs

LAVISH = os.environ.get("LAVISH", str(Path(__file__).resolve().parents[2] / "build/lavish"))
PATIENCE = 600  # seconds; only so that a hang ends
# A node with a key of two parts, which is blank where one is missing and absent where both are.
PAIRS = """
:Pair a G:Concept ; G:hasFeature :first, :second . :Row :pair :Pair .
:first rdfs:subClassOf sc:identifier . :second rdfs:subClassOf sc:identifier ; rdfs:range xsd:integer .
"""
PAIR = (
    '[ lav:name "first" ; lav:path "t" ; owl:sameAs :first ], [ lav:name "second" ; lav:path "n" ; owl:sameAs :second ]'
)
CSV = 'lav:location "rows.csv"'
PREFIX = "@prefix : <http://example.org/> .\n"

# Each column: its datatype, its type in SQL, and the values that its rows go through. None is no value.
COLUMNS = {
    "g": ("string", "VARCHAR", ["a", "A", "b"]),
    "s": (
        "string",
        "VARCHAR",
        ["abc", "Abd", "a%c", "a_c", "a\\c", "😀é😀", "\uffed", "it's $1", "ß~*+", "bcbc", None],
    ),
    "t": ("string", "VARCHAR", ["a", "%", "_", "\\", "😀", "bc", None]),
    "n": ("integer", "INTEGER", [0, 1, 2, -1, None]),
    "i": ("integer", "BIGINT", [2**63 - 1, -(2**63), 2**63 - 1, 2**53 + 1, -7, 0, 3, 10, 100]),
    "d": ("decimal", "DECIMAL(12, 3)", ["0.1", "-2.5", "2.5", "100", "0", "999999999.999", "-0.001", "-0.5"]),
    "e": ("decimal", "DECIMAL(3, 3)", ["0.25", "-0.125", "0", None, "0.999", "0.5"]),
    "x": ("double", "DOUBLE PRECISION", ["0.1", "-0.0", "0", "NaN", "Infinity", "-Infinity", "-2.5", "1e300", None]),
    "y": ("double", "DOUBLE PRECISION", ["0.1", "1e300", "-1e300", "5e-324", "0.2", "-128", "127.99999999999999"]),
    "day": ("date", "DATE", ["2020-02-29", "0001-01-01", "9999-12-31", None]),
    "at": ("dateTime", "TIMESTAMP(6)", ["2020-02-29 23:59:59.5", "2020-02-29 23:59:59", "1969-01-02 03:04:05"]),
    "utc": ("dateTime", "TIMESTAMP(6) WITH TIME ZONE", ["2020-02-29 23:59:59.5Z", "2020-02-29 23:59:59Z", None]),
    "b": ("boolean", "BOOLEAN", ["true", "false", None, "true"]),
}
ROWS = [[row, *(values[row % len(values)] for _, _, values in COLUMNS.values())] for row in range(77)]
EACH = "?r :id ?id"  # with_columns() adds the others

EXPRESSIONS = {
    "comparisons": """
        ?i > 9007199254740992 ; ?i <= ?d ; ?d < 2.50 ; ?d >= ?e ; ?i < 1e16 ; ?d = 0.1e0 ; ?i > -99999999999999999999
        ?x > 0 ; ?x >= -2.5 ; ?x < 1 ; ?x = 0 ; ?x != 0 ; ?x = ?x ; ?x != ?x ; ?x <= ?y ; ?x > ?d ; ?x > ?n ; ?x < ?x
        ?x < "NaN"^^xsd:double ; ?x IN (0, 0.1) ; ?i NOT IN (3, 1e1) ; !?x ; ?d && ?s ; ?i || ?b
        IF(?s < ?t, 1, 2) ; IF(?s > "a", 1, 2) ; IF(?s >= "😀", 1, 2) ; IF(?b < true, 1, 2) ; IF(BOUND(?e), 1, 2)
        IF(?day < xsd:date("2020-03-01"), 1, 2) ; IF(?day > "0000-01-01"^^xsd:date, 1, 2)
        IF(?at > "2020-02-29T23:59:59"^^xsd:dateTime, 1, 2) ; IF(?at < "2020-02-29T23:59:59.5000001"^^xsd:dateTime, 1, 2)
    """,
    "arithmetic": """
        ?i + ?i ; ?i - 1 ; ?i * ?i ; -?i ; ABS(?i) ; ?n * ?d ; ?d * ?d ; ?d - ?e ; ?e * ?e ; ?i * 1.10 ; ?n - -1 + ?i
        ?i / ?n ; ?d / 3 ; ?n / ?e ; ?d / ?d ; 1 / ?i ; -?e ; CEIL(?d) ; FLOOR(?d) ; ROUND(?d) ; ROUND(?e) ; ROUND(?i)
        xsd:integer(?d) ; xsd:decimal(?i) ; xsd:double(?i) ; xsd:double(?d) ; -?x ; ABS(?x) ; CEIL(?x) ; FLOOR(?y)
        10 / ?n ; ?n + 4000000000 * 4000000000 ; ?n + (9000000000000000000 + 9000000000000000000) ; 100 / ?e
        ?n + ABS(-9223372036854775808) ; ?n + 2000000000.0 * 2000000000.0
    """,
    "choices": """
        IF(?b, ?i, ?n) ; IF(?b, ?d, ?e) ; IF(?b, ?d, 0) ; IF(?n, ?s, ?i) ; IF(?s, 1.0, 01) ; IF(?b, ?x, ?y)
        COALESCE(?e, 0) ; COALESCE(?e, 0) * 1.5 ; COALESCE(?e, ?n, 7) > 0.3 ; COALESCE(?t, ?day, ?b, "none"@en)
        IF(?b, ?day, "2000-01-01"^^xsd:date) ; IF(?b, ?at, ?r) ; IF(?b, ?n = 1, ?n = 2) ; IF(?b, ?unbound, :c)
    """,
    "strings": r"""
        STRLEN(?s) ; CONCAT(?s, "", ?t, "\\") ; STRSTARTS(?s, ?t) ; STRENDS(?s, ?t) ; CONTAINS(?s, ?t)
        STRSTARTS(?s, "a%") ; STRENDS(?s, "_c") ; CONTAINS(?s, "'s $1") ; CONTAINS(SUBSTR(?s, 99), "") ; STRENDS(?s, "")
        STRSTARTS(?s, "") ; STRBEFORE(?s, ?t) ; STRAFTER(?s, ?t) ; STRAFTER(?s, "") ; STRBEFORE(?s, "") ; SUBSTR(?s, 2)
        SUBSTR(?s, 2, 1) ; SUBSTR(?s, 0, 2) ; SUBSTR(?s, ?n) ; SUBSTR(?s, ?n, 3) ; SUBSTR(?s, 2, ?n) ; SUBSTR(?s, 1, ?i)
        SUBSTR(?s, ?i, ?i) ; REGEX(?s, "b") ; REGEX(?s, "^a%") ; REGEX(?s, "c$") ; REGEX(?s, "^abc$")
        REPLACE(?s, "bc", "😀") ; REPLACE(?s, "%", "")
    """,
    "terms": """
        STR(?s) ; STR(?i) ; STR(?d) ; STR(?e) ; STR(?i * ?i) ; STR(?b) ; STR(?day) ; STR(?at) ; STR(?r) ; xsd:string(?n)
        YEAR(?day) ; MONTH(?day) ; DAY(?day) ; YEAR(?at) ; HOURS(?at) ; MINUTES(?at) ; LANG(?s) ; isIRI(?r) ; isBlank(?r)
        isLiteral(?t) ; isNumeric(?e) ; isNumeric(?s) ; IF(?r = <urn:lavish:id:Row/3>, 1, 2) ; IF(?r != :other, 1, 2)
        IF(sameTerm(?d, 2.5), 1, 2) ; YEAR(?utc) ; DAY(?utc) ; MINUTES(?utc)
    """,
}
DOUBLE_ARITHMETIC = "?x + ?y ; ?y * ?y ; ?x - ?i ; ?y / 3 ; ?y / ?x ; ?x / ?n ; ?x * 0 ; ?d * 1e0"
TAGGED = f'{EACH} BIND(IF(?n = 0, ?s, IF(?n = 1, "é😀"@en-GB, IF(?n = 2, ?r, "1"^^xsd:int))) AS ?any)'
OF_TAGGED = """
    LANG(?any) ; isIRI(?any) ; isLiteral(?any) ; isBlank(?any) ; ?any = "é😀"@en-gb ; langMatches(LANG(?any), "EN")
    langMatches(LANG(?any), "e") ; langMatches(LANG(?any), "*")
"""
ENCODINGS = 'STR(?any) ; STRLEN(?any) ; CONTAINS(?any, "😀") ; CONCAT(?any, "!") ; ENCODE_FOR_URI(?s)'
AGGREGATES = """
    SUM(?i) ; SUM(?d) ; SUM(?e) ; SUM(?n) ; SUM(DISTINCT ?i) ; SUM(?d * ?i) ; AVG(?i) ; AVG(?d) ; AVG(?e) ; AVG(DISTINCT ?d)
    MIN(?i) ; MAX(?d) ; MIN(?e) ; MAX(?day) ; MIN(?at) ; MIN(?x) ; MAX(?x) ; MIN(?y) ; SUM(IF(?b, ?i, 0))
    COUNT(DISTINCT ?r) ; COUNT(DISTINCT ?d)
"""
LOCAL = 'UCASE(?s) ; REGEX(?s, "a.c") ; REGEX(?s, "A", "i") ; ROUND(?x) ; STR(?x) ; ?day < "2020-02-29Z"^^xsd:date'


def select(expressions, pattern=EACH, keys="?id", modifiers=""):
    columns = [f"({e.strip()} AS ?v{i})" for i, e in enumerate(re.split(r" ; |\n", expressions.strip()))]
    return f"SELECT {keys} {' '.join(columns)} {{ {pattern} }} {modifiers}"


def with_columns(query):
    """Each column that it names is an optional part of EACH."""
    named = [name for name in [*COLUMNS, "pair"] if re.search(rf"\?{name}\b", query)]
    return query.replace(EACH, " ".join([EACH, *(f"OPTIONAL {{ ?r :{name} ?{name} }}" for name in named)]))


def table_sql(name):
    """The statements that make the table."""

    def literal(value, kind):
        text = "NULL" if value is None else "'" + str(value).replace("'", "''") + "'"
        return f"CAST({text} AS {kind})"

    kinds = {"id": "INTEGER"} | {column: kind for column, (_, kind, _) in COLUMNS.items()}
    rows = ", ".join(f"({', '.join(map(literal, row, kinds.values()))})" for row in ROWS)
    return f"CREATE TABLE {name} AS SELECT * FROM (VALUES {rows}) AS v ({', '.join(kinds)})"


class Calls:
    """The same tests for each engine. `location` is that of a table like the CSV file, if the engine reads one."""

    options, location, env = (), CSV, {}
    computes_doubles = recodes = True
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        cls.make_workspace("expected", CSV)
        cls.make_workspace("actual", cls.location)

    @classmethod
    def make_workspace(cls, name, location):
        root = cls.folder / name
        for folder in "ontologies", "wrappers":
            (root / folder).mkdir(parents=True)
        types = {"id": "integer"} | {column: datatype for column, (datatype, _, _) in COLUMNS.items()}
        features = "".join(f":Row G:hasFeature :{f} . :{f} rdfs:range xsd:{t} .\n" for f, t in types.items())
        (root / "ontologies/rows.ttl").write_text(
            f"{PREFIX}:Row a G:Concept . :id rdfs:subClassOf sc:identifier .\n{features}{PAIRS}"
        )
        attributes = ", ".join(f'[ lav:name "{column}" ; owl:sameAs :{column} ]' for column in types)
        (root / "wrappers/rows.trig").write_text(
            f'{PREFIX}:rows a S:Wrapper ; lav:source "rows" ; {location} ; S:hasAttribute {attributes}, {PAIR} .'
        )
        with (root / "wrappers/rows.csv").open("w", newline="", encoding="utf-8") as file:
            spelt = ([str(v).replace("Infinity", "INF") if v is not None else "" for v in row] for row in ROWS)
            csv.writer(file).writerows([list(types), *spelt])

    def lavish(self, workspace, *arguments):
        command = [LAVISH, "-C", self.folder / workspace, *arguments]
        env = {name: value for name, value in os.environ.items() if name != "LAVISH_SERVER"} | self.env
        done = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=PATIENCE, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def check(self, query, ordered=False, workspace="actual"):
        """Compares the answers, and gives the parts of the plan that run in SQLite and elsewhere."""
        query = with_columns(query)
        asking = ("query", "--format", "tsv", "-e", query)
        expected = self.lavish("expected", *asking, "--engine", "sqlite", "--without", "all").splitlines()
        actual = self.lavish(workspace, *asking, *self.options).splitlines()
        self.assertGreater(len(expected), 1)
        if not ordered:
            expected, actual = sorted(expected), sorted(actual)
        for wanted, found in itertools.zip_longest(expected, actual, fillvalue=""):
            self.assertEqual(dict(enumerate(wanted.split("\t"), -1)), dict(enumerate(found.split("\t"), -1)), query)
        plan = self.lavish(workspace, "rewrite", "--as", "plan", "-e", query, *self.options)
        parts = re.split(r"^(?=; )", plan, flags=re.MULTILINE)
        here = [part for part in parts if re.match(r"; .*, on SQLite", part)]
        return "".join(here), "".join(part for part in parts if part not in here and ", on " in part)

    def check_pushed(self, query, **how):
        here, there = self.check(query, **how)
        self.assertNotRegex(here, r"\((call|fold|group|order)")
        self.assertRegex(there, r"\((call|fold)")

    def test_expressions_run_there(self):
        for family, expressions in EXPRESSIONS.items():
            with self.subTest(family):
                self.check_pushed(select(expressions))

    def test_conditions_run_there(self):
        self.check_pushed(f'SELECT ?id {{ {EACH} FILTER(!(?x > ?d) && (CONTAINS(?s, "c") || ?i * ?d < 0)) }}')

    def test_tagged_terms_are_looked_into(self):
        self.check_pushed(select(OF_TAGGED, TAGGED))
        (self.check_pushed if self.recodes else self.check)(select(ENCODINGS, TAGGED))

    def test_nodes_are_looked_into(self):
        self.check_pushed(select("isBlank(?pair) ; isIRI(?pair) ; IF(?pair = <urn:lavish:id:Pair/%25/1>, 1, 2)"))
        self.check_pushed(select("COUNT(DISTINCT ?pair)", keys="?g", modifiers="GROUP BY ?g"))
        (self.check_pushed if self.recodes else self.check)(select("STR(?pair)"))

    def test_arithmetic_on_doubles_runs_there_unless_it_could_fail(self):
        (self.check_pushed if self.computes_doubles else self.check)(select(DOUBLE_ARITHMETIC))

    def test_what_differs_in_a_corner_stays_here(self):
        here, _ = self.check(select(LOCAL))
        self.assertEqual(here.count("(call"), LOCAL.count(" ; ") + 1, here)

    def test_sort_keys_run_there(self):
        for keys in "?x DESC(?d) ?r", "DESC(?x) ?day ?i ?id":
            with self.subTest(keys):
                self.check_pushed(f"SELECT ?id {{ {EACH} }} ORDER BY {keys} LIMIT 70", ordered=True)

    def test_only_the_finish_of_an_aggregate_is_here(self):
        for name, query in {
            "groups": select(AGGREGATES, keys="?n ?b", modifiers="GROUP BY ?n ?b"),
            "one group": select(AGGREGATES, keys=""),
            "none": select(AGGREGATES, f"{EACH} FILTER(?id < 0)", keys=""),
            "zeros": select("MIN(?x) ; MAX(?x)", f"{EACH} FILTER(?x = 0)", "?t", "GROUP BY ?t"),
            "solutions": select("COUNT(DISTINCT *)", f"{{ SELECT ?n ?t {{ {EACH} }} }}", keys=""),
        }.items():
            with self.subTest(name):
                here, there = self.check(query)
                self.assertNotIn("(group", here)
                self.assertIn("(group", there)

    def test_a_sum_is_compared_and_sorted_there(self):
        query = select("SUM(?d)", keys="?s", modifiers="GROUP BY ?s HAVING(SUM(?d) > 1.5) ORDER BY DESC(SUM(?i)) ?s")
        self.check_pushed(query, ordered=True)

    def test_doubles_are_added_there_without_rounding(self):
        sums = "SUM(?y) ; AVG(?y) ; SUM(?x) ; COUNT(*)"
        for keys, modifiers in ("?n", "GROUP BY ?n"), ("?x ?y", "GROUP BY ?x ?y"), ("", ""):
            with self.subTest(keys):
                _, there = self.check(select(sums, f"{EACH} FILTER(?n != 1 || BOUND(?x))", keys, modifiers))
                self.assertIn("magnitude", there)

    def test_only_partial_groups_come_here(self):
        aggregates = """
            COUNT(*) ; SUM(?d) ; AVG(?i) ; MAX(?day) ; COUNT(DISTINCT ?n) ; COUNT(LCASE(?t)) ; SUM(STRLEN(UCASE(?s)))
            SUM(COALESCE(?e, 0)) ; GROUP_CONCAT(DISTINCT ?t)
        """
        query = select(aggregates, f'{EACH} FILTER(REGEX(?s, "[a-cß]"))', "?key", "GROUP BY (UCASE(?g) AS ?key)")
        self.assertIn("(group", self.check(query)[1])
        query = select(
            "COUNT(*) ; SUM(STRLEN(UCASE(?g))) ; SUM(?d)", keys="?key", modifiers="GROUP BY (UCASE(?g) AS ?key)"
        )
        self.assertIn("(group", self.check(query)[1])


@unittest.skipUnless(os.environ.get("LAVISH_DUCKDB"), "LAVISH_DUCKDB is not set: run `scripts/tools duckdb`")
class DuckDB(Calls, unittest.TestCase):
    options = ("--engine", "duckdb")


@unittest.skipUnless(programs(), "PostgreSQL's server is not installed")
class PostgreSQL(Calls, unittest.TestCase):
    options, env = ("--engine", "postgresql", "--allow"), {"DB_PASSWORD": PASSWORD}
    computes_doubles = recodes = False

    @classmethod
    def setUpClass(cls):
        server = Postgres()
        cls.addClassCleanup(server.remove)
        # In a collation that is not by code points.
        server.sql("postgres", "CREATE DATABASE d TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en'")
        server.sql("postgres", "ALTER DATABASE d SET TimeZone = 'UTC'")
        server.sql("d", table_sql("rows") + "; ALTER TABLE rows ADD PRIMARY KEY (id)")
        cls.location = f'lav:location "{server.url("d", "${DB_PASSWORD}")}" ; lav:records "rows"'
        super().setUpClass()

    def test_times_in_utc_are_compared_there(self):
        expressions = """
            ?utc > "2020-02-29T23:59:59Z"^^xsd:dateTime ; ?utc = "2020-03-01T05:44:59.5+05:45"^^xsd:dateTime ; ?utc < ?utc
            sameTerm(?utc, "2020-02-29T23:59:59Z"^^xsd:dateTime) ; STR(?utc) ; HOURS(?utc) ; IF(?b, ?utc, ?at)
            COALESCE(?utc, "2000-01-01T00:00:00Z"^^xsd:dateTime) ; COALESCE(?utc, "2000-01-01T00:00:00"^^xsd:dateTime)
            COALESCE(?utc, ?at) ; IF(?b, ?utc, "2000-01-01T00:00:00+01:00"^^xsd:dateTime) ; sameTerm(?utc, ?at)
        """
        self.check_pushed(select(expressions, keys="?id ?utc", modifiers="ORDER BY DESC(?utc) ?id"), ordered=True)
        self.check_pushed(select("MIN(?utc) ; MAX(?utc)", keys="?n", modifiers="GROUP BY ?n"))
        here, _ = self.check(select('?utc < ?at ; ?utc > "2020-02-29T12:00:00"^^xsd:dateTime'))
        self.assertEqual(here.count("(call"), 2, here)


class Trino(Calls, unittest.TestCase):
    """It is sent the file, since without a key each column of a table costs it a join."""

    @classmethod
    def setUpClass(cls):
        cls.options = ("--engine", "trino", "--server", servers.cluster().url(), "--allow")
        super().setUpClass()

    def test_its_own_dates_are_looked_into(self):
        servers.cluster().sql(table_sql("memory.default.calls"))
        self.make_workspace("table", f'lav:location "{servers.cluster().url("memory/default/calls")}"')
        expressions = """
            YEAR(?day) ; MINUTES(?at) ; STR(?day) ; STR(?at) ; IF(?at > "2020-02-29T23:59:59"^^xsd:dateTime, ?day, 0)
        """
        self.check_pushed(select(expressions), workspace="table")
