"""Prints Markdown."""

import os
import platform
import re
import textwrap
from pathlib import Path

from measure import LEAST_ROUNDS, Bench, output


def heading(title: str, method: str) -> None:
    print(f"### {title}\n\n{textwrap.fill(' '.join(method.split()), 120, break_on_hyphens=False)}\n", flush=True)


def table(header: list[str], rows: list[list[str]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def bullets(lines: list[str]) -> None:
    if lines:
        print("".join(f"- {line}\n" for line in lines), flush=True)


def draft_targets(share: float, least_share: float, wrong: int) -> None:
    rows = [
        ["active and right", f"{share:.1%}", f"≥ {least_share:.0%}", verdict(share >= least_share)],
        ["wrong", str(wrong), "0", verdict(wrong == 0)],
    ]
    table(["Features", "Measured", "Target", "Result"], rows)


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{0 if seconds >= 0.1 else 1 if seconds >= 0.01 else 2}f} ms"


def ratio(value: float) -> str:
    return f"{value:.{1 if value >= 10 else 2}f}×"


def verdict(met: bool) -> str:
    return "pass" if met else "**miss**"


def processor() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"^model name\s*: (.+)", info.read_text(), re.MULTILINE) if info.exists() else None
    return model[1] if model else platform.machine()


def machine(bench: Bench) -> None:
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    lavish = output([str(bench.lavish), "--version"]).decode().splitlines()[0]
    sqlite = output(["sqlite3", "--version"]).decode().split()[0]
    heading(
        "Machine",
        f"""{processor()}, {os.cpu_count()} cores, {memory:.0f} GiB, {platform.system()} {platform.machine()};
        {lavish}, SQLite {sqlite}. Unless a section says otherwise, a time is that of the whole process writing CSV to
        /dev/null: the best of at least {LEAST_ROUNDS} runs, in which the commands compared take turns.""",
    )
