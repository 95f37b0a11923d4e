"""How well and how fast `lavish repair` finds the right values, beside a majority vote in SQLite."""

import csv
import io
import random
import re
import sqlite3
import statistics
import string
import tempfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import gtfs
import report
from measure import Bench, output, peak_megabytes, timed

SHARED = gtfs.SHARED / "data/repair"
ROWS, ERROR_RATE, EXAMPLES, SEEDS, MOST_SECONDS = 1_000_000, 0.02, 20, 20, 60
TARGETS = {"hospital": (0, 0.88), "beers": (EXAMPLES, 0.90)}  # corrected rows, and F1
Rows = list[list[str]]
Dependencies = list[tuple[int, int]]

COLUMNS = ["id", "amount", "shop", "phone", "zip", "city", "region", "product", "title", "brand", "category", "unit"]
DEPENDENCIES = [(2, 3), (2, 4), (4, 5), (5, 6), (7, 8), (7, 9), (7, 10), (7, 11)]


def read(text: str) -> Rows:
    return list(csv.reader(io.StringIO(text)))


def write(path: Path, rows: Iterable[list[str]]) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)


def f1(dirty: Rows, clean: Rows, repaired: Rows) -> float:
    wrong = changed = righted = 0
    for rows in zip(dirty[1:], clean[1:], repaired[1:], strict=True):
        for before, right, after in zip(*rows, strict=True):
            wrong += before != right
            changed += before != after
            righted += before != after == right
    return 2 * righted / (wrong + changed)


def vote(dirty: Rows, dependencies: Dependencies) -> Rows:
    """Gives each group of each dependency its commonest value."""
    names = [f"c{i}" for i in range(len(dirty[0]))]
    db = sqlite3.connect(":memory:")
    db.execute(f"CREATE TABLE t ({', '.join(names)})")
    db.executemany(f"INSERT INTO t VALUES ({', '.join('?' * len(names))})", dirty[1:])
    for left, right in dependencies:
        db.executescript(f"""
            CREATE TABLE votes (key PRIMARY KEY, value, n);
            INSERT INTO votes SELECT key, value, max(n) FROM (SELECT c{left} key, c{right} value, count(*) n
                FROM t WHERE c{left} <> '' AND c{right} <> '' GROUP BY 1, 2) GROUP BY key;
            UPDATE t SET c{right} = value FROM votes WHERE key = c{left} AND value <> c{right};
            DROP TABLE votes""")
    return [dirty[0], *map(list, db.execute("SELECT * FROM t ORDER BY rowid"))]


def repair(bench: Bench, table: Path, *options: str) -> Rows:
    return read(output([str(bench.lavish), "repair", str(table), *options]).decode())


def published(folder: Path, header: list[str]) -> Dependencies:
    names = [name.replace("-", "_") for name in header]
    sides = [re.split(r"\s*⇒\s*", line) for line in (folder / "fds.txt").read_text().splitlines()]
    return [(names.index(left), names.index(right)) for left, right in sides]


def public_row(bench: Bench, name: str) -> list[str]:
    folder, (examples, target) = SHARED / name, TARGETS[name]
    dirty, clean = (read((folder / f"{kind}.csv").read_text()) for kind in ("dirty", "clean"))
    scores = []
    with tempfile.TemporaryDirectory() as scratch:
        for seed in range(SEEDS if examples else 1):
            write(path := Path(scratch) / "examples.csv", [dirty[0], *random.Random(seed).sample(clean[1:], examples)])
            options = ["--examples", str(path)] if examples else []
            scores.append(f1(dirty, clean, repair(bench, folder / "dirty.csv", *options)))
    spoilt = len(repair(bench, folder / "clean.csv", "--changes")) - 1
    return [
        f"{name}, {examples} corrected rows" if examples else f"{name}, unaided",
        f"{statistics.mean(scores):.3f}" + (f" (worst {min(scores):.3f})" if examples else ""),
        f"{f1(dirty, clean, vote(dirty, published(folder, clean[0]))):.3f}",
        str(spoilt),
        f"≥ {target:.2f}",
        report.verdict(statistics.mean(scores) >= target and not spoilt),
    ]


