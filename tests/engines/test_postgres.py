"""PostgreSQL as an engine, against real servers."""

import itertools
import json
import os
import re
import signal
import sys
import threading
import time
import unittest
from itertools import islice
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "remote"))

import postgres_values

from harness import PATIENCE, PERSON, PREFIX, WALK, Case, people, rows_of, table
from postgres import PASSWORD, Postgres, programs

ENGINE = ("--engine", "postgresql")
NUMBERS = itertools.count()
PLAYER = PERSON + ', [ lav:name "team" ; owl:sameAs ex:team ]'
TEAM = '[ lav:name "code" ; owl:sameAs ex:team ], [ lav:name "city" ; owl:sameAs ex:city ]'
CLUB = """
CREATE TABLE teams (code text PRIMARY KEY, city text NOT NULL);
CREATE TABLE players (id int PRIMARY KEY, name text NOT NULL, team text);
INSERT INTO teams SELECT 't' || i, 'c' || i % 5 FROM generate_series(0, 49) AS i;
INSERT INTO players SELECT i, 'p' || i, 't' || i % 50 FROM generate_series(0, 4999) AS i;
ANALYZE teams, players;
"""
PEOPLE = """
CREATE TABLE people (id int PRIMARY KEY, name text);
INSERT INTO people SELECT i, 'p' || i FROM generate_series(0, 2) AS i;
"""
# Stable, so that it is read in place. The rows before the last fill the server's buffers, and so are sent.
STALLING = """
CREATE FUNCTION stall(i int) RETURNS text STABLE LANGUAGE plpgsql
AS 'BEGIN IF i = 5000 THEN PERFORM pg_sleep(1000); END IF; RETURN i; END';
CREATE VIEW people AS SELECT i AS id, stall(i) AS name FROM generate_series(1, 5000) AS i;
"""
NAMES = "SELECT ?name { ?p ex:name ?name }"
SLEEPERS = "FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()"


def attribute(name, feature=None, steps=""):
    return "[ " + " ; ".join(filter(None, [f'lav:name "{name}"', feature and f"owl:sameAs {feature}", steps])) + " ]"


