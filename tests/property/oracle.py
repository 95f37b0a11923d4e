"""The independent evaluation: Oxigraph, over the graph that the generator builds."""

import re
import unittest
from collections import defaultdict

from answers import Answer, parse_answer, roughly
from terms import EX, XSD, Term

try:
    import pyoxigraph as ox
except ImportError:
    raise unittest.SkipTest("the property tests need pyoxigraph, which scripts/tools installs") from None

PREFIXES = {"ex": EX, "xsd": XSD}


class Oracle:
    def __init__(self, triples, named=None, rename=str):
        """`rename` puts in a query's text the IRIs under which linked instances are in the graph."""
        self.triples, self.rename = triples, rename
        self.store = ox.Store()
        graphs = {"": triples} | (named or {})
        quads = "".join(f"{s} {p} {o} {name} .\n" for name, graph in graphs.items() for s, p, o in graph)
        self.store.load(quads, ox.RdfFormat.N_QUADS)

    def has_more_solutions(self, query, limit):
        """Tells without making them all."""
        beyond = self.rename(f"SELECT * {query.pattern} OFFSET {limit} LIMIT 1")
        return any(True for _ in self.store.query(beyond, prefixes=PREFIXES))

    def answer(self, query):
        """The whole answer, before OFFSET and LIMIT."""
        results = self.store.query(self.rename(without_bound(query.sparql)), prefixes=PREFIXES)
        if query.form == "CONSTRUCT":
            return graph_answer({tuple(map(term_of, triple)) for triple in results})
        if query.form == "DESCRIBE":
            return graph_answer(self.description([term_of(node) for row in results for node in row if node], query))
        answer = parse_answer(results.serialize(format=ox.QueryResultsFormat.JSON))
        return gather(query, answer) if query.gathered else answer

    def description(self, nodes, query):
        """Their own triples, and those of the blank nodes that they reach."""
        default = self.store.quads_for_pattern(None, None, None, ox.DefaultGraph())
        triples, nodes = [tuple(map(term_of, quad.triple)) for quad in default], {*nodes, *query.described}
        while reached := {o for s, _, o in triples if s in nodes and o.kind == "blank"} - nodes:
            nodes |= reached
        return [triple for triple in triples if triple[0] in nodes]


def without_bound(sparql):
    """Oxigraph 0.5 decides BOUND beforehand, and takes an IF to be bound even where its test fails."""
    return re.sub(r"BOUND\((\?\w+)\)", r"COALESCE(isLiteral(\1) || !isLiteral(\1), false)", sparql)


def graph_answer(triples):
    return Answer(["s", "p", "o"], list(map(roughly, triples)))


def gather(query, answer):
    """A walk's `f*`, whose values the query gives as text. GROUP_CONCAT would leave their order open."""
    columns = answer.columns[: len(answer.columns) - query.carriers]
    places = [columns.index(name) for name in query.gathered]
    groups = defaultdict(list)
    for row in answer.rows:
        groups[tuple(term for place, term in enumerate(row) if place not in places)].append(row)

    def cell(rows, place):
        if place not in places:
            return rows[0][place]
        texts = sorted({row[place].text for row in rows if row[place]})
        return Term("string", ", ".join(texts)) if texts else None

    return Answer(columns, [tuple(cell(rows, place) for place in range(len(columns))) for rows in groups.values()])


def parse_triples(text, syntax="ntriples"):
    """Leaves each literal as it is spelt."""
    quads = ox.parse(text, ox.RdfFormat.TURTLE if syntax == "turtle" else ox.RdfFormat.N_TRIPLES)
    return [tuple(map(term_of, quad.triple)) for quad in quads]


def term_of(node):
    if isinstance(node, ox.Literal):
        return Term(f"@{node.language}" if node.language else node.datatype.value.removeprefix(XSD), node.value)
    return Term("iri" if isinstance(node, ox.NamedNode) else "blank", node.value)
