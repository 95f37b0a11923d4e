#!/usr/bin/env python3
"""Imports the mappings of GTFS-Madrid-Bench, and checks the numbers of rows that its 18 queries give.

The RML mapping reads the CSV files, and the R2RML mapping a SQLite copy of them.
"""

import argparse
import csv
import re
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

PATIENCE = 600  # seconds; only so that a hang ends
# The benchmark's mappings use these terms, and its ontology lacks them.
EXPECTED_WARNINGS = [
    f"gtfs.ttl does not define gtfs:{term}" for term in ("routeUrl", "timeZone", "dateAddition", "exactTimes")
]
QUERY_WARNINGS = {
    # The mappings make a boolean of exception_type, which is 1 or 2.
    **{number: ['"2" is not an xsd:boolean'] for number in (5, 11, 16)},
    # It compares with "00:30:00"^^xsd:duration, which is no duration, and so counts no trips.
    10: ["this has no order, so the comparison never has a value"],
}


def expected_counts(folder: Path) -> list[int]:
    stated = re.search(r"^\s*((?:\d+ ){17}\d+)$", (folder / "SOURCE").read_text(encoding="utf-8"), re.MULTILINE)
    if not stated:
        raise SystemExit(f"{folder}/SOURCE: error: it does not give 18 counts")
    return [int(count) for count in stated[1].split()]


def copy_to_sqlite(tables: Path, path: Path) -> None:
    """Latitudes are declared, because the mapping gives them no datatype and the queries compare them."""
    with closing(sqlite3.connect(path)) as database, database:
        for table in tables.glob("*.csv"):
            with table.open(encoding="utf-8", newline="") as file:
                rows = csv.reader(file)
                columns = [f'"{name}" {"DOUBLE" if name.endswith("_lat") else "TEXT"}' for name in next(rows)]
                database.execute(f'CREATE TABLE "{table.stem}" ({", ".join(columns)})')
                insert = f'INSERT INTO "{table.stem}" VALUES ({", ".join("?" * len(columns))})'
                database.executemany(insert, ([cell or None for cell in row] for row in rows if row))


def warnings(messages: str) -> list[str]:
    return [line.split("warning: ")[1].split("; hint: ")[0] for line in messages.splitlines() if "warning: " in line]


def failures(lavish: Path, folder: Path, mapping: str, base: Path) -> Iterator[str | None]:
    with tempfile.TemporaryDirectory() as workspace:

        def run(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
            command = [lavish, "-C", workspace, *arguments]
            return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE, check=False)

        run("init")
        ontology = folder / "ontology/gtfs.ttl"
        done = run("import", folder / "mappings" / mapping, "--strict", "--base", base, "--ontology", ontology)
        if done.returncode or warnings(done.stderr) != EXPECTED_WARNINGS:
            yield f"{mapping} is not imported as expected:\n{done.stderr}"
            return
        for number, expected in enumerate(expected_counts(folder), 1):
            done = run("query", folder / f"queries/q{number}.rq", "--format", "tsv")
            count = done.stdout.count("\n") - 1
            said = [warning.rpartition(": ")[2] for warning in warnings(done.stderr)]
            is_right = not done.returncode and said == QUERY_WARNINGS.get(number, []) and count == expected
            yield None if is_right else f"{mapping}: q{number} gives {count} rows for {expected}, after:\n{done.stderr}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lavish", type=Path)
    parser.add_argument("data", type=Path, help="the folder that has gtfs-madrid/")
    arguments = parser.parse_args()
    lavish, folder = arguments.lavish.resolve(), arguments.data.resolve() / "gtfs-madrid"
    outcomes = list(failures(lavish, folder, "gtfs-csv.rml.ttl", folder / "csv"))
    with tempfile.TemporaryDirectory() as scratch:
        copy_to_sqlite(folder / "csv", Path(scratch, "gtfs.db"))
        outcomes += failures(lavish, folder, "gtfs-rdb.r2rml.ttl", Path(scratch))
    faults = [outcome for outcome in outcomes if outcome]
    for fault in faults:
        print(fault)
    print(f"{len(outcomes) - len(faults)} passed, {len(faults)} failed")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
