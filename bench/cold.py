"""From CSV files to the first answer, against the sqlite3 shell's .import."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import football
import report
from football import AGGREGATE, BY_NAME
from measure import Answer, Bench, Command, forget_cache, output, require_same
from report import duration, ratio, verdict
from sqlite_peer import MERGES, cold_command

RELEASES = (1, 2, 5)


def first_answer(command: Command, forget: Callable[[], None]) -> tuple[float, Answer]:
    forget()
    start = time.perf_counter()
    csv = output(command)
    return time.perf_counter() - start, Answer.of(csv)


def measure(bench: Bench, workspace: Path, releases: int, query: str) -> list[str]:
    database = bench.data / "cold.db"
    forget_database = partial(database.unlink, missing_ok=True)
    command = bench.query(workspace, football.QUERIES[query])
    runs = [first_answer(command, partial(forget_cache, workspace)) for _ in MERGES]
    ours, answer = min(runs, key=lambda run: run[0])

    def peer(way: str, *, indexed: bool) -> float:
        steps = cold_command(database, workspace, MERGES[way], query, indexed=indexed)
        taken, expected = first_answer(steps, forget_database)
        forget_database()
        require_same(f"{query} over {releases} releases, cold", answer, expected)
        return taken

    theirs, way = min((peer(way, indexed=True), way) for way in MERGES)
    figures = [duration(ours), duration(theirs), ratio(ours / theirs), "< 1×", verdict(ours < theirs)]
    return [query, str(releases), *figures, duration(peer(way, indexed=False)), way if releases > 1 else "none"]


def run(bench: Bench) -> None:
    rows = [
        measure(bench, football.workspace(bench, releases), releases, query)
        for releases in RELEASES
        for query in (AGGREGATE, BY_NAME)
    ]
    report.heading(
        "Cold, from CSV files to the first answer",
        f"""{bench.players:,} players, with no cache; each has the better of two runs. The shell imports into typed
        tables with no journal, a 1 GB cache and two threads for sorting. It merges the releases, makes the one index
        that the query uses, and answers. Its time without that index is given too.""",
    )
    header = ["Query", "Releases", "Lavish", "`.import`", "Ratio", "Target", "Result", "Without the index", "Its merge"]
    report.table(header, rows)
