"""Random SPARQL expressions that suit the types of the variables in scope.

Every operation is in parentheses, because Oxigraph groups `a - b - c` from the right.
"""

from typing import NamedTuple

from terms import MORE_VALUES, NUMERIC, VALUES, Term, brief, some_literal

NODE, ANY = "node", "any"


class Variable(NamedTuple):
    kind: str  # a datatype, NODE or ANY
    certain: bool = True  # bound in every solution
    witness: Term | None = None  # a value that it probably takes


# For each kind of operand x: expressions, and their kinds. c is a constant or a variable of the same kind.
ANY_VALUES = [("STR({x})", "string"), ("DATATYPE({x})", NODE), ("COALESCE({x}, 'none')", ANY), ("{x}", ANY)]
NUMBER_VALUES = [
    ("({x} + {c})", None),
    ("({x} - {c})", None),
    # Only by whole numbers: in Oxigraph, a decimal zero times a fraction is an error.
    ("({x} * 3)", None),
    ("(-({x}))", None),
    ("ABS({x})", None),
    ("FLOOR({x})", None),
    ("CEIL({x})", None),
    ("ROUND({x})", None),
]
DATE_VALUES = [("YEAR({x})", "integer"), ("MONTH({x})", "integer"), ("DAY({x})", "integer")]
COMMON_VALUES = [("COALESCE({x}, {c})", None), ("STR({x})", "string"), ("{x}", None)]
FUNCTIONS = {
    "string": [
        ("UCASE({x})", None),
        ("LCASE({x})", None),
        ("STRLEN({x})", "integer"),
        ("CONCAT({x}, '-', {c})", None),
        ("SUBSTR({x}, 2, 2)", None),
        ("STRBEFORE({x}, 'e')", None),
        ("STRAFTER({x}, 'a')", None),
        ("REPLACE({x}, '[aeiou]+', '_')", None),
        ("ENCODE_FOR_URI({x})", None),
        ("xsd:integer({x})", "integer"),
        ("xsd:decimal({x})", "decimal"),
        ("MD5({x})", None),
        ("STRLANG({x}, 'en')", "lang"),
        ("STRDT({x}, xsd:token)", ANY),
        ("IRI(CONCAT('http://example.org/shared/', ENCODE_FOR_URI({x})))", NODE),
    ],
    "lang": [("LANG({x})", "string"), ("UCASE({x})", None), ("SUBSTR({x}, 2)", None), ("CONCAT({x}, {c})", ANY)],
    "integer": [*NUMBER_VALUES, ("({x} / 4)", "decimal"), ("({x} + 0.5)", "decimal"), ("xsd:string({x})", "string")],
    "decimal": [*NUMBER_VALUES, ("({x} / 2)", None), ("xsd:integer({x})", "integer")],
    # Negation and rounding up can give -0, which is equal to 0 but another term, so their order is open.
    "double": [("({x} + {c})", None), ("({x} * 2)", None), ("({x} / 4)", None), ("ABS({x})", None)],
    "boolean": [("(!({x}))", None), ("IF({x}, 1, 'no')", ANY)],
    "date": DATE_VALUES,
    "dateTime": [*DATE_VALUES, ("HOURS({x})", "integer"), ("TZ({x})", "string")],
}

