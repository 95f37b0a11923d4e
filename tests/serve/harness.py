"""The real `lavish serve` on a temporary workspace. Every JSON reply under /api is held to its OpenAPI schema."""

import http.client
import importlib.util
import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from dataclasses import dataclass
from email.message import Message
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
LAVISH = os.environ.get("LAVISH", str(ROOT / "build/lavish"))
PATIENCE = 120  # seconds; only so that a hang ends

# A shell has its background jobs ignore Ctrl-C, which a server would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The sources' server of the tests of fetching.
spec = importlib.util.spec_from_file_location("sources", ROOT / "tests/remote/server.py")
sources = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sources)


@dataclass
class Reply:
    status: int
    headers: Message
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.body)


def until(condition):
    """Its first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError("it never came true")
        time.sleep(0.01)
    return value


class Lavish:
    """A running server. `token` is None if it printed none."""

    openapi = None

    def __init__(self, root, env, options):
        self.log = tempfile.TemporaryFile()  # noqa: SIM115 (stop closes it)
        self.process = subprocess.Popen(
            [LAVISH, "serve", "--port", "0", *options], cwd=root, env=env, stdout=subprocess.PIPE, stderr=self.log
        )
        with self.process.stdout as out:
            self.printed = out.readline().decode().strip()
        if not self.printed:
            self.process.wait()
            raise AssertionError(f"the server did not start: {self.messages()}")
        parts = urlsplit(self.printed)
        self.port = parts.port
        self.url = f"http://127.0.0.1:{self.port}"
        self.token = parse_qs(parts.query).get("token", [None])[0]

    def messages(self):
        return os.pread(self.log.fileno(), 1 << 24, 0).decode()

    def stop(self):
        """Fails unless it ends well, which under the sanitizers also means that nothing leaked."""
        if self.log.closed:
            return
        try:
            self.process.send_signal(signal.SIGTERM)
            assert self.process.wait(PATIENCE) in (0, -signal.SIGINT), self.messages()
        finally:
            self.process.kill()
            self.log.close()

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def request(self, method, target, body=None, headers=None, token=True):
        """A dict is sent as JSON. `token` is True for the server's own, or False for none."""
        headers = dict(headers or {})
        if isinstance(body, dict):
            body, headers = json.dumps(body), {"Content-Type": "application/json"} | headers
        if token := self.token if token is True else token:
            headers.setdefault("Authorization", f"Bearer {token}")
        connection = self.connect()
        try:
            connection.request(method, target, body.encode() if isinstance(body, str) else body, headers)
            response = connection.getresponse()
            reply = Reply(response.status, response.headers, response.read())
        finally:
            connection.close()
        if reply.headers["Content-Type"] == "application/json" and method != "HEAD":
            self.validate(method, urlsplit(target).path, reply)
        return reply

    def call(self, method, target, body=None, status=200, **options):
        """The JSON of a reply that must have this status."""
        reply = self.request(method, target, body, **options)
        assert reply.status == status, f"{method} {target} gave {reply.status}, not {status}: {reply.text}"
        return reply.json

    def get(self, target, status=200, **options):
        return self.call("GET", target, None, status, **options)

    def post(self, target, body, status=200, **options):
        return self.call("POST", target, body, status, **options)

    def sparql(self, query, accept="text/csv", **parameters):
        return self.request("GET", "/sparql?" + urlencode({"query": query} | parameters), headers={"Accept": accept})

    def rows(self, query, **options):
        """The first page of an answer, as text."""
        page = self.post("/api/query", {"query": query} | options)
        return [[term and term["value"] for term in row] for row in page["rows"]]

    def validate(self, method, path, reply):
        if not path.startswith("/api/") or path == "/api/openapi.json":
            return
        if not Lavish.openapi:
            Lavish.openapi = self.get("/api/openapi.json")
        schema = {"$ref": "#/components/schemas/Failure"}
        if reply.status == 200:
            paths = Lavish.openapi["paths"]
            route = (
                path if path in paths else next(p for p in paths if re.fullmatch(p.replace("{name}", "[^/]+"), path))
            )
            schema = paths[route][method.lower()]["responses"]["200"]["content"]["application/json"]["schema"]
        jsonschema.Draft202012Validator(schema | {"components": Lavish.openapi["components"]}).validate(reply.json)


class Case(unittest.TestCase):
    """Its workspace `root` is a copy of `workspace`, or empty if that is None. `home` is the folder round it."""

    workspace = ROOT
    maxDiff = None

    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.root = self.home / "workspace"
        self.env = {name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")}
        self.env |= {"PATH": os.environ["PATH"], "HOME": str(self.home), "LC_ALL": "C", "TZ": "UTC"}
        (self.root / "ontologies").mkdir(parents=True)
        for folder in ("ontologies", "wrappers", "queries", "links"):
            if self.workspace and (self.workspace / folder).is_dir():
                shutil.copytree(self.workspace / folder, self.root / folder, dirs_exist_ok=True)

    def serve(self, *options):
        server = Lavish(self.root, self.env, options)
        self.addCleanup(server.stop)
        return server

    def source(self):
        """Another server on loopback, for wrappers to read; see tests/remote/server.py."""
        server = sources.Server()
        self.addCleanup(server.stop)
        return server

    def lavish(self, *arguments, status=0):
        """The command's output and its messages."""
        done = subprocess.run(
            [LAVISH, *arguments],
            cwd=self.root,
            env=self.env,
            text=True,
            capture_output=True,
            timeout=PATIENCE,
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout, done.stderr

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def files(self):
        """All that the user keeps in the workspace."""
        paths = (path for path in self.root.rglob("*") if path.is_file() and ".lavish" not in path.parts)
        return {str(path.relative_to(self.root)): path.read_bytes() for path in paths}