def sales(rng: random.Random, count: int) -> Rows:
    def name() -> str:
        return "".join(rng.choice("bcdfghklmnprstvw") + rng.choice("aeiou") for _ in range(rng.randint(4, 6))).title()

    regions, brands, categories, units = ([name() for _ in range(n)] for n in (40, 500, 30, 5))
    cities = [[name(), rng.choice(regions)] for _ in range(3000)]
    zips = [[str(code), *rng.choice(cities)] for code in rng.sample(range(10_000, 100_000), 10_000)]
    shops = [[f"{name()} {name()}", str(rng.randrange(10**9, 10**10)), *rng.choice(zips)] for _ in range(count // 20)]
    products = [
        [f"P{n:05}", f"{name()} {name()}", rng.choice(brands), rng.choice(categories), rng.choice(units)]
        for n in range(count // 50)
    ]
    rows = ([str(n), f"{rng.random() * 500:.2f}", *rng.choice(shops), *rng.choice(products)] for n in range(count))
    return [COLUMNS, *rows]


def spoil(rng: random.Random, rows: Rows, row: int, column: int) -> str:
    text, at = rows[row][column], rng.randrange(len(rows[row][column]) - 1)
    key = rng.choice(string.digits if text[at].isdigit() else string.ascii_lowercase)
    typos = [key + text[at + 1 :], key + text[at:], text[at + 1 :], text[at + 1] + text[at] + text[at + 2 :]]
    return rng.choice([text[:at] + rng.choice(typos), rows[rng.randrange(1, len(rows))][column], ""])


def make_sales(folder: Path) -> None:
    rng = random.Random(1)
    clean = sales(rng, ROWS)
    dirty = (
        [spoil(rng, clean, n, i) if n and i > 1 and rng.random() < ERROR_RATE else text for i, text in enumerate(row)]
        for n, row in enumerate(clean)
    )
    write(folder / "clean.csv", clean)
    write(folder / "dirty.csv", dirty)


def run_large(bench: Bench) -> None:
    folder = bench.kept("repair", make_sales)
    dirty, clean = (read((folder / f"{kind}.csv").read_text()) for kind in ("dirty", "clean"))
    command = [str(bench.lavish), "repair", str(folder / "dirty.csv")]
    seconds = min(timed(partial(output, command)) for _ in range(2))
    score = f1(dirty, clean, repair(bench, folder / "dirty.csv"))
    voted: list[Rows] = []
    peer_seconds = timed(lambda: voted.append(vote(dirty, DEPENDENCIES)))
    spoilt = len(repair(bench, folder / "clean.csv", "--changes")) - 1
    ours = [f"{score:.3f}", report.duration(seconds), f"{peak_megabytes(command):.0f} MB", str(spoilt)]
    report.table(
        [f"{ROWS:,} rows", "F1", "Time", "Peak memory", "Changes to the clean table", "Target", "Result"],
        [
            ["Lavish, unaided", *ours, f"< {MOST_SECONDS} s", report.verdict(seconds < MOST_SECONDS and not spoilt)],
            ["majority vote", f"{f1(dirty, clean, voted[0]):.3f}", report.duration(peer_seconds), "", "", "", ""],
        ],
    )


def run(bench: Bench) -> None:
    report.heading(
        "Repair",
        f"""F1 is over cells: a change counts if it gives the clean value. The peer is a majority vote in SQLite, which
        is given the dependencies. Corrected rows are drawn at random, with {SEEDS} seeds. The generated table has
        {len(COLUMNS)} columns; in ten of them {ERROR_RATE:.0%} of the cells have a typo, another row's value or none.
        Its time is the better of two runs.""",
    )
    if SHARED.is_dir():
        header = ["Table", "F1", "Majority vote", "Changes to the clean table", "Target", "Result"]
        report.table(header, [public_row(bench, name) for name in TARGETS])
    else:
        report.bullets([f"The public tables are skipped, since {SHARED} is not there."])
    run_large(bench)
