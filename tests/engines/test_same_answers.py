"""The shared cases, GTFS-Madrid-Bench and the property tests, on each engine. Their tables are sent to it whole.

LAV_SEEDS sets how many seeds each property gets on each engine.
"""

import functools
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import servers
import trino

ROOT = Path(__file__).resolve().parents[2]
LAVISH = os.path.abspath(os.environ.get("LAVISH") or ROOT / "build/lavish")
SHARED = Path(os.environ.get("LAVISH_SHARED") or ROOT.parent / "shared")
GTFS = SHARED / "data/gtfs-madrid"
GTFS_QUERIES = [GTFS / f"queries/q{number}.rq" for number in range(1, 19)]
PROPERTIES = [
    "test_answers.Answers.test_walks_agree_with_oxigraph",
    "test_answers.Answers.test_sparql_agrees_with_oxigraph",
    "test_answers.Answers.test_provenance_only_adds_a_column_and_no_pass_changes_it",
    "test_language",
]


def run(*command, env=None, cwd=None):
    done = subprocess.run(command, env=os.environ | (env or {}), cwd=cwd, capture_output=True, text=True, check=False)
    if done.returncode:
        raise AssertionError(f"exit {done.returncode} from {' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


@functools.cache
def gtfs_workspace():
    folder = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(folder.cleanup)
    run(LAVISH, "-C", folder.name, "init")
    run(LAVISH, "-C", folder.name, "import", GTFS / "mappings/gtfs-csv.rml.ttl", "--base", GTFS / "csv")
    return folder.name


def gtfs_answer(query, env):
    return sorted(run(LAVISH, "-C", gtfs_workspace(), "query", query, "--format", "tsv", env=env).splitlines())


@functools.cache
def gtfs_on_sqlite(query):
    return gtfs_answer(query, {"LAVISH_ENGINE": "sqlite"})


class SameAnswers:
    """`env` chooses the engine, and `shown` starts its name in a plan."""

    def assert_joined_there(self, workspace, *query):
        """Or else the answers would only show that SQLite agrees with itself."""
        plan = run(LAVISH, "-C", workspace, "rewrite", "--as", "plan", *query, env=self.env)
        there = [part for part in plan.split("\n; ") if f", on {self.shown}" in part.splitlines()[0]]
        self.assertTrue(any("join" in part for part in there), plan)

    def test_the_shared_cases(self):
        if not (SHARED / "cases/run").exists():
            self.skipTest(f"there is no {SHARED}/cases/run")
        self.assertRegex(run(sys.executable, SHARED / "cases/run", LAVISH, env=self.env), r"\d+ passed, 0 failed")

    def test_the_gtfs_queries(self):
        if not GTFS.exists():
            self.skipTest(f"there is no {GTFS}")
        for query in GTFS_QUERIES:
            with self.subTest(query.name):
                expected = gtfs_on_sqlite(query)
                self.assertGreater(len(expected), 1)
                self.assertTrue(gtfs_answer(query, self.env) == expected, "the rows differ from SQLite's")
        self.assert_joined_there(gtfs_workspace(), GTFS_QUERIES[8])

    def test_the_properties(self):
        env = {"LAV_SEEDS": str(self.seeds), "LAVISH": LAVISH} | os.environ | self.env
        run(sys.executable, "-m", "unittest", *PROPERTIES, env=env, cwd=ROOT / "tests/property")


@servers.needs_duckdb
class OnDuckDB(SameAnswers, unittest.TestCase):
    shown, seeds = "DuckDB", 3

    @classmethod
    def setUpClass(cls):
        cls.env = {"LAVISH_ENGINE": "duckdb"}


class OnDuckDBInPlace(OnDuckDB):
    """Only large files go straight to DuckDB, unless it is told otherwise."""

    @classmethod
    def setUpClass(cls):
        cls.env = {"LAVISH_ENGINE": "duckdb", "LAVISH_IN_PLACE_BYTES": "1"}


class OnPostgreSQL(SameAnswers, unittest.TestCase):
    shown, seeds = "postgresql://", 6

    @classmethod
    def setUpClass(cls):
        cls.env = {"LAVISH_ENGINE": "postgresql", "LAVISH_SERVER": servers.database_url()}


class OnTrino(SameAnswers, unittest.TestCase):
    shown, seeds = "trino://", 2

    @classmethod
    def setUpClass(cls):
        server = f"{servers.cluster().url()}?maxQueryLength={trino.LONGEST_STATEMENT}"
        cls.env = {"LAVISH_ENGINE": "trino", "LAVISH_SERVER": server}
