"""Comparing graphs, or the rows of answers, up to the names of their blank nodes.

A row is a tuple of terms as N-Triples writes them. Rows count as often as they occur.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

Row = tuple[str, ...]
Colours = dict[str, int]


def is_blank(term: str) -> bool:
    return term.startswith("_:")


def coloured(row: Row, colours: Colours) -> tuple[str | int, ...]:
    return tuple(colours.get(term, term) for term in row)


def refine(rows: list[Row], colours: Colours) -> Colours:
    """Gives different colours to blank nodes whose surroundings differ, until that tells no more of them apart."""
    while True:
        places = defaultdict(list)
        for row in rows:
            for position, term in enumerate(row):
                if term in colours:
                    places[term].append(hash((position, coloured(row, colours))))
        finer = {node: hash((colour, *sorted(places[node]))) for node, colour in colours.items()}
        if len(set(finer.values())) == len(set(colours.values())):
            return finer
        colours = finer


def match(left: list[Row], right: list[Row], ours: Colours, theirs: Colours) -> bool:
    ours, theirs = refine(left, ours), refine(right, theirs)
    if Counter(coloured(row, ours) for row in left) != Counter(coloured(row, theirs) for row in right):
        return False
    sizes = Counter(ours.values())
    node = next((node for node, colour in ours.items() if sizes[colour] > 1), None)
    if node is None:
        return len(ours) == len(theirs)
    apart = hash((ours[node], "chosen"))
    candidates = (other for other, colour in theirs.items() if colour == ours[node])
    return any(match(left, right, ours | {node: apart}, theirs | {other: apart}) for other in candidates)


def isomorphic(left: Iterable[Row], right: Iterable[Row]) -> bool:
    sides = list(left), list(right)
    ours, theirs = ({term: 0 for row in rows for term in row if is_blank(term)} for rows in sides)
    return match(*sides, ours, theirs)
