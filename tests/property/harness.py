"""Runs a check on the workspace of each seed, on every core.

LAVISH names the binary (default: build/lavish). LAV_SEED=n replays one seed, and LAV_SEEDS=n runs seeds 1 to n.
"""

import os
import random
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from answers import difference, parse_answer
from covers import is_covered
from files import write
from generate import generate
from linking import Linking
from oracle import Oracle
from sparql import random_sparql
from terms import Term
from virtual import virtual_graph
from walks import WalkMaker, walk_query

LAVISH = os.path.abspath(os.environ.get("LAVISH") or Path(__file__).resolve().parents[2] / "build/lavish")
POLICIES = ("latest", "keep")
MOST_ROWS = 500
TIMEOUT_SECONDS = 120


class Mismatch(Exception):
    pass


class Trial:
    """One seed's workspace, in memory and on disk."""

    def __init__(self, seed, name, root):
        self.rng = random.Random(f"{name} {seed}")
        self.workspace, self.root = generate(seed), root
        self.command = ""
        self.seen = Counter()  # what was compared
        self.save()

    def save(self):
        """Brings the files and the oracles up to date with the workspace."""
        write(self.workspace, self.root)
        linking = self.workspace.linking = Linking(self.workspace)
        self.oracles = {
            policy: Oracle(virtual_graph(self.workspace, policy), rename=linking.renamed) for policy in POLICIES
        }

    def respelt(self, text):
        return self.workspace.linking.respelt(self.rng, text)

    def require(self, holds, fault):
        if not holds:
            raise Mismatch(fault)

    def attempt(self, *arguments):
        command = [LAVISH, "-C", str(self.root), *arguments]
        self.command = shlex.join(command)
        try:
            return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=TIMEOUT_SECONDS, check=False)
        except subprocess.TimeoutExpired:
            raise Mismatch(f"no answer in {TIMEOUT_SECONDS} s") from None

    def run(self, *arguments):
        done = self.attempt(*arguments)
        self.require(done.returncode == 0, f"exit {done.returncode}: {done.stderr}")
        return done.stdout

    def ask(self, query, *options):
        answer = parse_answer(self.run("query", "--format", "json", *options, "-e", self.respelt(query.text)))
        # With nothing to gather, an empty cell is as good as an unbound one.
        empty = {(answer.columns.index(name), Term("string", "")) for name in query.gathered if name in answer.columns}
        answer.rows = [tuple(None if cell in empty else cell[1] for cell in enumerate(row)) for row in answer.rows]
        return answer

    def count_answer(self, expected):
        self.seen.update(answers=1, filled=bool(expected.rows))

    def compare(self, query, got, conflicts):
        expected = self.oracles[conflicts].answer(query)
        self.count_answer(expected)
        fault = difference(query, got, expected)
        self.require(not fault, fault)

    def check(self, query, conflicts, *options):
        self.compare(query, self.ask(query, "--conflicts", conflicts, *options), conflicts)

    def pass_names(self):
        asked = self.attempt("query", "--data", os.devnull, "--without", "help", "-e", "ASK {}")
        listed = re.search(r"The passes are: (.+)\.", asked.stderr)
        self.require(listed, "the passes are not listed")
        return listed[1].split(", ")

    def policy(self):
        return self.rng.choice(["latest", *POLICIES])

    def choose(self, make):
        """A query whose answer is of modest size and, if that is to be had, seldom empty."""
        for tries in range(1000):
            query = make()
            if self.oracles["keep"].has_more_solutions(query, MOST_ROWS):
                continue
            if tries > 20 or self.rng.random() < 0.05 or self.oracles["latest"].answer(query).rows:
                return query
        raise Mismatch("the generator found no query with a small answer")

    def covered_walk(self, marks):
        while True:
            walk = WalkMaker(self.rng, self.workspace, marks).make()
            if is_covered(self.workspace, walk, with_optional=True):
                return walk

    def walk(self, marks=("", "?", "*"), clauses=True):
        return self.choose(lambda: walk_query(self.covered_walk(marks), self.rng if clauses else None))

    def sparql(self):
        triples = self.oracles["latest"].triples
        return self.choose(lambda: random_sparql(self.rng, triples)) if triples else self.walk()

    def query(self):
        return self.walk() if self.rng.random() < 0.4 else self.sparql()


def seeds(default_count):
    if "LAV_SEED" in os.environ:
        return [int(os.environ["LAV_SEED"])]
    return range(1, int(os.environ.get("LAV_SEEDS", default_count)) + 1)


def run_trial(check, kind, seed):
    """Gives a report of the failure or None, and what was compared."""
    root = Path(tempfile.mkdtemp(prefix=f"lavish-property-{seed}-"))
    trial = kind(seed, check.__name__, root)
    try:
        check(trial)
    except Mismatch as mismatch:
        return f"LAV_SEED={seed} fails, and its workspace is kept:\n{trial.command}\n{mismatch}", trial.seen
    shutil.rmtree(root)
    return None, trial.seen


class PropertyTest(unittest.TestCase):
    def holds(self, check, default_count, kind=Trial):
        """`check` is a function of a trial, at the top of its module so that other processes can find it.

        Gives what the trials have seen, or None if they were too few to be expected to see everything.
        """
        with ProcessPoolExecutor() as pool:
            reports, counts = zip(*pool.map(partial(run_trial, check, kind), seeds(default_count)), strict=True)
        if failures := [report for report in reports if report]:
            self.fail(f"{len(failures)} of {len(reports)} seeds fail\n\n" + "\n".join(failures))
        seen = sum(counts, Counter())
        if len(reports) >= 10:
            self.assertGreaterEqual(seen["filled"], 0.7 * seen["answers"], "too many answers are empty to show much")
        return seen if len(reports) >= default_count else None
