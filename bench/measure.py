"""Runs commands, takes their time and memory, and compares their answers."""

import hashlib
import inspect
import math
import re
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

Command = list[str]
LEAST_ROUNDS, SECONDS_EACH = 12, 4

# A child's peak includes what its parent held when it forked, so a small, fresh process starts it.
PEAK_PROBE = """
import os, sys
pid = os.fork()
if pid == 0:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    os.execvp(sys.argv[1], sys.argv[1:])
_, status, usage = os.wait4(pid, 0)
print(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(status != 0)
"""


class BenchError(Exception):
    pass


@dataclass(frozen=True)
class Bench:
    lavish: Path
    data: Path
    players: int
    megabytes: int = 100
    seed: int | None = None
    references: bool = False

    def command(self, workspace: Path, *arguments: str) -> Command:
        return [str(self.lavish), "-C", str(workspace), *arguments]

    def query(self, workspace: Path, text: str, *options: str) -> Command:
        return self.command(workspace, "query", "--format", "csv", *options, "-e", text)

    def kept(self, name: str, make: Callable[[Path], None]) -> Path:
        """A folder that `make` fills. It is kept between runs, until the module that defines `make` changes."""
        folder = self.data / name
        stamp, recipe = folder / ".made", hashlib.sha256(Path(inspect.getfile(make)).read_bytes()).hexdigest()
        if not stamp.exists() or stamp.read_text() != recipe:
            print(f"making {folder}", file=sys.stderr)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            make(folder)
            stamp.write_text(recipe)
        return folder


def forget_cache(workspace: Path) -> None:
    shutil.rmtree(workspace / ".lavish", ignore_errors=True)


def execute(command: Command, stdout: int = subprocess.DEVNULL, timeout: float | None = None) -> bytes:
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=stdout, stderr=subprocess.PIPE, timeout=timeout, check=False
    )
    if done.returncode != 0:
        raise BenchError(f"exit {done.returncode} from {shlex.join(command)}\n{done.stderr.decode(errors='replace')}")
    return done.stdout


def output(command: Command) -> bytes:
    return execute(command, subprocess.PIPE)


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def side_by_side(*commands: Command) -> list[float]:
    """The best time of each whole process, writing to /dev/null. They take turns, so a slow spell hits all alike."""
    rounds: list[list[float]] = []
    while len(rounds) < LEAST_ROUNDS or sum(map(sum, rounds)) < SECONDS_EACH * len(commands):
        rounds.append([timed(partial(execute, command)) for command in commands])
    return [min(times) for times in zip(*rounds, strict=True)]


def seconds(command: Command) -> float:
    return side_by_side(command)[0]


def seconds_within(command: Command, timeout: float) -> float:
    """The time of one run, or infinity if it had to be stopped."""
    try:
        return timed(partial(execute, command, timeout=timeout))
    except subprocess.TimeoutExpired:
        return math.inf


def peak_megabytes(command: Command) -> float:
    return int(output([sys.executable, "-I", "-S", "-c", PEAK_PROBE, *command])) / 1e6


@dataclass(frozen=True)
class Answer:
    """CSV rows, whatever their order and quoting. No value in the benchmark holds a comma or a quote."""

    rows: int
    digest: str

    @staticmethod
    def of(csv: bytes) -> "Answer":
        lines = csv.translate(None, b'"').replace(b".0,", b",").splitlines()[1:]
        if len(lines) <= 1000:  # an aggregate: each engine gives a mean its own number of digits
            lines = [re.sub(rb"\d+\.\d+", lambda number: b"%.10g" % float(number[0]), line) for line in lines]
        return Answer(len(lines), hashlib.sha256(b"\n".join(sorted(lines))).hexdigest()[:16])


def require_same(what: str, ours: Answer, theirs: Answer) -> None:
    if ours != theirs or ours.rows == 0:
        raise BenchError(f"{what}: the answers differ or are empty: Lavish has {ours}, and the peer {theirs}")
