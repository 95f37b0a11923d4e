"""relate on the data sets of CM4DL and on a generated lake, and the attribute pairs of Valentine and other sets."""

import csv
import io
import random
import string
import tempfile
from pathlib import Path

import report
from gtfs import SHARED
from measure import Bench, Command, execute, forget_cache, output, timed
from report import duration, ratio, verdict

Pair = tuple[str, str]

DATA = SHARED / "data"
ROUNDS, OPENML_SECONDS, CM4DL_SECONDS = 5, 2, 92
DUPLICATES = {("223", "841"), ("455", "967"), ("61", "969")}
EXAMPLES = [
    ("37_diabetes", "age", "214_baskball", "age"),
    ("455_cars", "weight", "1092_Crash", "Wt"),
    ("455_cars", "name", "1092_Crash", "make"),
    ("455_cars", "name", "1092_Crash", "Model"),
    ("455_cars", "model.year", "549_strikes", "year"),
]
COMA = {"musicians_joinable": 1.00, "musicians_viewunion": 0.83}
NAMESAKES = [
    ("Abt-Buy", "abt-buy/Abt.csv", "abt-buy/Buy.csv"),
    ("DBLP-ACM", "dblp-acm/DBLP2.csv", "dblp-acm/ACM.csv"),
    ("FEBRL4", "febrl4/dataset4a.csv", "febrl4/dataset4b.csv"),
    ("Fodors-Zagats", "fodors-zagats/fodors.csv", "fodors-zagats/zagats.csv"),
]
LAKE_TABLES, LAKE_ROWS = 300, 2000


def rows_of(command: Command) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(output([*command, "--format", "csv"]).decode())))


def cold_seconds(workspace: Path, command: Command) -> float:
    def once() -> float:
        forget_cache(workspace)
        return timed(lambda: execute(command))

    return min(once() for _ in range(ROUNDS))


def duplicates_in(rows: list[dict[str, str]]) -> set[Pair]:
    """By the numbers that their files' names begin with."""

    def number(path: str) -> str:
        return Path(path).stem.split("_")[0]

    return {(number(row["left"]), number(row["right"])) for row in rows if row["kind"] == "duplicate"}


def example_score(bench: Bench, workspace: Path, example: tuple[str, str, str, str]) -> float:
    files = [str(DATA / f"openml15/{name}.arff") for name in example[::2]]
    rows = rows_of(bench.command(workspace, "relate", "--related", "0", *files))
    return next((float(r["score"]) for r in rows if (r["left_attribute"], r["right_attribute"]) == example[1::2]), 0)


def run_openml(bench: Bench, workspace: Path) -> None:
    command = bench.command(workspace, "relate", *map(str, sorted(DATA.glob("openml15/*.arff"))))
    seconds, rows = cold_seconds(workspace, command), rows_of(command)
    duplicates = duplicates_in(rows)
    report.heading(
        "Relating the data sets of CM4DL",
        f"""`lavish relate` on its 15 files from OpenML, with nothing stored; the best of {ROUNDS} runs. The prototype
        is reported to have taken {CM4DL_SECONDS} s or more, on another machine.""",
    )
    outliers = ", ".join(Path(row["left"]).stem for row in rows if row["kind"] == "outlier")
    report.table(
        ["", "Result", "Target"],
        [
            ["time", duration(seconds), f"under {OPENML_SECONDS} s: {verdict(seconds < OPENML_SECONDS)}"],
            ["duplicates", ", ".join(map("/".join, sorted(duplicates))), verdict(duplicates == DUPLICATES)],
            ["outliers", outliers, ""],
            *(["{}.{} ~ {}.{}".format(*e), f"{example_score(bench, workspace, e):.2f}", ""] for e in EXAMPLES),
        ],
    )


def recall(bench: Bench, left: Path, right: Path, gold: set[Pair]) -> float:
    ranking = rows_of([str(bench.lavish), "align", str(left), str(right), "--attributes"])
    return len({(row["left"], row["right"]) for row in ranking[: len(gold)]} & gold) / len(gold)


def without_names(table: Path, copy: Path, letter: str) -> dict[str, str]:
    """Copies it with names that say nothing, and gives the new name of each old one."""
    header, _, body = table.read_bytes().partition(b"\n")
    old = [name.strip() for name in next(csv.reader([header.decode("utf-8-sig")]))]
    new = [f"{letter}{number}" for number in random.Random(letter).sample(range(1000), len(old))]
    copy.write_bytes(",".join(new).encode() + b"\n" + body)
    return dict(zip(old, new, strict=True))


