"""Random streams, and the pairs that a join of them must give, by brute force."""

import csv
import io
import json
import math
import random
from dataclasses import dataclass, field
from fractions import Fraction

START = 1_767_225_600
ODD_WORDS = ["Ärger", "ärger", "DISK", "disk", "a,b", 'say"so', "日本語", "x" * 40, "=1+1"]


@dataclass
class Rule:
    measure: str
    threshold: str
    shingles: int = 0
    window: int | None = None
    lateness: int | None = None
    retain: int | None = None

    def options(self):
        words = ["--on", "v", "--key", "id", "--time", "t", "--measure", self.measure, f"--threshold={self.threshold}"]
        for name in ("shingles", "window", "lateness", "retain"):
            if (value := getattr(self, name)) is not None and (value or name != "shingles"):
                words += [f"--{name}", str(value)]
        return words


@dataclass
class Expected:
    pairs: dict = field(default_factory=dict)
    late: int = 0
    malformed: int = 0


def word_source(rng):
    """Makes near copies of a few titles, which are replaced, with their lengths, as time goes on."""
    vocabulary = [f"w{i}" for i in range(rng.choice([12, 200, 3000]))] + ODD_WORDS

    def word():
        return vocabulary[int(len(vocabulary) * rng.random() ** 3)] if rng.random() < 0.95 else rng.choice(ODD_WORDS)

    def template():
        return [word() for _ in range(rng.randint(1, longest))]

    while True:
        rng.shuffle(vocabulary)
        longest = rng.choice([3, 8, 20])
        templates = [template() for _ in range(60)]
        for _ in range(rng.randint(200, 900)):
            words = [word() if rng.random() < 0.2 else old for old in rng.choice(templates)]
            yield rng.choice([" ", "  ", "\t", "\u00a0"]).join(words + [word()] * rng.randint(0, 1))


def string_source(rng):
    letters = rng.choice(["ab", "abcdeé", "abcdefghijklmnop日😀A"])
    while True:
        longest = rng.choice([4, 9, 16])
        names = [rng.choices(letters, k=rng.randint(1, longest)) for _ in range(80)]
        for _ in range(rng.randint(200, 900)):
            name = list(rng.choice(names))
            for _ in range(rng.randint(0, 3)):
                at = rng.randrange(len(name) + 1)
                name[at : at + rng.randint(0, 1)] = rng.choices(letters, k=rng.randint(0, 1))
            yield "".join(name)


def vector_source(rng):
    """Whole numbers now and then, so that many pairs are right on the threshold, and far from the origin."""
    dimensions, digits = rng.choice([1, 2, 3, 9, 20]), rng.choice([0, 3])
    offset = rng.choice([0, 0, 10**9])
    while True:
        centres = [[rng.uniform(-40, 40) for _ in range(dimensions)] for _ in range(rng.choice([1, 5, 40]))]
        for _ in range(rng.randint(200, 900)):
            centre = centres[int(len(centres) * rng.random() ** 2)]
            yield [offset + round(rng.gauss(x, 3 / math.sqrt(dimensions)), digits) for x in centre]


SOURCES = {"jaccard": word_source, "edit": string_source, "cosine": vector_source, "euclidean": vector_source}
THRESHOLDS = {
    "jaccard": ["0.3", "0.5", "0.6", "0.75", "0.8", "1"],
    "edit": ["0", "1", "2", "3"],
    "cosine": ["0.9", "0.999", "0.99999", "1"],
    "euclidean": ["0", "1", "2.5", "3"],
}


def random_rule(rng, measure):
    window = rng.choice([None, 40, 150, 300])
    return Rule(
        measure,
        rng.choice(THRESHOLDS[measure]),
        shingles=rng.choice([0, 0, 2, 4]) if measure == "jaccard" else 0,
        window=window,
        lateness=rng.choice([None, 0, 10, 100]),
        retain=rng.choice([None, None, 90]) if window else 200,
    )


def random_streams(rng, measure, width, count):
    """Lists of records, about one a second in all, of which some are out of order and a few lack a field."""
    streams = [[] for _ in range(width)]
    for number, value in zip(range(count), SOURCES[measure](rng), strict=False):
        delay = rng.choice([3, 30, 200]) * rng.random() if rng.random() < 0.1 else 0
        record = {"id": f"r{number}", "t": START + number - int(delay), "v": value}
        if rng.random() < 0.01:
            del record[rng.choice(["id", "t", "v"])]
        rng.choice(streams).append(record)
    return streams


