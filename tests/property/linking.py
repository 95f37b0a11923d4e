"""Which IRI stands for an instance, given the accepted links: the rules, applied until nothing changes."""

import re
from typing import NamedTuple
from urllib.parse import quote

from model import Concept, Workspace

IRI = re.compile(r"<([^<>\s]+)>")


class Key(NamedTuple):
    """An instance as a source names it."""

    owner: Concept
    values: tuple[tuple[str | None, str], ...]  # of its own features: the source if it is a local id, and the text
    held: tuple["Key", ...]

    @property
    def parts(self) -> list[tuple[str | None, str]]:
        return [*self.values, *(part for key in self.held for part in key.parts)]

    @property
    def iri(self) -> str:
        gaps = ((f"{source}:" if source else "") + quote(text, safe="") for source, text in self.parts)
        return self.owner.iri_template.format(*gaps)


def iri_of(end: Key | str) -> str:
    return end if isinstance(end, str) else end.iri


def components(pairs: list[tuple[str, str]]) -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for pair in pairs:
        whole = frozenset(pair).union(*(found.get(end, ()) for end in pair))
        found.update(dict.fromkeys(whole, whole))
    return found


class Linking:
    def __init__(self, workspace: Workspace) -> None:
        self.keys = workspace.keys
        self.local_ids = {
            (feature, wrapper.source.name)
            for wrapper in workspace.wrappers
            for instance in wrapper.instances
            for feature in instance.features
            if feature in wrapper.source.local_ids
        }
        self.clusters: dict[str, frozenset[str]] = {}
        while True:
            followed = components([(self.followed(left), self.followed(right)) for left, right in workspace.same])
            if followed == self.clusters:
                break
            self.clusters = followed
        owners = [concept for concept in workspace.concepts if concept.own_key]
        touched = [
            [owner.iri_template for owner in owners if any(self.read(iri, owner) for iri in cluster)]
            for cluster in self.clusters.values()
        ]
        self.spaces = components([(templates[0], other) for templates in touched for other in templates])

    def read(self, iri: str, owner: Concept) -> Key | None:
        """Its key, if the concept may give it."""
        key = self.keys.get(iri)
        if not key or key.owner.iri_template != owner.iri_template:
            return None
        marks = zip((feature for _, feature in owner.key_parts), (source for source, _ in key.parts), strict=True)
        return key._replace(owner=owner) if all(not mark[1] or mark in self.local_ids for mark in marks) else None

    def follow(self, key: Key) -> Key:
        followed = key._replace(held=tuple(map(self.least_of_its_concept, key.held)))
        self.keys.update({key.iri: key, followed.iri: followed})
        return followed

    def least_of_its_concept(self, key: Key) -> Key:
        key = self.follow(key)
        members = (self.read(iri, key.owner) for iri in sorted(self.clusters.get(key.iri, ())))
        return next(filter(None, members), key)

    def followed(self, end: Key | str) -> str:
        if isinstance(end, Key):
            self.keys[end.iri] = end
        key = self.keys.get(iri_of(end))
        return self.follow(key).iri if key and self.read(key.iri, key.owner) else iri_of(end)

    def name(self, end: Key | str) -> str:
        iri = self.followed(end)
        return min(self.clusters.get(iri, [iri]))

    def renamed(self, text: str) -> str:
        return IRI.sub(lambda match: f"<{self.name(match[1])}>", text)

    def respelt(self, rng, text: str) -> str:
        """With any of each instance's IRIs in the place of the one that stands for it."""
        known = sorted({*self.keys, *self.clusters})

        def another(match: re.Match[str]) -> str:
            return f"<{rng.choice([iri for iri in known if self.name(iri) == match[1]] or [match[1]])}>"

        return IRI.sub(another, text) if self.clusters else text
