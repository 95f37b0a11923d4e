"""Indexing a lake, and the searches for joinable columns."""

import csv
import json
import statistics
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import lakes
import report
from measure import Bench, BenchError, execute, forget_cache, output, peak_megabytes, timed

BENCH = Path(__file__).resolve().parent
THRESHOLDS = (0.5, 0.8)
LEAST_RECALL, TIMES_DATASKETCH, TOP_SECONDS, TIMES_EXHAUSTIVE = 0.95, 20, 0.010, 10
COMMANDS, SEMANTIC_QUERIES, ROUNDS = 100, 20, 3
MOST_NAMES = 200  # the exhaustive peer takes a tenth of a second for each


@dataclass(frozen=True)
class Searches:
    seconds: list[float]
    hits: list[list[str]]

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)

    @property
    def total_score(self) -> int:
        return sum(int(hit.rpartition(":")[2]) for hits in self.hits for hit in hits)


def search(bench: Bench, folder: Path, queries: Path, *arguments: str) -> Searches:
    lines = output([str(bench.lavish.parent / "bench/search"), str(folder / "lake"), str(queries), *arguments])
    fields = [line.split() for line in lines.decode().splitlines()]
    return Searches([float(line[0]) / 1000 for line in fields], [line[1:] for line in fields])


def read_queries(folder: Path) -> list[list[str]]:
    with (folder / "queries.csv").open(newline="") as file:
        return [[cell for cell in column[1:] if cell] for column in zip(*csv.reader(file), strict=True)]


def index_afresh(bench: Bench, lake: Path) -> float:
    forget_cache(lake)
    return timed(partial(execute, [str(bench.lavish), "index", str(lake)]))


def megabytes_in(folder: Path, pattern: str) -> float:
    return sum(path.stat().st_size for path in folder.glob(pattern)) / 1e6


def command_median(bench: Bench, folder: Path, *arguments: str) -> float:
    paths = [folder / f"query-{at}.csv" for at in range(COMMANDS)]
    for path, values in zip(paths, read_queries(folder), strict=False):
        lakes.write_columns(path, ["q"], [values])
    time.sleep(0.1)  # a file that has only just been written is waited for
    commands = ([str(bench.lavish), "find", "join", str(path), "--lake", str(folder / "lake")] for path in paths)
    return statistics.median(timed(partial(execute, [*command, *arguments])) for command in commands)


def table_median(bench: Bench, lake: Path, *arguments: str) -> float:
    tables = sorted(lake.glob("000/*.csv"))[:11]
    commands = ([str(bench.lavish), "find", *arguments, str(table), "--lake", str(lake)] for table in tables)
    return statistics.median(timed(partial(execute, command)) for command in commands)


def report_costs(bench: Bench, folder: Path, building: float, top: Searches, targets: bool) -> None:
    lake, index = folder / "lake", [str(bench.lavish), "index", str(folder / "lake")]
    tops = [
        ("top 10, the search alone", top.median),
        ("top 10, the whole command with `--as-indexed`", command_median(bench, folder, "--as-indexed")),
        ("top 10, the whole command, which looks at every file", command_median(bench, folder)),
    ]
    containing = search(bench, folder, folder / "queries.csv", "containing", "0.5")
    others = [
        ("containment of 0.5, the search alone", containing.median),
        ("`find union` for one of its tables", table_median(bench, lake, "union")),
        (
            "`find topics`, the first time",
            timed(partial(execute, [str(bench.lavish), "find", "topics", "--lake", str(lake)])),
        ),
    ]
    size = megabytes_in(lake, ".lavish/*/*")
    next(lake.glob("000/*.csv")).touch()
    time.sleep(0.1)
    others.append(("`index` after one file has changed", timed(partial(execute, index))))
    forget_cache(lake)
    rows = [
        [f"`index`, of {megabytes_in(lake, '*/*.csv'):,.0f} MB", report.duration(building), "", ""],
        ["its peak memory; the index on disk", f"{peak_megabytes(index):,.0f} MB; {size:,.0f} MB", "", ""],
    ]
    for title, seconds in tops:
        target = [f"< {TOP_SECONDS * 1000:.0f} ms", report.verdict(seconds < TOP_SECONDS)] if targets else ["", ""]
        rows.append([title, report.duration(seconds), *target])
    rows += [[title, report.duration(seconds), "", ""] for title, seconds in others]
    report.table(["What (a search is the median)", "Measured", "Target", "Result"], rows)


