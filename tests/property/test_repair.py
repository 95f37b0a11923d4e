"""Repairs of generated tables, whose right values are known."""

import csv
import io
import random
import string
from collections import Counter

from harness import PropertyTest, Trial

LEAST_PRECISION, LEAST_RECALL = 0.95, 0.75
HEADER = ["id", "paid, in €", "size", "shop", "phone", "town", "usually", "item", "maker", "kind"]
DEPENDENT = range(HEADER.index("phone"), len(HEADER))


class Sales(Trial):
    """Shops lie in towns, some of which share a name. An item's size is only a tendency of its maker's."""

    def __init__(self, seed, name, root):
        self.rng, self.root, self.command, self.seen = random.Random(f"{name} {seed}"), root, "", Counter()
        rng, count = self.rng, self.rng.choice([400, 1500])
        regions, names, kinds = (self.names(n) for n in (8, 25, 6))
        towns = [[name, rng.choice(regions)] for name in names + names[:2]]
        shops = [[name, str(rng.randrange(10**6, 10**7)), *rng.choice(towns)] for name in self.names(count // 12)]
        makers = {name: rng.choice([0, 0.05, 0.5, 0.95, 1]) for name in self.names(15)}
        items = [[name, rng.choice(list(makers)), rng.choice(kinds)] for name in self.names(count // 20)]
        self.clean = []
        for number in range(count):
            item = rng.choice(items)
            size = "large" if rng.random() < makers[item[1]] else "small"
            self.clean.append([str(number), str(rng.randrange(1, 5000)), size, *rng.choice(shops), *item])

    def names(self, count):
        syllables = [a + b for a in "bdfgklmnprstvž" for b in "aeiou"]
        return ["".join(self.rng.choices(syllables, k=self.rng.randint(4, 6))).title() for _ in range(count)]

    def spoil(self, text, column, how):
        at, key = self.rng.randrange(len(text) - 1), self.rng.choice(string.ascii_lowercase)
        typos = [key + text[at + 1 :], key + text[at:], text[at + 1 :], text[at + 1] + text[at] + text[at + 2 :]]
        ways = {"typo": text[:at] + self.rng.choice(typos), "other": self.rng.choice(self.clean)[column], "gap": ""}
        ways["placeholder"] = self.rng.choice(["N/A", "?", "unknown"])
        return ways[how]

    def dirty(self, ways):
        rows = [list(row) for row in self.clean]
        for row in rows:
            for column in DEPENDENT:
                if HEADER[column] != "item" and self.rng.random() < 0.02:
                    row[column] = self.spoil(row[column], column, self.rng.choice(ways))
        return rows

    def save_table(self, name, rows):
        with (self.root / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([HEADER, *rows])
        return str(self.root / name)

    def repair(self, rows, *options):
        header, *repaired = csv.reader(io.StringIO(self.run("repair", self.save_table("t.csv", rows), *options)))
        self.require("--changes" in options or (header, len(repaired)) == (HEADER, len(rows)), "the shape differs")
        return repaired


def differences(a, b):
    return {
        (i, j, y) for i, rows in enumerate(zip(a, b, strict=True)) for j, y in enumerate(rows[1]) if rows[0][j] != y
    }


def clean_tables_stay_as_they_are(trial):
    changed = differences(trial.clean, trial.repair(trial.clean))
    trial.require(not changed, f"it changes {changed}")


def planted_errors_are_repaired(trial):
    ways = trial.rng.choice([["typo"], ["other"], ["gap"], ["placeholder"], ["typo", "other", "gap"]])
    dirty = trial.dirty(ways)
    made, wanted = differences(dirty, trial.repair(dirty)), differences(dirty, trial.clean)
    right = len(made & wanted)
    trial.require(right >= LEAST_PRECISION * len(made), f"{ways}: {right} of {len(made)} changes are right")
    trial.require(right >= LEAST_RECALL * len(wanted), f"{ways}: {right} of {len(wanted)} errors are repaired")
    listed = {(int(row[0]) - 1, HEADER.index(row[1]), row[3]) for row in trial.repair(dirty, "--changes")}
    trial.require(listed == made, f"--changes differs in {listed ^ made}")


def printed_rules_do_what_the_examples_did(trial):
    spelling = trial.rng.choice(["€{:,}", "{} euros", "{}.00", '"{}"', "{{{}}}"])
    dirty = [[row[0], spelling.format(int(row[1])), *row[2:]] for row in trial.clean]
    examples = trial.save_table("examples.csv", trial.rng.sample(trial.clean, 3))
    trial.require(trial.repair(dirty, "--examples", examples) == trial.clean, f"{spelling} is not learnt")
    printed = trial.run("repair", str(trial.root / "t.csv"), "--examples", examples, "--print-rules")
    (rules := trial.root / "rules").write_text(printed, encoding="utf-8")
    trial.require(trial.repair(dirty, "--rules", str(rules)) == trial.clean, "the rules give another table")
    again = trial.run("repair", str(trial.root / "t.csv"), "--rules", str(rules), "--print-rules")
    trial.require(again == printed, f"the rules are read as\n{again}")


class Repair(PropertyTest):
    def test_clean_tables_stay_as_they_are(self):
        self.holds(clean_tables_stay_as_they_are, 40, Sales)

    def test_planted_errors_are_repaired(self):
        self.holds(planted_errors_are_repaired, 40, Sales)

    def test_printed_rules_do_what_the_examples_did(self):
        self.holds(printed_rules_do_what_the_examples_did, 20, Sales)
