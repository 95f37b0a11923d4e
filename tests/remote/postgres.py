"""A PostgreSQL server of the tests' own, on loopback, in a temporary folder."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

USER, PASSWORD = "ann", "a-long-password"


def programs():
    """The folder of the server's programs, which Debian keeps off the PATH; or None."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Postgres:
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp())
        self.port = free_port()
        self.owner = "nobody" if os.getuid() == 0 else None  # it refuses to run as root
        (self.folder / "password").write_text(PASSWORD)
        if self.owner:
            shutil.chown(self.folder, self.owner)
        self.run("initdb", "-NE", "UTF8", "--no-locale", "-U", USER, "-A", "scram-sha-256", "--pwfile=password", "data")
        self.start()

    def run(self, program, *arguments):
        env = {"PATH": os.environ["PATH"], "PGPASSWORD": PASSWORD, "PGCLIENTENCODING": "UTF8"}
        command = [programs() / program, *arguments]
        done = subprocess.run(command, cwd=self.folder, env=env, user=self.owner, capture_output=True, check=False)
        if done.returncode:
            raise RuntimeError(f"{program}: {done.stderr.decode()}")
        return done.stdout.decode().strip()

    def start(self):
        options = f"-F -h 127.0.0.1 -p {self.port} -k '' -c autovacuum=off"
        self.run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self.run("pg_ctl", "stop", "-D", "data", "-m", "fast")

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def url(self, database, password=""):
        return f"postgresql://{USER}{password and ':'}{password}@127.0.0.1:{self.port}/{database}"

    def sql(self, database, text):
        return self.run("psql", "-XAtq", "-v", "ON_ERROR_STOP=1", "-c", text, self.url(database))