def as_json(records):
    return "".join(json.dumps(record, ensure_ascii=len(record) % 2 == 0) + "\n" for record in records)


def as_csv(records):
    text = io.StringIO()
    writer = csv.DictWriter(text, ["id", "t", "v"])
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


def tokens(text, shingles):
    words = text.lower().split()
    joined = " ".join(words)
    return {joined[at : at + shingles] for at in range(max(1, len(joined) - shingles + 1))} if shingles else set(words)


def edits(a, b, most):
    if abs(len(a) - len(b)) > most or len(set(a) ^ set(b)) > 2 * most:
        return most + 1
    row = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        above, row = row, [i]
        for j, y in enumerate(b):
            row.append(min(above[j] + (x != y), above[j + 1] + 1, row[j] + 1))
        if min(row) > most:
            break
    return row[-1]


def dot(a, b):
    total = 0.0
    for x, y in zip(a, b, strict=True):
        total += float(x) * float(y)
    return total


def scorer(rule):
    """A function from two values to their score if they pass, and otherwise None."""
    exact, limit = Fraction(rule.threshold), float(rule.threshold)

    def jaccard(a, b):
        common, either = len(a & b), len(a | b)
        return common / either if common * exact.denominator >= exact.numerator * either else None

    def edit(a, b):
        return distance if (distance := edits(a, b, int(limit))) <= limit else None

    def cosine(a, b):
        return score if (score := min(1, dot(a, b) / math.sqrt(dot(a, a) * dot(b, b)))) >= limit else None

    def euclidean(a, b):
        gaps = [x - y for x, y in zip(a, b, strict=True)]
        return distance if (distance := math.sqrt(dot(gaps, gaps))) <= limit else None

    return {"jaccard": jaccard, "edit": edit, "cosine": cosine, "euclidean": euclidean}[rule.measure]


def on_time(records, rule, expected):
    usual = math.inf if rule.window is None else min(rule.window, 60)
    lateness, newest = usual if rule.lateness is None else rule.lateness, -math.inf
    for record in records:
        if "t" not in record:
            expected.malformed += 1
        elif record["t"] < newest - lateness:
            expected.late += 1
        else:
            newest = max(newest, record["t"])
            yield record


def in_order(streams):
    """Of the streams' next records, always the earliest."""
    waiting = [list(reversed(records)) for records in streams]
    while any(waiting):
        index = min((records[-1]["t"], index) for index, records in enumerate(waiting) if records)[1]
        yield index, waiting[index].pop()


def brute_force(streams, rule):
    expected, score_of, seen = Expected(), scorer(rule), []
    for stream, record in in_order([list(on_time(records, rule, expected)) for records in streams]):
        value = record.get("v")
        if "id" not in record or not value or (rule.measure == "cosine" and not any(value)):
            expected.malformed += 1
            continue
        value = tokens(value, rule.shingles) if rule.measure == "jaccard" else value
        for other_stream, other, other_value in seen[-rule.retain :] if rule.retain else seen:
            if other_stream == stream and len(streams) > 1:
                continue
            if rule.window is not None and abs(other["t"] - record["t"]) > rule.window:
                continue
            if (score := score_of(other_value, value)) is not None:
                keys = other["id"], record["id"]
                expected.pairs[keys if other_stream <= stream else keys[::-1]] = score
        seen.append((stream, record, value))
    return expected


def differences(rows, expected):
    """What is wrong with rows of left, right and score; nothing if they are just the expected pairs."""
    found = {(left, right): float(score) for left, right, score in rows}
    return {
        name: sorted(pairs)[:5]
        for name, pairs in {
            "repeated": [len(rows) - len(found)] if len(rows) > len(found) else [],
            "missing": expected.pairs.keys() - found.keys(),
            "extra": found.keys() - expected.pairs.keys(),
            "scored wrongly": [
                pair for pair, score in found.items() if abs(expected.pairs.get(pair, score) - score) > 1e-6
            ],
        }.items()
        if pairs
    }


def seeded(seed, *labels):
    return random.Random(repr((seed, *labels)))
