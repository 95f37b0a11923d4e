"""`lavish wrangle` on the real-estate example: its accuracy after each step, and how long a rerun takes."""

import csv
import io
import subprocess
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import report
from measure import Bench, execute, output, timed

GENERATOR = Path(__file__).resolve().parents[1] / "examples/real-estate/generate.py"
COLUMNS = ["price", "street", "city", "postcode", "type", "bedrooms", "crimerank"]
SOURCES = ["data/homefinder.csv", "data/movewell.json", "data/deprivation.csv"]
SIZES, CORRECTIONS, MOST_SECONDS = (480, 48_000), 5, 1.0
Row = dict[str, str]


def rows_of(text: str) -> list[Row]:
    return list(csv.DictReader(io.StringIO(text, newline="")))


class Homes:
    def __init__(self, bench: Bench, folder: Path, count: int) -> None:
        subprocess.run([sys.executable, GENERATOR, folder / "data", str(count), str(bench.seed or 1)], check=True)
        execute(bench.command(folder, "init"))
        self.command = partial(bench.command, folder, "wrangle")
        homes = rows_of((folder / "data/truth.csv").read_text())
        self.truth = {f"{at}:{home[at]}": home for home in homes for at in ("homefinder", "movewell") if home[at]}

    def wrangle(self, *arguments: str) -> float:
        return timed(partial(execute, self.command(*arguments)))

    def result(self) -> list[Row]:
        return rows_of(output(self.command("show")).decode())

    def errors(self, rows: list[Row]) -> list[tuple[Row, str]]:
        return [(row, it) for row in rows for it in COLUMNS if row[it] != self.truth[row["row"]][it]]

    def standing(self) -> list[str]:
        rows = self.result()
        return [f"{len(rows):,}", f"{1 - len(self.errors(rows)) / len(rows) / len(COLUMNS):.3f}"]

    def correct_one(self) -> float:
        """The first wrong value of the column that has the most."""
        wrong = [(row, column) for row, column in self.errors(self.result()) if row[column]]
        ((worst, _),) = Counter(column for _, column in wrong).most_common(1)
        row = next(row["row"] for row, column in wrong if column == worst)
        return self.wrangle("feedback", row, worst, "--correct", self.truth[row][worst])


def follow_steps(bench: Bench, count: int) -> tuple[list[list[str]], float, float]:
    """Gives a row for each step, the slowest rerun after feedback, and the time to run everything."""
    with tempfile.TemporaryDirectory() as folder:
        homes = Homes(bench, Path(folder), count)
        seconds = homes.wrangle("--target", ",".join(COLUMNS), "--from", *SOURCES)
        rows = [[f"{count:,}", "unaided", *homes.standing(), report.duration(seconds)]]
        seconds = homes.wrangle("--reference", "data/addresses.csv", "--examples", "data/surveyed.csv")
        rows.append(["", "data context", *homes.standing(), report.duration(seconds)])
        slowest = max(homes.correct_one() for _ in range(CORRECTIONS))
        rows.append(["", f"{CORRECTIONS} corrections", *homes.standing(), report.duration(slowest)])
        return rows, slowest, homes.wrangle("--afresh", "-q")


def run(bench: Bench) -> None:
    report.heading(
        "Wrangling",
        f"""The real-estate example, and the same at {SIZES[1]:,} homes. Accuracy is the share of the result's cells that
        equal the truth, so a missing value is wrong. Each correction is of the first wrong value in the column that has
        the most. A time is of one run, and for the corrections of the slowest. The peer of a rerun is --afresh.""",
    )
    results = [follow_steps(bench, count) for count in SIZES]
    report.table(["Homes", "Step", "Rows", "Accuracy", "Time"], [row for rows, _, _ in results for row in rows])
    _, rerun, afresh = results[0]
    figures = [report.duration(rerun), report.ratio(rerun / afresh), "< 1 s", report.verdict(rerun < MOST_SECONDS)]
    report.table(["The example", "Measured", "To --afresh", "Target", "Result"], [["a rerun after feedback", *figures]])
