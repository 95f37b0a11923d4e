"""A generated workspace, as the generator knows it. Nothing here comes from Lavish."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from linking import Key, Linking


@dataclass(eq=False)
class Feature:
    name: str
    datatype: str
    pool: list[str]
    has_languages: bool = False  # a string, which attributes may give a lav:lang


@dataclass(eq=False)
class Concept:
    name: str
    parent: Concept | None
    own_key: list[Feature] = field(default_factory=list)  # in the order of their IRIs
    own_others: list[Feature] = field(default_factory=list)
    template: str | None = None  # lav:iri, with {} for each part of the key
    own_key_relations: list[Relation] = field(default_factory=list)  # their IRIs sort after the features'

    @property
    def lineage(self):
        """Itself, then the concepts above it."""
        return [self, *(self.parent.lineage if self.parent else [])]

    @property
    def family(self):
        return self.lineage[-1]

    @property
    def key_owner(self):
        return next((concept for concept in self.lineage if concept.own_key), None)

    @property
    def key(self):
        return self.key_owner.own_key if self.key_owner else []

    @property
    def key_relations(self):
        return self.key_owner.own_key_relations if self.key_owner else []

    @property
    def key_parts(self):
        """For each value of the key: the relations that lead to it, and its feature."""
        far = [((r, *path), feature) for r in self.key_relations for path, feature in r.range.key_parts]
        return [((), feature) for feature in self.key] + far

    @property
    def own_features(self):
        return self.own_key + self.own_others

    @property
    def features(self):
        return [feature for concept in self.lineage for feature in concept.own_features]

    @property
    def iri_template(self):
        """None without a key."""
        owner = self.key_owner
        return owner and (owner.template or f"urn:lavish:id:{owner.name}" + "/{}" * len(owner.key_parts))

    def is_a(self, other):
        return other in self.lineage


@dataclass(eq=False)
class Relation:
    name: str  # several relations may share one
    domain: Concept
    range: Concept

    def joins(self, subject, target):
        return subject.is_a(self.domain) and target.is_a(self.range)


@dataclass
class Expression:
    """A lav:expr or lav:filter, beside a function that means the same."""

    text: str
    apply: Callable
    undo: Callable | None = None  # a cell for which `apply` gives this value


@dataclass(eq=False)
class Attribute:
    name: str
    feature: Feature | None
    column: str | None  # the field of the document; None if the expression needs none
    is_list: bool = False
    optional: bool = False
    recode: dict[str, str] = field(default_factory=dict)
    expr: Expression | None = None  # of the cell and the file's name
    date_format: str | None = None
    language: str | Expression | None = None  # a tag, or how another attribute computes one from the same cell


@dataclass(eq=False)
class Instance:
    concept: Concept
    via: Relation | None = None
    repeated: bool = False  # its key is a list
    attributes: list[Attribute] = field(default_factory=list)
    path: tuple[Relation, ...] = ()  # its lav:via, which ends in `via`
    key_targets: dict[Relation, Instance] = field(default_factory=dict)

    @property
    def features(self):
        return [attribute.feature for attribute in self.attributes]

    @property
    def has_whole_key(self):
        return bool(self.concept.key) and None not in self.key_attributes

    @property
    def key_attributes(self):
        """For each part of the key, or None where the wrapper lacks it."""
        own = [next((a for a in self.attributes if a.feature is part), None) for part in self.concept.key]
        return own + [a for relation in self.concept.key_relations for a in self.key_targets[relation].key_attributes]


@dataclass
class Link:
    subject: Instance
    relation: Relation
    target: Instance


@dataclass(eq=False)
class Source:
    name: str
    format: str  # the files' extension
    nested: bool  # JSON in an envelope, XML in a namespace
    missing: str | None
    local_ids: set[Feature] = field(default_factory=set)


@dataclass(eq=False)
class Wrapper:
    name: str
    source: Source
    release: int  # the rank of its version
    version: str
    stem: str  # it reaches the source's documents that have this stem
    instances: list[Instance]
    links: list[Link]
    replaces: bool = False
    filter: Expression | None = None  # of the value of `filtered`
    filtered: Attribute | None = None

    @property
    def attributes(self):
        mapped = [attribute for instance in self.instances for attribute in instance.attributes]
        return mapped + ([self.filtered] if self.filtered else [])

    def reaches(self, document):
        return self.source is document.source and self.stem == document.stem


@dataclass(eq=False)
class Document:
    source: Source
    stem: str
    name: str
    authors: list[Wrapper]  # whose shape it has; another release may end up reading it
    columns: list[Attribute] = field(default_factory=list)
    rows: list[dict[str, list[str]]] = field(default_factory=list)  # the cells of each column


@dataclass
class Workspace:
    seed: int
    concepts: list[Concept]
    relations: list[Relation]
    wrappers: list[Wrapper] = field(default_factory=list)
    documents: list[Document] = field(default_factory=list)
    preferences: dict[str, list[Source]] = field(default_factory=dict)  # lav:prefer, by the name of a term
    same: list[tuple[Key | str, Key | str]] = field(default_factory=list)  # the accepted links
    keys: dict[str, Key] = field(default_factory=dict)  # of every IRI that has been spelt so far
    linking: Linking | None = None
