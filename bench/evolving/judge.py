"""Judges a drafted wrapper by the values that it gives, never by how it is written."""

import csv
import io
import json
import re
import subprocess
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from decimal import Decimal
from enum import Enum
from pathlib import Path

TIMEOUT_SECONDS = 120
RELATIVE_ERROR = Decimal("1e-9")  # what a double or a division may lose
INSTANT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)?")
DAY_IN_UTC = re.compile(r"\d{4}-\d\d-\d\dZ")
SUGGESTION = re.compile(r"^ *# \[ lav:name.*", re.MULTILINE)

Value = str | bool | Decimal | datetime
Cells = list[frozenset[Value]]  # the values of one feature, record by record


class Refusal(Exception):
    """A command failed."""


class Outcome(Enum):
    RIGHT = "right"
    SUGGESTED = "suggested"
    MISSED = "missed"
    WRONG = "wrong"


@dataclass(frozen=True)
class Finding:
    feature: str
    outcome: Outcome
    carries_over: bool
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.feature} is {self.outcome.value}" + (f": {self.detail}" if self.detail else "")


@dataclass
class Reading:
    """What one wrapper gives. A feature goes by its local name, with "via RELATION" if it has one."""

    features: dict[str, Cells] = field(default_factory=dict)
    relations: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Workspace:
    lavish: Path
    folder: Path

    def run(self, *arguments: str) -> str:
        command = [str(self.lavish), "-C", str(self.folder), *arguments]
        try:
            done = subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, timeout=TIMEOUT_SECONDS, check=False
            )
        except subprocess.TimeoutExpired:
            raise Refusal(f"`{arguments[0]}` took over {TIMEOUT_SECONDS} s") from None
        if done.returncode != 0:
            lines = done.stderr.decode(errors="replace").splitlines()
            reason = next((line for line in lines if "error:" in line), " ".join(lines[-2:]))
            raise Refusal(f"`{arguments[0]}` exits with {done.returncode}: {reason}")
        return done.stdout.decode()

    def mappings(self, source: str) -> list[dict[str, str]]:
        return list(csv.DictReader(io.StringIO(self.run("show", source, "--format", "csv"))))

    def read(self, source: str, version: str, *options: str) -> list[Reading]:
        """One for each wrapper of the release. The options are `cat`'s."""
        wrappers: dict[str, list[dict[str, str]]] = {}
        for row in self.mappings(source):
            if row["version"] == version:
                wrappers.setdefault(row["wrapper"], []).append(row)
        if not wrappers:
            raise Refusal(f"{source} has no version {version}")
        return [reading(rows, self.run("cat", name, "--format", "jsonl", *options)) for name, rows in wrappers.items()]


def local_name(term: str) -> str:
    return re.split(r"[#/:]", term.strip("<>"))[-1]


def feature_name(feature: str, via: str) -> str:
    return local_name(feature) + (f" via {local_name(via)}" if via else "")


def values_of(cell: object) -> frozenset[Value]:
    if isinstance(cell, list):
        return frozenset(value for member in cell for value in values_of(member))
    if isinstance(cell, str) and INSTANT.fullmatch(cell):
        instant = datetime.fromisoformat(cell)
        return frozenset([instant if instant.tzinfo else instant.replace(tzinfo=UTC)])
    if isinstance(cell, str) and DAY_IN_UTC.fullmatch(cell):
        return frozenset([cell.removesuffix("Z")])
    return frozenset([cell] if isinstance(cell, Value) else [])


def reading(mappings: list[dict[str, str]], jsonl: str) -> Reading:
    records = [json.loads(line, parse_int=Decimal, parse_float=Decimal) for line in jsonl.split("\n") if line]
    read = Reading(relations={local_name(row["relation"]) for row in mappings if row["relation"]})
    for row in mappings:
        if row["feature"]:
            cells = read.features.setdefault(feature_name(row["feature"], row["via"]), [frozenset()] * len(records))
            cells[:] = [cell | values_of(record[row["attribute"]]) for cell, record in zip(cells, records, strict=True)]
    return read