def against(title: str, ours: float, theirs: float) -> list[str]:
    times = theirs / ours
    verdict = report.verdict(times >= TIMES_DATASKETCH)
    return [
        title,
        report.duration(ours),
        report.duration(theirs),
        report.ratio(times),
        f"≥ {TIMES_DATASKETCH}×",
        verdict,
    ]


def compare_containment(ours: Searches, building: float, peer: dict[str, Any], threshold: float) -> list[list[str]]:
    answers = peer["answers"]
    truths = [set(answer["truth"]) for answer in answers]
    false = sum(len(set(hits) - truth) for hits, truth in zip(ours.hits, truths, strict=True))
    others = sum(len(truth) - 1 for truth in truths)  # a query's own column can't be missed
    recall = sum(len(truth & set(hits)) - 1 for hits, truth in zip(ours.hits, truths, strict=True)) / others
    theirs = sum(len(answer["hits"]) - 1 for answer in answers) / others
    whole = [answer["asking"] + answer["verifying"] for answer in answers]
    return [
        [
            f"{threshold}: recall",
            f"{recall:.3f}",
            f"{theirs:.3f}",
            "",
            f"≥ {LEAST_RECALL}",
            report.verdict(recall >= LEAST_RECALL),
        ],
        [f"{threshold}: false hits", str(false), "0", "", "0", report.verdict(false == 0)],
        against(f"{threshold}: build", building, peer["building"]),
        against(f"{threshold}: query, median", ours.median, statistics.median(whole)),
        against(f"{threshold}: query, mean", statistics.mean(ours.seconds), statistics.mean(whole)),
        against(
            f"{threshold}: median, datasketch not verifying",
            ours.median,
            statistics.median(answer["asking"] for answer in answers),
        ),
    ]


def run(bench: Bench) -> None:
    folder = bench.kept("lake", lakes.make_usual)
    lake, queries = folder / "lake", folder / "queries.csv"
    python = output([str(BENCH.parent / "scripts/tools"), "datasketch"]).decode().strip() + "/python"
    version = output([python, "-c", "import datasketch; print(datasketch.__version__)"]).decode().strip()
    peer = json.loads(output([python, str(BENCH / "ensemble_peer.py"), str(lake), str(queries), *map(str, THRESHOLDS)]))
    building = min(index_afresh(bench, lake) for _ in range(ROUNDS))
    report.heading(
        "Joinable columns",
        f"""A lake of 100,000 columns. {lakes.DESCRIPTION} The queries are {lakes.QUERIES} of those columns with
        {lakes.LEAST_QUERY} values or more, each timed once from its values in memory, and judged by a comparison with
        every column. Recall is over all hits but a query's own column. Building starts from the files, and Lavish's is the whole of `lavish index`, on all cores and the best of {ROUNDS}.
        datasketch {version} has one core, its default parameters, xxHash and no garbage collection, and takes
        {peer["megabytes"]:,.0f} MB. Its candidates are verified with Python's sets.""",
    )
    rows = []
    for threshold, theirs in zip(THRESHOLDS, peer["runs"], strict=True):
        rows += compare_containment(
            search(bench, folder, queries, "containing", str(threshold)), building, theirs, threshold
        )
    report.table(["Containment", "Lavish", "datasketch", "Ratio", "Target", "Result"], rows)
    top = search(bench, folder, queries, "top", "10")
    if top.hits != peer["tops"]:
        raise BenchError("the top 10 are not those of a comparison with every column")
    report_costs(bench, folder, building, top, targets=True)


