"""Generated lakes, and each search done the slow way: by looking at every column."""

import csv
import itertools
import math
import re
import statistics
from collections import Counter

SYLLABLES = [start + vowel for start in "bdgklmnprt" for vowel in "aou"]  # no word made of these is a plural


def make_word(rng):
    return "".join(rng.choices(SYLLABLES, k=rng.randint(2, 4)))


class Maker:
    """A table is a dict of columns, each a list with "" for an empty cell."""

    def __init__(self, rng):
        self.rng = rng
        self.words = sorted({make_word(rng) for _ in range(150)})
        self.headers = sorted({make_word(rng) for _ in range(12)})
        self.domains = [self.domain(kind) for kind in ("names", "names", "names", "codes", "integers")]

    def domain(self, kind):
        if kind == "names":
            names = (" ".join(self.rng.sample(self.words, self.rng.randint(1, 2))) for _ in range(900))
            return list(dict.fromkeys(names))
        return [f"k {number}" if kind == "codes" else str(number) for number in range(1, 900)]

    def misspell(self, value):
        at = self.rng.randrange(len(value))
        if not value[at].isalpha():
            return value
        return self.rng.choice([value.title(), value[:at] + self.rng.choice("aou") + value[at + 1 :]])

    def column(self, rows):
        rng = self.rng
        if rng.random() < 0.2:
            scale = rng.choice([1, 10, 1000])
            return [f"{rng.gauss(scale, scale):.2f}1" for _ in range(rows)]
        start, slips, gaps = int(rng.expovariate(0.1)), rng.choice([0, 0, 0.3]), rng.choice([0, 0, 0.1])
        stretch = rng.choice(self.domains)[start : start + max(1, int(rows * rng.uniform(0.3, 1.5)))]
        values = rng.sample(stretch, rows) if len(stretch) >= rows else rng.choices(stretch, k=rows)
        return [
            "" if rng.random() < gaps else self.misspell(value) if rng.random() < slips else value for value in values
        ]

    def table(self, most_rows):
        rows = min(most_rows, int(4 * self.rng.paretovariate(0.6)))
        table = {name: self.column(rows) for name in self.rng.sample(self.headers, self.rng.randint(1, 5))}
        for cells in table.values():
            cells[0] = cells[0] or self.words[0] * is_text(cells) or "1"
        return table


def write_table(path, table):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="") as out:
        csv.writer(out, lineterminator="\n").writerows([table, *zip(*table.values(), strict=True)])


def values_of(cells):
    return set(cells) - {""}


def is_text(cells):
    return any(cell[:1].isalpha() for cell in cells)


def columns_of(lake):
    """In the order in which ties are settled."""
    return [(path, name, cells) for path in sorted(lake) for name, cells in lake[path].items()]


def best_matching(weights):
    """The greatest sum of a one-to-one choice among {(left, right): weight}, by longest augmenting paths."""
    partners, total = {}, 0
    while True:
        gains = {left: (0, []) for left, _ in weights if left not in partners.values()}
        best, has_changed = (1e-9, None), True
        while has_changed:
            has_changed = False
            for (left, right), weight in weights.items():
                if left not in gains or partners.get(right) == left:
                    continue
                gain, path = gains[left][0] + weight, [*gains[left][1], (left, right)]
                if right not in partners:
                    best = max(best, (gain, path), key=lambda way: way[0])
                elif (gain := gain - weights[partners[right], right]) > gains.get(partners[right], (-math.inf,))[
                    0
                ] + 1e-9:
                    gains[partners[right]], has_changed = (gain, path), True
        if not best[1]:
            return total
        total += best[0]
        partners.update((right, left) for left, right in best[1])


# Joins


def overlaps(lake, values):
    counts = [(path, name, len(values & values_of(cells))) for path, name, cells in columns_of(lake)]
    return sorted((count for count in counts if count[2]), key=lambda count: -count[2])


def spelling(value):
    if not value[0].isalpha():
        return value, {value}
    letters = f" {value.lower().replace(' ', '')} "
    return re.findall(r"\d+", value), {letters[at : at + 3] for at in range(len(letters) - 2)}


def spelt_alike(one, other):
    return len(one[1] & other[1]) / len(one[1] | other[1]) if one[0] == other[0] else 0


def unit(vector):
    length = math.hypot(*vector)
    return [number / length for number in vector]


def embed(vectors, value):
    words = value.lower().split()
    known = all(word in vectors for word in words)
    return (
        unit([sum(numbers) for numbers in zip(*(unit(vectors[word]) for word in words), strict=True)])
        if known
        else None
    )


def cosine(one, other):
    return sum(a * b for a, b in zip(one, other, strict=True)) if one and other else 0


def semantic_overlaps(lake, values, describe, compare, threshold):
    ours, pairs = {value: describe(value) for value in values}, {}
    for other in {cell for _, _, cells in columns_of(lake) for cell in values_of(cells)}:
        theirs = describe(other)
        alike = {value: 1 if value == other else compare(own, theirs) for value, own in ours.items()}
        pairs[other] = {(value, other): weight for value, weight in alike.items() if weight >= threshold}
    weights = {
        (path, name): best_matching({pair: weight for cell in values_of(cells) for pair, weight in pairs[cell].items()})
        for path, name, cells in columns_of(lake)
    }
    return {column: weight for column, weight in weights.items() if weight}


