"""`lavish stream join` against brute force, on streams that drift, come out of order and lack fields."""

import csv
import io
import json
import signal
import subprocess
import time
from collections import Counter, defaultdict

import streams
from harness import LAVISH, TIMEOUT_SECONDS, PropertyTest, Trial

MEASURES = list(streams.SOURCES)


class Joining(Trial):
    def __init__(self, seed, name, root):
        self.rng, self.root, self.command, self.seen = streams.seeded(seed, name), root, "", Counter()
        self.measure = MEASURES[seed % len(MEASURES)]
        self.rule = streams.random_rule(self.rng, self.measure)
        self.streams = streams.random_streams(self.rng, self.measure, self.rng.choice([1, 1, 2, 3]), 2400)
        self.files = {}
        for index, records in enumerate(self.streams):
            extension, spell = self.rng.choice([("jsonl", streams.as_json), ("csv", streams.as_csv)])
            self.files[root / f"s{index}.{extension}"] = spell(records).encode()

    def write(self):
        for path, text in self.files.items():
            path.write_bytes(text)

    def arguments(self, *more):
        crew = ["--threads", str(self.rng.choice([1, 2, 3])), "--partitions", str(self.rng.choice([1, 2, 5, 16]))]
        aside = ["--set-aside", str(self.root / "aside"), "--force"]
        return ["stream", "join", *map(str, self.files), *self.rule.options(), *crew, *aside, *map(str, more)]

    def judge(self, output):
        header, *rows = csv.reader(io.StringIO(output))
        expected = streams.brute_force(self.streams, self.rule)
        self.require(header == ["left", "right", "score"], header)
        self.require(not (wrong := streams.differences(rows, expected)), wrong)
        kinds = Counter(json.loads(line)["kind"] for line in (self.root / "aside").read_bytes().splitlines())
        self.require(kinds == Counter(late=expected.late, malformed=expected.malformed), f"set aside: {kinds}")
        self.seen.update({"answers": 1, "filled": bool(rows), self.measure: len(rows), "late": expected.late})


def pairs_equal_brute_force(trial):
    trial.write()
    output = trial.run(*trial.arguments("--statistics", trial.root / "loads"))
    trial.judge(output)
    cells = defaultdict(list)
    for row in map(json.loads, (trial.root / "loads").read_text().splitlines()):
        cells[row["round"]].append(row["cells"])
    trial.seen[f"{trial.measure} repartitioned"] += len({tuple(counts) for counts in cells.values()}) > 1
    trial.require(trial.run(*trial.arguments()) == output, "other threads and partitions give the rows otherwise")


def await_checkpoint(process, path, before):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        if path.exists() and path.stat().st_size > before + 2000:
            return
        time.sleep(0.02)


def a_killed_job_resumes(trial):
    """The files grow by pieces that end anywhere. Each run is stopped: at once, after a checkpoint, or by Ctrl-C."""
    trial.rule.retain, trial.rule.window = None, trial.rule.window or 100
    checkpoint, output = trial.root / "checkpoint", trial.root / "pairs.csv"
    options = ["--checkpoint", checkpoint, "-o", output]
    for share, how in [(0.1, "at once"), (0.3, "later"), (0.5, "at once"), (0.7, "gently")]:
        for path, text in trial.files.items():
            with path.open("ab") as file:
                file.write(text[file.tell() : int(len(text) * (share + trial.rng.random() / 10))])
        with subprocess.Popen([LAVISH, *trial.arguments("--follow", *options)], stderr=subprocess.DEVNULL) as process:
            if how == "later":
                await_checkpoint(process, checkpoint, sum(min(len(text), 4096) for text in trial.files.values()))
            time.sleep(trial.rng.random() / 10)
            process.send_signal(signal.SIGTERM if how == "gently" else signal.SIGKILL)
        trial.require(process.returncode < 0, f"exit {process.returncode}")
    trial.write()
    trial.run(*trial.arguments(*options))
    trial.judge(whole := output.read_text())
    trial.run(*trial.arguments(*options))
    trial.require(output.read_text() == whole, "a job that was finished adds to its output")


class StreamJoin(PropertyTest):
    def test_pairs_equal_brute_force(self):
        if seen := self.holds(pairs_equal_brute_force, 40, Joining):
            for what in ["late", *MEASURES, *(f"{measure} repartitioned" for measure in MEASURES)]:
                self.assertGreater(seen[what], 0, what)

    def test_a_killed_job_resumes(self):
        self.holds(a_killed_job_resumes, 8, Joining)