def run_large(bench: Bench) -> None:
    folder = bench.kept("large-lake", lakes.make_large)
    building = index_afresh(bench, folder / "lake")
    report.heading(
        "Ten times the lake", "The same with 1,000,000 columns, from the same domains. Indexing is timed once."
    )
    report_costs(bench, folder, building, search(bench, folder, folder / "queries.csv", "top", "10"), targets=False)


def semantic_row(bench: Bench, title: str, folder: Path, *vectors: str) -> list[str]:
    names = (values for values in read_queries(folder) if values[0].replace(" ", "").isalpha())
    worded = [values for values in names if len(values) <= MOST_NAMES][:SEMANTIC_QUERIES]
    queries = folder / "worded.csv"
    lakes.write_columns(queries, [f"q{at}" for at in range(len(worded))], worded)
    index_afresh(bench, folder / "lake")
    first = search(bench, folder, queries, "semantic", "10", *vectors).seconds[0]
    if vectors:  # the peer, too, finds the values' vectors on its first search
        search(bench, folder, queries, "exhaustive", "10", *vectors)
    ours, theirs = (search(bench, folder, queries, way, "10", *vectors) for way in ("semantic", "exhaustive"))
    same = sum(mine == all for mine, all in zip(ours.hits, theirs.hits, strict=True))
    times = sum(theirs.seconds) / sum(ours.seconds)
    means = (report.duration(statistics.mean(searches.seconds)) for searches in (ours, theirs))
    met = report.verdict(same == len(worded) and times >= TIMES_EXHAUSTIVE)
    agreement = f"{same} of {len(worded)}", f"{ours.total_score / theirs.total_score:.1%}"
    return [title, report.duration(first), *means, report.ratio(times), *agreement, met]


def run_semantic(bench: Bench) -> None:
    small = bench.kept("small-lake", lakes.make_small)
    report.heading(
        "Semantic overlap",
        f"""The top 10 for {SEMANTIC_QUERIES} columns of up to {MOST_NAMES} names in such lakes, at the default thresholds. The peer compares
        each of the column's values with each distinct value of the lake, and matches every column; for n-grams, on one core. The word vectors are
        generated. The first search makes the index of spellings or the HNSW graph. The target is the same answers, at
        least {TIMES_EXHAUSTIVE}× faster.""",
    )
    rows = [
        semantic_row(bench, "n-grams, 100,000 columns", bench.kept("lake", lakes.make_usual)),
        semantic_row(bench, "vectors, 10,000 columns", small, str(small / "words.vec")),
    ]
    report.table(["Similarity", "First search", "Mean", "Exhaustive", "Ratio", "Same", "Of the scores", "Result"], rows)
    report.heading(
        "HNSW",
        f"""100,000 generated vectors of {lakes.DIMENSIONS} dimensions in clusters of skewed sizes, and 1,000 others as
        queries. In a tight cluster the noise is half as long as the centre, and in a loose one as long. The target is a
        recall at 10 of {LEAST_RECALL}. A semantic search goes by a threshold, which here is the tenth nearest's.""",
    )
    rows = []
    for name in "tight", "loose":
        figures = output([str(bench.lavish.parent / "bench/neighbours"), str(small / f"{name}.txt")])
        linking, recall, within, searching, scanning = map(float, figures.split())
        times = (report.duration(milliseconds / 1000) for milliseconds in (linking, searching, scanning))
        rows.append([name, *times, f"{within:.3f}", f"{recall:.3f}", report.verdict(recall >= LEAST_RECALL)])
    report.table(["Clusters", "Linking", "Search", "Scan", "Recall by threshold", "Recall at 10", "Result"], rows)
