"""GTFS-Madrid-Bench's 18 queries over its imported RML mapping, against Oxigraph with the exported graph in memory."""

import csv
import hashlib
import io
import multiprocessing
import os
import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import geometric_mean

import pyoxigraph as ox

import report
from measure import Answer, Bench, BenchError, execute, forget_cache, output, require_same, timed
from report import duration, ratio, verdict

SHARED = Path(os.environ.get("LAVISH_SHARED") or Path(__file__).resolve().parents[2] / "shared").absolute()
GTFS = SHARED / "data/gtfs-madrid"
QUERIES = [GTFS / f"queries/q{number}.rq" for number in range(1, 19)]
IDENTIFIERS = {"agency_id", "parent_station", "route_id", "service_id", "shape_id", "stop_id", "trip_id"}
SCALES = (1, 10)
PATIENCE, MOST_ROUNDS, SECONDS_EACH = 20, 15, 3
WARM_TARGET, COLD_TARGET, SLOWEST = 3, 10, 1


def multiply(table: Path, copy: Path, scale: int) -> None:
    """Each further copy of the network has identifiers of its own."""
    with table.open(newline="", encoding="utf-8") as source:
        header, *rows = csv.reader(source)
    with copy.open("w", newline="", encoding="utf-8") as target:
        writer = csv.writer(target, lineterminator="\n")
        writer.writerow(header)
        for number in range(scale):
            marks = [f"c{number}" if number and name in IDENTIFIERS else "" for name in header]
            writer.writerows([cell and cell + mark for cell, mark in zip(row, marks, strict=True)] for row in rows)


def workspace(bench: Bench, scale: int) -> Path:
    def make(folder: Path) -> None:
        (folder / "csv").mkdir()
        for table in (GTFS / "csv").glob("*.csv"):
            multiply(table, folder / "csv" / table.name, scale)

    folder = bench.kept(f"gtfs-{scale}", make)
    execute(bench.command(folder, "init"))
    mapping = GTFS / "mappings/gtfs-csv.rml.ttl"
    execute(bench.command(folder, "import", str(mapping), "--base", str(folder / "csv"), "--force"))
    return folder


def comparable(table: bytes) -> Answer:
    """Whatever the order of its rows and columns, and however it spells a number."""
    number = re.compile(r"-?\d+(\.\d+)?(E-?\d+)?")
    header, *rows = csv.reader(io.StringIO(table.decode()))
    order = sorted(range(len(header)), key=header.__getitem__)
    lines = sorted(repr([float(row[i]) if number.fullmatch(row[i]) else row[i] for i in order]) for row in rows)
    return Answer(len(lines), hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16])


def best(measure: Callable[[], float]) -> float:
    times = [measure()]
    while len(times) < MOST_ROUNDS and sum(times) < SECONDS_EACH:
        times.append(measure())
    return min(times)


def oxigraph_answer(store: ox.Store, sparql: str) -> bytes:
    results = store.query(sparql)
    assert isinstance(results, ox.QuerySolutions)
    return results.serialize(format=ox.QueryResultsFormat.CSV) or b""


def ask_oxigraph(store: ox.Store, sparql: str, parent: Connection) -> None:
    table = oxigraph_answer(store, sparql)
    parent.send(None)
    parent.send((best(partial(timed, partial(oxigraph_answer, store, sparql))), comparable(table)))


