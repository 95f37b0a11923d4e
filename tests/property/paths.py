"""Random property paths, which follow a walk through the graph so that they match."""

import re
from typing import NamedTuple

from terms import TYPE, brief


class Path(NamedTuple):
    operator: str  # "" for a predicate or a negated set, or else one of ^ / | * + ?
    parts: tuple = ()
    text: str = ""

    def __str__(self):
        if not self.operator:
            return self.text
        inner = [f"({part})" if part.operator or part.text[0] == "!" else str(part) for part in self.parts]
        if self.operator in "/|":
            return self.operator.join(inner)
        return "^" + inner[0] if self.operator == "^" else inner[0] + self.operator

    @property
    def has_zero_length(self):
        return self.operator in ("*", "?") or any(part.has_zero_length for part in self.parts)

    def spelt_out(self, start, end, fresh):
        """As section 18.4 evaluates it. Oxigraph drops the duplicates of an alternative or a negated set."""
        if self.operator == "^":
            return self.parts[0].spelt_out(end, start, fresh)
        if self.operator == "|":
            return " UNION ".join(f"{{ {part.spelt_out(start, end, fresh)} }}" for part in self.parts)
        if self.operator == "/":
            middle = f"?{fresh()}"
            return f"{self.parts[0].spelt_out(start, middle, fresh)} {self.parts[1].spelt_out(middle, end, fresh)}"
        if self.text.startswith("!"):
            members = re.sub(r"\ba\b", str(TYPE), self.text).strip("!()").split("|")
            forward, backward = ([m.lstrip("^") for m in members if m.startswith("^") == way] for way in (False, True))
            ways = [(start, f"?{fresh()}", end, forward), (end, f"?{fresh()}", start, backward)]
            return " UNION ".join(
                f"{{ {s} {p} {o} FILTER ({p} NOT IN ({', '.join(iris)})) }}" for s, p, o, iris in ways if iris
            )
        return f"{start} {self} {end} ."


def verb(predicate):
    return "a" if predicate == TYPE else brief(predicate)


class PathMaker:
    def __init__(self, rng, touching):
        self.rng, self.touching = rng, touching

    def make(self, start, depth):
        """A path from `start`, and a term that it probably reaches."""
        rng = self.rng
        operator = rng.choice(["", "/", "|", "|", "*", "+", "?", "^", "!"]) if depth else ""
        if operator in ("", "!"):
            return self.step(start, negated=operator == "!")
        first, end = self.make(start, depth - 1)
        if operator == "^":
            return Path("^", (Path("^", (first,)),)) if first.operator != "/" else inverted_twice(first), end
        if operator not in "/|":
            return Path(operator, (first,)), end
        second, other = self.make(end if operator == "/" else start, depth - 1)
        return Path(operator, (first, second)), other

    def step(self, start, negated):
        rng = self.rng
        triples = self.touching.get(start) or rng.choice(list(self.touching.values()))
        links = [triple for triple in triples if triple[1] != TYPE and triple[2].is_node]
        subject, predicate, target = rng.choice(links if links and rng.random() < 0.7 else triples)
        is_forward = subject == start
        end = target if is_forward else subject
        if not negated:
            link = Path("", text=verb(predicate))
            return link if is_forward else Path("^", (link,)), end
        members = [("" if is_forward else "^") + verb(rng.choice(triples)[1])]
        members += [rng.choice(["", "", "^"]) + verb(rng.choice(triples)[1]) for _ in range(rng.randint(0, 2))]
        is_bare = len(members) == 1 and is_forward and rng.random() < 0.5
        return Path("", text=f"!{members[0]}" if is_bare else f"!({'|'.join(members)})"), end


def inverted_twice(sequence):
    """p/q as ^(^q/^p)."""
    return Path("^", (Path("/", tuple(Path("^", (part,)) for part in reversed(sequence.parts))),))
