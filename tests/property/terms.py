"""RDF terms, and the values that generated data and queries draw on."""

import json
from decimal import Decimal
from typing import NamedTuple

EX = "http://example.org/test#"
XSD = "http://www.w3.org/2001/XMLSchema#"
RDF_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
NUMERIC = ("integer", "decimal", "double")

# All are canonical. The pools are small, so that wrappers overlap and conflict and filters find something.
VALUES = {
    "string": [
        "ant",
        "Bee",
        "bee",
        "NA",
        "007",
        "10",
        "9",
        "a,b",
        'say "hi"',
        "O'Neil",
        "Ünï",
        "𝄞<&>",
        "x\ny",
        "5%_\\",
    ],
    "integer": ["0", "1", "2", "-3", "10", "12", "9007199254740993"],
    "decimal": ["0", "1", "1.1", "-0.25", "2.5", "10", "0.3", "1234567890123.000001"],
    # Sums of these are exact, whatever their order.
    "double": ["0", "1", "0.5", "-2.25", "1000", "9.125"],
    "boolean": ["true", "false"],
    "date": ["2020-03-01", "2020-01-03", "1999-12-31", "2024-02-29"],
    # Days apart: within 14 hours, times with and without a zone have no order.
    "dateTime": ["2020-03-01T10:00:00", "2020-03-05T23:59:59Z", "1999-12-31T00:00:00", "2021-06-01T08:30:00+02:00"],
}

# What only RDF sources have. A language-tagged string is written with its tag.
MORE_VALUES = {
    "lang": ["ant@en", "Bee@en", "bee@en-gb", "bee@fr", "Ünï@de", "@en"],
    "float": ["0", "1", "0.5", "-2.25"],
    "token": ["ant", "10"],
}

# Keys that collide if they are joined without encoding, read as numbers, or passed through a double.
KEYS = {
    "string": ["a", "c", "a/b", "b/c", "a-b", "b-c", "1", "001", "11", "ö x", "50%", "a%2Fb", "it's"],
    "integer": ["1", "2", "11", "0", "-1", "9007199254740992", "9007199254740993"],
    "decimal": VALUES["decimal"],
    "date": VALUES["date"],
    "dateTime": VALUES["dateTime"],
}


class Term(NamedTuple):
    kind: str  # "iri", "blank", a datatype's local name, or a language tag with its @
    text: str

    def __str__(self):
        """The term as N-Triples and SPARQL write it."""
        if self.kind == "iri":
            return f"<{self.text}>"
        if self.kind == "blank":
            return f"_:{self.text}"
        quoted = json.dumps(self.text, ensure_ascii=False)
        if self.kind.startswith("@"):
            return quoted + self.kind
        return quoted if self.kind == "string" else f"{quoted}^^<{XSD}{self.kind}>"

    @property
    def is_node(self):
        return self.kind in ("iri", "blank")


TYPE = Term("iri", RDF_TYPE)


def named(name):
    return Term("iri", EX + name)


def some_literal(rng, kind):
    text = rng.choice((VALUES | MORE_VALUES)[kind])
    return Term(text[text.index("@") :], text.partition("@")[0]) if kind == "lang" else Term(kind, text)


def brief(term):
    """The term as a person would write it in a query."""
    if term.kind == "iri" and term.text.startswith(EX):
        return "ex:" + term.text.removeprefix(EX)
    if term.kind in ("integer", "boolean") or (term.kind == "decimal" and "." in term.text):
        return term.text
    return str(term).replace(f"<{XSD}{term.kind}>", f"xsd:{term.kind}")


def plain_number(number):
    """Without an exponent or trailing zeros, which is Oxigraph's canonical form for every numeric type."""
    return format(Decimal(number).normalize() + 0, "f")
