"""Every search of a lake against brute force, while its files come, change and go."""

import csv
import io
import math
import random
from collections import Counter
from functools import partial

import lakes
from harness import PropertyTest, Trial

ROUNDED = 0.0011  # scores have three places


class Lake(Trial):
    most_rows = 600

    def __init__(self, seed, name, root):
        self.rng, self.root, self.command, self.seen = random.Random(f"{name} {seed}"), root, "", Counter()
        self.maker, self.tables, self.serial = lakes.Maker(self.rng), {}, 0
        for _ in range(self.rng.choice([5, 40, 120]) if self.most_rows > 100 else self.rng.choice([5, 30])):
            self.put(None)
        self.run("index", str(root / "lake"))

    def put(self, path):
        self.serial += 1
        path = path or f"{self.rng.randrange(3)}/{self.rng.randrange(10**6)}{self.serial}.csv"
        self.tables[path] = self.maker.table(self.most_rows)
        lakes.write_table(self.root / "lake" / path, self.tables[path])

    def rounds(self, count):
        """Changes the lake between them. Half the time it is the search that must notice."""
        for number in range(count):
            yield number
            for path in self.rng.sample(sorted(self.tables), self.rng.randint(0, 2)):
                self.put(path)
            for _ in range(self.rng.randint(0, 3)):
                self.put(None)
            if len(self.tables) > 5 and self.rng.random() < 0.5:
                (self.root / "lake" / (path := self.rng.choice(sorted(self.tables)))).unlink()
                del self.tables[path]
            if self.rng.random() < 0.5:
                self.run("index", str(self.root / "lake"))

    def subject(self, table=None):
        """A table beside the lake, which is mostly a part of one in it."""
        table = table or self.rng.choice(
            [self.maker.table(self.most_rows), *3 * [self.rng.choice(list(self.tables.values()))]]
        )
        lakes.write_table(self.root / "query.csv", table)
        return str(self.root / "query.csv"), table

    def find(self, *arguments):
        printed = self.run("find", *map(str, arguments), "--lake", str(self.root / "lake"))
        rows = list(csv.DictReader(io.StringIO(printed)))
        self.seen.update(answers=1, filled=bool(rows))
        return rows

    def require_top(self, found, scores, most):
        """Those that score alike may come in any order."""
        best = sorted(scores.values(), reverse=True)[:most]
        self.require(len(found) == len(best) == len(dict(found)), f"{len(found)} results, not {len(best)}")
        for (key, score), expected in zip(found, best, strict=True):
            is_right = abs(float(score) - scores.get(key, -1)) < ROUNDED and abs(float(score) - expected) < ROUNDED
            self.require(is_right, f"{key} has {score}, not {scores.get(key)}, where {expected} belongs")


class SmallLake(Lake):
    most_rows = 40


def joins_of(rows):
    return [(row["table"], row["column"], int(row["overlap"])) for row in rows]


def overlaps_are_counted(trial):
    for _ in trial.rounds(12):
        path, table = trial.subject()
        name = trial.rng.choice(list(table))
        values, others = lakes.values_of(table[name]), trial.tables
        if trial.rng.random() < 0.3 and (own := next((at for at, it in others.items() if it is table), None)):
            path, others = (
                trial.rng.choice([own, trial.root / "lake" / own]),
                {at: it for at, it in others.items() if at != own},
            )
        expected, find = lakes.overlaps(others, values), partial(trial.find, "join", path, "--column", name)
        for most in 1, trial.rng.randint(2, 30):
            rows = find("-k", most)
            trial.require(joins_of(rows) == expected[:most], f"{joins_of(rows)} is not {expected[:most]}")
        trial.require(
            all(abs(float(row["containment"]) - int(row["overlap"]) / len(values)) < ROUNDED for row in rows), rows
        )
        percent = trial.rng.choice([0, 10, 30, 50, 70, 90, 100])
        passing = [join for join in expected if 100 * join[2] >= percent * len(values)]
        trial.require(joins_of(find("--threshold", percent / 100, "--exact")) == passing, f"not {passing}")
        trial.require(joins_of(find("--threshold", percent / 100, "-k", 3)) == passing[:3], f"not {passing[:3]}")
        found = joins_of(find("--threshold", percent / 100))
        trial.require(found == [join for join in passing if join in found], f"{found} is not among {passing}")
        trial.seen.update(passing=len(passing), found=len(found))