def in_oxigraph(store: ox.Store, query: Path) -> tuple[float, Answer | None]:
    """In a child process, since nothing else stops a query there."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=ask_oxigraph, args=(store, query.read_text(), sender))
    child.start()
    sender.close()
    result: tuple[float, Answer | None] = PATIENCE, None
    if receiver.poll(PATIENCE):
        receiver.recv()
        result = receiver.recv()
    child.kill()
    child.join()
    return result


def in_lavish(timer: "subprocess.Popen[str]", query: Path) -> float:
    assert timer.stdin and timer.stdout
    print(query, file=timer.stdin, flush=True)
    if not (line := timer.stdout.readline()):
        raise BenchError(f"no answer to {query}")
    return float(line) / 1000


def from_raw_files(folder: Path, command: list[str]) -> float:
    forget_cache(folder)
    return timed(partial(execute, command))


@dataclass(frozen=True)
class Figures:
    rows: int
    ours: float
    theirs: float
    finished: bool
    cold: float


def load_graph(bench: Bench, folder: Path) -> tuple[ox.Store, float]:
    graph, times = folder / "graph.nt", []
    execute(bench.command(folder, "export", "-o", str(graph)))
    for _ in range(2):
        store = ox.Store()
        times.append(timed(partial(store.bulk_load, path=graph, format=ox.RdfFormat.N_TRIPLES)))
    graph.unlink()
    return store, min(times)


def measure(bench: Bench, folder: Path, store: ox.Store) -> list[Figures]:
    commands = [bench.command(folder, "query", "--format", "csv", str(query)) for query in QUERIES]
    colds = [best(partial(from_raw_files, folder, command)) for command in commands]
    answers = [comparable(output(command)) for command in commands]
    figures = []
    program = [bench.lavish.parent / "bench/answer", folder]
    with subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as timer:
        for query, answer, cold in zip(QUERIES, answers, colds, strict=True):
            theirs, expected = in_oxigraph(store, query)
            if expected:
                require_same(f"{query.stem} in Oxigraph", answer, expected)
            figures.append(Figures(answer.rows, best(partial(in_lavish, timer, query)), theirs, bool(expected), cold))
    return figures


def query_row(query: Path, each: Figures) -> list[str]:
    over = "" if each.finished else "> "
    times = [duration(each.ours), over + duration(each.theirs), over + ratio(each.theirs / each.ours)]
    return [query.stem, f"{each.rows:,}", *times, duration(each.cold)]


def summary(scale: int, figures: list[Figures], loading: float) -> list[list[str]]:
    def speedup(name: str, value: float, target: float) -> list[str]:
        return [name, ratio(value), f"≥ {target}×", verdict(value >= target)]

    finished = [each for each in figures if each.finished]
    colds = [each.cold for each in figures]
    slowest = max(each.ours for each in figures)
    rows = [
        speedup("warm, geometric mean", geometric_mean(each.theirs / each.ours for each in figures), WARM_TARGET),
        speedup(
            f"the same of the {len(finished)} that Oxigraph finishes",
            geometric_mean(each.theirs / each.ours for each in finished),
            WARM_TARGET,
        ),
        speedup("from CSV against loading, geometric mean", loading / geometric_mean(colds), COLD_TARGET),
        speedup("the same for the first query", loading / colds[0], COLD_TARGET),
        speedup("the same for the slowest", loading / max(colds), COLD_TARGET),
    ]
    if scale == 1:
        rows.append(["the slowest query, warm", duration(slowest), f"≤ {SLOWEST} s", verdict(slowest <= SLOWEST)])
    return rows


def run(bench: Bench) -> None:
    if not GTFS.is_dir():
        report.heading("GTFS-Madrid-Bench", f"Skipped: there is no {GTFS}.")
        return
    for scale in SCALES:
        folder = workspace(bench, scale)
        store, loading = load_graph(bench, folder)
        figures = measure(bench, folder, store)
        report.heading(
            f"GTFS-Madrid-Bench, scale {scale}",
            f"""pyoxigraph {ox.__version__} loads the {len(store):,} exported triples into memory in
            {duration(loading)}. Both engines are timed within one process, from the query's text to its last row of
            CSV; Oxigraph is stopped after {PATIENCE} s, and counted as that. "From CSV" is the whole command without a
            cache. Each is the best of {MOST_ROUNDS} runs, or of as many as take {SECONDS_EACH} s.""",
        )
        header = ["Query", "Rows", "Lavish", "Oxigraph", "Faster by", "From CSV"]
        report.table(header, [query_row(query, each) for query, each in zip(QUERIES, figures, strict=True)])
        report.table(["Measure", "Figure", "Target", "Result"], summary(scale, figures, loading))
        del store
