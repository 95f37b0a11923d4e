"""Reading N-Quads into rows of terms, each spelt in one way."""

import re

from isomorphism import Row

XSD = "http://www.w3.org/2001/XMLSchema#"
TERM = r'<[^>]*>|_:[^\s<"]*[^\s<".]|"(?:[^"\\]|\\.)*"(?:@[A-Za-z0-9-]+|\^\^<[^>]*>)?'
STATEMENT = re.compile(rf"\s*({TERM})\s*({TERM})\s*({TERM})\s*({TERM})?\s*\.\s*(?:#.*)?")
ESCAPE = re.compile(r"\\(?:u([0-9A-Fa-f]{4})|U([0-9A-Fa-f]{8})|(.))")
LETTERS = {"t": "\t", "b": "\b", "n": "\n", "r": "\r", "f": "\f"}


def unescape(escape: re.Match[str]) -> str:
    digits = escape[1] or escape[2]
    return chr(int(digits, 16)) if digits else LETTERS.get(escape[3], escape[3])


def respell(term: str) -> str:
    """R2RML (section 10.2) lets a processor choose how it writes a double, so those are compared by value."""
    if not term.startswith('"'):
        return ESCAPE.sub(unescape, term)
    text, _, rest = term[1:].rpartition('"')
    text = ESCAPE.sub(unescape, text)
    if rest == f"^^<{XSD}double>":
        text = repr(float(text))
    return f'"{text}"' + (rest.lower() if rest.startswith("@") else rest.removesuffix(f"^^<{XSD}string>"))


def read(text: str) -> list[Row]:
    """A row has three terms, and a fourth if it is in a named graph."""
    rows = []
    for line in text.split("\n"):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        statement = STATEMENT.fullmatch(line)
        if not statement:
            raise ValueError(f"not N-Quads: {line}")
        rows.append(tuple(respell(term) for term in statement.groups() if term))
    return rows
