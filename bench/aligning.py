"""The aligner's quality on public sets, its silence on unrelated tables, and its growth to a million rows."""

import csv
import io
import itertools
import json
import re
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import report
from gtfs import SHARED
from measure import Bench, Command, execute, output, peak_megabytes, seconds, timed
from records import SHARED_SHARE, write_registers
from report import duration, ratio, verdict

Pair = tuple[str, str]

BENCH = Path(__file__).resolve().parent
DATA = SHARED / "data"
MOST_SECONDS, MILLION_SECONDS, MILLION_MEGABYTES, MOST_GROWTH, SCALE_ROUNDS = 1, 180, 4000, 12, 3


@dataclass(frozen=True)
class Task:
    name: str
    folder: str
    files: tuple[str, str]
    gold: str  # a file of pairs; none if the keys tell
    target: float
    paris: float
    jedai: float | None = None
    key: str = "id"
    ignored: str = ""
    kind: str = ""  # of a graph's instances, those that the gold pairs are about

    @property
    def paths(self) -> list[str]:
        return [str(DATA / self.folder / file) for file in self.files]

    def command(self, bench: Bench) -> Command:
        options = [] if self.kind else ["--key", self.key, *(["--ignore", self.ignored] if self.ignored else [])]
        return [str(bench.lavish), "align", *self.paths, *options]


RESTAURANTS, PERSONS = ("restaurant1.rdf", "restaurant2.rdf"), ("person11.rdf", "person12.rdf")
FODORS, DBLP = ("fodors.csv", "zagats.csv"), ("DBLP2.csv", "ACM.csv")
TASKS = [
    Task("OAEI restaurants", "oaei2010/restaurants", RESTAURANTS, "gold.tsv", 0.95, 0.912, kind="-Restaurant"),
    Task("OAEI person1", "oaei2010/person1", PERSONS, "gold.tsv", 1, 1, kind="-Person"),
    Task("Fodors-Zagats", "fodors-zagats", FODORS, "matches_fodors_zagats.csv", 0.97, 0.863, ignored="class"),
    Task("DBLP-ACM", "dblp-acm", DBLP, "DBLP-ACM_perfectMapping.csv", 0.985, 0.677, 0.982),
    Task("Abt-Buy", "abt-buy", ("Abt.csv", "Buy.csv"), "abt_buy_perfectMapping.csv", 0.93, 0.021, 0.867),
    Task("FEBRL4", "febrl4", ("dataset4a.csv", "dataset4b.csv"), "", 0.999, 1, key="rec_id"),
]


def pairs_in(text: str) -> list[Pair]:
    return [(row[0], row[1]) for row in csv.reader(io.StringIO(text))][1:]


def table_texts(bench: Bench, task: Task, path: str) -> dict[str, str]:
    rows = csv.DictReader(io.StringIO(output([str(bench.lavish), "cat", path]).decode()))
    return {row[task.key]: " ".join(v for k, v in row.items() if k not in (task.key, task.ignored)) for row in rows}


def graph_texts(task: Task, path: str) -> dict[str, str]:
    """An instance's values, and those of the instances that it leads to."""
    values: defaultdict[str, list[str]] = defaultdict(list)
    links: defaultdict[str, list[str]] = defaultdict(list)
    triples = Path(path).with_suffix(".nt").read_text()
    for subject, iri, text in re.findall(r'^<(.*?)> <.*?> (?:<(.*)>|"(.*)")', triples, re.MULTILINE):
        (links if iri else values)[subject].append(iri or text)

    def words(subject: str) -> list[str]:
        return [*values.get(subject, []), *(word for other in links.get(subject, []) for word in words(other))]

    return {subject: " ".join(words(subject)) for subject in values if task.kind in subject}


def texts(bench: Bench, task: Task) -> list[dict[str, str]]:
    return [graph_texts(task, path) if task.kind else table_texts(bench, task, path) for path in task.paths]


def gold_pairs(bench: Bench, task: Task) -> set[Pair]:
    if not task.gold:
        return {(key, key.replace("-org", "-dup-0")) for key in table_texts(bench, task, task.paths[0])}
    text = (DATA / task.folder / task.gold).read_text()
    return set(pairs_in("left,right\n" + text.replace("\t", ",") if task.kind else text))


def f1(right: int, found: int, gold: int) -> float:
    return 2 * right / (found + gold)


def peer_figures(bench: Bench, task: Task, gold: set[Pair], python: str) -> tuple[float, float]:
    """Its F1 at the cut-off that is best by the gold pairs, and its time."""
    given = "".join(json.dumps(side) + "\n" for side in texts(bench, task))
    run = partial(subprocess.check_output, [python, str(BENCH / "tfidf_peer.py")], input=given, text=True)
    rights = itertools.accumulate(pair in gold for pair in pairs_in(run()))
    return max(f1(right, found, len(gold)) for found, right in enumerate(rights, 1)), timed(run)


