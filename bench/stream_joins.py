"""`lavish stream join` of sets, beside a plain join in Python, and of vectors, beside faiss."""

import collections
import itertools
import json
import os
import select
import shlex
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

import alerts
import report
from measure import Bench, BenchError, Command, execute, output, peak_megabytes, timed

HERE = Path(__file__).resolve().parent
WINDOW, THRESHOLD, LEAST_RATE, CHECKED, PACED, PARTITIONS = 100_000, 0.8, 100_000, 200_000, 1_100_000, 8
DISTANCES = {"clustered": (0.65, 5.0), "uniform": (3.6, 1 / 1.5)}  # and the least speed-up
Pairs = set[tuple[int, int]]


def join(bench: Bench, stream: str, field: str, measure: str, threshold: float, *options: str) -> Command:
    rule = ["--on", field, "--measure", measure, "--threshold", str(threshold), "--key", "id"]
    times = ["--time", "ts", "--window", f"{WINDOW}ms", "--lateness", "0"]
    return [str(bench.lavish), "stream", "join", stream, *rule, *times, "--threads", "2", "--quiet", *options]


def set_join(bench: Bench, stream: str, *options: str) -> Command:
    return join(bench, stream, "title", "jaccard", THRESHOLD, *options)


def on_start(path: Path, records: int, command: Command) -> Command:
    return ["sh", "-c", f"head -n {records} {shlex.quote(str(path))} | {shlex.join(command)}"]


def pairs_in(csv: bytes) -> Pairs:
    rows = [line.split(b",") for line in csv.splitlines()[1:]]
    pairs = {(int(row[0]), int(row[1])) for row in rows}
    if len(pairs) < len(rows):
        raise BenchError("the join repeats a pair")
    return pairs


def require_same(what: str, ours: Pairs, theirs: Pairs) -> None:
    if ours != theirs or not ours:
        raise BenchError(f"{what}: Lavish alone has {len(ours - theirs)} pairs, and the peer {len(theirs - ours)}")


def first_lines(path: Path, count: int) -> list[bytes]:
    with path.open("rb") as file:
        return list(itertools.islice(file, count))