# Correlations


def means_by(keys, cells):
    groups = {}
    for key, cell in zip(keys, cells, strict=True):
        if key and cell:
            groups.setdefault(key, []).append(float(cell))
    return {key: statistics.fmean(numbers) for key, numbers in groups.items()}


def correlation(ours, theirs):
    """With the number of keys; None if they are too few, or a side is constant."""
    keys = sorted(ours.keys() & theirs.keys())
    sides = [[side[key] for key in keys] for side in (ours, theirs)]
    varies = len(keys) >= 4 and all(max(side) - min(side) > 1e-9 for side in sides)
    return (statistics.correlation(*sides), len(keys)) if varies else None


def correlations(lake, keys, targets):
    """For each numeric column, and each key that it may be joined on: the estimate for each target."""
    found = {}
    for path, table in lake.items():
        numeric = {name for name, cells in table.items() if not is_text(cells)}
        shared = {name: len(values_of(keys) & values_of(cells)) for name, cells in table.items() if numeric - {name}}
        joinable = [name for name, count in shared.items() if 2 * count >= max(shared.values())]
        for name, cells in table.items():
            for key in joinable:
                if key == name or is_text(cells):
                    continue
                estimates = [correlation(means_by(keys, target), means_by(table[key], cells)) for target in targets]
                if estimates[0]:
                    found.setdefault((path, name), {})[key] = estimates
    return found


# Unions


def words_of(cells):
    return Counter(word for value in values_of(cells) if value[0].isalpha() for word in value.lower().split())


def spread_of(cells):
    numbers = sorted(float(cell) for cell in cells if cell)
    return [numbers[max(0, math.ceil(step / 16 * len(numbers)) - 1)] for step in range(17)]


def spread_alike(ours, theirs):
    gap = max(abs(sum(a <= point for a in ours) - sum(b <= point for b in theirs)) for point in ours + theirs) / 17
    return max(0, 1 - 2 * gap) if ours[0] <= theirs[8] <= ours[-1] else 0


class Unions:
    """The score that docs/lake.md describes, for headers of one word, and without a source of meaning."""

    def __init__(self, lake):
        self.lake = lake
        self.words = {path: {name: words_of(cells) for name, cells in table.items()} for path, table in lake.items()}
        self.in_values = Counter(word for table in self.words.values() for word in set().union(*table.values()))

    def rarity(self, tables):
        return math.log(1 + (len(self.lake) + 1) / (tables + 1))

    def similarity(self, name, ours, path, other):
        theirs, words = self.lake[path][other], self.words[path][other]
        shared, sizes = len(values_of(ours) & values_of(theirs)), (len(values_of(ours)), len(values_of(theirs)))
        reasons = [0.7 * (name == other)]
        if is_text(ours):
            weights = {word: count**0.5 * self.rarity(self.in_values[word]) for word, count in words_of(ours).items()}
            product = sum(weight * words[word] ** 0.5 for word, weight in weights.items())
            reasons.append(shared / (sizes[0] * min(sizes[1], 4 * (sizes[0] + 1))) ** 0.5)
            reasons.append(product and product / math.hypot(*weights.values()) / words.total() ** 0.5)
        elif values_of(ours):
            reasons.append(0.4 * shared / math.prod(sizes) ** 0.5)
            reasons.append(0 if is_text(theirs) else 0.5 * spread_alike(spread_of(ours), spread_of(theirs)))
        alike = 1 - math.prod(1 - reason for reason in reasons)
        alike /= 2 if values_of(ours) and is_text(ours) != is_text(theirs) else 1
        return alike if alike >= 0.09999 else 0

    def contexts(self, query, title):
        def numbers_of(table):
            return [value for cells in table.values() if not is_text(cells) for value in values_of(cells)]

        words = sum(map(words_of, query.values()), Counter([*query, *title]))
        bags = {path: sum(self.words[path].values(), Counter(list(table))) for path, table in self.lake.items()}
        numbers = {path: Counter(numbers_of(table)) for path, table in self.lake.items()}
        terms = [(count**0.5, word, bags) for word, count in words.items()] + [
            (1, value, numbers) for value in numbers_of(query)
        ]
        terms = [
            (weight * self.rarity(sum(term in bag for bag in among.values())), term, among)
            for weight, term, among in terms
        ]
        length = math.hypot(*(weight for weight, _, _ in terms))
        return {
            path: sum(weight * among[path][term] ** 0.5 for weight, term, among in terms)
            / length
            / (bags[path].total() + numbers[path].total()) ** 0.5
            for path in self.lake
        }

    def scores(self, query, title=()):
        alike = {
            path: {
                (name, other): self.similarity(name, query[name], path, other)
                for name, other in itertools.product(query, table)
            }
            for path, table in self.lake.items()
        }
        weights = {
            name: self.rarity(
                sum(max(alike[path][name, other] for other in table) for path, table in self.lake.items())
            )
            for name in query
        }
        scores = {}
        for path, context in self.contexts(query, title).items():
            matched = best_matching({pair: weights[pair[0]] * value for pair, value in alike[path].items() if value})
            share, widths = matched / sum(weights.values()), len(query) / len(self.lake[path])
            if matched:
                scores[path] = (
                    (3 * share + min(1, context)) / 4 if title else (min(1, share * widths**0.5) + min(1, context)) / 2
                )
        return scores