def quality_row(bench: Bench, task: Task, python: str) -> list[str]:
    gold = gold_pairs(bench, task)
    found = {pair for pair in pairs_in(output(task.command(bench)).decode()) if task.kind in pair[0]}
    score, time = f1(len(found & gold), len(found), len(gold)), seconds(task.command(bench))
    peer_score, peer_time = peer_figures(bench, task, gold, python)
    return [
        task.name,
        f"{score:.3f}",
        f"{task.target:g}: {verdict(score >= task.target)}",
        f"{task.paris:.3f}",
        f"{task.jedai:.3f}" if task.jedai else "",
        f"{peer_score:.3f}",
        f"{duration(time)}: {verdict(time < MOST_SECONDS)}",
        ratio(peer_time / time),
    ]


def run_quality(bench: Bench) -> None:
    python = output([str(BENCH.parent / "scripts/tools"), "datasketch"]).decode().strip() + "/python"
    report.heading(
        "Pairs of instances",
        f"""F1 of `lavish align` with its defaults; only the columns that give the answer away are named, as keys or to
        ignore. The method was developed on OAEI restaurants, Abt-Buy and FEBRL4. The figures of the original PARIS
        (2 to 15 s a set) and of JedAI are not measured in this run. The peer is: it compares all pairs by the cosine of
        their 3- and 4-grams under TF-IDF (SciPy), pairs them greedily, and is then *told* its best cut-off by the gold
        pairs. The target for time is {MOST_SECONDS} s.""",
    )
    header = ["Set", "Lavish", "Target", "PARIS", "JedAI", "Peer, told its cut-off", "Time", "Peer's time / ours"]
    report.table(header, [quality_row(bench, task, python) for task in TASKS])


def run_unrelated(bench: Bench) -> None:
    tables = [task.paths[0] for task in TASKS if not task.kind]
    tables += [str(DATA / f"openml15/{name}.arff") for name in ("37_diabetes", "455_cars", "549_strikes", "61_iris")]
    pairs = list(itertools.combinations(tables, 2))
    counts = [len(pairs_in(output([str(bench.lavish), "align", *pair]).decode())) for pair in pairs]
    report.heading(
        "Unrelated tables",
        f"""Each two of {", ".join(Path(table).name for table in tables)}, with no options: their ids take part.""",
    )
    figures = [len(pairs), sum(map(bool, counts)), sum(counts)]
    report.table(["Pairs of tables", "With any link", "Links in all"], [list(map(str, figures))])


def registers(bench: Bench, rows: int) -> Command:
    def make(folder: Path) -> None:
        write_registers(folder, rows)

    folder = bench.kept(f"registers-{rows}", make)
    return [str(bench.lavish), "align", str(folder / "left.csv"), str(folder / "right.csv"), "--key", "id"]


def mean_time(command: Command, runs: int) -> float:
    return sum(timed(partial(execute, command)) for _ in range(runs)) / runs


def run_scale(bench: Bench) -> None:
    sizes = [bench.players // 10, bench.players]
    commands = [registers(bench, rows) for rows in sizes]
    rounds = [[mean_time(commands[0], 10), mean_time(commands[1], 1)] for _ in range(SCALE_ROUNDS)]
    times, peaks = [min(each) for each in zip(*rounds, strict=True)], list(map(peak_megabytes, commands))
    report.heading(
        "Aligning large tables",
        f"""Two generated registers of businesses, with 7 columns under other names and in another order.
        {SHARED_SHARE:.0%} of the rows are in both. On the right, 25% of the cells have a typo, 10% are empty and 5% are
        wrong altogether. The best of {SCALE_ROUNDS} rounds. In each, the small tables have the mean of ten runs,
        since one short run may fall within a fast spell of the machine, as a long one cannot.""",
    )
    rows = []
    for size, command, time, peak in zip(sizes, commands, times, peaks, strict=True):
        found = pairs_in(output(command).decode())
        score = f1(sum(left == right for left, right in found), len(found), int(size * SHARED_SHARE))
        rows.append([f"{size:,}", duration(time), ratio(time / times[0]), f"{peak:,.0f} MB", f"{score:.3f}"])
    targets = [
        f"{MILLION_SECONDS} s: {verdict(times[1] < MILLION_SECONDS)}",
        f"about 10×, at most {MOST_GROWTH}×: {verdict(times[1] <= MOST_GROWTH * times[0])}",
        f"{MILLION_MEGABYTES:,} MB: {verdict(peaks[1] < MILLION_MEGABYTES)}",
    ]
    report.table(["Rows on each side", "Time", "Growth", "Memory", "F1"], [*rows, ["Target", *targets, ""]])


def run(bench: Bench) -> None:
    if all((DATA / task.folder).is_dir() for task in TASKS):
        run_quality(bench)
        run_unrelated(bench)
    else:
        report.heading("Pairs of instances", f"Skipped: {DATA} lacks its sets.")
    run_scale(bench)
