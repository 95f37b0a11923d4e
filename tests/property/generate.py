"""Makes a workspace from a seed: a global graph, and sources whose releases fill overlapping parts of it."""

import random
from dataclasses import replace
from decimal import Decimal

from documents import fill
from links import add_links
from model import (
    Attribute,
    Concept,
    Document,
    Expression,
    Feature,
    Instance,
    Link,
    Relation,
    Source,
    Workspace,
    Wrapper,
)
from terms import KEYS, VALUES, plain_number

# Each is in order, and the last two are in another order as text.
VERSIONS = [["1", "2", "3", "4"], ["2", "9", "10", "11"], ["1.2", "1.9", "1.10", "2.0"]]
SHARED_TEMPLATE = "http://example.org/shared/{}"

EXPRESSIONS = {
    "string": Expression("SUBSTR(?value, 2)", lambda cell, _: cell[1:], lambda value: "#" + value),
    "integer": Expression("?value - 1", lambda cell, _: str(int(cell) - 1), lambda value: str(int(value) + 1)),
    "decimal": Expression(
        "?value * 100", lambda cell, _: str(Decimal(cell) * 100), lambda value: plain_number(Decimal(value) / 100)
    ),
}
FILE_NAME = Expression("STRBEFORE(?_file, '.')", lambda _, file: file.partition(".")[0])
TAG_BY_LENGTH = Expression(
    "IF(STRLEN(?value) > 3, 'en', IF(STRLEN(?value) = 3, 'FR', ''))",
    lambda cell: "en" if len(cell) > 3 else "FR" if len(cell) == 3 else "",
)
FILTERS = [
    Expression("?rank > 2", lambda rank: rank is not None and int(rank) > 2),
    Expression("?rank != '10'", lambda rank: rank is not None and rank != "10"),
    Expression("!BOUND(?rank) || ?rank < 10", lambda rank: rank is None or int(rank) < 10),
]


def generate(seed):
    rng = random.Random(f"workspace {seed}")
    concepts = make_concepts(rng)
    workspace = Workspace(seed, concepts, make_relations(rng, concepts))
    put_relations_in_keys(rng, workspace)
    for number in range(rng.randint(2, 4)):
        SourceMaker(rng, workspace, f"s{number}").add_releases()
    add_links(workspace)
    return workspace


def make_concepts(rng):
    concepts = []
    for name in ["Ant", "Bat", "Cod", "Doe", "Elk", "Fox"][: rng.randint(2, 6)]:
        parent = rng.choice(concepts) if concepts and rng.random() < 0.35 else None
        concept = Concept(name, parent)
        if not concept.key and rng.random() < (0.65 if not concepts else 0.8):
            add_key(rng, concept)
        for number in range(rng.randint(1, 3)):
            datatype = rng.choice(["string", "string", "integer", *VALUES])
            feature = Feature(f"{name.lower()}{datatype.title()}{number}", datatype, VALUES[datatype])
            feature.has_languages = datatype == "string" and rng.random() < 0.3
            concept.own_others.append(feature)
        concepts.append(concept)
    simply_keyed = [concept for concept in concepts if len(concept.own_key) == 1]
    if len(simply_keyed) > 1 and rng.random() < 0.25:
        for concept in rng.sample(simply_keyed, 2):
            concept.template = SHARED_TEMPLATE
            concept.own_key[0].datatype = rng.choice(["string", "integer"])
            concept.own_key[0].pool = ["1", "2", "11"]
    return concepts


def add_key(rng, concept):
    size = rng.choice([1, 1, 2])
    for number in range(size):
        datatype = rng.choice(["string", "string", "integer", "integer", "integer", *KEYS])
        pool = rng.sample(KEYS[datatype], 4 if size == 1 else 2)
        concept.own_key.append(Feature(f"{concept.name.lower()}Key{number}", datatype, pool))
    if rng.random() < 0.4:
        separator = rng.choice(["/", "/x/", "-", ""])
        concept.template = (
            f"http://example.org/{concept.name}/" + separator.join(["{}"] * size) + rng.choice(["", "#it"])
        )
        if size == 2 and separator in ("-", ""):
            # Different keys then give one IRI.
            for part in concept.own_key:
                part.datatype, part.pool = "string", ["1", f"1{separator}1"]


def make_relations(rng, concepts):
    """Any concept may relate to any, so there are cycles, self-relations and parallel relations."""
    relations = []
    for number in range(rng.randint(len(concepts), len(concepts) + 3)):
        domain, name = rng.choice(concepts), f"rel{number}"
        if relations and rng.random() < 0.25:
            shared = rng.choice(relations).name
            if all(other.domain.family is not domain.family for other in relations if other.name == shared):
                name = shared
        relations.append(Relation(name, domain, rng.choice(concepts)))
    return relations


