"""Small, skewed workspaces for the sampler, whose answers are worked out here by brute force."""

import csv
import io
import math
import random
import subprocess
from collections import Counter, defaultdict
from dataclasses import dataclass

from harness import LAVISH, TIMEOUT_SECONDS

PREFIX = "@prefix ex: <http://example.org/> .\n"
ONTOLOGY = """ex:Person a G:Concept ; G:hasFeature ex:id, ex:age, ex:sex, ex:hobby ; ex:knows ex:Person ; ex:livesIn ex:Town .
ex:Town a G:Concept ; G:hasFeature ex:town, ex:region .
ex:Shop a G:Concept ; G:hasFeature ex:shop, ex:size ; ex:standsIn ex:Town .
ex:id rdfs:subClassOf sc:identifier . ex:town rdfs:subClassOf sc:identifier . ex:shop rdfs:subClassOf sc:identifier .
ex:age rdfs:range xsd:integer . ex:size rdfs:range xsd:integer .
"""


def write_wrapper(root, source, version, columns, rows, more=""):
    """A column is a feature's name, or has more of its attribute after a space."""
    name = f"{source}_{version}"
    attributes = ", ".join(
        f'[ lav:name "c{i}" ; owl:sameAs ex:{column.replace(" ", " ; ", 1)} ]' for i, column in enumerate(columns)
    )
    (root / "wrappers").mkdir(exist_ok=True)
    (root / f"wrappers/{name}.trig").write_text(
        f"""{PREFIX}ex:{name} a S:Wrapper ; lav:source "{source}" ; lav:version "{version}" ;
        lav:location "{name}.csv" ; S:hasAttribute {attributes} . {more}"""
    )
    with (root / f"wrappers/{name}.csv").open("w", newline="") as file:
        csv.writer(file).writerows([[f"c{i}" for i in range(len(columns))], *rows])


def write_ontology(root):
    (root / "ontologies").mkdir()
    (root / "ontologies/towns.ttl").write_text(PREFIX + ONTOLOGY)


@dataclass(frozen=True)
class Person:
    id: str
    age: int
    sex: str
    town: str


class Towns:
    """A few towns have most of the people and shops, and a few people know most others. Three releases of two sources
    have the people, so that some are given once, and some three times."""

    def __init__(self, root, seed=1):
        rng = random.Random(seed)
        self.root, towns = root, [f"t{n}" for n in range(8)]
        zipf = [1 / (n + 1) ** 1.3 for n in range(8)]
        self.regions = {town: f"r{n % 3}" for n, town in enumerate(towns)}
        self.people = [
            Person(f"p{n}", rng.randint(1, 90), rng.choices("fmx", (10, 28, 2))[0], rng.choices(towns, zipf)[0])
            for n in range(40)
        ]
        self.shops = [(f"s{n}", rng.randint(1, 90), rng.choices(towns[:6], zipf[:6])[0]) for n in range(30)]
        self.hobbies = [(person.id, f"h{n}") for person in self.people for n in range(rng.choice([0, 0, 1, 1, 5]))]
        ids, fame = [person.id for person in self.people], [1 / (n + 2) for n in range(40)]
        self.knows = sorted({(*rng.choices(ids, fame, k=2),) for _ in range(260)})
        self.releases = [self.people[:30], self.people[:10] + self.people[30:], self.people[:6] + self.people[25:32]]

        write_ontology(root)
        for (source, version), people in zip([("census", 1), ("census", 2), ("club", 1)], self.releases, strict=True):
            rows = [(person.id, person.age, person.sex, person.town) for person in people]
            mapping = f"ex:{source}_{version} {{ ex:Person ex:livesIn ex:Town }}"
            write_wrapper(root, source, version, ["id", "age", "sex", "town"], rows, mapping)
        write_wrapper(root, "shops", 1, ["shop", "size", "town"], self.shops)
        write_wrapper(root, "towns", 1, ["town", "region"], self.regions.items())
        write_wrapper(root, "hobbies", 1, ["id", "hobby"], self.hobbies)
        write_wrapper(root, "friends", 1, ["id", "id lav:via ex:knows"], self.knows)

    def shops_of(self, person):
        return [shop for shop in self.shops if shop[2] == person.town]

    def pairs(self):
        return [(person, shop) for person in self.people for shop in self.shops_of(person)]

    def known_by(self):
        known = defaultdict(list)
        for one, other in self.knows:
            known[one].append(other)
        return known


def lavish(root, *arguments):
    command = [LAVISH, "-C", str(root), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=TIMEOUT_SECONDS, check=False)


def rows_of(done):
    assert done.returncode == 0, done.stderr
    return [tuple(row) for row in csv.reader(io.StringIO(done.stdout))][1:]


def chi_square_p(drawn, answer):
    """The chance that uniform draws from `answer`, a bag, fit it as badly as these. By Wilson and Hilferty's cube."""
    weights, counts = Counter(answer), Counter(drawn)
    if counts.keys() - weights.keys():
        return 0
    each, freedom = len(drawn) / len(answer), len(weights) - 1
    assert each * min(weights.values()) >= 5, "too few draws for the test"
    statistic = sum((counts[row] - weight * each) ** 2 / (weight * each) for row, weight in weights.items())
    z = ((statistic / freedom) ** (1 / 3) - 1 + 2 / (9 * freedom)) / math.sqrt(2 / (9 * freedom))
    return math.erfc(z / math.sqrt(2)) / 2
