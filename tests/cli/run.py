#!/usr/bin/env python3
"""Runs the golden cases of the command.

A case is a folder with `cmd`, a bash script, and its inputs. It runs in a temporary copy, after prelude.sh. The files
`stdout`, `stderr` and `status` say what must come of it; one that is absent stands for no output, or for status 0.
"""

import argparse
import difflib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
DEFAULTS = {"stdout": "", "stderr": "", "status": "0\n"}
PATIENCE = 600  # seconds; only so that a hang ends


def environment(lavish: Path, scratch: Path) -> dict[str, str]:
    """One in which `lavish` is the binary under test, and nothing depends on the user's settings."""
    (scratch / "bin").mkdir()
    (scratch / "bin/lavish").symlink_to(lavish)
    kept = {name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")}
    path = f"{scratch / 'bin'}{os.pathsep}{os.environ['PATH']}"
    return {**kept, "PATH": path, "HOME": str(scratch), "ROOT": str(ROOT), "LC_ALL": "C", "TZ": "UTC", "TERM": "dumb"}


def outcome(lavish: Path, case: Path) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        copy = shutil.copytree(case, scratch / "case", ignore=shutil.ignore_patterns(*DEFAULTS))
        process = subprocess.Popen(
            ["bash", "-c", 'source "$ROOT/tests/cli/prelude.sh"; source ./cmd'],
            cwd=copy,
            env=environment(lavish, scratch),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        try:
            streams = process.communicate(timeout=PATIENCE)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            streams = process.communicate()
        stdout, stderr = (s.decode(errors="backslashreplace").replace(str(copy), "$CASE") for s in streams)
        return {"stdout": stdout, "stderr": stderr, "status": f"{process.returncode}\n"}


def expected(file: Path) -> str:
    return file.read_bytes().decode() if file.exists() else DEFAULTS[file.name]


def difference(name: str, want: str, got: str) -> str:
    lines = [text.replace("\r", "\\r").splitlines(keepends=True) for text in (want, got)]
    return "".join(difflib.unified_diff(*lines, name, "actual"))


def faults(lavish: Path, case: Path, update: bool) -> str:
    report = ""
    for name, got in outcome(lavish, case).items():
        file = case / name
        if update and got == DEFAULTS[name]:
            file.unlink(missing_ok=True)
        elif update:
            file.write_bytes(got.encode())
        report += difference(str(file.relative_to(ROOT)), expected(file), got)
    return report


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lavish", type=Path)
    parser.add_argument("cases", nargs="*", help="names of folders; by default all")
    parser.add_argument("--update", action="store_true", help="rewrite the expected files; then read their diff")
    args = parser.parse_intermixed_args()
    cases = [HERE / name for name in args.cases] or sorted(cmd.parent for cmd in HERE.glob("*/cmd"))
    with ThreadPoolExecutor(int(os.environ.get("JOBS", "0")) or os.cpu_count()) as pool:
        reports = list(pool.map(lambda case: faults(args.lavish.resolve(), case, args.update), cases))
    failed = sum(map(bool, reports))
    print(*reports, f"{len(cases) - failed} passed, {failed} failed", sep="")
    return 1 if failed or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
