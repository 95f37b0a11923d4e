"""Generated lakes, whose tables have skewed sizes, and whose columns share values in skewed ways."""

import csv
import itertools
import random
from functools import cache
from pathlib import Path

WIDTH, DOMAINS, WORDS = 10, 2000, 50_000
QUERIES, LEAST_QUERY = 500, 10
DIMENSIONS = 100
SYLLABLES = [
    start + vowel + end for start in "bcdfghjklmnprstvwz" for vowel in "aeiou" for end in ("", "", "n", "r", "s")
]

DESCRIPTION = f"""Tables have {WIDTH} columns, and from 20 to 100,000 rows by a power law. A column is a sample of a stretch
of one of {DOMAINS:,} domains of names, codes or integers, whose popularity follows Zipf's law, and up to a fifth of its
values are misspelt or its own."""


@cache
def words() -> list[str]:
    rng = random.Random(1)
    made = dict.fromkeys("".join(rng.choices(SYLLABLES, k=rng.randint(2, 4))) for _ in range(2 * WORDS))
    return list(made)[:WORDS]


class Domain:
    def __init__(self, number: int) -> None:
        self.number, self.rng = number, random.Random(number)
        self.kind = ("names", "codes", "names", "integers", "names")[number % 5]
        self.values: list[str] = []

    def value(self, index: int) -> str:
        if self.kind == "names":
            return " ".join(self.rng.choices(words(), k=1 if self.rng.random() < 0.1 else 2)).title()
        return f"{words()[self.number][:3].upper()}-{index:05}" if self.kind == "codes" else str(self.number**2 + index)

    def stretch(self, start: int, length: int) -> list[str]:
        self.values.extend(map(self.value, range(len(self.values), start + length)))
        return self.values[start : start + length]

    def stray(self, rng: random.Random, value: str) -> str:
        if self.kind != "names":
            return value + str(rng.randrange(1000, 10_000))
        at = rng.randrange(1, len(value))
        return value[:at] + rng.choice("aeiouyxq") + value[at + 1 :]


def column(rng: random.Random, domain: Domain, rows: int) -> list[str]:
    size = rows if rng.random() < 0.6 else round(rows ** rng.uniform(0.5, 1))
    start = min(100_000, int(30 * (rng.paretovariate(0.5) - 1)))
    values = rng.sample(domain.stretch(start, int(size * rng.uniform(1, 2))), size)
    for at in range(int(size * rng.uniform(0, 0.2))):
        values[at] = domain.stray(rng, values[at])
    return list(itertools.islice(itertools.cycle(values), rows))


def write_columns(path: Path, names: list[str], columns: list[list[str]]) -> None:
    with path.open("w", newline="") as out:
        csv.writer(out, lineterminator="\n").writerows([names, *itertools.zip_longest(*columns)])


def make_lake(folder: Path, columns: int) -> None:
    """lake/, and queries.csv, each of whose columns has the values of one that was drawn from the lake."""
    rng = random.Random(columns)
    domains = [Domain(number) for number in range(DOMAINS)]
    popularity = list(itertools.accumulate(1 / (rank + 1) for rank in range(DOMAINS)))
    wanted, queries = set(rng.sample(range(columns), 2 * QUERIES)), []
    for table in range(columns // WIDTH):
        rows = min(100_000, int(20 * rng.paretovariate(1.05)))
        chosen = rng.choices(domains, cum_weights=popularity, k=WIDTH)
        cells = [column(rng, domain, rows) for domain in chosen]
        queries += [list(dict.fromkeys(values)) for at, values in enumerate(cells) if table * WIDTH + at in wanted]
        path = folder / f"lake/{table // 1000:03}/{table:06}.csv"
        path.parent.mkdir(parents=True, exist_ok=True)
        write_columns(path, [f"{words()[domain.number]}_{at}" for at, domain in enumerate(chosen)], cells)
    queries = rng.sample([values for values in queries if len(values) >= LEAST_QUERY], QUERIES)
    write_columns(folder / "queries.csv", [f"q{at}" for at in range(QUERIES)], queries)


def vector_lines(count: int, spread: float) -> list[str]:
    """In clusters of 10 to about 1,000, which lie in a tenth of the dimensions: as with words, there are near
    neighbours and topics. Noise in all dimensions is added, of `spread` times a centre's length."""
    rng = random.Random(count)
    axes = [[rng.gauss(0, 1) for _ in range(DIMENSIONS)] for _ in range(DIMENSIONS // 10)]
    lines: list[str] = []
    while len(lines) < count:
        weights = [rng.gauss(0, len(axes) ** -0.5) for _ in axes]
        topic = [sum(weight * axis[at] for weight, axis in zip(weights, axes, strict=True)) for at in range(DIMENSIONS)]
        centre = [(number + rng.gauss(0, 1)) * 0.5**0.5 for number in topic]
        for _ in range(min(1000, int(10 * rng.paretovariate(1)))):
            lines.append(" ".join(f"{rng.gauss(number, spread):.4f}" for number in centre))
    return rng.sample(lines, count)


def make_small(folder: Path) -> None:
    make_lake(folder, 10_000)
    lines = (f"{word} {numbers}\n" for word, numbers in zip(words(), vector_lines(WORDS, 0.5), strict=True))
    (folder / "words.vec").write_text(f"{WORDS} {DIMENSIONS}\n{''.join(lines)}")
    for name, spread in ("tight", 0.5), ("loose", 1.0):
        (folder / f"{name}.txt").write_text("\n".join(vector_lines(101_000, spread)) + "\n")


def make_usual(folder: Path) -> None:
    make_lake(folder, 100_000)


def make_large(folder: Path) -> None:
    make_lake(folder, 1_000_000)