# Terms of different kinds are never compared with = or !=: the standard makes that an error, and Oxigraph false.
TERM_TESTS = ["isIRI({x})", "isBlank({x})", "isLiteral({x})", "isNumeric({x})", "sameTerm({x}, {c})"]
EQUALITY_TESTS = ["({x} = {c})", "({x} != {c})", "({x} IN ({c}, {d}))", "({x} NOT IN ({c}))"]
ORDER_TESTS = [*EQUALITY_TESTS, "({x} < {c})", "({x} <= {c})", "({x} > {c})", "({x} >= {c})"]
STRING_TESTS = ["CONTAINS({x}, 'e')", "STRSTARTS({x}, {c})", "STRENDS({x}, 't')", "REGEX({x}, '^[a-n]', 'i')"]
TESTS = {
    "string": ORDER_TESTS + STRING_TESTS,
    **dict.fromkeys(NUMERIC, (*ORDER_TESTS, "({x} > 1)", "({x} <= 2.5)", "({x} = 1e0)", "{x}")),
    "lang": [*EQUALITY_TESTS, *STRING_TESTS, "langMatches(LANG({x}), 'en')"],
    # Oxigraph doesn't order booleans with <.
    "boolean": [*EQUALITY_TESTS, "{x}"],
    "date": ORDER_TESTS,
    "dateTime": ORDER_TESTS,
    NODE: [*EQUALITY_TESTS, *TERM_TESTS, "CONTAINS(STR({x}), '1')"],
    ANY: [*TERM_TESTS, "({x} > 1)", "({x} < 'b')", "(DATATYPE({x}) = xsd:integer)", "(STRLEN(STR({x})) > 2)"],
}


def kind_of(term):
    kind = "lang" if term.kind.startswith("@") else term.kind
    return NODE if term.is_node else kind if kind in TESTS else ANY


def constant(rng, variable):
    witness = variable.witness
    if witness and witness.kind != "blank" and (variable.kind not in VALUES or rng.random() < 0.6):
        return brief(witness)
    if variable.kind in VALUES | MORE_VALUES:
        return brief(some_literal(rng, variable.kind))
    return "<urn:lavish:id:Ant/1>"


def fill_in(rng, scope, form, text, variable):
    peers = [f"?{name}" for name, other in scope.items() if other.kind == variable.kind and f"?{name}" != text]
    other = rng.choice(peers) if peers and rng.random() < 0.4 else constant(rng, variable)
    return form.format(x=text, c=other, d=constant(rng, Variable(variable.kind)))


def some_variable(rng, scope):
    name = rng.choice(list(scope))
    return f"?{name}", scope[name]


def value(rng, scope, depth=2):
    """An expression, and what it gives. Any may be an error, so none is certain."""
    text, variable = value(rng, scope, depth - 1) if depth > 1 and rng.random() < 0.3 else some_variable(rng, scope)
    if depth > 1 and rng.random() < 0.2:
        test = condition(rng, scope, 1)
        if rng.random() < 0.4:
            return f"({test} && true)", Variable("boolean", False)
        return f"IF({test}, {text}, {constant(rng, variable)})", Variable(variable.kind, False)
    form, kind = rng.choice(FUNCTIONS[variable.kind] + COMMON_VALUES if variable.kind in FUNCTIONS else ANY_VALUES)
    return fill_in(rng, scope, form, text, variable), Variable(kind or variable.kind, False)


def condition(rng, scope, depth=2):
    roll = rng.random()
    if depth > 1 and roll < 0.25:
        return (
            f"({condition(rng, scope, depth - 1)} {rng.choice(['&&', '||', '||'])} {condition(rng, scope, depth - 1)})"
        )
    if depth > 1 and roll < 0.35:
        return f"(!{condition(rng, scope, depth - 1)})"
    text, variable = some_variable(rng, scope)
    if not variable.certain and rng.random() < 0.4:
        return rng.choice([f"BOUND({text})", f"(!BOUND({text}))"])
    if rng.random() < 0.3:
        text, variable = value(rng, scope, 1)
    return fill_in(rng, scope, rng.choice(TESTS[variable.kind]), text, variable)


def ordering(rng, scope):
    """Some variables to sort by, and the keys as ORDER BY writes them.

    Blank nodes have no order among themselves, so only the last may be a node. Nor have literals of different types.
    """
    literals = [name for name, variable in scope.items() if variable.kind in VALUES]
    nodes = [name for name, variable in scope.items() if variable.kind == NODE]
    names = rng.sample(literals, min(len(literals), rng.randint(1, 2)))
    if nodes and rng.random() < 0.4:
        names.append(rng.choice(nodes))
    return names, " ".join(rng.choice([f"?{name}", f"DESC(?{name})"]) for name in names)