def nameless_recall(bench: Bench, left: Path, right: Path, gold: set[Pair]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        copies = Path(folder, "left.csv"), Path(folder, "right.csv")
        lefts, rights = without_names(left, copies[0], "a"), without_names(right, copies[1], "b")
        return recall(bench, *copies, {(lefts[one], rights[other]) for one, other in gold})


def namesakes(bench: Bench, left: Path, right: Path) -> set[Pair]:
    """But for the keys, which each table has of its own."""
    lefts, rights = ({r["column"] for r in rows_of([str(bench.lavish), "cat", str(t), "--columns"])} for t in (left, right))
    return {(name, name) for name in lefts & rights if not name.endswith("id")}


def run_attributes(bench: Bench) -> None:
    report.heading(
        "Pairs of attributes",
        """The share of the n gold pairs that are among the first n of `lavish align A B --attributes`, with the columns'
        own names and with names that say nothing. COMA's figures are not measured in this run. The first two sets are
        Valentine's; in the others the gold pairs are the columns of one name, without the keys.""",
    )
    rows = []
    for name, coma in COMA.items():
        left, right, listing = (DATA / "valentine" / name / file for file in ("source.csv", "target.csv", "gold.tsv"))
        gold = {(one, other) for one, other in (line.split("\t") for line in listing.read_text().splitlines())}
        ours, nameless = recall(bench, left, right, gold), nameless_recall(bench, left, right, gold)
        rows.append([name, str(len(gold)), f"{ours:.2f}", f"{nameless:.2f}", f"{coma:.2f}", f"1.00: {verdict(ours == 1)}"])
    for name, left_name, right_name in NAMESAKES:
        left, right = DATA / left_name, DATA / right_name
        gold = namesakes(bench, left, right)
        rows.append([name, str(len(gold)), "", f"{nameless_recall(bench, left, right, gold):.2f}", "", ""])
    report.table(["Set", "n", "Lavish", "without names", "COMA", "Target"], rows)


def make_lake(folder: Path) -> None:
    """Each odd table has three quarters of the rows of the one before, with other names and in another order."""
    rng = random.Random(5)

    def word() -> str:
        return "".join(rng.choices(string.ascii_lowercase, k=8))

    def column() -> list[str]:
        kind, scale = rng.randrange(3), 10 ** rng.uniform(0, 5)
        if kind == 0:
            return rng.choices([word() for _ in range(int(scale**0.7) + 3)], k=LAKE_ROWS)
        if kind == 1:
            return [f"{rng.gauss(scale, scale / 4):.2f}" for _ in range(LAKE_ROWS)]
        return [str(rng.randrange(int(scale**0.4) + 2)) for _ in range(LAKE_ROWS)]

    for number in range(0, LAKE_TABLES, 2):
        columns = [[word() for _ in range(LAKE_ROWS)], *(column() for _ in range(7))]
        copy = rng.sample(list(zip(*columns[::-1], strict=True)), LAKE_ROWS * 3 // 4)
        for index, rows in enumerate([list(zip(*columns, strict=True)), copy]):
            with (folder / f"{number + index:03}.csv").open("w", newline="") as file:
                csv.writer(file).writerows([[word() for _ in columns], *rows])


def run_lake(bench: Bench, workspace: Path) -> None:
    *old, new = map(str, sorted(bench.kept("lake", make_lake).glob("*.csv")))
    forget_cache(workspace)
    first = timed(lambda: execute(bench.command(workspace, "relate", *old)))
    whole = bench.command(workspace, "relate", *old, new)
    later = timed(lambda: execute(whole))
    rows = rows_of(whole)
    planted = {(f"{number:03}", f"{number + 1:03}") for number in range(0, LAKE_TABLES, 2)}
    found = duplicates_in(rows)
    others = sum((Path(r["left"]).stem, Path(r["right"]).stem) not in planted for r in rows if r["kind"] != "outlier")
    report.heading(
        "Relating a lake",
        f"""{LAKE_TABLES} generated tables of 8 columns and up to {LAKE_ROWS:,} rows. Every second one is a renamed and
        shuffled part of another. Single runs.""",
    )
    report.table(
        [f"{len(old)} tables", "with one more", "Ratio", "Duplicates found", "Rows about other pairs"],
        [[duration(first), duration(later), ratio(first / later), f"{len(found & planted)} of {len(planted)}", str(others)]],
    )


def run(bench: Bench) -> None:
    with tempfile.TemporaryDirectory() as folder:
        workspace = Path(folder)
        execute([str(bench.lavish), "init", folder])
        if (DATA / "openml15").is_dir():
            run_openml(bench, workspace)
            run_attributes(bench)
        else:
            report.heading("Relating public data", f"Skipped: there is no {DATA / 'openml15'}.")
        run_lake(bench, workspace)
