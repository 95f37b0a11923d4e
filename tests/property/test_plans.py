"""However a query is planned or run, its answer is the same."""

import csv
import io
import shutil
import subprocess
import unittest

from harness import PropertyTest


def without_passes(trial):
    names = trial.pass_names()
    for _ in range(3):
        query, policy = trial.query(), trial.policy()
        several = ",".join(trial.rng.sample(names, trial.rng.randint(1, len(names))))
        for left_out in ["all", several, *names]:
            trial.check(query, policy, "--without", left_out)


def printed_sql(trial):
    for _ in range(4):
        query = trial.walk(marks=(), clauses=False)
        expected = len(trial.oracles["latest"].answer(query).rows)
        trial.check(query, "latest")
        sql = trial.run("rewrite", "--as", "sql", "--engine", "sqlite", "-e", query.text)
        shell = ["sqlite3", "-bail", "-csv", "-noheader"]
        done = subprocess.run(shell, input=sql, capture_output=True, encoding="utf-8", check=False)
        trial.require(done.returncode == 0, f"sqlite3 says: {done.stderr}")
        count = len(list(csv.reader(io.StringIO(done.stdout))))
        trial.require(count == expected, f"sqlite3 gives {count} rows, not {expected}")


class Plans(PropertyTest):
    def test_every_pass_can_be_switched_off(self):
        self.holds(without_passes, 25)

    @unittest.skipUnless(shutil.which("sqlite3"), "it needs the sqlite3 shell")
    def test_the_sql_of_a_plain_walk_runs_in_the_shell(self):
        self.holds(printed_sql, 25)
