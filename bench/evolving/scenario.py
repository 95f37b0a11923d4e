"""A seed's source, in two releases with a random mix of changes between them.

The shared instances always decide a mapping. No other column agrees with a feature nearly as well as its own, every code
is seen several times, and a decoy never takes the name of the field that it replaces.
"""

import random
from dataclasses import replace
from pathlib import Path

from .changes import ENVELOPES, Changer, camel, snake
from .facts import Facts, Feature, word
from .judge import Reading, values_of
from .layout import FORMATS, PREFIX, SOURCE, Field, Release, ontology, plain

TRAP_CHANCE = 0.3
NAMES_TO_SPARE = 5  # for a pair of twins, and the three traps after them
DISTINCTIVE = ["integer", "decimal", "date", "time", "name"]  # two draws seldom agree
GROUPS_WRAPPER = """
ex:groups_v1 a S:Wrapper ; lav:source "groups" ; lav:location "../groups.csv" ;
    S:hasAttribute [ lav:name "id" ; owl:sameAs ex:groupId ], [ lav:name "name" ; owl:sameAs ex:groupName ] .
"""


class Scenario:
    def __init__(self, seed: int) -> None:
        rng = self.rng = random.Random(f"changes {seed}")
        facts = self.facts = Facts(rng)
        self.swapped = self.twins([*DISTINCTIVE, "boolean"])
        self.alike = self.twins(DISTINCTIVE, resembles=True)
        self.rescaled = [facts.add(rng.choice(["integer", "decimal"]))] if rng.random() < TRAP_CHANCE else []
        self.dropped = [facts.add(rng.choice([*DISTINCTIVE, "code", "boolean"]))] if rng.random() < TRAP_CHANCE else []
        self.copied = [facts.add(rng.choice(DISTINCTIVE))] if rng.random() < TRAP_CHANCE / 2 else []
        self.mapped = list(facts.features)
        self.decoys = [facts.add_twin(feature, f"other_{feature.name}") for feature in self.dropped]
        self.decoys += [facts.add_twin(feature, f"former_{feature.name}", resembles=True) for feature in self.copied]
        self.unmapped = [facts.add(kind) for kind in rng.sample(["text", "list", "boolean", "code"], rng.randint(0, 2))]
        facts.populate()
        self.old = self.first_release()
        self.new = self.second_release()

    def twins(self, kinds: list[str], resembles: bool = False) -> list[Feature]:
        if self.rng.random() >= TRAP_CHANCE:
            return []
        first = self.facts.add(
            self.rng.choice([kind for kind in kinds if len(self.facts.unused[kind]) >= NAMES_TO_SPARE])
        )
        return [first, self.facts.add_twin(first, resembles=resembles)]

    def first_release(self) -> Release:
        """It has spellings of its own, which a draft must keep where they stay and shed where they go."""
        rng, style = self.rng, self.rng.choice([snake, camel])
        fields = [Field.of(feature, style(feature.name)) for feature in self.mapped]
        fields += [replace(Field.of(feature, feature.name), is_mapped=False) for feature in self.unmapped]
        release = Release("1", rng.choice(FORMATS), fields, writes_null=rng.random() < 0.5)
        if release.format in ("json", "xml") and rng.random() < 0.3:
            release.envelope = rng.choice(ENVELOPES)
        changer = Changer(rng, release)
        for field in fields:
            if rng.random() < 0.2 and field.feature not in self.swapped:
                changer.respell(field, exactly=True)
            if rng.random() < 0.15 and field.feature not in self.swapped:
                changer.move(field)
        return release

    def second_release(self) -> Release:
        rng = self.rng
        fields = {
            old.feature.name: replace(old, columns=[replace(old.columns[0])], changes=[]) for old in self.old.fields
        }
        release = replace(self.old, version="2", fields=list(fields.values()))
        changer = Changer(rng, release)
        settled = self.set_traps(changer, fields)
        pace = rng.choice([0.2, 0.4, 0.6])
        for field in release.fields:
            if field.feature.follows and rng.random() < (0.2 if field.feature.role else 0.6):
                changer.merge(fields[field.feature.follows], field)
                settled += [fields[field.feature.follows], field]
        for field in release.fields:
            if field not in settled:
                self.change(changer, field, pace)
        if rng.random() < 0.35:
            changer.envelop()
        rng.shuffle(release.fields)
        return release

    def set_traps(self, changer: Changer, fields: dict[str, Field]) -> list[Field]:
        """Gives the fields that are to change no further."""
        release = changer.release
        if self.swapped:
            changer.swap_names(*(fields[feature.name] for feature in self.swapped))
        for feature in self.rescaled:
            changer.respell(fields[feature.name])
            fields[feature.name].changes.append("trap: new unit, same name")
        for feature in self.alike + self.copied:
            changer.rename_unrelated(fields[feature.name])
            fields[feature.name].changes.append("trap: look-alike columns")
        for feature in self.dropped:
            release.fields.remove(fields[feature.name])
        decoys = []
        for feature, original in zip(self.decoys, self.dropped + self.copied, strict=True):
            name = feature.name if self.rng.random() < 0.5 else changer.unrelated_name()
            decoy = Field.of(feature, name)
            decoy.is_mapped, decoy.columns[0].parents = False, fields[original.name].columns[0].parents
            decoys.append(decoy)
        release.fields += decoys
        return decoys + [fields[feature.name] for feature in self.swapped + self.rescaled + self.alike + self.copied]

    def change(self, changer: Changer, field: Field, pace: float) -> None:
        rng = self.rng
        if field.feature.kind in ("name", "date", "time") and rng.random() < pace * 0.6:
            changer.split(field)
        else:
            for change, chance in ((changer.respell, pace), (changer.retype, pace / 2), (changer.enlist, pace / 3)):
                if rng.random() < chance:
                    change(field)
        for change, chance in ((changer.rename, pace), (changer.move, pace * 0.7)):
            if rng.random() < chance:
                change(field)

    def write(self, folder: Path) -> None:
        """A workspace that has the first release, and beside it the second's document."""
        files = {
            "ontologies/items.ttl": ontology(self.mapped),
            f"wrappers/{SOURCE}/1.trig": self.old.wrapper(),
            f"wrappers/{SOURCE}/{self.old.file}": self.old.document(self.facts.before),
            self.new.file: self.new.document(self.facts.after),
        }
        if self.is_related():
            names = random.Random(0)
            files["groups.csv"] = "id,name\n" + "".join(f"{key},{word(names)}\n" for key in self.facts.groups)
            files["wrappers/groups.trig"] = PREFIX + GROUPS_WRAPPER
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")

    def is_related(self) -> bool:
        return any(feature.role == "foreign" for feature in self.mapped)

    def truth(self) -> Reading:
        """What the second release says, taken from the facts and not from any wrapper."""
        names = [field.feature.name for field in self.new.fields if field.is_mapped]
        features = {name: [values_of(plain(instance[name])) for instance in self.facts.after] for name in names}
        return Reading(features, {"belongsTo"} if self.is_related() else set())

    def changes(self) -> dict[str, list[str]]:
        """What happened to each feature."""
        kept = {field.feature.name: field.changes or ["none"] for field in self.new.fields if field.is_mapped}
        return kept | {feature.name: ["trap: dropped beside a decoy"] for feature in self.dropped}
