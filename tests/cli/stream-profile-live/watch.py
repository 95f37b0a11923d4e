"""watch.py ACTION TEXT [COPY...]: follows files on a terminal until the summary shows TEXT and there is a drawing."""

import contextlib
import os
import pty
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path


def discard(screen):
    """So that the job never waits for its terminal."""
    with contextlib.suppress(OSError):
        while os.read(screen, 1 << 16):
            pass


# A shell has its background jobs ignore Ctrl-C, which the command would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)
action, wanted, *copies = sys.argv[1:]
Path("a.csv").write_text("t,k\033[2J,n\n" + "".join(f"{i},k{i % 9},{i % 2}\n" for i in range(40)))
Path("b.csv").write_text("t,key\n" + "".join(f"{i},k{i % 9}\n" for i in range(40)))
for copy in copies:
    Path(copy).write_text(Path("b.csv").read_text())
Path(f"{action}.svg").unlink(missing_ok=True)
screen, terminal = pty.openpty()
command = ["lavish", "stream", action, "a.csv", "b.csv", *copies, "--time", "t", "--follow", "--draw", f"{action}.svg"]
with subprocess.Popen(command, stderr=terminal, stdout=subprocess.PIPE, env=os.environ | {"TERM": "xterm"}) as job:
    os.close(terminal)
    shown = ""
    while not (panel := re.search(rf"(?s)[^\0]*?{wanted}.*?\033\[(\d+)A", shown)):
        shown += os.read(screen, 1 << 16).decode(errors="replace")
    threading.Thread(target=discard, args=[screen], daemon=True).start()
    while not Path(f"{action}.svg").exists() and job.poll() is None:
        time.sleep(0.05)
    job.send_signal(signal.SIGINT)
    rows = job.stdout.read().splitlines()
print(re.sub(r"\033\[(\?7[lh]|[JK]|\d+A)|\r", "", panel[0]), end="")
print(f"back by {panel[1]} lines; after Ctrl-C, {len(rows) - 1} rows\n")
