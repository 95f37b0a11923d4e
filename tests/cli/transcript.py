#!/usr/bin/env python3
"""Follows a Markdown page as its reader would, and checks that the output on the page is what a terminal shows.

A fenced block after a line that ends in `NAME`: is saved as that file. In a `console` block, each line that begins
with "$ " is run, together with the lines that continue it after a backslash. The folder at the start is
empty but for `examples`, and `shared` if LAVISH_SHARED names one.
"""

import argparse
import os
import pty
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from run import ROOT, difference, environment
from screen import pieces

BLOCK = re.compile(r"(?:`(?P<file>[^`\s]+)`:\n\n)?```(?P<language>\w*)\n(?P<text>.*?)^```\n", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)


class Reader:
    def __init__(self, lavish: Path, scratch: Path):
        self.environment = environment(lavish, scratch)
        self.folder = scratch
        (scratch / "examples").symlink_to(ROOT / "examples")
        if shared := os.environ.get("LAVISH_SHARED"):
            (scratch / "shared").symlink_to(shared)

    def on_terminal(self, command: str) -> str:
        screen, terminal = pty.openpty()
        streams = {"stdin": subprocess.DEVNULL, "stdout": terminal, "stderr": terminal}
        with subprocess.Popen(["bash", "-c", command], cwd=self.folder, env=self.environment, **streams):
            os.close(terminal)
            shown = b"".join(pieces(screen))
        os.close(screen)
        return shown.decode().replace("\r", "")

    def run(self, command: str) -> str:
        if command.startswith("cd "):
            self.folder /= command[3:]
            return ""
        if command.startswith("export "):
            name = command.removeprefix("export ").partition("=")[0]
            self.environment[name] = self.on_terminal(f'{command}; printf %s "${name}"')
            return ""
        return self.on_terminal(command)

    def follow(self, block: re.Match) -> str:
        """The block as it should be."""
        if block["language"] == "console":
            text = "".join(f"$ {command}\n{self.run(command)}" for command in COMMAND.findall(block["text"]))
            return block[0][: block.start("text") - block.start()] + text + "```\n"
        if block["file"]:
            file = self.folder / block["file"]
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(block["text"], encoding="utf-8")
        return block[0]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lavish", type=Path)
    parser.add_argument("page", type=Path)
    parser.add_argument("--update", action="store_true", help="put the real output on the page; then read its diff")
    args = parser.parse_args()
    page = args.page.read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as scratch:
        actual = BLOCK.sub(Reader(args.lavish.resolve(), Path(scratch).resolve()).follow, page)
    if args.update:
        args.page.write_text(page := actual, encoding="utf-8")
    failed = int(page != actual)
    print(f"{difference(str(args.page), page, actual)}{1 - failed} passed, {failed} failed")
    return failed


if __name__ == "__main__":
    sys.exit(main())