def feature_on(line: str) -> str | None:
    """The feature that a line of a draft maps to."""
    feature, via = (re.search(rf"{term}\s+(<[^>]*>|[\w:-]+)", line) for term in ("owl:sameAs", "lav:via"))
    return feature_name(feature[1], via[1] if via else "") if feature else None


def same_value(got: Value, expected: Value, tolerance: Decimal) -> bool:
    if isinstance(got, Decimal) and isinstance(expected, Decimal):
        is_whole = got == got.to_integral_value() and expected == expected.to_integral_value()
        return abs(got - expected) <= tolerance + (0 if is_whole else abs(expected) * RELATIVE_ERROR)
    return type(got) is type(expected) and got == expected


def same_cell(got: frozenset[Value], expected: frozenset[Value], tolerance: Decimal) -> bool:
    if len(got) != len(expected):
        return False
    return all(
        same_value(a, b, tolerance) for a, b in zip(sorted(got, key=str), sorted(expected, key=str), strict=True)
    )


def spelt(cell: frozenset[Value]) -> str:
    return " and ".join(sorted(f'"{value}"' for value in cell))[:80] or "nothing"


def difference(got: Cells, expected: Cells, tolerance: Decimal) -> str:
    if len(got) != len(expected):
        return f"{len(got)} records for {len(expected)}"
    unequal = [n for n in range(len(got)) if not same_cell(got[n], expected[n], tolerance)]
    if not unequal:
        return ""
    first = unequal[0]
    return f"{len(unequal)} of {len(got)} records differ, such as {spelt(got[first])} for {spelt(expected[first])}"


def judge(
    drafted: list[Reading], text: str, truth: Reading, earlier: Iterable[str], tolerances: Mapping[str, Decimal]
) -> list[Finding]:
    """A finding for each feature that carries over, and for whatever else the draft has active.

    A feature carries over if an earlier release has it, and the new documents have a value for it.
    """
    carried = {name for name in earlier if any(truth.features.get(name, []))}
    suggested = {feature_on(line) for line in SUGGESTION.findall(text)}
    findings = []
    for name in sorted(carried.union(*(read.features for read in drafted))):
        active = [read.features[name] for read in drafted if name in read.features]
        if not active:
            findings.append(Finding(name, Outcome.SUGGESTED if name in suggested else Outcome.MISSED, True))
        elif name not in truth.features:
            findings.append(Finding(name, Outcome.WRONG, False, "the source doesn't have it"))
        else:
            fault = max(difference(cells, truth.features[name], tolerances.get(name, Decimal(0))) for cells in active)
            findings.append(Finding(name, Outcome.WRONG if fault else Outcome.RIGHT, name in carried, fault))
    invented = {name for read in drafted for name in read.relations} - truth.relations
    return findings + [
        Finding(name, Outcome.WRONG, False, "the source has no such relation") for name in sorted(invented)
    ]


@dataclass(frozen=True)
class Score:
    carried: int
    right: int  # of those that carry over
    suggested: int
    missed: int
    wrong: int  # of all that are active

    @staticmethod
    def of(findings: Iterable[Finding]) -> "Score":
        counted = [finding for finding in findings if finding.carries_over or finding.outcome is Outcome.WRONG]
        outcomes = [finding.outcome for finding in counted]
        return Score(sum(finding.carries_over for finding in counted), *map(outcomes.count, Outcome))

    @property
    def share(self) -> float:
        return self.right / self.carried if self.carried else 0

    def cells(self) -> list[str]:
        return [str(count) for count in (self.carried, self.right, self.suggested, self.missed, self.wrong)]


SCORE_HEADER = ["Carry over", "Active and right", "Suggested", "Missed", "Wrong"]
