"""Runs a command on a terminal, types one of the answers at each question, and prints the screen."""

import os
import pty
import signal
import sys

from screen import pieces

answers = sys.argv[1].split(",")
child, terminal = pty.fork()
if child == 0:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell has its background jobs ignore it
    os.execvp(sys.argv[2], sys.argv[2:])
shown = b""
for piece in pieces(terminal):
    shown += piece
    if shown.endswith(b"[q]uit: "):
        answer = answers.pop(0)
        os.write(terminal, {"^C": b"\x03", "^D": b"\x04"}.get(answer, answer.encode() + b"\n"))
print(shown.decode().replace("\r", ""), end="")
print(f"[{os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])}]")
