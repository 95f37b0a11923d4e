"""The cases that the W3C's manifests list."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urljoin, urlparse

import pyoxigraph as ox

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
MF = "http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#"
QT = "http://www.w3.org/2001/sw/DataAccess/tests/test-query#"


class Graph:
    def __init__(self, path: Path):
        self.objects = defaultdict(list)
        self.triples = [quad.triple for quad in ox.parse(path=path, base_iri=path.as_uri(), lenient=True)]
        for subject, predicate, value in self.triples:
            self.objects[subject, predicate.value].append(value)

    def all(self, subject, predicate):
        return self.objects.get((subject, predicate), [])

    def one(self, subject, predicate):
        return next(iter(self.all(subject, predicate)), None)

    def instances(self, iri):
        return [s for s, p, o in self.triples if p.value == RDF + "type" and o.value == iri]

    def members(self, cell):
        while cell and cell.value != RDF + "nil":
            yield self.one(cell, RDF + "first")
            cell = self.one(cell, RDF + "rest")


@dataclass
class Case:
    id: str  # its folder and its name in the manifest
    kind: str  # the local name of its class
    query: Path
    data: list[Path] = field(default_factory=list)
    named: list[Path] = field(default_factory=list)  # each is a graph under its own URL
    result: Path | None = None
    is_lax: bool = False  # REDUCED: a row may come fewer times than the result has it

    @property
    def folder(self):
        return self.id.rpartition("/")[0]

    @property
    def is_syntax(self):
        return "Syntax" in self.kind

    @property
    def text(self):
        return self.query.read_text(encoding="utf-8")


def path_of(url: str) -> Path:
    return Path(unquote(urlparse(url).path))


def read_case(manifest: Graph, entry, folder: str) -> Case:
    name = f"{folder}/{entry.value.rpartition('#')[2]}"
    kind, action = manifest.one(entry, RDF + "type").value.removeprefix(MF), manifest.one(entry, MF + "action")
    if "Syntax" in kind:
        return Case(name, kind, path_of(action.value))
    query, data, named = (
        [path_of(node.value) for node in manifest.all(action, QT + role)] for role in ("query", "data", "graphData")
    )
    case = Case(name, kind, query[0], data, named, path_of(manifest.one(entry, MF + "result").value))
    case.is_lax = bool(manifest.one(entry, MF + "resultCardinality"))
    # FROM chooses among the graphs that are there, and the suite leaves it to an engine to fetch them.
    for iri in re.findall(r"\bFROM\s+(?:NAMED\s+)?<([^>]*)>", case.text, re.IGNORECASE):
        case.named.append(path_of(urljoin(case.query.as_uri(), iri)))
    case.named = list(dict.fromkeys(case.named))
    return case


def read_cases(suite: Path) -> Iterator[Case]:
    """Those of every manifest, whether approved or not, but for the protocol's."""
    for path in sorted([*suite.glob("*/*/manifest.ttl"), *suite.glob("*/*/extended-manifest.ttl")]):
        if path.parent.name == "protocol":
            continue
        manifest = Graph(path)
        for subject in manifest.instances(MF + "Manifest"):
            for entry in manifest.members(manifest.one(subject, MF + "entries")):
                yield read_case(manifest, entry, path.parent.relative_to(suite).as_posix())
