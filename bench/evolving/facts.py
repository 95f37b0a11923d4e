"""The truth about a random source: its features, and its instances before and after a change."""

import random
import uuid
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

Instance = dict[str, Any]  # by the feature's name; None where a value is missing

LEAST_SHARED = 50
LEAST_OF_A_CODE = 7  # among the shared instances, so that a few updates can't hide what it stands for
SYLLABLES = ["al", "ber", "ca", "do", "en", "fi", "gar", "ho", "is", "jo", "ka", "lu", "mar", "nö", "ri", "sé", "tu"]
WORDS = [
    "the",
    "old",
    "quick",
    "river",
    "stone",
    "market",
    "north",
    "light",
    "R&D",
    "of",
    "paper",
    '"new"',
    "it's",
    "a,",
]
TAGS = ["sale", "new", "fragile", "bulk", "import", "gift", "local", "rare", "used", "eco"]
CODE_SETS = {
    "status": ["open", "closed", "pending", "cancelled"],
    "size": ["small", "medium", "large"],
    "side": ["left", "right"],
    "colour": ["red", "green", "blue", "yellow", "white", "purple"],
    "tier": ["gold", "silver", "bronze", "trial", "free"],
    "channel": ["web", "phone", "store"],
}
NAMES = {
    "integer": ["stock", "visits", "weight", "duration", "score", "capacity", "distance", "points", "load"],
    "decimal": ["price", "height", "volume", "balance", "speed", "depth", "area", "power", "mass"],
    "boolean": ["active", "verified", "public", "insured", "archived", "featured"],
    "date": ["born", "joined", "expires", "opened", "due", "shipped"],
    "time": ["created", "updated", "seen", "synced", "started", "ended"],
    "name": ["owner", "author", "contact", "manager", "driver", "buyer"],
    "text": ["note", "summary", "comment", "title", "remark", "motto"],
    "list": ["tags", "labels", "topics", "badges", "traits", "marks"],
    "code": list(CODE_SETS),
}
TYPES = {"integer": "integer", "decimal": "decimal", "boolean": "boolean", "date": "date", "time": "dateTime"}


@dataclass(frozen=True)
class Feature:
    name: str
    kind: str  # one of NAMES, or "word"
    draw: Callable[[], Any]
    role: str = ""  # "key", or "foreign" for the key of the related concept
    codes: tuple[Any, ...] = ()  # all of its values, if they are few
    follows: str = ""  # the feature that it makes a pair with; they are missing together
    resembles: str = ""  # the feature whose value it has in half of the instances

    @property
    def datatype(self) -> str:
        return TYPES.get(self.kind, "string")


def word(rng: random.Random) -> str:
    return "".join(rng.choices(SYLLABLES, k=rng.randint(2, 4))).title()


def measure(rng: random.Random, places: int) -> Callable[[], Any]:
    low = rng.choice([10, 40, 150, 1000]) * 10**places
    high = low * rng.choice([3, 10, 50])
    return lambda: Decimal(rng.randint(low, high)).scaleb(-places)


def feature_of(rng: random.Random, kind: str, name: str) -> Feature:
    if kind in ("code", "boolean"):
        codes = tuple(CODE_SETS[name]) if kind == "code" else (True, False)
        weights = [rng.uniform(1, 2.5) for _ in codes]
        return Feature(name, kind, lambda: rng.choices(codes, weights)[0], codes=codes)
    draws: dict[str, Callable[[], Any]] = {
        "integer": measure(rng, 0),
        "decimal": measure(rng, rng.randint(1, 2)),
        "date": lambda: date(1975, 1, 1) + timedelta(days=rng.randrange(18_000)),
        "time": lambda: datetime.fromisoformat("2015-01-01") + timedelta(seconds=rng.randrange(300_000_000)),
        "name": lambda: f"{word(rng)} {word(rng)}",
        "word": lambda: word(rng),
        "text": lambda: " ".join([word(rng), *rng.choices(WORDS, k=rng.randint(2, 9))]) + ".",
        "list": lambda: rng.sample(TAGS, rng.randint(1, 4)),
    }
    return Feature(name, kind, draws[kind])


