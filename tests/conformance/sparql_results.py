"""Reading results, and comparing them: as multisets, up to blank nodes' names, and in order where that is decided."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation
from pathlib import Path

import pyoxigraph as ox

from isomorphism import Row, is_blank, isomorphic
from sparql_cases import Case, Graph

RS = "http://www.w3.org/2001/sw/DataAccess/tests/result-set#"
NUMBER = re.compile(r'"(.*)"(\^\^<http://www.w3.org/2001/XMLSchema#(?:integer|decimal|float|double)>)')
FORMATS = {".srx": "xml", ".srj": "json", ".tsv": "tsv", ".csv": "csv"}


@dataclass
class Result:
    """The answer to an ASK is one row with its truth, and a graph has a row for each triple."""

    columns: list[str]
    rows: list[Row]
    format: str  # in which to ask for it


def spelt(term) -> str:
    return "" if term is None else str(term)


def read_text(text: bytes, form: str) -> Result:
    if form == "csv":
        header, *rows = csv.reader(io.StringIO(text.decode(), newline=""))
        return Result(header, list(map(tuple, rows)), form)
    if form in ("ntriples", "turtle"):
        syntax = ox.RdfFormat.TURTLE if form == "turtle" else ox.RdfFormat.N_TRIPLES
        return Result(["s", "p", "o"], [tuple(map(str, quad.triple)) for quad in ox.parse(text, syntax)], form)
    results = ox.parse_query_results(text, getattr(ox.QueryResultsFormat, form.upper()))
    if isinstance(results, ox.QueryBoolean):
        return Result(["ASK"], [(str(bool(results)).lower(),)], form)
    return Result([name.value for name in results.variables], [tuple(map(spelt, row)) for row in results], form)


def read_result_set(graph: Graph, node) -> Result:
    if truth := graph.one(node, RS + "boolean"):
        return Result(["ASK"], [(truth.value,)], "json")
    columns, rows = [name.value for name in graph.all(node, RS + "resultVariable")], []
    for solution in graph.all(node, RS + "solution"):
        bindings = graph.all(solution, RS + "binding")
        values = {graph.one(each, RS + "variable").value: graph.one(each, RS + "value") for each in bindings}
        index = graph.one(solution, RS + "index")
        rows.append((int(index.value) if index else 0, tuple(spelt(values.get(name)) for name in columns)))
    return Result(columns, [row for _, row in sorted(rows, key=lambda pair: pair[0])], "json")


def read_expected(path: Path) -> Result:
    if path.suffix in FORMATS:
        return read_text(path.read_bytes(), FORMATS[path.suffix])
    graph = Graph(path)
    if sets := graph.instances(RS + "ResultSet"):
        return read_result_set(graph, sets[0])
    return Result(["s", "p", "o"], [tuple(map(str, triple)) for triple in set(graph.triples)], "ntriples")


def by_value(term: str) -> str:
    number = NUMBER.fullmatch(term)
    try:
        return f'"{Decimal(number[1]).normalize():f}"{number[2]}' if number else term
    except InvalidOperation:
        return term


def with_computed_numbers_by_value(case: Case, result: Result) -> Result:
    """The standard gives the value and the type of a computed number, but not its digits: 2.0 may be written 2."""
    computed = [re.search(rf"\bAS\s+[?$]{name}\b", case.text, re.IGNORECASE) for name in result.columns]
    rows = [tuple(by_value(t) if free else t for t, free in zip(row, computed, strict=True)) for row in result.rows]
    return replace(result, rows=rows)


def sort_columns(case: Case, columns: list[str]) -> list[int]:
    """Those whose order is decided: the keys of the last ORDER BY, or all if it sorts by anything else."""
    clause = re.match(r"(?is).*ORDER\s+BY([^{}]*?)(?:LIMIT|OFFSET|VALUES|$)", case.text)
    if not clause or "}" in re.split(r"(?i)VALUES", case.text[clause.end(1) :])[0]:
        return []
    keys = re.sub(r"(?i)(?:ASC|DESC)\s*\(\s*([?$]\w+)\s*\)", r" \1 ", clause[1]).split()
    plain = all(key[0] in "?$" and key[1:] in columns for key in keys)
    return [columns.index(key[1:]) for key in keys] if plain else list(range(len(columns)))


def anonymous(rows: list[Row]) -> list[Row]:
    return [tuple("_:" if is_blank(term) else term for term in row) for row in rows]


def rows_difference(got: list[Row], expected: list[Row]) -> str | None:
    if isomorphic(got, expected):
        return None
    ours, theirs = Counter(anonymous(got)), Counter(anonymous(expected))
    lines = [f"unexpected {row}" for row in (ours - theirs).elements()][:5]
    lines += [f"missing {row}" for row in (theirs - ours).elements()][:5]
    return "".join(f"\n  {line}" for line in lines) or "the blank nodes are shared in another way"


def difference(case: Case, got: Result, expected: Result) -> str | None:
    if sorted(got.columns) != sorted(expected.columns):
        return f"the columns are {got.columns}, not {expected.columns}"
    rows = [tuple(row[got.columns.index(name)] for name in expected.columns) for row in got.rows]
    if case.is_lax:
        return rows_difference(list(set(rows)), list(set(expected.rows)))
    if fault := rows_difference(rows, expected.rows):
        return fault
    keys = [] if expected.format == "ntriples" else sort_columns(case, expected.columns)
    ours, theirs = (anonymous([tuple(row[key] for key in keys) for row in side]) for side in (rows, expected.rows))
    return None if ours == theirs else f"the order is {ours}, not {theirs}"