def check_semantic(trial, describe, compare, threshold, *options):
    path, table = trial.subject()
    name, most = trial.rng.choice(list(table)), trial.rng.choice([1, 3, 10, 1000])
    scores = lakes.semantic_overlaps(trial.tables, lakes.values_of(table[name]), describe, compare, threshold)
    rows = trial.find("join", path, "--column", name, "--semantic", "--threshold", threshold, "-k", most, *options)
    trial.require_top([((row["table"], row["column"]), row["overlap"]) for row in rows], scores, most)
    trial.seen.update(fractions=any(not row["overlap"].endswith(".000") for row in rows))


def spellings_are_matched(trial):
    for _ in trial.rounds(6):
        check_semantic(trial, lakes.spelling, lakes.spelt_alike, trial.rng.choice([0.2, 0.4, 0.5, 0.75, 1]))


def vectors_are_matched(trial):
    centres = [[trial.rng.gauss(0, 1) for _ in range(12)] for _ in range(15)]
    vectors = {
        word: [round(trial.rng.gauss(mean, 0.4), 4) for mean in trial.rng.choice(centres)]
        for word in trial.maker.words[10:]
    }
    lines = [" ".join([word, *map(str, vector)]) for word, vector in vectors.items()]
    (trial.root / "words.vec").write_text("\n".join([f"{len(lines)} 12", *lines][trial.rng.randint(0, 1) :]))
    for number in trial.rounds(4):
        options = ["--vectors", trial.root / "words.vec", *["--exact"][: number % 2]]
        check_semantic(trial, partial(lakes.embed, vectors), lakes.cosine, trial.rng.choice([0.7, 0.85]), *options)


def tables_are_aligned(trial):
    for _ in trial.rounds(5):
        path, table = trial.subject()
        most, unions = trial.rng.choice([1, 4, 1000]), lakes.Unions(trial.tables)
        pairs = trial.find("union", path, "-k", most, "--no-wordnet", "--explain")
        trial.require_top(list({row["table"]: row["score"] for row in pairs}.items()), unions.scores(table), most)
        for side in "column", "match":
            trial.require(len({(row["table"], row[side]) for row in pairs}) == len(pairs), f"a {side} is aligned twice")
        for row in pairs:
            alike = unions.similarity(row["column"], table[row["column"]], row["table"], row["match"])
            trial.require(abs(float(row["similarity"]) - alike) < ROUNDED, f"{row} is not {alike}")


def concepts_are_filled(trial):
    (trial.root / "ontologies").mkdir()
    for _ in trial.rounds(3):
        features = sorted(trial.rng.sample(trial.maker.headers, 3))
        listed = ", ".join(f"<urn:x:{name}>" for name in features)
        (trial.root / "ontologies/a.ttl").write_text(f"<urn:x:Thing> a G:Concept ; G:hasFeature {listed} .")
        scores = lakes.Unions(trial.tables).scores({name: [] for name in features}, ["thing"])
        rows = trial.find("concept", "Thing", "-k", 5, "--no-wordnet")
        trial.require_top([(row["table"], row["score"]) for row in rows], scores, 5)


def surely(value, count):
    return math.tanh(math.atanh(min(abs(value), 1 - count**-2)) - 1.96 / (count - 3) ** 0.5)


