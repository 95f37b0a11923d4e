"""A NATS server of the tests' own, with JetStream, on loopback, in a temporary folder."""

import json
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from postgres import free_port

PATIENCE = 120  # seconds; only so that a hang ends


def program():
    """The server's, which Debian keeps off a user's PATH; or None."""
    return shutil.which("nats-server") or shutil.which("nats-server", path="/usr/sbin")


class Nats:
    def __init__(self, token=None):
        self.folder = Path(tempfile.mkdtemp())
        self.port = free_port()
        self.token = token
        self.process = None
        self.start()

    def url(self, subject):
        return f"nats://127.0.0.1:{self.port}/{subject}"

    def start(self):
        """Does nothing if it runs. Its streams outlast a kill."""
        if self.process:
            return
        command = [program(), "--jetstream", "-sd", self.folder, "-a", "127.0.0.1", "-p", str(self.port)]
        command += ["--auth", self.token] if self.token else []
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                self.request("$JS.API.INFO", {})
                return
            except OSError:
                if self.process.poll() is not None or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None

    def remove(self):
        self.kill()
        shutil.rmtree(self.folder)

    @contextmanager
    def inbox(self):
        with socket.create_connection(("127.0.0.1", self.port), PATIENCE) as link, link.makefile("rwb") as wire:
            options = json.dumps({"verbose": False, "auth_token": self.token or ""})
            wire.write(f"CONNECT {options}\r\nSUB _INBOX.tests 1\r\n".encode())
            yield wire

    @staticmethod
    def ask(wire, subject, payloads):
        for payload in payloads:
            wire.write(b"PUB %s _INBOX.tests %d\r\n%s\r\n" % (subject.encode(), len(payload), payload))
        wire.flush()
        replies = []
        while len(replies) < len(payloads):
            line = wire.readline()
            if not line or line.startswith(b"-ERR"):
                raise ConnectionError(line)
            if line.startswith(b"PING"):
                wire.write(b"PONG\r\n")
            if line.startswith(b"MSG"):
                replies.append(json.loads(wire.read(int(line.split()[-1]) + 2)))
        return replies

    def publish(self, subject, payloads):
        """Returns once a stream has stored them all. Each is bytes or a text."""
        payloads = [each.encode() if isinstance(each, str) else each for each in payloads]
        with self.inbox() as wire:
            for start in range(0, len(payloads), 1000):
                for reply in self.ask(wire, subject, payloads[start : start + 1000]):
                    if "error" in reply:
                        raise RuntimeError(reply["error"])

    def request(self, subject, body):
        with self.inbox() as wire:
            return self.ask(wire, subject, [json.dumps(body).encode() if body else b""])[0]