def key_features(rng: random.Random) -> list[Feature]:
    """Their draws may repeat, and `instances` draws again."""
    most = rng.choice([400, 100_000])
    number = Feature("id", "integer", lambda: Decimal(rng.randint(1, most)), "key")
    serial = Feature("ref", "word", lambda: f"{rng.choice('ABKX')}{rng.randrange(10_000):04}", "key")
    random_id = Feature("uid", "word", lambda: str(uuid.UUID(int=rng.getrandbits(128), version=4)), "key")
    sites = [word(rng) + letter for letter in "abcdef"]
    site = Feature("site", "word", lambda: rng.choice(sites), "key")
    slot = Feature("slot", "integer", lambda: Decimal(rng.randint(1, 80)), "key", follows="site")
    return rng.choice([[number], [number], [serial], [random_id], [site, slot]])


def pair(rng: random.Random) -> list[Feature]:
    """Two features that a source might merge."""
    kind, first, second = rng.choice(
        [("word", "givenName", "familyName"), ("word", "street", "town"), ("decimal", "easting", "northing")]
    )
    return [feature_of(rng, kind, first), replace(feature_of(rng, kind, second), follows=first)]


class Facts:
    """Features are added first, and `populate` then draws the instances."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.unused = {kind: rng.sample(names, len(names)) for kind, names in NAMES.items()}
        self.features = key_features(rng)
        self.groups = [Decimal(key) for key in rng.sample(range(1, 500), rng.randint(8, 25))]
        self.before: list[Instance] = []
        self.after: list[Instance] = []
        if rng.random() < 0.5:
            self.features.append(Feature("groupId", "integer", lambda: rng.choice(self.groups), "foreign"))
        if rng.random() < 0.5:
            self.features += pair(rng)
        for kind in rng.sample([*NAMES, "integer", "decimal", "code"], rng.randint(4, 8)):
            self.add(kind)

    def add(self, kind: str) -> Feature:
        self.features.append(feature_of(self.rng, kind, self.unused[kind].pop()))
        return self.features[-1]

    def add_twin(self, of: Feature, name: str = "", resembles: bool = False) -> Feature:
        """A feature of the same type and distribution."""
        self.features.append(replace(of, name=name or self.unused[of.kind].pop(), resembles=of.name * resembles))
        return self.features[-1]

    def populate(self) -> None:
        rng = self.rng
        shared = rng.choice([LEAST_SHARED, rng.randint(LEAST_SHARED, 200)])
        removed, added = rng.randint(1, 30), rng.randint(1, 40)
        everyone = self.instances(shared + removed + added)
        certain = {feature.name: self.spread_codes(feature, everyone[:shared]) for feature in self.features}
        for feature in self.features:
            self.make_gaps(feature, everyone, certain[feature.name])
        self.before = everyone[: shared + removed]
        self.after = [dict(instance) for instance in everyone[:shared] + everyone[shared + removed :]]
        for feature in self.features:
            if feature.role != "key":
                for instance in rng.sample(self.after[:shared], int(shared * rng.choice([0, 0.02, 0.04]))):
                    instance[feature.name] = None if instance[feature.name] is None else feature.draw()
        self.before.sort(key=self.key)
        rng.shuffle(self.after)

    def key(self, instance: Instance) -> tuple[Any, ...]:
        return tuple(instance[feature.name] for feature in self.features if feature.role == "key")

    def instances(self, count: int) -> list[Instance]:
        by_key: dict[tuple[Any, ...], Instance] = {}
        while len(by_key) < count:
            instance: Instance = {}
            for feature in self.features:
                copies = feature.resembles and self.rng.random() < 0.5
                instance[feature.name] = instance[feature.resembles] if copies else feature.draw()
            by_key.setdefault(self.key(instance), instance)
        return list(by_key.values())

    def spread_codes(self, feature: Feature, shared: list[Instance]) -> set[int]:
        """Gives each code to enough instances, and returns their places."""
        codes = feature.codes * LEAST_OF_A_CODE
        places = self.rng.sample(range(len(shared)), len(codes))
        for place, code in zip(places, codes, strict=True):
            shared[place][feature.name] = code
        return set(places)

    def make_gaps(self, feature: Feature, everyone: list[Instance], spared: set[int]) -> None:
        share = 0 if feature.role == "key" else self.rng.choice([0, 0, 0.05, 0.2])
        for place, instance in enumerate(everyone):
            if instance[feature.follows] is None if feature.follows else self.rng.random() < share:
                instance[feature.name] = instance[feature.name] if place in spared else None