def correlations_are_those_of_the_join(trial):
    """These sketches have every key, so the estimates are exact."""
    for _ in trial.rounds(4):
        keys = trial.rng.choices(trial.rng.choice(trial.maker.domains)[:60], k=150)
        target, secret = ([str(trial.rng.randint(0, 99)) for _ in keys] for _ in range(2))
        path, _ = trial.subject({"key": keys, "target": target, "secret": secret})
        expected = lakes.correlations(trial.tables, keys, [target, secret])
        find = partial(trial.find, "correlated", path, "--key", "key", "--target", "target", "--sensitive", "secret")
        rows = find("-k", 1000)
        trial.require({(row["table"], row["column"]) for row in rows} == expected.keys(), f"not {expected}")
        for row in rows:
            by_key = expected[row["table"], row["column"]]
            (value, count), (leak, _) = by_key[row["key"]]
            trial.require(all(surely(value, count) > surely(*other) - ROUNDED for other, _ in by_key.values()), row)
            got = {name: float(row[name]) for name in ("correlation", "sensitive", "low", "high", "score")}
            is_right = abs(got["correlation"] - value) < ROUNDED and abs(got["sensitive"] - leak) < ROUNDED
            trial.require(is_right and int(row["sampled"]) == count, f"{row}: {value} {leak}")
            if abs(value) < 0.9:
                low, high = (math.tanh(math.atanh(value) + sign * 1.96 / (count - 3) ** 0.5) for sign in (-1, 1))
                trial.require(abs(got["low"] - low) + abs(got["high"] - high) < 2 * ROUNDED, f"{row}: {low} {high}")
        scores = [float(row["score"]) for row in rows]
        trial.require(scores == sorted(scores, reverse=True) and find("-k", 2) == rows[:2], "they are out of order")


def words_in(table):
    return {word for name, cells in table.items() for cell in [name, *cells] for word in cell.lower().split()}


def words_are_found(trial):
    for _ in trial.rounds(8):
        words = {
            *trial.rng.sample(trial.maker.words + trial.maker.headers * 5, trial.rng.randint(1, 3)),
            *["7"][: trial.rng.randint(0, 1)],
        }
        counts = {path: count for path, table in trial.tables.items() if (count := len(words & words_in(table)))}
        rows = trial.find(*map(str.upper, sorted(words)), "-k", 1000)
        trial.require({row["table"]: row["matches"].count(";") + 1 for row in rows} == counts, f"not {counts}")
        order = [counts[row["table"]] for row in rows]
        trial.require(order == sorted(order, reverse=True) and trial.find(*sorted(words), "-k", 3) == rows[:3], order)


def topics_lead_to_every_table(trial):
    for _ in trial.rounds(3):
        word = trial.rng.choice(trial.maker.headers)
        for words, tables in (
            ([], trial.tables),
            ([word], [at for at, it in trial.tables.items() if word in words_in(it)]),
        ):
            rows = trial.find("topics", *words)
            trial.require(sorted(row["table"] for row in rows) == sorted(tables), "a table is missing, or there twice")
            for row in rows:
                labels = [set(label.split(", ")) for label in row["topic"].split(" / ") if label not in ("", "others")]
                trial.require(all(label & words_in(trial.tables[row["table"]]) for label in labels), f"{row} misleads")
                trial.seen.update(labels=len(labels))
    trial.run("index", str(trial.root / "lake"))
    before = trial.find("topics")
    trial.run("index", "--force", str(trial.root / "lake"))
    trial.require(trial.find("topics") == before, "the topics depend on how the index was made")


class LakeTest(PropertyTest):
    def test_joins_by_overlap_and_containment(self):
        if seen := self.holds(overlaps_are_counted, 16, Lake):
            self.assertGreater(seen["passing"], 1000)
            self.assertGreaterEqual(seen["found"], 0.99 * seen["passing"])

    def test_joins_by_spelling(self):
        if seen := self.holds(spellings_are_matched, 24, SmallLake):
            self.assertGreater(seen["fractions"], 10)

    def test_joins_by_vectors(self):
        if seen := self.holds(vectors_are_matched, 8, SmallLake):
            self.assertGreater(seen["fractions"], 5)

    def test_unions(self):
        self.holds(tables_are_aligned, 12, SmallLake)

    def test_concepts(self):
        self.holds(concepts_are_filled, 6, SmallLake)

    def test_correlations(self):
        self.holds(correlations_are_those_of_the_join, 8, Lake)

    def test_words(self):
        self.holds(words_are_found, 8, Lake)

    def test_topics(self):
        if seen := self.holds(topics_lead_to_every_table, 8, Lake):
            self.assertGreater(seen["labels"], 500)
