"""Answers, and whether two are the same: as multisets, up to blank nodes' names, and in order where that is decided."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from decimal import Context, Decimal

from terms import XSD, Term, brief, plain_number

SOME_BLANK = Term("blank", "")
WIDE = Context(prec=60)


@dataclass
class Answer:
    columns: list[str]
    rows: list[tuple[Term | None, ...]]


@dataclass
class Query:
    text: str  # for Lavish
    sparql: str  # for Oxigraph, without the slice
    pattern: str  # the WHERE clause of `sparql`
    order: list[str] = field(default_factory=list)  # the columns of ORDER BY
    offset: int = 0
    limit: int | None = None
    gathered: list[str] = field(default_factory=list)  # a walk's columns marked *
    carriers: int = 0  # how many last columns of `sparql` only serve to group them
    form: str = "SELECT"  # which stands for ASK too; or CONSTRUCT or DESCRIBE
    described: list[Term] = field(default_factory=list)  # by DESCRIBE, besides the nodes that `sparql` selects

    @property
    def is_sliced(self):
        return self.limit is not None or self.offset > 0


def parse_answer(text):
    """Reads SPARQL's JSON results. The answer to an ASK is one empty row, or none."""
    results = json.loads(text)
    if "boolean" in results:
        return Answer([], [()] if results["boolean"] else [])
    columns = results["head"]["vars"]
    return Answer(
        columns, [tuple(parse_term(row.get(name)) for name in columns) for row in results["results"]["bindings"]]
    )


def parse_term(binding):
    if binding is None:
        return None
    if binding["type"] != "literal":
        return Term({"uri": "iri", "bnode": "blank"}[binding["type"]], binding["value"])
    if "xml:lang" in binding:
        return Term("@" + binding["xml:lang"].lower(), binding["value"])
    return rounded(Term(binding.get("datatype", "string").removeprefix(XSD), binding["value"]))


def rounded(term):
    if term.kind in ("double", "float"):
        return Term(term.kind, f"{float(term.text) + 0:.{12 if term.kind == 'double' else 6}g}")
    if term.kind == "decimal":
        # The precision of a quotient is the implementation's choice.
        return Term(term.kind, plain_number(Decimal(term.text).quantize(Decimal("1e-12"), context=WIDE)))
    return term


def roughly(triple):
    return tuple(map(rounded, triple))


def anonymous(row):
    return tuple(SOME_BLANK if term and term.kind == "blank" else term for term in row)


def relabelled(rows):
    """Names each blank node for the rows that it is in, by colour refinement, so that renaming changes nothing."""
    colours = {term: SOME_BLANK for row in rows for term in row if term and term.kind == "blank"}
    for _ in range(4):
        places = defaultdict(list)
        for row in rows:
            coloured = hash(tuple(colours.get(term, term) for term in row))
            for term in colours.keys() & row:
                places[term].append(hash((coloured, tuple(other == term for other in row))))
        colours = {term: Term("blank", f"{hash(tuple(sorted(places[term]))) % 2**32:x}") for term in colours}
    return [tuple(colours.get(term, term) for term in row) for row in rows]


def listing(title, rows):
    lines = ["  ".join(brief(term) if term else "UNDEF" for term in row) for row in rows]
    more = [f"and {len(lines) - 10} more"] if len(lines) > 10 else []
    return "".join(f"{title}: {line}\n" for line in lines[:10] + more)


def surplus(title, rows, others):
    return listing(title, (Counter(rows) - Counter(others)).elements())


def rows_difference(got, expected):
    """Says how two multisets of rows differ; empty if they don't."""
    for view in (lambda rows: list(map(anonymous, rows)), relabelled):
        ours, theirs = view(got), view(expected)
        if difference := surplus("unexpected", ours, theirs) + surplus("missing", theirs, ours):
            return difference
    return ""


def difference(query, got, whole):
    """Says how an answer departs from `whole`, the expected one before OFFSET and LIMIT; empty if it doesn't."""
    if got.columns != whole.columns:
        return f"the columns are {got.columns}, not {whole.columns}\n"
    expected = whole.rows[query.offset :][: query.limit]
    if not query.is_sliced:
        fault = rows_difference(got.rows, expected)
    elif len(got.rows) != len(expected):
        fault = f"{len(got.rows)} rows, not {len(expected)}\n"
    else:
        # Which of several tied rows fall within the slice is open.
        fault = surplus("unexpected", map(anonymous, got.rows), map(anonymous, whole.rows))
    return fault or order_difference([whole.columns.index(name) for name in query.order], got.rows, expected)


def order_difference(keys, got, expected):
    ours, theirs = ([anonymous(row[key] for key in keys) for row in rows] for rows in (got, expected))
    if ours == theirs:
        return ""
    first = next(index for index, (a, b) in enumerate(zip(ours, theirs, strict=True)) if a != b)
    return listing(f"sort keys from row {first}", ours[first:][:4]) + listing("expected", theirs[first:][:4])