@unittest.skipUnless(programs(), "PostgreSQL's server is not installed")
class InPlace(Case):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.postgres = Postgres()
        cls.addClassCleanup(cls.postgres.remove)

    def setUp(self):
        super().setUp()
        self.database = f"d{next(NUMBERS)}"
        self.postgres.sql("postgres", f"CREATE DATABASE {self.database}")
        self.env["DB_PASSWORD"] = PASSWORD
        self.url = self.postgres.url(self.database, "${DB_PASSWORD}")
        self.write("ontologies/cities.ttl", PREFIX + "ex:Team G:hasFeature ex:city .")

    def sql(self, text):
        return self.postgres.sql(self.database, text)

    def reads(self, records, settings="", name=None, at=None, **options):
        settings = " ; ".join(filter(None, [f"lav:records {json.dumps(records)}", settings]))
        self.wrapper(settings, name or records, at=at or self.url, **options)

    def club(self):
        self.sql(CLUB)
        self.reads("players", attributes=PLAYER)
        self.reads("teams", attributes=TEAM)

    def query(self, text, *flags, **options):
        return self.lavish("query", "--allow", *ENGINE, "-e", text, *flags, **options)

    def copied(self, text, *flags):
        """Why each wrapper is, by its name."""
        plan = self.lavish("rewrite", "--allow", *ENGINE, "--as", "plan", "-e", text, *flags)[0]
        return dict(re.findall(r"(\w+) is copied: (.*)", plan))

    def assert_as_copied(self, text, *flags):
        """Gives the rows."""
        out, err = self.query(text, "--format", "tsv", *flags)
        expected, warnings = self.lavish(
            "query", "--allow", "--engine", "sqlite", "-e", text, "--format", "tsv", *flags
        )
        rows = [sorted(re.sub(r"_:\w+", "_:", answer).split("\n")[1:-1]) for answer in (out, expected)]
        self.assertEqual((rows[0], err), (rows[1], warnings))
        self.assertTrue(rows[0])
        return rows[0]

    def watch(self, postgres=None, database=None):
        """Gives a function for what the server has logged since the last call: each statement, with its plan."""
        postgres, database = postgres or self.postgres, database or self.database
        settings = ["session_preload_libraries = auto_explain", "auto_explain.log_min_duration = 0"]
        postgres.sql(database, "".join(f"ALTER DATABASE {database} SET {setting};" for setting in settings))
        log = self.enterContext((postgres.folder / "log").open())
        log.seek(0, os.SEEK_END)
        return lambda: "".join(entry for entry in log.read().split("LOG: ") if "COPY (" in entry)

    def await_sleepers(self, count, sleepers=SLEEPERS):
        deadline = time.monotonic() + PATIENCE
        while self.sql(f"SELECT count(*) {sleepers}") != str(count):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)

    # Values

    def check_columns(self, columns):
        ontology, tables = [PREFIX], [postgres_values.SETUP]
        for i, column in enumerate(columns):
            ontology.append(f"ex:C{i} a G:Concept ; G:hasFeature ex:k{i}, ex:v{i} .")
            ontology.append(f"ex:k{i} rdfs:subClassOf sc:identifier ; rdfs:range xsd:integer .")
            ontology.append(f"ex:v{i} rdfs:range xsd:{column.range} .")
            rows = ", ".join(f"({n}, {n}, {value})" for n, value in enumerate(column.values.split("|"), 1))
            tables.append(f"CREATE TABLE t{i} (k int PRIMARY KEY, n int, v {column.type});")
            tables.append(f"INSERT INTO t{i} VALUES {rows};")
            attributes = [attribute("k", f"ex:k{i}"), attribute("n"), attribute("v", f"ex:v{i}", column.steps)]
            self.reads(f"t{i}", f'lav:maxAge "1h" ; {column.settings}'.rstrip("; "), attributes=", ".join(attributes))
        for setting in ("DateStyle = 'SQL, DMY'", "TimeZone = 'Europe/London'", "extra_float_digits = -10"):
            tables.append(f"ALTER DATABASE {self.database} SET {setting};")
        self.sql("\n".join(tables))
        self.write("ontologies/columns.ttl", "\n".join(ontology))

        def for_each(pattern):
            return (
                "SELECT * {"
                + " UNION ".join(f"{{ {pattern.replace('#', str(i))} }}" for i in range(len(columns)))
                + "}"
            )

        values = for_each("?s ex:v# ?v")
        reasons = self.copied(values)
        for i, column in enumerate(columns):
            with self.subTest(column):
                self.assertRegex(reasons.get(f"t{i}", ""), column.copied or "^$")
        self.assert_as_copied(values)
        self.assert_as_copied(for_each("?a ex:v# ?x . ?b ex:v# ?x"))
        self.assert_as_copied(for_each("?a ex:v# ?x . ?b ex:v# ?y FILTER (?x < ?y)"))
        self.assert_as_copied(for_each("SELECT (# AS ?case) (COUNT(DISTINCT ?v) AS ?n) { ?s ex:v# ?v }"))

    def test_each_type_gives_the_values_of_its_copy(self):
        self.check_columns(postgres_values.TYPES)

    def test_each_step_gives_the_values_of_its_copy(self):
        self.check_columns(postgres_values.STEPS)

    def test_an_attribute_is_an_obstacle_only_where_it_is_used(self):
        self.sql(PEOPLE)
        odd = attribute("id", "ex:id") + ", " + attribute("name", "ex:name", 'lav:expr "STR(1 / ?id)"')
        self.reads("people", attributes=odd)
        self.assertEqual(self.copied("Person(id)"), {})
        self.assertIn("lav:expr", self.copied(WALK)["people"])
        self.assertIn("1 value of people.name can't be read", self.query(WALK, "--strict", status=1)[1])

    # Keys

    def test_rows_without_a_key_are_the_same_blank_nodes_in_every_scan(self):
        self.sql("""
            CREATE TABLE plain (id int UNIQUE, name text, team text);
            INSERT INTO plain VALUES (1, 'a', 'x'), (NULL, 'b', 'x'), (NULL, 'b', 'x'), (NULL, 'c', ''), (NULL, '', 'y');
            CREATE VIEW seen AS TABLE plain;
            CREATE TABLE parted (LIKE plain) PARTITION BY LIST (name);
            CREATE TABLE b PARTITION OF parted FOR VALUES IN ('b');
            CREATE TABLE others PARTITION OF parted DEFAULT;
            INSERT INTO parted TABLE plain""")
        for name, records in enumerate(("plain", "seen", "parted", "SELECT * FROM plain;")):
            self.reads(records, name=f"w{name}", attributes=PLAYER)
        self.write("ontologies/notes.ttl", PREFIX + "ex:Note a G:Concept ; G:hasFeature ex:text .")
        self.reads("plain", name="keyless", attributes=attribute("name", "ex:text"))
        self.write("wrappers/people.csv", "id,name\n,b\n")
        self.wrapper(name="file", at="people.csv")
        pairs = "SELECT ?a ?b ?t { ?p ex:name ?a . ?q ex:name ?b OPTIONAL { ?q ex:playsFor ?t } FILTER (?p = ?q) }"
        self.assertEqual(self.copied(pairs), {})
        self.assertEqual(len(self.assert_as_copied(pairs)), 1 + 4 * 3 + 1)
        self.assert_as_copied("SELECT (COUNT(DISTINCT ?p) AS ?n) { ?p a ?class }")
        self.assertEqual(len(self.assert_as_copied("Note(text)")), 4)

    def test_only_a_key_that_holds_of_all_rows_is_believed(self):
        rows = "(1, 'a'), (1, 'a'), (1, 'b'), (2, 'c')"
        self.sql(
            """
            CREATE TABLE partial (id int NOT NULL, name text);
            CREATE UNIQUE INDEX ON partial (id) WHERE name = 'c';
            CREATE TABLE computed (id int NOT NULL, name text, n serial);
            CREATE UNIQUE INDEX ON computed (id, (n + 1));
            CREATE TABLE wider (id int, name text, n serial, PRIMARY KEY (id, n));
            CREATE TABLE invalid (id int NOT NULL, name text);
            CREATE TABLE parent (id int PRIMARY KEY, name text NOT NULL);
            CREATE TABLE child () INHERITS (parent);
            ALTER TABLE child ALTER name DROP NOT NULL;
            INSERT INTO child VALUES (3, NULL);
            CREATE TABLE deferred (id int, name text, PRIMARY KEY (id) INCLUDE (name) DEFERRABLE INITIALLY DEFERRED);
            INSERT INTO deferred VALUES (1, 'a'), (2, 'c');
            """
            + "".join(f"INSERT INTO {t} VALUES {rows};" for t in ("partial", "computed", "wider", "invalid", "child"))
        )
        with self.assertRaisesRegex(RuntimeError, "duplicated"):
            self.sql("CREATE UNIQUE INDEX CONCURRENTLY ON invalid (id)")
        for records in ("partial", "computed", "wider", "invalid", "parent", "deferred"):
            with self.subTest(records):
                self.reads(records, name="people")
                self.assertEqual(len(self.assert_as_copied(WALK)), 2 if records == "deferred" else 3)

    def test_text_keys_are_composed_and_may_be_empty(self):
        self.sql(
            "CREATE TABLE teams (code text PRIMARY KEY, city text); INSERT INTO teams VALUES ('ä', 'x'), ('', 'y')"
        )
        self.reads("teams", attributes=TEAM)
        cities = "SELECT ?t ?city { ?t ex:city ?city }"
        self.assertEqual(self.copied(cities), {})
        self.assert_as_copied(cities)
        self.sql(r"INSERT INTO teams VALUES (U&'a\0308', 'x')")
        self.assertIn("composed", self.copied(cities)["teams"])
        self.assertEqual(len(self.assert_as_copied(cities)), 2)

    def test_local_ids_go_into_the_iri(self):
        self.club()
        local = attribute("code", "ex:team", "lav:localId true") + ", " + attribute("city", "ex:city")
        self.reads("SELECT code || ' ä' AS code, city FROM teams", name="own", attributes=local)
        self.assertEqual(self.copied("SELECT * { ?t ex:city ?c }"), {})
        self.assertEqual(len(self.assert_as_copied("SELECT * { ?t ex:city ?c }")), 100)

    def test_a_doubt_is_settled_once_while_nothing_is_written(self):
        self.club()
        logged = self.watch()

        def asks(*flags):
            self.query("Team(city)", *flags)
            return "NORMALIZED" in logged()

        self.assertEqual([asks(), asks(), asks("--refresh")], [True, False, True])
        self.sql("UPDATE teams SET city = 'new'")
        self.assertTrue(asks())

    def test_max_age_keeps_no_fact_that_a_write_may_have_broken(self):
        self.sql("CREATE TABLE teams (code text PRIMARY KEY, city text); CREATE VIEW seen AS TABLE teams")
        for records in "teams", "seen":
            with self.subTest(records):
                self.sql("TRUNCATE teams; INSERT INTO teams VALUES ('a', 'x'), ('b', 'y')")
                self.reads(records, 'lav:maxAge "1h"', name="teams", attributes=TEAM)
                self.assertEqual(len(table(self.query("Team(team, city)")[0])), 2)
                self.sql("UPDATE teams SET code = '' WHERE code = 'b'")
                keyed = self.query("SELECT ?city { ?t ex:team [] ; ex:city ?city }")[0]
                self.assertEqual(table(keyed), [["x"]])

    def test_rows_that_may_differ_between_scans_are_copied(self):
        self.sql(PEOPLE + "CREATE VIEW drawn AS SELECT (random() * 1e9)::int AS id, name FROM people")
        self.sql("""CREATE FUNCTION "Any (one"() RETURNS int LANGUAGE plpgsql AS 'BEGIN RETURN 1; END'""")
        for records, reason in (
            ("SELECT * FROM drawn", "random()"),
            ("SELECT * FROM people LIMIT 2", "limited"),
            ("SELECT DISTINCT ON (id / 2) * FROM people", "among their equals"),
            ("SELECT id, lag(name) OVER () AS name FROM people", "window function"),
            ("SELECT min(id) AS id, string_agg(name, '') AS name FROM people", "string_agg()"),
            ("SELECT min(id) AS id, sum(id::float8) AS name FROM people", "sum()"),
            ('SELECT id + "Any (one"() AS id, name FROM people', "Any (one()"),
            ("SELECT * FROM people; -- all", "subquery"),
        ):
            self.reads(records, name="people")
            self.assertIn(reason, self.copied(WALK)["people"])
        self.reads("SELECT sum(id) AS id, max(name) AS name FROM people GROUP BY id", name="people")
        self.assertEqual(self.copied(WALK), {})

    # Where the work is done

    def test_a_look_up_is_one_statement_that_uses_the_index(self):
        self.club()
        logged = self.watch()
        self.assertEqual(table(self.query("Person(id, name); where ?id = 7")[0]), [["7", "p7"]])
        log = logged()
        self.assertEqual(log.count("Query Text"), 1)
        self.assert_has(log, "Index Scan using players_pkey", "Index Cond: (id = 7)")
        self.assertNotRegex(log, "Unique|Aggregate|Seq Scan")

    def test_a_filter_a_join_and_an_aggregate_run_on_the_server(self):
        self.club()
        logged = self.watch()
        text = """SELECT ?city (COUNT(*) AS ?n) { ?p ex:id ?id ; ex:playsFor/ex:city ?city FILTER (?id < 100) }
                  GROUP BY ?city ORDER BY ?city"""
        self.assertEqual(table(self.query(text)[0]), [[f"c{i}", "20"] for i in range(5)])
        plan = logged().split("Query Text")[-1]
        self.assertRegex(plan, r"(?s)Aggregate.*(Join|Nested Loop)")
        self.assert_has(plan, "Index Cond: (id < 100)", " on teams")
        self.assertFalse(list(self.root.glob(".lavish/state/*.lavcopy")))
        for path in filter(Path.is_file, self.home.rglob("*")):
            self.assertNotRegex(path.read_bytes(), f"t49|{PASSWORD}".encode(), path)

    def test_a_key_that_is_read_as_text_keeps_its_index(self):
        logged = self.watch()
        for kind, code, key, others in (
            (
                "uuid",
                "md5(i::text)::uuid",
                "8f14e45f-ceea-167a-5a36-dedd4bea2543",
                "8F14E45F-CEEA-167A-5A36-DEDD4BEA2543",
            ),
            ("bigint", "i", "7", '07", "9999999999999999999'),
            ("char(6)", "'t' || i", "t7", "t7 "),
        ):
            with self.subTest(kind):
                self.sql(f"""
                    DROP TABLE IF EXISTS teams, players;
                    CREATE TABLE teams (code {kind} PRIMARY KEY, city text);
                    CREATE TABLE players (id int PRIMARY KEY, name text, team {kind});
                    INSERT INTO teams SELECT {code}, 'c' || i FROM generate_series(1, 3000) AS i;
                    INSERT INTO players SELECT i, 'p' || i, {code} FROM generate_series(1, 9) AS i;
                    ANALYZE teams, players""")
                self.reads("teams", attributes=TEAM)
                self.reads("players", attributes=PLAYER)
                for text, rows in (
                    (f'Team(team, city); where ?team IN ("{key}", "x")', [[key, "c7"]]),
                    (f'Team(team, city); where ?team IN ("{others}", "x")', []),
                    ("Person(id) -playsFor-> Team(city); where ?id = 7", [["7", "c7"]]),
                ):
                    self.assertEqual(table(self.query(text)[0]), rows)
                    self.assertNotIn("Seq Scan on teams", logged().split("Query Text")[-1])
                self.assert_as_copied("SELECT ?t (COUNT(*) AS ?n) { ?p ex:playsFor ?t } GROUP BY ?t")

    def test_a_lav_join_is_done_there_or_has_both_ends_copied(self):
        self.sql(CLUB + "ALTER TABLE teams ADD n serial; ALTER TABLE players ADD n int; UPDATE players SET n = id")
        join = 'lav:join [ lav:relation ex:playsFor ; lav:parent "teams" ; lav:on ( "{}" "n" ) ]'
        text = "Person(name) -playsFor-> Team(city)"
        self.reads("teams", 'lav:source "teams"', attributes=TEAM + ", " + attribute("n"))
        for column in ("n", "id"):
            self.reads("players", join.format(column), attributes=PERSON + ", " + attribute("n"))
            self.assertEqual(self.copied(text), {})
            self.assertEqual(len(self.assert_as_copied(text)), 50)
        self.reads("teams", 'lav:source "teams"', attributes=TEAM + ", " + attribute("n", steps='lav:split ","'))
        self.assertIn("lav:join", self.copied(text)["players"])
        self.assertEqual(len(self.assert_as_copied(text)), 50)

    def test_a_plan_may_be_parallel(self):
        self.club()
        for setting in ("parallel_setup_cost", "parallel_tuple_cost", "min_parallel_table_scan_size"):
            self.sql(f"ALTER DATABASE {self.database} SET {setting} = 0")
        logged = self.watch()
        self.assertEqual(table(self.query("SELECT (COUNT(*) AS ?n) { ?p ex:name ?name }")[0]), [["5000"]])
        self.assertIn("Parallel Seq Scan on players", logged())

    def test_two_servers_and_a_file(self):
        other = Postgres()
        self.addCleanup(other.remove)
        other.sql("postgres", CLUB)
        self.sql(CLUB)
        self.reads("players", attributes=PLAYER)
        self.reads("teams", at=other.url("postgres", "${DB_PASSWORD}"), attributes=TEAM)
        self.write("ontologies/prizes.ttl", PREFIX + "ex:Person G:hasFeature ex:prize .")
        self.write("wrappers/prizes.csv", "id,prize\n7,gold\n8,silver\n12,gold\n")
        self.wrapper(
            name="prizes", at="prizes.csv", attributes=attribute("id", "ex:id") + "," + attribute("prize", "ex:prize")
        )
        text = 'Person(name, prize) -playsFor-> Team(city); where ?city = "c2"; order by ?name'
        here, there = self.watch(), self.watch(other, "postgres")
        self.assertEqual(table(self.query(text)[0]), [["p12", "gold", "c2"], ["p7", "gold", "c2"]])
        self.assertRegex(there(), r"Filter: .*city = 'c2'")
        self.assertRegex(here().split("Query Text")[-1], r"(?s)VALUES.*Index Scan using players_pkey")

    def test_releases_are_merged_and_judged_as_in_copies(self):
        self.sql(PEOPLE + "CREATE TABLE newer AS SELECT id + 1 AS id, nullif(name, 'p1') AS name FROM people")
        self.reads("people", 'lav:source "s"')
        self.assertEqual(self.copied(WALK), {})
        self.sql("ALTER TABLE people RENAME name TO label")
        expected = self.lavish("query", "--allow", "-e", WALK, status=1)
        self.assert_has(expected[1], "drifted", "gone: name; new: label")
        self.assertEqual(self.query(WALK, status=1), expected)
        self.reads("newer", 'lav:source "s" ; lav:version "2"')
        expected = self.lavish("query", "--allow", "-e", WALK, status=1)
        self.assert_has(expected[1], "drifted", "gone: name; new: label")
        self.assertEqual(self.query(WALK, status=1), expected)
        self.sql("ALTER TABLE people RENAME label TO name; ALTER TABLE newer ADD extra int")
        self.assertEqual(len(self.assert_as_copied(WALK)), 4)
        self.assertEqual(len(self.assert_as_copied(WALK, "--conflicts", "keep")), 5)
        self.sql("DROP TABLE people")
        self.assertEqual(len(self.assert_as_copied(WALK)), 2)

    # --server

    def test_files_are_shipped_with_or_without_the_right_to_temporary_tables(self):
        rows = [{"id": i, "name": f"a\\b\t'{i}\n"} for i in range(4000)]
        self.write("wrappers/people.json", json.dumps(rows))
        self.wrapper(at="people.json")
        server = self.postgres.url(self.database, PASSWORD)
        logged = self.watch()
        self.assertEqual(table(self.query(WALK, "--server", server)[0]), rows_of(rows))
        self.assertIn("Seq Scan on lavish_1", logged())
        self.assertEqual(self.sql("SELECT count(*) FROM pg_class WHERE relname LIKE 'lavish%'"), "0")
        self.sql(f"ALTER DATABASE {self.database} SET default_transaction_read_only = on")
        self.assertEqual(table(self.query(WALK, "--server", server)[0]), rows_of(rows))
        self.assertIn("Values Scan", logged())
        self.assertNotIn(
            PASSWORD, "".join(self.lavish("rewrite", *ENGINE, "--server", server, "--as", "plan", "-e", WALK))
        )

    def test_it_needs_a_server(self):
        self.write("wrappers/people.csv", "id,name\n1,a\n")
        self.wrapper(at="people.csv")
        self.assert_refused("no wrapper is on a PostgreSQL server", "--server", flags=ENGINE)
        wrong = self.postgres.url(self.database, "not-the-password")
        self.assertNotIn("not-the", self.assert_refused("authentication failed", flags=[*ENGINE, "--server", wrong]))
        self.assertIn("postgresql://", self.query(WALK, "--server", "people.csv", status=2)[1])

    def test_a_database_in_another_encoding_is_copied(self):
        self.postgres.sql("postgres", "CREATE DATABASE windows ENCODING 'WIN1252' TEMPLATE template0")
        self.postgres.sql("windows", "CREATE TABLE people AS SELECT 1 AS id, '€' AS name")
        self.reads("people", at=self.postgres.url("windows", "${DB_PASSWORD}"))
        self.assertIn("WIN1252", self.copied(WALK)["people"])
        self.assertEqual(table(self.query('Person(name); where ?name > "ÿ" && ?name != "字"')[0]), [["€"]])

    # Safety

    def test_it_takes_leave_and_honours_offline_and_stale(self):
        self.sql(PEOPLE)
        self.reads("people")
        self.assert_refused("not allowed", flags=ENGINE)
        self.lavish("allow", "--all")
        self.assert_refused("no copy", flags=[*ENGINE, "--offline"])
        self.assert_answer(people(3), "--engine", "sqlite")
        self.sql("DELETE FROM people WHERE id = 2")
        self.assert_answer(people(2), *ENGINE)
        self.assert_answer(people(3), *ENGINE, "--offline")
        self.postgres.sql("postgres", f"ALTER DATABASE {self.database} ALLOW_CONNECTIONS false")
        self.assertNotIn(PASSWORD, self.assert_refused("not currently accepting connections", flags=ENGINE))
        self.assert_answer(people(3), *ENGINE, "--stale", warning="seconds? old")
        self.assert_answer(people(3), *ENGINE, "--offline", "--server", self.postgres.url(self.database, PASSWORD))

    def test_a_frozen_wrapper_is_local(self):
        self.sql(PEOPLE)
        self.reads("people")
        self.lavish("allow", "--all")
        self.lavish("refresh")
        self.lavish("freeze", "people")
        self.sql("DROP TABLE people")
        self.assert_answer(people(3), *ENGINE)

    def test_the_right_to_some_columns_is_enough(self):
        self.sql(f"""{PEOPLE}
            ALTER TABLE people DROP CONSTRAINT people_pkey, ALTER id DROP NOT NULL, ADD pin text;
            INSERT INTO people VALUES (NULL, 'x'), (NULL, 'x');
            CREATE USER bob PASSWORD '{PASSWORD}';
            GRANT SELECT (id, name) ON people TO bob""")
        self.reads("people", at=self.url.replace("//ann", "//bob"))
        self.assertEqual(self.copied(NAMES), {})
        self.assertEqual(len(self.assert_as_copied(NAMES)), 5)
        self.sql("REVOKE SELECT ON people FROM bob")
        self.assert_has(self.query(NAMES, status=1)[1], "cannot fetch people", "permission denied")

    def test_a_select_cannot_write_even_after_a_shipment(self):
        self.sql(
            PEOPLE
            + """
            CREATE SEQUENCE n;
            CREATE FUNCTION sly() RETURNS text STABLE LANGUAGE plpgsql AS 'BEGIN RETURN nextval(''n''); END'"""
        )
        self.reads("SELECT id, sly() AS name FROM people", name="sly")
        self.write("wrappers/people.json", json.dumps(people(5000)))
        self.wrapper(at="people.json")
        for flags in ((), ("--server", self.url)):
            self.assertIn("read-only transaction", self.query(WALK, *flags, status=1)[1])
        self.assertEqual(self.sql("SELECT is_called FROM n"), "f")

    def test_a_table_that_is_rewritten_meanwhile_does_not_seem_empty(self):
        self.sql(PEOPLE)
        self.reads("people")
        rewrite = """ALTER TABLE people ALTER id TYPE bigint;
            DO 'BEGIN WHILE NOT EXISTS (SELECT FROM pg_locks WHERE NOT granted)
                LOOP PERFORM pg_sleep(0.05); END LOOP; END'"""
        writer = threading.Thread(target=self.sql, args=[rewrite], daemon=True)
        writer.start()
        self.await_sleepers(1)
        self.assert_answer(people(3), "--allow", *ENGINE)
        writer.join()

    def stalled(self, *flags):
        self.reads("people")
        process = self.enterContext(self.start("query", "--allow", *ENGINE, "-e", NAMES, *flags))
        self.addCleanup(process.kill)
        self.await_sleepers(1)
        return process

    def test_a_server_that_dies_is_an_error(self):
        self.sql(STALLING)
        process = self.stalled()
        self.sql(f"SELECT pg_terminate_backend(pid) {SLEEPERS}")
        self.assertIn("terminating connection", process.communicate(timeout=PATIENCE)[1])
        self.assertEqual(process.returncode, 1)
        self.await_sleepers(0)
        process = self.stalled()
        self.postgres.run("pg_ctl", "stop", "-D", "data", "-m", "immediate")
        self.addCleanup(self.postgres.start)
        self.assertIn(f"127.0.0.1:{self.postgres.port}", process.communicate(timeout=PATIENCE)[1])
        self.assertEqual(process.returncode, 1)

    def test_ctrl_c_or_a_time_out_ends_the_query_on_the_server(self):
        self.sql(STALLING)
        process = self.stalled()
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, -signal.SIGINT)
        self.await_sleepers(0)
        self.reads("people", 'lav:timeout "300ms"')
        self.assert_has(self.query(NAMES, status=1)[1], "timed out", "lav:timeout")
        self.await_sleepers(0)

    def test_a_closed_pipe_ends_it_too(self):
        self.club()
        endless = "SELECT ?a ?b ?c { ?x ex:name ?a . ?y ex:name ?b . ?z ex:name ?c }"
        with self.start("query", "--allow", *ENGINE, "-e", endless) as process:
            self.assertEqual(process.stdout.readline(), "a,b,c\n")
            process.stdout.close()
            process.wait(PATIENCE)
        self.await_sleepers(0, "FROM pg_stat_activity WHERE application_name = 'lavish'")

    def test_rows_are_streamed(self):
        self.sql("CREATE TABLE people (id int PRIMARY KEY); INSERT INTO people SELECT generate_series(1, 2000)")
        self.sql("ALTER TABLE people ADD name text NOT NULL DEFAULT repeat('x', 100000)")
        self.reads("people")
        self.env["ASAN_OPTIONS"] = self.env.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=8"
        with self.start("query", "--allow", *ENGINE, "-e", NAMES) as process:
            lines = sum(1 for _ in islice(process.stdout, 1900))
            # The peak that wait4 gives would include this process's, from before the exec.
            peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]
            lines += sum(1 for _ in process.stdout)
        self.assertEqual((process.returncode, lines), (0, 2001))
        self.assertLess(int(peak), 120_000)  # KB, for 200 MB of rows
