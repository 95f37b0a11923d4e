"""Every deterministic function, operator and cast, on the values of a graph, whether they suit it or not."""

from answers import Query, anonymous
from terms import MORE_VALUES, NUMERIC, VALUES, brief, some_literal

UNARY = """STR LANG DATATYPE ABS CEIL FLOOR ROUND STRLEN UCASE LCASE ENCODE_FOR_URI YEAR MONTH DAY HOURS MINUTES
SECONDS TIMEZONE TZ MD5 SHA1 SHA256 SHA384 SHA512 isIRI isURI isBlank isLiteral isNumeric BOUND - + xsd:string
xsd:boolean xsd:integer xsd:decimal xsd:float xsd:double xsd:dateTime xsd:date"""
BINARY = "CONCAT CONTAINS STRSTARTS STRENDS STRBEFORE STRAFTER sameTerm COALESCE"
ORDERINGS = ["?x < ?y", "?x <= ?y", "?x > ?y", "?x >= ?y"]
TAKING_TRUTH = ["!(?x)", "?x && ?y", "?x || ?y", "IF(?x, ?y, 0)"]
FORMS = [
    *ORDERINGS,
    *TAKING_TRUTH,
    *(f"{name}(?x)" for name in UNARY.split()),
    *(f"{name}(?x, ?y)" for name in BINARY.split()),
    *(f"?x {symbol} ?y" for symbol in ("+", "-", "*", "/", "=", "!=")),
    "?x IN (?y, 1)",
    "?x NOT IN (?y, 'ant')",
    "IRI(CONCAT('urn:x:', ENCODE_FOR_URI(?x)))",
    "URI(IF(isIRI(?x), ?x, 'urn:x'))",
    "isBlank(BNODE(MD5(?x)))",
    "STRDT(?x, xsd:token)",
    "STRLANG(?x, 'de-CH')",
    "langMatches(LANG(?x), 'EN')",
    "langMatches(LANG(?x), '*')",
    "SUBSTR(?x, 2)",
    "SUBSTR(?x, 1, 2)",
    r"REGEX(?x, '^\\p{Lu}|e{2}$')",
    "REGEX(?x, 'X . Y | ü', 'isx')",
    "REGEX(?x, STR(?y), 'q')",
    "REPLACE(?x, '([aeiou])(.)', '$2$1', 'i')",
]


def function_tables(rng, triples):
    """Queries with a row for each of some pairs of values, and a column for each form."""
    predicates = sorted({predicate for _, predicate, _ in triples})
    first, second = (brief(rng.choice(predicates)) for _ in range(2))
    others = [brief(some_literal(rng, kind)) for kind in [*VALUES, *MORE_VALUES]]
    columns = " ".join(f"({form} AS ?f{number})" for number, form in enumerate(FORMS))
    for pattern in (
        f"[] {first} ?x . [] {rng.choice([first, first, second])} ?y",
        f"[] {second} ?x VALUES ?y {{ {' '.join(others)} ex:n0 UNDEF }}",
        f"[] ?p ?x VALUES ?y {{ {rng.choice(others)} }}",
    ):
        # Rows are told apart by their values, which two blank nodes would not allow.
        where = f"{{ SELECT DISTINCT ?x ?y {{ {pattern} FILTER (!isBlank(?x) || !BOUND(?y) || !isBlank(?y)) }} }}"
        text = f"SELECT ?x ?y {columns} {where}"
        yield Query(text, text, where)


def is_open(form, x, y, theirs):
    """Whether Oxigraph is no judge here, because it departs from the standard or adds to it."""
    kinds = {term.kind if term else "unbound" for term in (x, y)}
    if form in TAKING_TRUTH:
        # It gives a tagged string no effective boolean value.
        return any(kind.startswith("@") for kind in kinds)
    if form in ORDERINGS:
        # It orders any term with itself, and strings of one language, but no booleans.
        return len(kinds) == 1 and not kinds & {"string", "date", "dateTime", "float", *NUMERIC}
    if form in ("?x * ?y", "?x / ?y"):
        # Its decimals overflow early, and fail for a zero with a fraction.
        return not theirs and kinds <= {"integer", "decimal"} and (y.text != "0" or "*" in form)
    if form in ("?x + ?y", "?x - ?y"):
        return kinds <= {"date", "dateTime"}  # it has durations
    return False


def cell_faults(got, expected):
    """How the tables differ, and the forms that had some value."""
    ours, theirs = ({row[:2]: row[2:] for row in map(anonymous, answer.rows)} for answer in (got, expected))
    if ours.keys() != theirs.keys() or len(got.rows) != len(expected.rows):
        return [f"the pairs of values differ: {ours.keys() ^ theirs.keys()}\n"], set()
    faults, bound = [], set()
    for pair, cells in theirs.items():
        for form, our, their in zip(FORMS, ours[pair], cells, strict=True):
            if is_open(form, *pair, their):
                continue
            if our != their:
                x, y, our, their = (brief(term) if term else "unbound" for term in (*pair, our, their))
                faults.append(f"{form} on {x} and {y} gives {our}, not {their}\n")
            elif our:
                bound.add(form)
    return faults, bound
