#!/usr/bin/env python3
"""Runs the R2RML and RML-Core test cases: `lavish import`, then `lavish export --strict`, against the expected graph.

A case that expects named graphs fails, since an import has none. Its triples are checked all the same, as ID:triples.
"""

import argparse
import csv
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import known_failures
import nquads
from isomorphism import Row, isomorphic

HERE = Path(__file__).resolve().parent
LEAST_SHARE = 0.9
PATIENCE = 600  # seconds; only so that a hang ends


@dataclass(frozen=True)
class Case:
    name: str
    mapping: Path
    expected: frozenset[Row] | None  # None if the mapping or its data must be refused
    fixture: Path | None = None  # SQL that makes the database
    options: tuple[str, ...] = ()
    warning: str = ""  # that the import must give

    def has_graph_map(self) -> bool:
        return re.search(r"\b(rr|rml):graph(Map)?\b", self.mapping.read_text(encoding="utf-8")) is not None


def graph_in(path: Path) -> frozenset[Row]:
    return frozenset(nquads.read(path.read_text(encoding="utf-8")))


def r2rml_cases(folder: Path) -> Iterator[Case]:
    entries = re.split(r"^<#([^>]+)>\s+a\s", (folder / "manifest.ttl").read_text(encoding="utf-8"), flags=re.MULTILINE)
    about = {
        name: dict(re.findall(r'rdb2rdftest:(\w+)\s+(?:<#|")?([\w.-]*\w)', text))
        for name, text in zip(entries[1::2], entries[2::2], strict=True)
    }
    for name, facts in about.items():
        if "mappingDocument" in facts:
            expected = graph_in(folder / name / facts["output"]) if facts["hasExpectedOutput"] == "true" else None
            fixture = folder / "databases" / about[facts["database"]]["sqlScriptFile"]
            yield Case(name, folder / name / facts["mappingDocument"], expected, fixture)


def rml_cases(folder: Path) -> Iterator[Case]:
    with (folder / "metadata.csv").open(encoding="utf-8", newline="") as metadata:
        for row in csv.DictReader(metadata):
            own = folder / row["ID"]
            expected = None if row["error"] == "true" else graph_in(own / row["output1"])
            yield Case(row["ID"], own / row["mapping"], expected, options=("--base-iri", row["base_iri"]))


def without_graphs(case: Case) -> Iterator[Case]:
    if case.expected and any(len(row) > 3 for row in case.expected):
        triples = frozenset(row[:3] for row in case.expected)
        yield replace(case, name=f"{case.name}:triples", expected=triples, warning="a graph map has no equivalent")


def make_database(fixture: Path, path: Path) -> None:
    with closing(sqlite3.connect(path)) as database:
        database.executescript(re.sub(r"(?i)\s+cascade;", ";", fixture.read_text(encoding="utf-8")))


def convert(lavish: Path, case: Case, folder: Path) -> tuple[int, str, str]:
    """The exit status, the graph, and all the messages."""
    options = case.options
    if case.fixture:
        make_database(case.fixture, folder / "fixture.db")
        options += ("--base", str(folder))
    subprocess.run([lavish, "init", "--quiet"], cwd=folder, check=True)
    messages = ""
    for command in (["import", str(case.mapping), *options], ["export", "--strict"]):
        done = subprocess.run(
            [lavish, *command], cwd=folder, capture_output=True, encoding="utf-8", timeout=PATIENCE, check=False
        )
        messages += done.stderr
        if done.returncode:
            break
    return done.returncode, done.stdout, messages


def refusal_failure(case: Case, status: int, messages: str) -> str | None:
    if status != 1:
        return f"it must be refused, but the status is {status}"
    phrase = known_failures.read(HERE / "refusals-mappings.txt").get(case.name)
    if phrase and any(phrase in line.partition(": error: ")[2] for line in messages.splitlines()):
        return None
    return f"it is not refused for the reason in refusals-mappings.txt, but with:\n{messages}"


def failure_of(lavish: Path, case: Case) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        status, output, messages = convert(lavish, case, Path(folder))
    if case.expected is None:
        return refusal_failure(case, status, messages)
    if status or case.warning not in messages:
        return f"the status is {status}, after:\n{messages}"
    graph = nquads.read(output)
    if isomorphic(graph, case.expected):
        return None
    differences = [("missing", row) for row in case.expected - set(graph)]
    differences += [("extra", row) for row in set(graph) - case.expected]
    return "the graph differs" + "".join(f"\n  {kind}: {' '.join(row)}" for kind, row in sorted(differences))


def check_share(suite: str, cases: list[Case], outcomes: dict[str, str | None]) -> list[str]:
    counted = [case for case in cases if not case.has_graph_map()]
    passed = sum(outcomes[case.name] is None for case in counted)
    print(f"{suite}: {passed} of {len(counted)} pass, not counting {len(cases) - len(counted)} with graph maps")
    return [] if counted and passed >= LEAST_SHARE * len(counted) else [f"too few cases of {suite} pass"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lavish", type=Path)
    parser.add_argument("data", type=Path, help="the folder that has r2rml/ and rml-core/")
    arguments = parser.parse_args()
    data = arguments.data.resolve()
    suites = {"R2RML": list(r2rml_cases(data / "r2rml")), "RML-Core": list(rml_cases(data / "rml-core/test-cases"))}
    cases = [case for suite in suites.values() for given in suite for case in (given, *without_graphs(given))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = pool.map(partial(failure_of, arguments.lavish.resolve()), cases)
    outcomes = {case.name: failure for case, failure in zip(cases, failures, strict=True)}

    known = known_failures.read(HERE / "known-failures-mappings.txt")
    faults = known_failures.faults(outcomes, known)
    for suite, members in suites.items():
        faults += check_share(suite, members, outcomes)
    for fault in faults:
        print(fault)
    passed = sum(failure is None and name not in known for name, failure in outcomes.items())
    print(f"{passed} passed, {len(faults)} failed")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
