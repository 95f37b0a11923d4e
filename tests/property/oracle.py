"""The independent evaluation: Oxigraph, over the graph that the generator builds."""

import unittest
from collections import defaultdict

from answers import Answer, parse_answer
from terms import EX, XSD, Term
from virtual import virtual_graph

try:
    import pyoxigraph as ox
except ImportError:
    raise unittest.SkipTest("the property tests need pyoxigraph, which scripts/tools installs") from None

PREFIXES = {"ex": EX, "xsd": XSD}


class Oracle:
    def __init__(self, workspace, conflicts):
        self.triples = virtual_graph(workspace, conflicts)
        self.store = ox.Store()
        self.store.load("".join(f"{s} {p} {o} .\n" for s, p, o in self.triples), ox.RdfFormat.N_TRIPLES)

    def has_more_solutions(self, query, limit):
        """Tells without making them all."""
        return any(
            True for _ in self.store.query(f"SELECT * {query.pattern} OFFSET {limit} LIMIT 1", prefixes=PREFIXES)
        )

    def answer(self, query):
        """The whole answer, before OFFSET and LIMIT."""
        results = self.store.query(query.sparql, prefixes=PREFIXES)
        answer = parse_answer(results.serialize(format=ox.QueryResultsFormat.JSON))
        return gather(query, answer) if query.gathered else answer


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


def parse_triples(text):
    """Reads N-Triples, leaving each literal as it is spelt."""
    return [tuple(map(term_of, quad.triple)) for quad in ox.parse(text, ox.RdfFormat.N_TRIPLES)]


def term_of(node):
    if isinstance(node, ox.Literal):
        return Term(node.datatype.value.removeprefix(XSD), node.value)
    return Term("iri" if isinstance(node, ox.NamedNode) else "blank", node.value)
