#!/usr/bin/env python3
"""Runs the W3C's SPARQL 1.0 and 1.1 query tests through the command, and checks the table in docs/sparql.md.

Oxigraph only parses here: manifests, expected results and what the command prints.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import known_failures
from sparql_cases import Case, read_cases
from sparql_results import difference, read_expected, read_text, with_computed_numbers_by_value

HERE = Path(__file__).resolve().parent
MANUAL = HERE.parent.parent / "docs/sparql.md"
BEGIN, END = "<!-- conformance: written by tests/conformance/sparql.py --update -->\n", "<!-- end of conformance -->\n"
PATIENCE = "120"  # seconds; only so that a hang ends
# These come only once the whole query has been parsed.
REFUSAL = re.compile(r"error: (SERVICE is not supported|the function \S+ is not )")
CARET = re.compile(r"\.rq:\d+:\d+: error: .*\n.*\n +\^\n")


class Outcome(NamedTuple):
    failure: str | None
    by_value: bool = False  # it passes only because a computed number may be spelt in several ways


class Runner:
    def __init__(self, lavish: Path, scratch: Path, options: list[str]):
        self.command = [lavish, "query", "--quiet", "--timeout", PATIENCE, *options]
        self.nothing = scratch / "nothing.nt"
        self.nothing.touch()

    def ask(self, case: Case, *options: str) -> subprocess.CompletedProcess[bytes]:
        data = [f"--data={path}" for path in case.data or [self.nothing]]
        named = [f"--named={path.as_uri()}={path}" for path in case.named]
        return subprocess.run([*self.command, *data, *named, *options, case.query], capture_output=True, check=False)

    def parse(self, case: Case) -> Outcome:
        done = self.ask(case)
        said = done.stderr.decode()
        is_refused = done.returncode == 1 and REFUSAL.search(said)
        if case.kind.startswith("Positive"):
            return Outcome(None if done.returncode == 0 or is_refused else f"exit {done.returncode}: {said}")
        is_rejected = done.returncode == 1 and not is_refused and CARET.search(said)
        return Outcome(None if is_rejected else f"no syntax error, but exit {done.returncode}: {said}")

    def evaluate(self, case: Case) -> Outcome:
        expected = read_expected(case.result)
        done = self.ask(case, "--format", expected.format)
        if done.returncode != 0:
            return Outcome(f"exit {done.returncode}: {done.stderr.decode()}")
        try:
            got = read_text(done.stdout, expected.format)
        except (SyntaxError, ValueError) as fault:
            return Outcome(f"its {expected.format} is malformed: {fault}")
        if not difference(case, got, expected):
            return Outcome(None)
        failure = difference(case, *(with_computed_numbers_by_value(case, each) for each in (got, expected)))
        return Outcome(failure, by_value=not failure)

    def run(self, case: Case) -> Outcome:
        return self.parse(case) if case.is_syntax else self.evaluate(case)


def table_row(title: str, outcomes: list[Outcome]) -> str:
    passed, by_value = sum(not each.failure for each in outcomes), sum(each.by_value for each in outcomes)
    return f"| {title} | {len(outcomes)} | {passed} | {by_value or ''} |\n"


def report(cases: list[Case], outcomes: dict[str, Outcome], known: dict[str, str]) -> str:
    groups, totals = defaultdict(list), defaultdict(list)
    for case in cases:
        version, folder = case.folder.split("/")
        groups[f"{version[-2]}.{version[-1]} {'syntax' if case.is_syntax else folder}"].append(outcomes[case.id])
        totals["**All syntax**" if case.is_syntax else "**All evaluation and formats**"].append(outcomes[case.id])
    text = "| Tests | Cases | Pass | Of these, by value |\n| --- | ---: | ---: | ---: |\n"
    text += "".join(table_row(*item) for item in [*sorted(totals.items(), reverse=True), *sorted(groups.items())])
    if known:
        text += "\n| Fails | Because |\n| --- | --- |\n" + "".join(f"| `{a}` | {b} |\n" for a, b in known.items())
    return text


def manual_faults(table: str, update: bool) -> list[str]:
    before, _, rest = MANUAL.read_text(encoding="utf-8").partition(BEGIN)
    written, end, after = rest.partition(END)
    if update and end:
        MANUAL.write_text(before + BEGIN + table + END + after, encoding="utf-8")
        return []
    return [] if written == table else [f"the table in {MANUAL} is stale; write it with --update"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lavish", type=Path)
    parser.add_argument("suite", type=Path, help="the folder that has sparql10 and sparql11")
    parser.add_argument("--only", default="", metavar="TEXT", help="run the cases whose ids contain this")
    parser.add_argument("--without", default="", metavar="PASS,...", help="switch these passes of the planner off")
    parser.add_argument("--update", action="store_true", help="write the table, if there is no other fault")
    args = parser.parse_args()
    cases = [case for case in read_cases(args.suite.resolve()) if args.only in case.id]
    listed = known_failures.read(HERE / "known-failures-sparql.txt")
    known = {name: reason for name, reason in listed.items() if args.only in name}
    with (
        tempfile.TemporaryDirectory() as scratch,
        ThreadPoolExecutor(int(os.environ.get("JOBS", "0")) or os.cpu_count()) as pool,
    ):
        runner = Runner(args.lavish.resolve(), Path(scratch), [f"--without={args.without}"] if args.without else [])
        outcomes = dict(zip((case.id for case in cases), pool.map(runner.run, cases), strict=True))
    faults = known_failures.faults({name: outcome.failure for name, outcome in outcomes.items()}, known)
    if not args.only and not faults:
        faults = manual_faults(report(cases, outcomes, known), args.update)
    passed = sum(not outcome.failure for outcome in outcomes.values())
    print(*faults, f"{len(known)} known failures", f"{passed} passed, {len(faults)} failed", sep="\n")
    return 1 if faults or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
