"""A Trino cluster of the tests' own, on loopback, in a temporary folder."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
USER = "ann"
LONGEST_STATEMENT = 50_000_000  # room for the tables of GTFS
PATIENCE = 600  # seconds; only so that a hang ends

JVM = """
-Xss2m -XX:-UsePerfData -XX:ReservedCodeCacheSize=256m -XX:+ExitOnOutOfMemoryError
-Djdk.attach.allowAttachSelf=true -Djava.net.preferIPv4Stack=true -Dfile.encoding=UTF-8 -Duser.timezone=Asia/Kathmandu
"""
# Short-lived and small: the quick compiler only, one thread for garbage, and no checking of Trino's own classes.
SMALL_JVM = """
-Xms256m -Xmx1536m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote
"""
ROOMY_JVM = "-Xmx7g -XX:+UseParallelGC"
SMALL_NODE = {
    "query.max-memory-per-node": "900MB",
    "memory.heap-headroom-per-node": "300MB",
    "query.remote-task.max-error-duration": "5s",  # how long a dead worker is waited for
    "exchange.max-error-duration": "5s",
    "task.concurrency": "1",
}
ROOMY_NODE = {"query.max-memory-per-node": "4GB", "memory.heap-headroom-per-node": "2GB"}
EVERY_NODE = {
    "node.environment": "test",
    "node.bind-ip": "127.0.0.1",
    "node.internal-address": "127.0.0.1",
    "node.external-address": "127.0.0.1",
    "http-server.log.enabled": "false",
}
COORDINATOR = {
    "node-scheduler.include-coordinator": "true",
    "web-ui.enabled": "false",
    "query.max-history": "200",
    "query.min-expire-age": "0s",
    "query.max-length": LONGEST_STATEMENT,
}
CATALOGS = {
    "memory": {"connector.name": "memory", "memory.max-data-per-node": "1536MB"},
    "tpch": {"connector.name": "tpch", "tpch.splits-per-node": "2"},
}


class TrinoError(Exception):
    pass


def installation():
    """The folder that `scripts/tools trino` has filled, or None."""
    folder = Path(os.environ.get("LAVISH_TRINO") or ROOT / ".tools/trino/env")
    return folder if (folder / "opt/trino-server/lib").is_dir() else None


def free_ports(count):
    probes = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [probe.getsockname()[1] for probe in probes]
    for probe in probes:
        probe.close()
    return ports


def write_properties(path, properties):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{name}={value}\n" for name, value in properties.items()))


class Trino:
    """A coordinator and a worker. The catalogs are memory, tpch and postgresql, which `postgres` names by its
    port, database, user and password. The first scan of tpch makes 300 MB of text on each node, which takes many seconds.

    The nodes start in the background. `wait()` returns once they all take work.
    """

    def __init__(self, postgres, is_roomy=False):
        self.folder = Path(tempfile.mkdtemp())
        self.jvm, self.sizes = (ROOMY_JVM, ROOMY_NODE) if is_roomy else (SMALL_JVM, SMALL_NODE)
        port, database, user, password = postgres
        connection = {"url": f"jdbc:postgresql://127.0.0.1:{port}/{database}", "user": user, "password": password}
        settings = {f"connection-{name}": value for name, value in connection.items()}
        self.catalogs = CATALOGS | {"postgresql": {"connector.name": "postgresql", **settings}}
        (self.folder / "plugin").mkdir()
        for name in self.catalogs:
            (self.folder / "plugin" / name).symlink_to(installation() / "opt/trino-server/plugin" / name)
        self.port, worker_port = free_ports(2)
        self.http = f"http://127.0.0.1:{self.port}"
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        self.nodes = {"coordinator": self.start_node("coordinator", self.port, COORDINATOR)}
        self.nodes["worker"] = self.start_node("worker", worker_port, {"coordinator": "false"})

    def start_node(self, name, port, properties):
        home = self.folder / name
        own = {"node.id": name, "http-server.http.port": port, "discovery.uri": self.http}
        own["plugin.dir"] = self.folder / "plugin"
        write_properties(home / "config", EVERY_NODE | self.sizes | own | properties)
        for catalog, settings in self.catalogs.items():
            write_properties(home / f"etc/catalog/{catalog}.properties", settings)
        java, classes = installation() / "bin/java", installation() / "opt/trino-server/lib/*"
        command = [java, *JVM.split(), *self.jvm.split(), f"-Djava.io.tmpdir={home}", "-Dconfig=config", "-cp", classes]
        with (home / "log").open("w") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            return subprocess.Popen([*command, "io.trino.server.TrinoServer"], cwd=home, **streams)

    def is_ready(self):
        try:
            if self.get("/v1/info")["starting"]:
                return False
            active = self.sql("SELECT node_id FROM system.runtime.nodes WHERE state = 'active'")
            return len(active) == len(self.nodes)
        except (OSError, ValueError, TrinoError):
            return False

    def wait(self):
        deadline = time.monotonic() + PATIENCE
        while not self.is_ready():
            for name, process in self.nodes.items():
                if process.poll() is not None or time.monotonic() > deadline:
                    raise TrinoError(f"the {name} did not start:\n{(self.folder / name / 'log').read_text()[-4000:]}")
            time.sleep(0.5)
        return self

    def kill(self, name):
        process = self.nodes.pop(name)
        process.kill()
        process.wait()

    def remove(self):
        for name in list(self.nodes):
            self.kill(name)
        shutil.rmtree(self.folder, ignore_errors=True)

    def url(self, path=""):
        """`path` is such as "tpch/tiny/nation"."""
        return f"trino://{USER}@127.0.0.1:{self.port}{path and '/'}{path}"

    def get(self, url, body=None):
        url = self.http + url if url.startswith("/") else url
        with self.opener.open(urllib.request.Request(url, body, {"X-Trino-User": USER}), timeout=PATIENCE) as reply:
            return json.load(reply)

    def sql(self, text):
        page, rows = self.get("/v1/statement", text.encode()), []
        while "error" not in page:
            rows += page.get("data", [])
            if "nextUri" not in page:
                return rows
            page = self.get(page["nextUri"])
        raise TrinoError(page["error"]["message"])
