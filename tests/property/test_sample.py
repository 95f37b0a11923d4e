"""Whatever the query, a sample is of its answer: one without replacement that is large enough has every row once."""

import dataclasses
import json
from collections import Counter

from answers import difference
from harness import MOST_ROWS, PropertyTest, Trial
from test_language import DatasetTrial, constructs


class Sampling:
    """Draws everything where a trial would ask a query."""

    strata = ()

    def run(self, command, *arguments):
        if command != "query":
            return super().run(command, *arguments)
        self.asked = arguments
        done = self.attempt("sample", "--distinct", "-n", str(100 * MOST_ROWS), "--seed", "1", *self.strata, *arguments)
        self.require(done.returncode == 0, f"exit {done.returncode}: {done.stderr}")
        self.seen.update(way for way in WAYS if way in done.stderr)
        return done.stdout

    def check_count(self, got):
        arguments = [*self.asked]
        arguments[arguments.index("--format") + 1] = "jsonl"
        sizes = [
            json.loads(line) for line in super().run("sample", "--count", *self.strata, *arguments).split("\n")[:-1]
        ]
        rows = super().run("query", *arguments).split("\n")[:-1]
        by = self.strata[1:]
        groups = Counter(str([json.loads(row)[name] for name in by]) for row in rows)
        counted = Counter()
        for size in sizes:
            counted[str([size[name] for name in by])] += size["estimate"]
        if all(size["exact"] for size in sizes):
            self.require(counted == groups and groups.total() == len(got.rows), f"the sizes are {sizes}, not {groups}")
            self.seen.update(["counts"])

    def stratify(self, columns):
        sharing = self.rng.choice([(), ("--allocate", "proportional"), ("--at-least", "2")])
        by = ("--by", self.rng.choice(columns)) if columns and self.rng.random() < 0.5 else ()
        self.strata = by and by + sharing
        return by


class WalkTrial(Sampling, Trial):
    pass


class LanguageTrial(Sampling, DatasetTrial):
    pass


BASIC = ("OPTIONAL", "UNION", "MINUS", "BIND", "VALUES", "EXISTS", "NOT EXISTS", "GRAPH with a variable", "a sequence")
HARMLESS = (
    "SELECT",
    "ORDER BY",
    "FROM",
    "FROM NAMED",
    "GRAPH with an IRI",
    "an inverse",
    "lav:source",
    "a language tag",
)
WAYS = ("exact join weights", "join weights with rejection", "a reservoir over the full answer")


def compare(trial, query, expected, ask):
    by = trial.stratify(expected.columns)
    got = ask()
    fault = difference(dataclasses.replace(query, order=[]), got, expected) if not query.is_sliced else ""
    trial.require(not fault, fault)
    trial.count_answer(expected)
    trial.strata = by
    if not query.is_sliced:
        trial.check_count(got)


def walks_and_patterns(trial):
    for _ in range(12):
        query, policy = trial.walk(("", "?")) if trial.rng.random() < 0.6 else trial.query(), trial.policy()
        if not query.text.startswith("ASK"):
            expected = trial.oracles[policy].answer(query)
            compare(trial, query, expected, lambda: trial.ask(query, "--conflicts", policy))  # noqa: B023


def whole_language(trial):
    """Most queries of the whole language need the reservoir, so most of these are chosen not to."""
    signs = constructs(trial.sources)
    others = "|".join(sign for name, sign in signs.items() if name not in (*BASIC, *HARMLESS))
    chosen = [rf"(?s)^(?!.*(?:{others}|OFFSET)).*(?:{signs[name]})" for name in trial.rng.sample(BASIC, 7)]
    for sign in chosen + trial.rng.sample(sorted(signs.values()), 3) if trial.dataset.default else []:
        query, expected = trial.choose_query(sign)
        if query.form == "SELECT" and not query.text.startswith("ASK"):
            compare(trial, query, expected, lambda: trial.answer(query.text, query.form))  # noqa: B023


class Samples(PropertyTest):
    def assert_every_way(self, seen):
        if seen is not None:
            self.assertFalse([way for way in (*WAYS, "counts") if seen[way] < 5], seen)

    def test_walks_and_patterns_give_the_answer_of_oxigraph(self):
        self.assert_every_way(self.holds(walks_and_patterns, 40, WalkTrial))

    def test_the_whole_language_does(self):
        self.assert_every_way(self.holds(whole_language, 30, LanguageTrial))
