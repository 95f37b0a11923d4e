"""A stream of alerts with clusters, skew and drift, and a plain streaming join of it to check answers against."""

import collections
import itertools
import json
import math
import random
from collections.abc import Iterable, Iterator
from pathlib import Path

RECORDS, ERA, WORDS, TEMPLATES, HOSTS = 10_000_000, 500_000, 100_000, 20_000, 5_000
LENGTHS = [(6, 12), (14, 24), (9, 16), (5, 8)]  # of the templates, era by era
START = 1_767_225_600_000  # a record comes each millisecond


def skewed(count: int, exponent: float) -> list[float]:
    return list(itertools.accumulate(rank**-exponent for rank in range(1, count + 1)))


def era(number: int) -> Iterator[str]:
    """Seven in ten titles are a template with a host, and one word in ten changed. Each era has other templates, of
    other lengths, and other words are the common ones."""
    rng = random.Random(number)
    words = [f"w{i:x}" for i in rng.sample(range(WORDS), WORDS)]
    supply = itertools.chain.from_iterable(
        rng.choices(words, cum_weights=weights, k=100_000) for weights in itertools.repeat(skewed(WORDS, 1))
    )
    shortest, longest = LENGTHS[number % len(LENGTHS)]
    templates = [list(itertools.islice(supply, rng.randint(shortest, longest))) for _ in range(TEMPLATES)]
    chosen = rng.choices(templates, cum_weights=skewed(TEMPLATES, 0.6), k=ERA)
    hosts = rng.choices(range(HOSTS), cum_weights=skewed(HOSTS, 1), k=ERA)
    for index, template, host in zip(itertools.count(number * ERA), chosen, hosts):
        change = 0.1 if rng.random() < 0.7 else 1
        title = " ".join([next(supply) if rng.random() < change else word for word in template])
        yield f'{{"id":{index},"ts":{START + index},"severity":{index % 5},"title":"{title} host-{host}"}}\n'


def make(folder: Path) -> None:
    with (folder / "alerts.jsonl").open("w") as file:
        for number in range(RECORDS // ERA):
            file.writelines(era(number))


def plain_join(lines: Iterable[bytes], threshold: float, window: int) -> set[tuple[int, int]]:
    """By length and prefix filters. It knows each word's frequency beforehand."""
    sets = [frozenset(json.loads(line)["title"].split()) for line in lines]
    counts = collections.Counter(itertools.chain.from_iterable(sets))
    index: dict[str, collections.deque[int]] = collections.defaultdict(collections.deque)
    pairs = set()
    for later, words in enumerate(sets):
        candidates: set[int] = set()
        least = math.ceil(threshold * len(words) - 1e-9)
        for word in sorted(words, key=lambda word: (counts[word], word))[: len(words) - least + 1]:
            postings = index[word]
            while postings and postings[0] < later - window:
                postings.popleft()
            candidates.update(postings)
            postings.append(later)
        for earlier in candidates:
            other = sets[earlier]
            if len(other) >= least and (common := len(words & other)) / (len(words) + len(other) - common) >= threshold:
                pairs.add((earlier, later))
    return pairs
