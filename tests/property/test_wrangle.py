"""Wrangling: the example against its truth, and what must hold for any sources, target and feedback."""

import csv
import io
import json
import random
import shutil
import subprocess
import tempfile
import unittest
from collections import Counter
from pathlib import Path

from harness import LAVISH, PropertyTest, Trial

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/real-estate"
COLUMNS = ["price", "street", "city", "postcode", "type", "bedrooms", "crimerank"]


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


class RealEstate(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(EXAMPLE / "data", self.root / "data")
        self.read_truth()
        self.lavish("init")
        sources = ["data/homefinder.csv", "data/movewell.json", "data/deprivation.csv"]
        self.bootstrap = self.wrangle("--target", ",".join(COLUMNS), "--from", *sources)

    def read_truth(self):
        homes = rows_of((self.root / "data/truth.csv").read_text())
        self.truth = {f"{at}:{home[at]}": home for home in homes for at in ("homefinder", "movewell") if home[at]}

    def lavish(self, *arguments):
        done = subprocess.run([LAVISH, *arguments], cwd=self.root, capture_output=True, encoding="utf-8", check=False)
        self.assertEqual(done.returncode, 0, done.stderr)
        return rows_of(done.stdout)

    def wrangle(self, *arguments):
        return self.lavish("wrangle", *arguments)

    def add_contexts(self):
        return self.wrangle("--reference", "data/addresses.csv", "--examples", "data/surveyed.csv")

    def is_right(self, row, column):
        return row[column] == self.truth[row["row"]][column]

    def accuracy(self, rows, columns=COLUMNS):
        """A missing value is not right."""
        return sum(self.is_right(row, column) for row in rows for column in columns) / len(rows) / len(columns)

    def test_the_data_is_what_the_generator_writes(self):
        subprocess.run([EXAMPLE / "generate.py", self.root / "again"], check=True)
        for path in (EXAMPLE / "data").iterdir():
            self.assertEqual(path.read_bytes(), (self.root / "again" / path.name).read_bytes(), path.name)

    def test_accuracy_rises_with_each_step(self):
        rows = self.add_contexts()
        steps = [self.accuracy(self.bootstrap), self.accuracy(rows)]
        for _ in range(5):  # a user who corrects the first wrong number of bedrooms that they see
            row = next(row for row in rows if row["bedrooms"] and not self.is_right(row, "bedrooms"))
            self.wrangle("feedback", row["row"], "bedrooms", "--correct", self.truth[row["row"]]["bedrooms"])
            rows = self.wrangle("show")
            if all(self.is_right(row, "bedrooms") for row in rows if row["bedrooms"]):
                break
        steps.append(self.accuracy(rows))
        self.assertGreater(steps[0], 0.7, steps)
        self.assertGreater(steps[1], steps[0] + 0.05, steps)
        self.assertGreater(steps[2], steps[1] + 0.03, steps)  # over 100 cells, from five corrections at most
        self.assertLess(abs(len(rows) - 480), 25)
        answer = self.lavish("query", "wrangled")
        self.assertCountEqual([[row[it] for it in COLUMNS] for row in rows], [list(row.values()) for row in answer])

    def test_each_user_context_selects_a_mapping_that_is_better_for_it(self):
        self.add_contexts()
        concerns = ["completeness of crimerank", "accuracy of type"]
        outcomes = []
        for more, less in (concerns, reversed(concerns)):
            rows = self.wrangle("--priority", f"{more} is very strongly more important than {less}")
            (mapping,) = self.wrangle("ask", "selected(Mapping)")
            complete = sum(bool(row["crimerank"]) for row in rows) / len(rows)
            outcomes.append((mapping, complete, self.accuracy(rows, ["type"])))
            self.wrangle("forget", self.wrangle("show", "hints")[-1]["id"])
        for_rank, for_type = outcomes
        self.assertNotEqual(for_rank[0], for_type[0])
        self.assertGreater(for_rank[1], for_type[1] + 0.1, outcomes)
        self.assertGreater(for_type[2], for_rank[2] + 0.1, outcomes)

    def test_a_few_examples_among_many_homes_are_not_taken_for_their_neighbours(self):
        subprocess.run([EXAMPLE / "generate.py", self.root / "data", "12000"], check=True)
        self.read_truth()
        self.assertGreater(self.accuracy(self.add_contexts(), ["price"]), 0.99)

    def test_portals_without_a_home_in_common_lose_none(self):
        path = self.root / "data/movewell.json"
        listings = [it for it in json.loads(path.read_text()) if not self.truth["movewell:" + it["ref"]]["homefinder"]]
        path.write_text(json.dumps(listings))
        self.assertGreaterEqual(len(self.add_contexts()), 478)


ODD = [
    "a|b",
    "|was:|now:x|",
    'say "hi"',
    "back\\slash",
    "two\nlines",
    "é",
    "e\u0301",
    "│",
    "=1+1",
    "'",
    " padded ",
    "NA",
]
ONTOLOGY = """@prefix ex: <http://example.org/> .
ex:Item a G:Concept ; G:hasFeature ex:title, ex:colour, ex:weight {more} ; ex:keptAt ex:Depot .
ex:Depot a G:Concept ; G:hasFeature ex:depot, ex:manager ; ex:in ex:Region .
ex:Region a G:Concept ; G:hasFeature ex:region, ex:climate .
ex:depot rdfs:subClassOf sc:identifier . ex:region rdfs:subClassOf sc:identifier . ex:weight rdfs:range xsd:integer .
{key}
"""
KEY = "ex:serial rdfs:subClassOf sc:identifier ."
TAIL = "-keptAt-> Depot(manager) -in-> Region(region, climate)"
TARGETS = {
    "a list": ("title, colour, weight, depot, manager, climate", None),
    "a list that needs a helper": ("title, colour, weight, manager", None),
    "a concept without a key": (f"Item(title, colour, weight) {TAIL}", {"more": "", "key": ""}),
    "a key that records fill": (f"Item(title, colour, weight) {TAIL}", {"more": ", ex:serial", "key": KEY}),
    "a key among the columns": (f"Item(serial, title, colour, weight) {TAIL}", {"more": ", ex:serial", "key": KEY}),
}


class WrangleTrial(Trial):
    def __init__(self, seed, name, root):
        self.rng, self.root = random.Random(f"{name} {seed}"), root
        self.command, self.seen = "", Counter()
        for folder in ("ontologies", "data"):
            (root / folder).mkdir(parents=True)

    def word(self):
        return "".join(self.rng.choices("abcdefghijklmnopqrstuvwxyz", k=self.rng.randint(6, 9)))

    def spoilt(self, row):
        def spoil(value):
            return self.rng.choices([value, "", value.upper(), self.rng.choice(ODD)], [85, 7, 4, 4])[0]

        return {name: spoil(value) for name, value in row.items()}

    def save_table(self, name, rows):
        if self.rng.random() < 0.3:
            (self.root / f"data/{name}.json").write_text(json.dumps({"items": rows}))
            return
        with (self.root / f"data/{name}.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, rows[0], quoting=csv.QUOTE_ALL)
            writer.writeheader()
            writer.writerows(rows)

    def make_sources(self):
        rng = self.rng
        regions = [{"region": self.word(), "climate": rng.choice(["wet", "dry"])} for _ in range(3)]
        depots = [{"depot": self.word(), "manager": self.word(), **rng.choice(regions)} for _ in range(8)]
        items = [
            {"serial": f"s{n}", "title": f"{self.word()} {self.word()}", "weight": str(rng.randint(1, 900))}
            | {"colour": rng.choice(["red", "green", "blue"]), **rng.choice(depots)}
            for n in range(50)
        ]
        for name in "abc"[: rng.randint(1, 3)]:
            fields = [
                "serial",
                "title",
                "weight",
                "depot",
                *rng.sample(["colour", "manager", "region"], rng.randint(1, 2)),
            ]
            rows = [self.spoilt({it: item[it] for it in fields}) for item in rng.choices(items, k=40)]
            if rng.random() < 0.6:
                rows = [{"id": rng.choice(["", "é ", "a:b/", "|"]) + str(n), **row} for n, row in enumerate(rows)]
                for row in rng.sample(rows, rng.choice([0, 3])):
                    row["id"] = rng.choice(["", rows[0]["id"]])
            self.save_table(name, rows)
        self.save_table("depots", [self.spoilt(it) | {"depot": it["depot"]} for it in depots])

    def table(self, *arguments):
        lines = self.run(*arguments, "--format", "jsonl").split("\n")[:-1]
        return [json.loads(line) for line in lines]

    def check_published(self):
        rows, answer = self.table("wrangle", "show"), self.table("query", "wrangled", "--strict")
        ours = Counter(json.dumps(list(row.values())[1:]) for row in rows)
        theirs = Counter(json.dumps(list(row.values())) for row in answer)
        self.require(ours == theirs, f"only in the result: {ours - theirs}\nonly in the query: {theirs - ours}")
        return rows

    def give_feedback(self, rows):
        row = self.rng.choice(rows)
        column = self.rng.choice([name for name in row if name not in ("row", "serial")])
        chosen = [it["value"] for it in self.table("wrangle", "trace", row["row"], column) if it["step"] == "chosen"]
        shown = None if row[column] is None else str(row[column])
        self.require(chosen == [shown] or (not chosen and not shown), f"{shown} is traced to {chosen}")
        verdict = self.rng.choice(["correct", "correct", "wrong", "right", "drop"])
        value = self.rng.randint(1, 999) if column == "weight" else self.rng.choice([*ODD[:6], self.word(), None])
        owner = {"manager": "depot", "region": "depot", "climate": "region"}[column] if column in TAIL else "row"
        if verdict == "correct" and "region" in row and not row.get(owner, True):
            verdict = "nothing"
        elif verdict == "correct":
            self.run("wrangle", "feedback", row["row"], column, f"--correct={value or ''}")
        elif verdict == "drop":
            self.run("wrangle", "feedback", row["row"], "--wrong")
        elif shown:
            self.run("wrangle", "feedback", row["row"], column, f"--{verdict}")
        return row, column, verdict, value

    def check_feedback(self, rows, row, column, verdict, value):
        now = next((it for it in rows if it["row"] == row["row"]), None)
        self.require(verdict != "drop" or not now, f"{row} is still there")
        if now and verdict == "correct":
            self.require(str(now[column]) == str(value), f"{column} of {now} is not {value}")
        if now and verdict == "right" and row[column]:
            self.require(str(now[column]) == str(row[column]), f"{column} of {now} has changed")
        self.seen.update([verdict] if now or verdict == "drop" else [])


def check_wrangle(trial):
    kind = trial.rng.choice(list(TARGETS))
    target, ontology = TARGETS[kind]
    if ontology:
        (trial.root / "ontologies/items.ttl").write_text(ONTOLOGY.format(**ontology))
    trial.make_sources()
    sources = {path: path.read_bytes() for path in (trial.root / "data").iterdir()}
    trial.run("wrangle", "--target", target, "--from", "data")
    rows = trial.check_published()
    for _ in range(5):
        feedback = trial.give_feedback(rows)
        rows = trial.check_published()
        trial.check_feedback(rows, *feedback)
    trial.seen.update([kind, *(it["R"] for it in trial.table("wrangle", "ask", "role(_, R, _)"))])
    trial.seen.update(links=len(trial.table("wrangle", "ask", "alike(A, B, C, D, _)")))
    trial.require(trial.table("wrangle", "--afresh") == rows, "running every transducer gives another result")
    trial.require(all(path.read_bytes() == text for path, text in sources.items()), "a source has changed")


class AnySources(PropertyTest):
    def test_the_published_wrappers_give_the_result_whatever_the_feedback(self):
        if seen := self.holds(check_wrangle, 60, kind=WrangleTrial):
            for wanted in (*TARGETS, "rows", "lookup", "node", "links", "correct", "wrong", "right", "drop"):
                self.assertGreater(seen[wanted], 0, wanted)
