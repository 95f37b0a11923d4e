"""Profiling streams: records a second beside DuckDB, the drift that is found, and memory over ten million records."""

import csv
import io
import itertools
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import report
from lines import find_duckdb
from measure import Bench, BenchError, Command, output, side_by_side

TIMED, WATCHED, TARGET, MOST_GROWTH = 2_000_000, 10_000_000, 500_000, 1.1
START, EACH_SECOND, EACH_PHASE = 1_772_409_600, 100, 700_000
FIELDS = ("id", "ts", "host", "service", "severity", "user", "latency", "message")
JSON = '{{"id":"{}","ts":"{}","host":"{}","service":"{}","severity":"{}","user":{},"latency":{},"message":"{}"}}\n'
CSV = ",".join("{}" for _ in FIELDS) + "\n"
SEVERITIES = ("debug", "info", "warning", "error")
DRIFTING = {"severity", "latency"}

Record = tuple[str, str, str, str, str, int, str, str]


def zipf(count: int) -> list[float]:
    return list(itertools.accumulate(1 / rank for rank in range(1, count + 1)))


def records(count: int) -> Iterator[Record]:
    """Each service is a cluster, with hosts, wordings and latencies of its own. Each phase moves two distributions."""
    rng = random.Random(1)
    words = ["".join(rng.choices("abcdefghiklmnoprstu", k=rng.randint(3, 9))) for _ in range(3000)]
    services = [(words[n], rng.uniform(2, 4), [" ".join(rng.sample(words, 5)) for _ in range(50)]) for n in range(40)]
    popular, busy = zipf(len(services)), zipf(1_000_000)
    for first in range(0, count, EACH_SECOND):
        second = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(START + first // EACH_SECOND))
        is_troubled = first // EACH_PHASE % 2
        chosen = rng.choices(services, cum_weights=popular, k=EACH_SECOND)
        severities = rng.choices(SEVERITIES, (2, 4, 2, 3) if is_troubled else (3, 10, 2, 0.5), k=EACH_SECOND)
        users = rng.choices(range(len(busy)), cum_weights=busy, k=EACH_SECOND)
        for (service, slowness, wordings), severity, user in zip(chosen, severities, users, strict=True):
            host = f"{service}-{rng.getrandbits(6):02}"
            yield (
                f"{rng.getrandbits(64):016x}",
                f"{second}.{rng.getrandbits(9):03}Z",
                host,
                service,
                severity,
                user * 7919 % 9_999_991,
                f"{rng.lognormvariate(slowness + is_troubled, 0.6):.2f}",
                f"{wordings[int(rng.random() ** 3 * 50)]} on {host} after {rng.getrandbits(12)} ms",
            )


def make_data(folder: Path) -> None:
    with (folder / "events.jsonl").open("w") as as_json, (folder / "events.csv").open("w") as as_csv:
        as_csv.write(CSV.format(*FIELDS))
        for record in records(TIMED):
            as_json.write(JSON.format(*record))
            as_csv.write(CSV.format(*record))


def profiling(bench: Bench, stream: Path | str, *options: str) -> Command:
    return [str(bench.lavish), "stream", "profile", str(stream), "--time", "ts", "--quiet", *options]


def rows_of(command: Command) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(output(command).decode())))


def peer(bench: Bench, file: Path) -> Command:
    figures = [f'count("{name}"), approx_count_distinct("{name}")' for name in FIELDS]
    figures += [f'approx_top_k("{name}", 10)' for name in FIELDS if name != "ts"]
    for name in "user", "latency":
        figures.append(f'min("{name}"), max("{name}"), stddev("{name}"), approx_quantile("{name}", [0.05, 0.5, 0.95])')
    sql = f"""SET threads = 1; SELECT count(*) AS records, sum(latency) AS total, {", ".join(figures)}
        FROM '{file}' GROUP BY date_trunc('minute', ts::TIMESTAMP)"""
    return [find_duckdb(bench), "-no-init", "-bail", "-csv", "-c", sql]


def check_answers(bench: Bench, file: Path) -> None:
    ours = next(row for row in rows_of(profiling(bench, file)) if row["attribute"] == "latency")
    minutes = rows_of(peer(bench, file))
    count, total = sum(int(row["records"]) for row in minutes), sum(float(row["total"]) for row in minutes)
    if int(ours["records"]) != count or abs(float(ours["mean"]) - total / count) > 1e-6:
        raise BenchError(f"{file.name}: Lavish has {ours}, and DuckDB {count} records with a mean of {total / count}")
    drifted = sorted(row["attribute"] for row in rows_of(profiling(bench, file, "--show", "drift")))
    if drifted != sorted([*DRIFTING] * (TIMED // EACH_PHASE)):
        raise BenchError(f"{file.name}: the drift that is found is not what was planted: {drifted}")


def run_speed(bench: Bench) -> None:
    folder = bench.kept("stream-profile", make_data)
    files = {"JSON Lines": folder / "events.jsonl", "CSV": folder / "events.csv"}
    rows = []
    for title, file in files.items():
        check_answers(bench, file)
        ours, theirs = side_by_side(profiling(bench, file), peer(bench, file))
        rates = [f"{TIMED / ours:,.0f}", f"{TIMED / theirs:,.0f}", report.ratio(theirs / ours)]
        rows.append([title, f"{file.stat().st_size / 1e6:.0f} MB", *rates, report.verdict(TIMED / ours >= TARGET)])
    report.heading(
        "Profiling a stream",
        f"""{TIMED:,} records of {len(FIELDS)} fields, {EACH_SECOND} for each second of their time and slightly out of
        order: a unique id, a time, 2,560 hosts of 40 skewed services, a severity, a million skewed users, a latency
        and a message of ten words. Two distributions drift every {EACH_PHASE:,} records, and exactly those drifts must
        be found. DuckDB computes like figures for each minute, with its own sketches, but no drift and nothing that
        merges. Each has one thread. The table gives records a second.""",
    )
    report.table(["Format", "Size", "Lavish", "DuckDB", "Lavish to DuckDB", f"≥ {TARGET:,}"], rows)


def peak_of(process: subprocess.Popen[str]) -> float:
    found = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{process.pid}/status").read_text())
    if not found:
        raise BenchError("the profiler ended early")
    return int(found[1]) * 1024 / 1e6


def run_memory(bench: Bench) -> None:
    print(f"piping {WATCHED:,} records", file=sys.stderr)
    lines, step, peaks = (JSON.format(*record) for record in records(WATCHED)), WATCHED // 10, []
    with subprocess.Popen(
        profiling(bench, "-"), stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True
    ) as process:
        assert process.stdin
        for _ in range(WATCHED // step):
            process.stdin.writelines(itertools.islice(lines, step))
            peaks.append(peak_of(process))
    if process.returncode:
        raise BenchError(f"exit {process.returncode} from the profiler")
    report.heading(
        "Memory of a stream's profile",
        f"""The peak so far, in MB, while {WATCHED:,} such records come through a pipe. It is flat if the last is
        within {MOST_GROWTH}× of the second, by when the 100 buckets are in use and old ones are being merged.""",
    )
    header = [f"{step * (index + 1) / 1e6:.0f}M" for index in range(len(peaks))]
    flat = report.verdict(peaks[-1] <= MOST_GROWTH * peaks[1])
    report.table([*header, "Flat"], [[*(f"{peak:.1f}" for peak in peaks), flat]])


def run(bench: Bench) -> None:
    run_speed(bench)
    run_memory(bench)
