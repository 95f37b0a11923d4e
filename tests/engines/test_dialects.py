"""Awkward values and each kind of operator, on every engine: the answers are SQLite's, and the engine computes them."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import servers

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests/remote"))
import postgres

LAVISH = os.environ.get("LAVISH", str(ROOT / "build/lavish"))
LONG = "é" * 40  # more bytes than PostgreSQL keeps of a name
PREFIX = "@prefix : <http://example.org/> .\n"
ONTOLOGY = f"""
:Item a G:Concept ; G:hasFeature :id, :name, :price, :big, :weight, :odd, :sold, :day, :raw, :{LONG}1, :{LONG}2 ;
    :within :Item ; :after :Item .
:Note a G:Concept ; G:hasFeature :code, :remark ; :about :Item .
:id rdfs:subClassOf sc:identifier ; rdfs:range xsd:integer . :code rdfs:subClassOf sc:identifier .
:price rdfs:range xsd:decimal . :big rdfs:range xsd:integer . :weight rdfs:range xsd:double .
:odd rdfs:range xsd:double . :sold rdfs:range xsd:boolean . :day rdfs:range xsd:date .
"""
ITEMS = [
    ("id", "name", "price", "big", "weight", "odd", "sold", "day", "raw", f"{LONG}1", f"{LONG}2", "within", "after"),
    (1, "b", "0.1", 2**63 - 1, "0.1", "0", "true", "2020-03-01", "a\0b", "x", "y", "", 5),
    (2, "B", "999.125", -(2**63), "0.30000000000000004", "-0", "false", "1999-12-31", "a", "x", "z", 1, ""),
    (3, "a'\\$", "-7", 10**25, "-INF", "NaN", "", "0001-01-01", "", "", "", 2, ""),
    (4, "\U0001f600", "", 7, "1E300", "NaN", "true", "", "", "", "", 2, 3),
    (5, "\uff5e", "7", "", "5E-324", "0", "true", "2020-03-01", "", "", "", 5, 4),
    (2**31 - 1, "", "0.1", 7, "", "", "false", "", "", "", "", "", ""),
]
RENAMED = [("id", "name"), (1, "É"), (7, "b")]
NOTES = [("code", "remark", "about"), ("n1", "b", 1), ("", "keyless", 1), ("", "keyless", 2), ("N1", "", 4)]

# Each of these runs wholly on the engine, unless it is named after the query.
QUERIES = [
    # Values come back in their one native form.
    "* { ?i :price ?p ; :weight ?w ; :odd ?o OPTIONAL { ?i :big ?b } OPTIONAL { ?i :sold ?s ; :day ?d } }",
    f"* {{ ?i :{LONG}1 ?{LONG}1 ; :{LONG}2 ?{LONG}2 . ?i :id ?v ; :name ?V }}",
    "* { ?i :raw ?r FILTER (?r > 'a') } # postgresql",
    "* { VALUES (?d ?e ?t) { (0.1 2.5e0 'a\\'\\\\$') (7 3e0 UNDEF) (UNDEF UNDEF '') } ?i :id 1 }",
    # Numbers
    "* { ?i :price ?p ; :id ?n FILTER (?p > 0.0999999999999 && ?p != ?n || ?p IN (-7, 1000000000000)) }",
    "* { ?i :weight ?w ; :id ?n FILTER (?w = 0.1 || ?w > ?n || ?w IN (5e-324, 0.3e0)) }",
    "* { ?i :big ?b FILTER (?b IN (10000000000000000000000000, -9223372036854775808)) }",
    "(SUM(?n) AS ?sum) (MAX(?n * ?n) AS ?most) (MIN(?n - -1) AS ?least) { ?i :id ?n }",
    "* { ?i :id ?n OPTIONAL { ?i :price ?p } BIND (COALESCE(?p, 12345.6789) AS ?q) }",
    "DISTINCT ?o { ?i :odd ?o }",
    "?o (COUNT(*) AS ?n) { ?i :odd ?o . ?j :odd ?o } GROUP BY ?o",
    "(COUNT(DISTINCT ?o) AS ?n) { ?i :odd ?o }",
    # Truth
    "* { ?i :id ?n OPTIONAL { ?i :sold ?s } BIND (?n > 2 AS ?b) FILTER (?s = ?b || !?s) }",
    "?b (MIN(?s) AS ?all) { ?i :sold ?s ; :id ?n } GROUP BY (?n < 3 AS ?b)",
    # Order
    "?n { ?i :id ?k OPTIONAL { ?i :name ?n } } ORDER BY ?n",
    "?k { ?i :id ?k OPTIONAL { ?i :day ?d } } ORDER BY DESC(?d) ?k OFFSET 1 LIMIT 5",
    "DISTINCT ?s { ?i :sold ?s ; :name ?n } ORDER BY DESC(?n)",
    "?k ?c { ?i :id ?k BIND (2 AS ?c) BIND ('x' AS ?t) } ORDER BY ?c ?t DESC(?k)",
    "?n { { SELECT ?n { ?i :name ?n } ORDER BY DESC(?n) LIMIT 4 } FILTER (?n != 'b') }",
    "(MIN(?n) AS ?least) (MAX(?n) AS ?most) { ?i :name ?n FILTER (?n > 'B') }",
    "?c (COUNT(*) AS ?n) { ?i :id ?k BIND (2 AS ?c) } GROUP BY ?c",
    "(SAMPLE(?c) AS ?class) { ?i :id 1 ; a ?c }",
    # Joins
    "* { ?n :about ?i . ?i :within ?j . ?j :name ?x OPTIONAL { ?k :after ?i ; :within ?l . ?l :id ?y } }",
    "?r (COUNT(*) AS ?c) { ?n :remark ?r . ?n :about ?i OPTIONAL { ?n :code ?k } } GROUP BY ?r",
    "* { ?i :id ?k OPTIONAL { ?i :within ?j } ?j :price 0.1 OPTIONAL { ?i :name ?n } ?m :name ?n }",
    "* { { ?i :price ?p } UNION { ?i :day ?d } UNION { BIND (1.5 AS ?p) } UNION {} }",
    "(COUNT(*) AS ?n) { { SELECT DISTINCT * { [] :sold true } } }",
    # Subqueries
    "* { ?i :id ?k FILTER NOT EXISTS { ?n :about ?i } BIND (EXISTS { ?j :within ?i ; :id ?l FILTER (?l > ?k) } AS ?e) }",
    "* { ?i :id ?k OPTIONAL { ?i :within ?j FILTER EXISTS { ?n :about ?j } } }",
    "* { ?i :id ?k FILTER EXISTS { { ?j :within ?i } UNION { ?j :after ?i } } } # trino",
    "* { ?i :id ?k OPTIONAL { ?i :within ?j FILTER EXISTS { ?l :within ?j ; :after ?i } } } # duckdb trino",
    "* { ?i :within+ ?j } # trino",
    "* { { BIND (1 AS ?n) } UNION { BIND (10000000000 AS ?n) } ?i :id 3 ; :within+ ?j } # trino",
    "* { ?i :id 1 . ?i (:after/:after|^:within)* ?j } # trino",
]


def add_wrapper(root, source, version, rows):
    name = f"{source}_{version}"
    with (root / f"wrappers/{name}.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    attributes = ", ".join(
        f"[ lav:name '{column}' ; owl:sameAs :id ; lav:via :{column} ]"
        if column in ("within", "after", "about")
        else f"[ lav:name '{column}' ; owl:sameAs :{column} ]"
        for column in rows[0]
    )
    (root / f"wrappers/{name}.trig").write_text(
        f"{PREFIX}:{name} a S:Wrapper ; lav:source '{source}' ; lav:version '{version}' ; lav:location '{name}.csv' ;"
        f" S:hasAttribute {attributes} .",
        encoding="utf-8",
    )


class Dialect:
    """A subclass has `engine`, and `server` if that has one."""

    server = None

    @classmethod
    def setUpClass(cls):
        cls.root = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        (cls.root / "ontologies").mkdir()
        (cls.root / "wrappers").mkdir()
        (cls.root / "ontologies/global.ttl").write_text(PREFIX + ONTOLOGY, encoding="utf-8")
        add_wrapper(cls.root, "items", 1, ITEMS)
        add_wrapper(cls.root, "items", 2, RENAMED)
        add_wrapper(cls.root, "notes", 1, NOTES)

    def lavish(self, *arguments, on_engine=True):
        chosen = {"LAVISH_ENGINE": self.engine, "LAVISH_SERVER": self.server or ""} if on_engine else {}
        env = os.environ | {"LAVISH_ENGINE": "sqlite", "LAVISH_SERVER": "", "PGPASSWORD": postgres.PASSWORD} | chosen
        command = [LAVISH, "-C", self.root, *arguments]
        done = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", check=False)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def rows(self, query, *options, on_engine):
        text = self.lavish("query", "--format", "json", *options, "-e", query, on_engine=on_engine)
        rows = [json.dumps(row, sort_keys=True) for row in json.loads(text)["results"]["bindings"]]
        return rows if "ORDER BY" in query else sorted(rows)

    def check(self, listed, *options):
        query, _, exceptions = f"PREFIX : <http://example.org/> SELECT {listed}".partition(" # ")
        expected = self.rows(query, *options, on_engine=False)
        self.assertTrue(expected)
        self.assertEqual(self.rows(query, *options, on_engine=True), expected)
        if self.engine not in exceptions:
            plan = self.lavish("rewrite", "--as", "plan", *options, "-e", query)
            self.assertNotIn("on SQLite", plan)

    def test_each_query(self):
        for query in QUERIES:
            with self.subTest(query):
                self.check(query)

    def test_releases_are_merged_and_credited_there(self):
        self.check("?n (COUNT(*) AS ?c) { ?i :name ?n } GROUP BY ?n", "--without", "use-merges", "--provenance")


@unittest.skipUnless(os.environ.get("LAVISH_DUCKDB"), "LAVISH_DUCKDB is not set: run `scripts/tools duckdb`")
class DuckDB(Dialect, unittest.TestCase):
    engine = "duckdb"


class PostgreSQL(Dialect, unittest.TestCase):
    engine = "postgresql"

    @classmethod
    def setUpClass(cls):
        if not postgres.programs():
            raise unittest.SkipTest("PostgreSQL is not installed")
        server = postgres.Postgres()
        cls.addClassCleanup(server.remove)
        # It sorts as a dictionary does, and reads a backslash in text as an escape.
        server.sql("postgres", "CREATE DATABASE shop TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en'")
        server.sql("postgres", "ALTER DATABASE shop SET standard_conforming_strings = off")
        cls.server = server.url("shop")
        super().setUpClass()


class Trino(Dialect, unittest.TestCase):
    engine = "trino"

    @classmethod
    def setUpClass(cls):
        cls.server = servers.cluster().url()
        super().setUpClass()


if __name__ == "__main__":
    unittest.main()
