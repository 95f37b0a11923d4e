"""A workspace about people, with a server behind it, and the command run as a user would."""

import csv
import io
import os
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from server import Server

ROOT = Path(__file__).resolve().parents[2]
LAVISH = os.environ.get("LAVISH", str(ROOT / "build/lavish"))
SANITIZERS_NEED = ("SAN_OPTIONS", "LD_LIBRARY_PATH")
PATIENCE = 300  # seconds; only so that a hang ends

# A shell has its background jobs ignore Ctrl-C, which the command would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

PREFIX = "@prefix ex: <http://example.org/> .\n"
ONTOLOGY = """
ex:Person a G:Concept ; G:hasFeature ex:id, ex:name ; ex:playsFor ex:Team .
ex:Team a G:Concept ; G:hasFeature ex:team .
ex:id rdfs:subClassOf sc:identifier ; rdfs:range xsd:integer .
ex:team rdfs:subClassOf sc:identifier .
"""
PERSON = '[ lav:name "id" ; owl:sameAs ex:id ], [ lav:name "name" ; owl:sameAs ex:name ]'
WALK = "Person(id, name); order by ?id"


def people(count, word="p"):
    return [{"id": i, "name": f"{word}{i}"} for i in range(count)]


def rows_of(records):
    return [[str(record["id"]), record["name"]] for record in records]


def table(text):
    return list(csv.reader(io.StringIO(text)))[1:]


class Case(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.root = self.home / "workspace"
        self.env = {name: value for name, value in os.environ.items() if name.endswith(SANITIZERS_NEED)}
        self.env |= {"PATH": os.environ["PATH"], "HOME": str(self.home), "LC_ALL": "C", "TZ": "UTC"}
        self.write("ontologies/people.ttl", PREFIX + ONTOLOGY)
        self.server = self.serve()
        self.routes = self.server.routes

    def serve(self, certificate=None):
        server = Server(certificate)
        self.addCleanup(server.stop)
        return server

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def wrapper(self, settings="", name="people", at="/people", attributes=PERSON, folder="wrappers"):
        """`at` is a path on the server, any other location, or None."""
        location = self.server.url + at if at and at.startswith("/") else at
        parts = [
            f"ex:{name} a S:Wrapper",
            at and f'lav:location "{location}"',
            settings,
            f"S:hasAttribute {attributes}",
        ]
        return self.write(f"{folder}/{name}.trig", PREFIX + " ;\n".join(filter(None, parts)) + " .\n")

    def start(self, *arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
        return subprocess.Popen([LAVISH, *arguments], cwd=self.root, env=self.env, text=True, **pipes, **options)

    def lavish(self, *arguments, status=0, **options):
        """Its output and its messages."""
        with self.start(*arguments, **options) as process:
            try:
                out, err = process.communicate(timeout=PATIENCE)
            finally:
                process.kill()
        self.assertEqual(process.returncode, status, err)
        return out, err

    def assert_has(self, text, *words):
        for word in words:
            self.assertIn(word, text)

    def assert_answer(self, records, *flags, warning=None):
        out, err = self.lavish("query", "-e", WALK, *flags)
        self.assertEqual(table(out), rows_of(records))
        if warning:
            self.assertRegex(err, f"(?s)warning: .*{warning}")
        else:
            self.assertEqual(err, "")

    def assert_refused(self, *words, flags=()):
        out, err = self.lavish("query", "-e", WALK, *flags, status=1)
        self.assertEqual(out, "")
        self.assert_has(err, *words)
        return err

    def state(self):
        return {path.name: path.read_bytes() for path in (self.root / ".lavish/state").iterdir()}