def can_be_a_role(workspace, relation):
    """lav:via could mean either of two relations with one name."""
    return sum(other.name == relation.name for other in workspace.relations) == 1


def put_relations_in_keys(rng, workspace):
    """A key leads only to keys that are settled, and so never back to itself."""
    settled = []
    for concept in [concept for concept in workspace.concepts if concept.own_key]:
        for relation in sorted(workspace.relations, key=lambda relation: relation.name):
            fits = concept.is_a(relation.domain) and relation.range.key_owner in settled
            is_free = can_be_a_role(workspace, relation) and concept.template != SHARED_TEMPLATE
            if fits and is_free and len(concept.key_parts) < 4 and rng.random() < 0.5:
                concept.own_key_relations.append(relation)
                concept.template = concept.template and concept.template + "/{}" * len(relation.range.key_parts)
        settled.append(concept)


class SourceMaker:
    """A source has a shape or two: instances and their links. Each release maps other features onto them."""

    def __init__(self, rng, workspace, name):
        self.rng, self.workspace = rng, workspace
        extension = rng.choice(["csv", "csv", "tsv", "json", "json", "jsonl", "xml"])
        self.source = Source(name, extension, rng.random() < 0.5, rng.choice([None, None, "n/a"]))
        self.has_lists = extension not in ("csv", "tsv")
        self.shares_documents = rng.random() < 0.3
        self.attributes = {}

    def add_releases(self):
        rng = self.rng
        shapes = self.make_shapes()
        for release, version in enumerate(rng.choice(VERSIONS)[: rng.choice([1, 2, 2, 3, 4])]):
            if release and not self.shares_documents and rng.random() < 0.25:
                shapes = self.make_shapes()
            wrappers = [self.make_wrapper(shape, slot, release, version) for slot, shape in enumerate(shapes)]
            self.workspace.wrappers += wrappers
            for authors in [wrappers] if self.shares_documents else [[wrapper] for wrapper in wrappers]:
                for number in range(rng.choice([1, 1, 2])):
                    stem = authors[0].stem
                    document = Document(self.source, stem, f"{stem}-{release}{number}.{self.source.format}", authors)
                    fill(rng, document)
                    self.workspace.documents.append(document)

    def make_shapes(self):
        shapes = [self.make_shape() for _ in range(self.rng.choice([1, 1, 2]))]
        first, last = ({instance.concept.family for instance in shapes[end][0]} for end in (0, -1))
        # The design doesn't say whether wrappers that fill nearly the same concepts compete for a document.
        return shapes[:1] if self.shares_documents and first & last else shapes

    def make_shape(self):
        rng = self.rng
        instances, links = [Instance(rng.choice(self.workspace.concepts))], []
        for relation in rng.sample(self.workspace.relations, len(self.workspace.relations)):
            if len(links) < 3 and rng.random() < 0.6 and all(link.relation.name != relation.name for link in links):
                self.attach(relation, instances, links)
        for instance in instances:
            self.follow_key(instance, instances, links)
        by_role = {link.relation for link in links if link.target.via}
        if any(link.relation in by_role for link in links if not link.target.via):
            return self.make_shape()  # a relation that lav:via names leads nowhere else
        in_keys = [target for instance in instances for target in instance.key_targets.values()]
        others = [instance for instance in instances[1:] if instance.concept.key and instance not in in_keys]
        if others and self.has_lists and rng.random() < 0.5:
            rng.choice(others).repeated = True
        return instances, links

    def add_role(self, subject, relation, instances, links):
        role = Instance(self.some_kind_of(relation.range), via=relation, path=(*subject.path, relation))
        instances.append(role)
        links.append(Link(subject, relation, role))
        return role

    def follow_key(self, instance, instances, links):
        for relation in instance.concept.key_relations:
            linked = [link.target for link in links if link.subject is instance and link.relation is relation]
            instance.key_targets[relation] = (
                linked[0] if linked else self.add_role(instance, relation, instances, links)
            )

    def attach(self, relation, instances, links):
        """Adds the relation if it touches the shape. Without lav:via, a taxonomy has one instance in a wrapper."""
        roles = [instance for instance in instances if instance.via and instance.concept.is_a(relation.domain)]
        if roles and can_be_a_role(self.workspace, relation) and self.rng.random() < 0.6:
            self.add_role(self.rng.choice(roles), relation, instances, links)
            return
        plain = {instance.concept.family: instance for instance in instances if not instance.via}
        subject, target = plain.get(relation.domain.family), plain.get(relation.range.family)
        if subject and not subject.concept.is_a(relation.domain):
            return
        if subject and (target is subject or self.rng.random() < 0.3):
            if can_be_a_role(self.workspace, relation):
                self.add_role(subject, relation, instances, links)
            return
        if (target and not target.concept.is_a(relation.range)) or not (subject or target):
            return
        subject = subject or Instance(self.some_kind_of(relation.domain))
        target = target or Instance(self.some_kind_of(relation.range))
        instances += [instance for instance in (subject, target) if instance not in instances]
        links.append(Link(subject, relation, target))

    def some_kind_of(self, concept):
        return self.rng.choice([other for other in self.workspace.concepts if other.is_a(concept)])

    def make_wrapper(self, shape, slot, release, version):
        rng = self.rng
        copies = {instance: replace(instance) for instance in shape[0]}
        instances = list(copies.values())
        for instance in instances:
            instance.key_targets = {relation: copies[target] for relation, target in instance.key_targets.items()}
        links = [Link(copies[link.subject], link.relation, copies[link.target]) for link in shape[1]]
        keyed = [instance for instance in instances if instance.concept.key]
        lacks_key = rng.choice(keyed) if len(keyed) > 1 and rng.random() < 0.2 else None
        is_link_table = len(keyed) > 1 and rng.random() < 0.2
        for number, instance in enumerate(instances):
            share = 0 if is_link_table else 0.35 if number else 0.75
            beside_role = any(other.via and other.concept.family == instance.concept.family for other in instances)
            features = self.choose_features(instance, share, instance is not lacks_key, number > 0, beside_role)
            instance.attributes = [self.attribute(f"t{slot}i{number}_{f.name}", f, instance) for f in features]
        name = f"{self.source.name}_r{release}{'ab'[slot]}"
        stem = "all" if self.shares_documents else name
        wrapper = Wrapper(name, self.source, release, version, stem, instances, links)
        wrapper.replaces = release > 0 and rng.random() < 0.2
        if rng.random() < 0.2:
            wrapper.filter, wrapper.filtered = rng.choice(FILTERS), Attribute("rank", None, f"t{slot}_rank")
        can_be_joined = not keyed or any(instance.has_whole_key for instance in keyed)
        if not can_be_joined or not any(attribute.column for attribute in wrapper.attributes):
            return self.make_wrapper(shape, slot, release, version)
        return wrapper

    def choose_features(self, instance, share, whole_key, may_be_bare, beside_role):
        rng, concept = self.rng, instance.concept
        key = concept.key if whole_key or instance.repeated else concept.key[1:]
        features = key + [f for f in concept.features if f not in concept.key and rng.random() < share]
        # Only its features tell the concept of a role, or tell another instance of that taxonomy from the role.
        unnamed = beside_role and not any(feature in concept.own_features for feature in features)
        needs_one = not features and (instance.via or not may_be_bare or rng.random() < 0.7)
        if needs_one or (unnamed and not (instance.via and concept is instance.via.range)):
            features.append(rng.choice(concept.own_others))
        return features

    def attribute(self, name, feature, instance):
        """Releases mostly keep a column as it was, and sometimes rename it and write it in another way."""
        column = name + ("s" if instance.repeated else "") + self.rng.choice(["", "", "", "_new"])
        if column not in self.attributes:
            self.attributes[column] = self.make_attribute(Attribute(name, feature, column), instance)
        return self.attributes[column]

    def make_attribute(self, attribute, instance):
        rng, feature = self.rng, attribute.feature
        is_free = feature not in instance.concept.key and not instance.repeated
        attribute.is_list = instance.repeated or (is_free and self.has_lists and rng.random() < 0.3)
        attribute.optional = is_free and rng.random() < 0.15
        tag = rng.choice([None, "en", "fr", "en-GB"]) if feature.has_languages else None
        attribute.language = TAG_BY_LENGTH if feature.has_languages and rng.random() < 0.4 else tag
        roll = rng.random()
        if roll < 0.12:
            attribute.recode = {f"code{number}": value for number, value in enumerate(feature.pool[:2])}
        elif roll < 0.27 and feature.datatype in EXPRESSIONS:
            attribute.expr = EXPRESSIONS[feature.datatype]
        elif roll < 0.4 and feature.datatype == "date":
            attribute.date_format = "%d/%m/%Y"
        elif roll > 0.93 and feature.datatype == "string" and not instance.repeated:
            return Attribute(attribute.name, feature, None, expr=FILE_NAME, language=tag)
        return attribute
