"""PostgreSQL as a source, against a real server."""

import itertools
import json
import os
import signal
import time
import unittest

from harness import PATIENCE, PERSON, WALK, Case, people, table
from postgres import PASSWORD, Postgres, programs

ALL = people(3)
NUMBERS = itertools.count()
SLEEPING = "SELECT id, name FROM people, pg_sleep(1000)"
SLEEPERS = "FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()"


@unittest.skipUnless(programs(), "PostgreSQL's server is not installed")
class Database(Case):
    @classmethod
    def setUpClass(cls):
        cls.postgres = Postgres()
        cls.addClassCleanup(cls.postgres.remove)

    def setUp(self):
        super().setUp()
        self.database = f"d{next(NUMBERS)}"
        self.postgres.sql("postgres", f"CREATE DATABASE {self.database}")
        self.sql("CREATE TABLE people AS SELECT i AS id, 'p' || i AS name FROM generate_series(0, 2) AS i")
        self.env["DB_PASSWORD"] = PASSWORD
        self.url = self.postgres.url(self.database, "${DB_PASSWORD}")

    def sql(self, text):
        return self.postgres.sql(self.database, text)

    def reads(self, records, settings="", **options):
        self.wrapper(f"lav:records {json.dumps(records)} {settings}", at=self.url, **options)
        self.lavish("allow", "--all")

    def cat(self, records):
        out, err = self.lavish("cat", self.url, "--records", records, "--format", "jsonl")
        self.assertEqual(err, "")
        return out

    def await_sleepers(self, count):
        deadline = time.monotonic() + PATIENCE
        while self.sql(f"SELECT count(*) {SLEEPERS}") != str(count):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)

    def test_its_rows_outlive_a_renamed_column(self):
        self.reads("people", '; lav:source "s"', name="v1")
        self.lavish("cat", "v1")
        self.sql("ALTER TABLE people RENAME name TO label; DELETE FROM people WHERE id > 0")
        self.assert_refused("drifted")
        renamed = PERSON.replace('lav:name "name"', 'lav:name "name" ; lav:path "label"')
        self.reads("people", '; lav:source "s" ; lav:version "2"', name="v2", attributes=renamed)
        self.assert_answer(ALL[:1])
        self.lavish("freeze", "v1")
        self.assert_answer(ALL)

    def test_a_table_a_view_or_a_select(self):
        self.sql('CREATE SCHEMA club; CREATE VIEW club."All; of them" AS TABLE people')
        for records in (
            "people",
            "PEOPLE",
            "public.people",
            '"public"."people"',
            '"people"',
            "(SELECT * FROM people) UNION TABLE people",
            "club.All; of them",
            'club."All; of them"',
        ):
            with self.subTest(records):
                self.reads(records)
                self.assert_answer(ALL)
        self.reads("WITH few AS (SELECT * FROM people WHERE id < 2) SELECT name, id FROM few;")
        self.assert_answer(ALL[:2])

    def test_a_lone_table_needs_no_name(self):
        self.wrapper(at=self.url)
        self.assert_answer(ALL, "--allow")
        self.sql("CREATE TABLE teams ()")
        self.assert_refused("the tables people, teams", "lav:records", flags=["--allow"])

    def test_changes_are_seen_unless_the_copy_is_young(self):
        self.reads("people")
        self.assert_answer(ALL)
        self.sql("DELETE FROM people WHERE id = 2")
        self.assert_answer(ALL[:2])
        self.reads("people", '; lav:maxAge "1h"')
        self.sql("DELETE FROM people")
        self.assert_answer(ALL[:2])
        self.assert_answer([], "--refresh")

    def test_it_can_only_read(self):
        self.sql("CREATE SEQUENCE n; CREATE FUNCTION wipe() RETURNS void LANGUAGE sql AS 'DELETE FROM people'")
        for records in (
            "DELETE FROM people RETURNING *",
            "WITH gone AS (DELETE FROM people RETURNING *) SELECT * FROM gone",
            "SELECT * FROM people; COMMIT; DELETE FROM people",
            "SELECT id, name, wipe() FROM people",
            "SELECT * INTO others FROM people",
            "SELECT nextval('n') AS id, name FROM people",
            "SELECT id, name, set_config('transaction_read_only', 'off', true), wipe() FROM people",
        ):
            with self.subTest(records):
                self.reads(records)
                self.assert_refused("people")
                self.assertEqual(self.sql("SELECT count(*), (SELECT is_called FROM n) FROM people"), "3|f")

    def test_values_keep_their_types_and_digits_whatever_the_servers_settings(self):
        for setting in ("DateStyle = 'SQL, DMY'", "TimeZone = 'Asia/Tokyo'", "extra_float_digits = -10"):
            self.sql(f"ALTER DATABASE {self.database} SET {setting}")
        expected = {
            "9007199254740993": "9007199254740993",
            "12345678901234567890.125": "12345678901234567890.125",
            "0.1::float8 + 0.2": "0.30000000000000004",
            "true": "true",
            "NULL::int": "null",
            "'007'": '"007"',
            "'ab'::char(5)": '"ab"',
            "E'Müller\\n\\\\N'": '"Müller\\n\\\\N"',
            "date '2020-04-03'": '"2020-04-03"',
            "timestamp '2020-04-03 10:00:00.5'": '"2020-04-03T10:00:00.5"',
            "timestamptz '2020-04-03 10:00:00Z'": '"2020-04-03T19:00:00+09:00"',
            "time '10:30'": '"10:30:00"',
            "interval '1 day 2 hours'": '"P1DT2H"',
            "'\\x0aff'::bytea": '"0AFF"',
            "ARRAY[1, 2]": "[1,2]",
            "ARRAY['a,b', 'NULL', 'c\"{d}']": '["a,b","NULL","c\\"{d}"]',
        }
        for value, text in expected.items():
            with self.subTest(value):
                self.assertEqual(self.cat(f"SELECT {value} AS v").replace(", ", ","), f'{{"v":{text}}}\n')

    def test_a_database_in_another_encoding(self):
        self.postgres.sql("postgres", "CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")
        self.postgres.sql("latin", "CREATE TABLE people AS SELECT 1 AS id, 'Müller' AS name")
        self.wrapper(at=self.postgres.url("latin", "${DB_PASSWORD}"))
        self.assert_answer([{"id": 1, "name": "Müller"}], "--allow")

    def test_columns_that_are_not_read_stay_on_the_server(self):
        self.sql("ALTER TABLE people ADD pin text DEFAULT 'not-for-lavish'")
        self.reads("people")
        self.assert_answer(ALL)
        self.assertNotIn(b"not-for-lavish", b"".join(self.state().values()))

    def test_rows_are_streamed(self):
        self.reads("SELECT i AS id, 'p' AS name, repeat('x', 100000) FROM generate_series(1, 3000) AS i")
        self.env["ASAN_OPTIONS"] = self.env.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=8"
        with self.start("refresh") as process:
            _, status, usage = os.wait4(process.pid, 0)
            self.assertEqual((status, table(process.stdout.read())[0][3]), (0, "3000"))
        self.assertLess(usage.ru_maxrss, 150_000)  # KB, for 300 MB of rows

    def test_a_renamed_column_or_table_is_drift(self):
        self.reads("people", '; lav:source "club"')
        self.assert_answer(ALL)
        self.sql("ALTER TABLE people RENAME name TO label")
        self.assert_refused("name", "label", "lavish wrap")
        self.assert_answer(ALL, "--offline")
        self.sql("ALTER TABLE people RENAME TO persons")
        self.assert_refused("people", "persons")
        renamed = PERSON.replace('lav:name "name"', 'lav:name "label"')
        self.reads("persons", '; lav:source "club" ; lav:version "2"', name="persons", attributes=renamed)
        self.assert_answer(ALL)

    def test_an_error_after_some_rows_keeps_the_last_good_ones(self):
        self.reads("SELECT id, name FROM people WHERE 1 / (9 - id) >= 0")
        self.assert_answer(ALL)
        self.sql("INSERT INTO people VALUES (3, 'p3'), (9, 'p9')")
        self.assert_refused("division by zero", self.database)
        self.assert_answer(ALL, "--stale", warning="division by zero")

    def test_a_server_that_is_down(self):
        self.reads("people")
        self.assert_answer(ALL)
        self.postgres.stop()
        self.addCleanup(self.postgres.start)
        self.assert_refused("people", f"127.0.0.1:{self.postgres.port}", "--stale")
        self.assert_answer(ALL, "--stale", warning="seconds? old")

    def test_a_connection_that_is_cut(self):
        self.reads(SLEEPING)
        with self.start("query", "-e", WALK) as process:
            self.await_sleepers(1)
            self.sql(f"SELECT pg_terminate_backend(pid) {SLEEPERS}")
            out, err = process.communicate(timeout=PATIENCE)
        self.assertEqual((process.returncode, out), (1, ""))
        self.assert_has(err, "terminating connection", self.database)

    def test_a_time_out_or_ctrl_c_ends_the_query_on_the_server_too(self):
        self.reads(SLEEPING)
        with self.start("refresh") as process:
            self.await_sleepers(1)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(PATIENCE), -signal.SIGINT)
        self.reads(SLEEPING, '; lav:timeout "500ms"')
        self.assert_refused("timed out", "lav:timeout")
        self.await_sleepers(0)

    def test_the_password_leaves_no_trace(self):
        self.reads("people")
        self.assert_answer(ALL)
        shown = self.lavish("export", "--catalog") + self.lavish("show", "people") + self.lavish("check")
        self.assertNotIn(PASSWORD, "".join(shown))
        for path in filter(lambda path: path.is_file(), self.home.rglob("*")):
            self.assertNotIn(PASSWORD.encode(), path.read_bytes(), path)
        for wrong in ("not-the-password", "not@the/password%zz"):
            self.env["DB_PASSWORD"] = wrong
            self.assertNotIn(wrong[4:], self.assert_refused("authentication failed"))

    def test_a_whole_url_from_the_environment(self):
        self.wrapper(at="${DATABASE_URL}")
        self.lavish("allow", "people")
        self.env["DATABASE_URL"] = self.postgres.url(self.database, PASSWORD)
        self.assert_answer(ALL)
        for mark in "@/?":
            self.env["DATABASE_URL"] = self.postgres.url(self.database, f"half{mark}half")
            self.assertNotIn("half", self.assert_refused("PGPASSWORD"))
        self.env["DATABASE_URL"] = self.postgres.url("absent", PASSWORD)
        self.assertNotIn(PASSWORD, self.assert_refused('"absent" does not exist', flags=["--allow"]))

    def test_a_young_copy_is_not_of_another_database(self):
        self.wrapper('lav:maxAge "1h"', at=self.postgres.url("", "${DB_PASSWORD}"))
        self.env["PGDATABASE"] = self.database
        self.assert_answer(ALL, "--allow")
        self.env["PGDATABASE"] = "postgres"
        self.assert_refused("no tables", flags=["--allow"])

    def test_connecting_takes_leave_since_libpq_has_credentials_of_its_own(self):
        self.env["PGPASSWORD"] = PASSWORD
        self.wrapper(at=self.postgres.url(self.database))
        self.assert_refused("not allowed to connect to postgresql://")
        self.assert_answer(ALL, "--allow")

    def test_wrap_follows_a_renamed_column_and_table(self):
        self.sql("INSERT INTO people SELECT i, 'p' || i FROM generate_series(3, 29) AS i")
        self.reads("people", '; lav:source "people"')
        self.assert_answer(people(30))
        self.sql("ALTER TABLE people RENAME name TO label")
        self.assert_has(self.lavish("wrap", "--source", "people")[0], 'lav:path "label"', "${DB_PASSWORD}")
        self.sql("ALTER TABLE people RENAME TO persons; CREATE TABLE teams (code text)")
        self.assert_has(self.lavish("wrap", "--source", "people")[0], 'lav:path "label"', "persons")
