"""Two registers of the same made-up businesses, as two offices might have typed them."""

import csv
import datetime
import itertools
import random
from pathlib import Path

SHARED_SHARE = 0.7
SYLLABLES = [start + vowel + end for start in "bcdfghjklmnprstvwz" for vowel in "aeiou" for end in ["", *"lnrst"]]


class Words:
    """By Zipf's law, as names are."""

    def __init__(self, rng: random.Random, count: int) -> None:
        self.words = ["".join(rng.choices(SYLLABLES, k=rng.randint(2, 3))) for _ in range(count)]
        self.weights = list(itertools.accumulate(1 / (rank + 10) for rank in range(count)))

    def draw(self, rng: random.Random, count: int) -> list[str]:
        return rng.choices(self.words, cum_weights=self.weights, k=count)


def make_records(rng: random.Random, count: int) -> list[list[str]]:
    firsts, seconds, streets, towns = (Words(rng, size).draw(rng, count) for size in (5000, 50000, 20000, 3000))
    trades = rng.choices(["bakery", "garage", "books", "textiles", "foods", "tools", "hotel", "transport"], k=count)
    postcodes = {town: rng.randrange(10000, 99900) for town in sorted(set(towns))}
    return [
        [
            f"{first} {second}",
            trade,
            f"{rng.randint(1, 200)} {street} {rng.choice(['street', 'road', 'lane', 'avenue'])}",
            town,
            str(postcodes[town] + rng.randrange(10)),
            str(datetime.date(1950, 1, 1) + datetime.timedelta(rng.randrange(27000))),
            str(rng.randrange(10**8, 10**9)),
        ]
        for first, second, trade, street, town in zip(firsts, seconds, trades, streets, towns, strict=True)
    ]


def mistype(rng: random.Random, text: str) -> str:
    at = rng.randrange(len(text) - 1)
    wrong = rng.choice("0123456789" if text[at].isdigit() else "abcdefghijklmnopqrstuvwxyz")
    replacement = rng.choice([text[at + 1], wrong + text[at + 1], text[at + 1] + text[at], wrong + text[at : at + 2]])
    return text[:at] + replacement + text[at + 2 :]


def retype(rng: random.Random, record: list[str], stranger: list[str]) -> list[str]:
    """Of the cells, 25% get a typo, 10% are lost and 5% have changed altogether."""
    cells = []
    for own, other in zip(record, stranger, strict=True):
        luck = rng.random()
        cells.append(mistype(rng, own) if luck < 0.25 else "" if luck < 0.35 else other if luck < 0.4 else own)
    return cells


def write_registers(folder: Path, rows: int) -> int:
    """Writes left.csv and right.csv, in which the same business has the same id, and gives how many both have."""
    rng = random.Random(1)
    shared = int(rows * SHARED_SHARE)
    records = make_records(rng, 2 * rows - shared)
    with (folder / "left.csv").open("w", newline="") as out:
        writer = csv.writer(out)
        writer.writerow(["id", "name", "trade", "address", "town", "postcode", "founded", "phone"])
        writer.writerows([number, *records[number]] for number in range(rows))
    with (folder / "right.csv").open("w", newline="") as out:
        writer = csv.writer(out)
        writer.writerow(["id", *"abcdefg"])
        for number in rng.sample(range(rows - shared, len(records)), rows):
            writer.writerow([number, *reversed(retype(rng, records[number], rng.choice(records)))])
    return shared
