"""Profiles of small generated tables, against Python's counting and a search of every set of attributes."""

import csv
import io
import itertools
import math
import random
import statistics
from collections import Counter
from decimal import Decimal

from harness import PropertyTest, Trial

WIDEST_KEY, MOST_COMPOSITE_KEYS = 4, 16


class Table(Trial):
    def __init__(self, seed, name, root):
        self.rng, self.root, self.command, self.seen = random.Random(f"{name} {seed}"), root, "", Counter()
        rows = self.rng.choice([2, 9, 40, 300])
        self.columns = {f"c{number}": self.make_column(rows) for number in range(self.rng.randint(2, 7))}
        lines = [[*self.columns, "same"]]
        lines += [[*map(self.spell, row), "x"] for row in zip(*self.columns.values(), strict=True)]
        (root / "t.csv").write_text("".join(",".join(line) + "\n" for line in lines))

    def make_column(self, rows):
        kinds, gaps = self.rng.choice([2, 5, 20, 10**5]), self.rng.choice([0, 0, 0, 0.2])
        make = self.rng.choice([lambda n: Decimal(n - 3), lambda n: Decimal(n) / 4, lambda n: f"v{n}"])
        return [None if self.rng.random() < gaps else make(self.rng.randrange(kinds)) for _ in range(rows)]

    def spell(self, value):
        if isinstance(value, Decimal) and self.rng.random() < 0.3:
            return f"{value:.2f}"
        return "" if value is None else str(value)

    def profile(self, view):
        return list(csv.DictReader(io.StringIO(self.run("profile", str(self.root / "t.csv"), "--show", view))))


def check_numbers(trial, found, values):
    quartiles = statistics.quantiles(values, method="inclusive")
    expected = dict(zip(["q1", "median", "q3"], quartiles, strict=True))
    expected |= {"min": min(values), "max": max(values), "mean": statistics.mean(values)}
    for name, value in (expected | {"deviation": statistics.stdev(values)}).items():
        trial.require(math.isclose(float(found[name]), value, rel_tol=1e-9, abs_tol=1e-5), f"{name} {value}: {found}")
    trial.require(found["type"] == ("decimal" if any(value % 1 for value in values) else "integer"), f"type: {found}")
    trial.seen.update(numbers=1)


def check_attributes(trial):
    for found, column in zip(trial.profile("attributes"), trial.columns.values(), strict=False):
        values = [value for value in column if value is not None]
        counts = Counter(values)
        expected = {"rows": len(column), "missing": len(column) - len(values), "distinct": len(counts)}
        for name, value in (expected | {"top_count": max(counts.values(), default=""), "estimated": ""}).items():
            trial.require(found[name] == str(value), f"{name} {value}: {found}")
        if len(values) > 1 and isinstance(values[0], Decimal):
            check_numbers(trial, found, values)


def check_keys(trial):
    whole = {name: column for name, column in trial.columns.items() if None not in column}
    keys = []
    for width in range(1, WIDEST_KEY + 1):
        for names in itertools.combinations(whole, width):
            rows = list(zip(*(whole[name] for name in names), strict=True))
            if len(set(rows)) == len(rows) and not any(set(key) <= set(names) for key in keys):
                keys.append(names)
    found = trial.profile("keys")
    listed = {tuple(row["key"].split(",")) for row in found}
    composite = sum(len(key) > 1 for key in keys)
    trial.require(listed <= set(keys) and all(row["exact"] == "true" for row in found), f"{found} are not in {keys}")
    trial.require(listed == set(keys) or composite > MOST_COMPOSITE_KEYS, f"{found} are not all of {keys}")
    trial.seen.update(composite=composite)


def check_profile(trial):
    check_attributes(trial)
    check_keys(trial)


class Profiles(PropertyTest):
    def test_a_small_table_is_profiled_exactly(self):
        if seen := self.holds(check_profile, 60, Table):
            self.assertGreater(seen["numbers"], 60)
            self.assertGreater(seen["composite"], 20)