def latencies(command: Command, lines: list[bytes], rate: int) -> list[float]:
    """For each pair after the window has filled: from when its second record was due until its row is read."""
    step = rate // 1000
    pieces = [b"".join(lines[at : at + step]) for at in range(0, len(lines), step)]
    arrivals: list[tuple[float, bytes]] = []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        assert process.stdin and process.stdout
        os.set_blocking(process.stdin.fileno(), False)
        start, sent, waiting = time.perf_counter() + 0.5, 0, b""
        while True:
            now = time.perf_counter() - start
            while sent < len(pieces) and sent / 1000 <= now:
                waiting, sent = waiting + pieces[sent], sent + 1
            if waiting:
                waiting = waiting[process.stdin.write(waiting) or 0 :]
            if sent == len(pieces) and not waiting:
                process.stdin.close()
            if select.select([process.stdout], [], [], min(max(sent / 1000 - now, 0.0001), 0.001))[0]:
                if not (rows := process.stdout.read(1 << 20)):
                    break
                arrivals.append((time.perf_counter() - start, rows))
    waits, rest = [], b""
    for moment, rows in arrivals:
        *whole, rest = (rest + rows).split(b"\n")
        seconds = [int(row.split(b",")[1]) for row in whole if not row.startswith(b"left")]
        waits += [moment - second // step / 1000 for second in seconds if second >= WINDOW]
    return sorted(waits)


def imbalances(command: Command) -> dict[int, float]:
    """The busiest partition's work over the mean, by the number of records after which a round ended."""
    rounds = collections.defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        execute([*command, "--partitions", str(PARTITIONS), "--statistics", f"{folder}/loads"])
        for row in map(json.loads, Path(folder, "loads").read_text().splitlines()):
            rounds[row["after"]].append(row["work"])
    return {after: max(work) * len(work) / sum(work) for after, work in rounds.items()}


def balance_row(rounds: dict[int, float], era: int) -> list[str]:
    """Each era but the first starts with a drift. It is judged by its second half."""
    later = {after: ratio for after, ratio in rounds.items() if after > era}
    settled = max(ratio for after, ratio in later.items() if after % era > era // 2)
    recovery = max((after % era for after, ratio in later.items() if ratio > 1.5), default=0)
    measured = f"{report.ratio(settled)}; up to {report.ratio(max(later.values()))} in the first {recovery:,} records"
    return [f"busiest of {PARTITIONS} partitions, after a drift", measured, "≤ 1.5×", report.verdict(settled <= 1.5)]


def run_sets(bench: Bench) -> None:
    path = bench.kept("alerts", alerts.make) / "alerts.jsonl"
    report.heading(
        "Set join",
        f"""{alerts.RECORDS:,} generated alerts of 6 to 25 words, joined at Jaccard {THRESHOLD} with {WINDOW:,} in the
        window, on two threads; single runs. Words, templates and hosts are skewed, and each {alerts.ERA:,} records the
        templates, their lengths and the common words all change. The peer is a prefix-filter join in Python on the
        first {CHECKED:,}, and must find the same pairs. Latency is over {PACED:,} records through a pipe.""",
    )
    lines = first_lines(path, PACED)
    start = time.perf_counter()
    theirs = alerts.plain_join(lines[:CHECKED], THRESHOLD, WINDOW)
    peer_rate = CHECKED / (time.perf_counter() - start)
    require_same("set join", pairs_in(output(on_start(path, CHECKED, set_join(bench, "-")))), theirs)
    start = time.perf_counter()
    late_peak = peak_megabytes(set_join(bench, str(path)))
    rate = alerts.RECORDS / (time.perf_counter() - start)
    early = len(alerts.LENGTHS) * alerts.ERA
    early_peak = peak_megabytes(on_start(path, early, set_join(bench, "-")))
    waits = latencies(set_join(bench, "-"), lines, LEAST_RATE // 2)
    p99 = waits[len(waits) * 99 // 100]
    rows = [
        [
            f"records a second, with {len(theirs) / CHECKED:.1f} pairs each at first",
            f"{rate:,.0f}, {report.ratio(rate / peer_rate)} the peer",
            f"≥ {LEAST_RATE:,}",
            report.verdict(rate >= LEAST_RATE),
        ],
        [
            f"latency at {LEAST_RATE // 2:,} a second",
            f"p99 {report.duration(p99)}, median {report.duration(waits[len(waits) // 2])}",
            "p99 < 10 ms",
            report.verdict(p99 < 0.01),
        ],
        [
            f"peak memory after {early:,} and {alerts.RECORDS:,} records",
            f"{early_peak:.0f} and {late_peak:.0f} MB",
            "flat",
            report.verdict(late_peak <= 1.2 * early_peak),
        ],
        balance_row(imbalances(set_join(bench, str(path))), alerts.ERA),
    ]
    report.table(["", "Measured", "Target", "Result"], rows)


def faiss_peer(*arguments: object) -> Command:
    tools = output([str(HERE.parent / "scripts/tools"), "faiss"]).decode().strip()
    return [f"{tools}/python", str(HERE / "faiss_peer.py"), *map(str, arguments)]


def tuned_blas() -> list[str]:
    """OpenBLAS takes a processor that it doesn't know for an old one, and its threads compete with those of faiss."""
    info = Path("/proc/cpuinfo")
    has_avx512 = info.exists() and "avx512f" in info.read_text()
    return ["OMP_WAIT_POLICY=passive", *(["OPENBLAS_CORETYPE=SkylakeX"] if has_avx512 else [])]


def make_vectors(folder: Path) -> None:
    execute(faiss_peer("make", folder))


def vector_row(bench: Bench, folder: Path, name: str) -> list[str]:
    distance, target = DISTANCES[name]
    command = join(bench, str(folder / f"{name}.jsonl"), "v", "euclidean", distance)
    peer = faiss_peer("join", folder / f"{name}.npy", distance, WINDOW)
    peers = [json.loads(output(["env", *settings, *peer])) for settings in ([], tuned_blas())]
    pairs = pairs_in(output(command))
    require_same(f"{name} vectors", pairs, {(left, right) for left, right in peers[0]["pairs"]})
    ours, theirs = min(timed(partial(execute, command)) for _ in peers), min(run["seconds"] for run in peers)
    figures = [report.duration(ours), report.duration(theirs), report.ratio(theirs / ours), f"≥ {report.ratio(target)}"]
    return [name, f"{len(pairs):,}", *figures, report.verdict(theirs / ours >= target)]


def run_vectors(bench: Bench) -> None:
    folder = bench.kept("vectors", make_vectors)
    report.heading(
        "Vector join",
        f"""200,000 vectors of 128 dimensions with {WINDOW:,} in the window, by Euclidean distance, on two cores; the
        better of two runs. The clustered ones are in 1,000 clusters of Zipf's sizes, half of which are replaced each
        50,000 records. Each threshold is in the tail of the distances within a cluster, or of all. Lavish's time
        includes reading JSON. That of faiss is its exact range search alone, in batches of 1,024 on floats in memory,
        with the faster of two settings of OpenBLAS.
        Both must find the same pairs.""",
    )
    header = ["Data", "Pairs", "Lavish", "faiss", "Speed-up", "Target", "Result"]
    report.table(header, [vector_row(bench, folder, name) for name in DISTANCES])
    clustered = join(bench, str(folder / "clustered.jsonl"), "v", "euclidean", DISTANCES["clustered"][0])
    report.table(["", "Measured", "Target", "Result"], [balance_row(imbalances(clustered), 50_000)])
