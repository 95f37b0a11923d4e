"""Gives a generated workspace local ids, links and preferences among its sources."""

import random
from collections import defaultdict
from dataclasses import replace
from itertools import combinations, compress, pairwise, product

from linking import Key, Linking
from model import Workspace
from virtual import key_of, occurrences, readers, virtual_graph

# One comes before every instance's IRI, and one after.
FOREIGN = ["http://a.example/elsewhere", "urn:z:elsewhere"]
LINK_EFFECTS = ("local ids", "a chain", "one source", "two concepts", "keys that follow", "a preference")


def add_links(workspace: Workspace) -> None:
    rng = random.Random(f"links {workspace.seed}")
    sources = list(dict.fromkeys(wrapper.source for wrapper in workspace.wrappers))
    if rng.random() < 0.4:
        add_preferences(rng, workspace, sources)
    if rng.random() < 0.55:
        share = rng.choice([0, 0.5, 0.9])
        for source, concept in product(sources, workspace.concepts):
            source.local_ids |= {feature for feature in concept.own_key if rng.random() < share}
        workspace.same = choose_links(rng, workspace)
    workspace.linking = Linking(workspace)


def add_preferences(rng: random.Random, workspace: Workspace, sources: list) -> None:
    names = [relation.name for relation in workspace.relations]
    features = [feature.name for concept in workspace.concepts for feature in concept.own_features]
    for name in dict.fromkeys([*(concept.name for concept in workspace.concepts), *features, *names]):
        # Relations of one name would otherwise have the orders of several concepts.
        if names.count(name) > 1 or rng.random() < 0.4:
            workspace.preferences[name] = rng.sample(sources, rng.randint(0, len(sources)))


def can_be_linked(workspace: Workspace, key: Key) -> bool:
    """A key can't follow an instance whose IRI leaves its own key open."""
    is_open = any(gaps in key.owner.iri_template for gaps in ("{}{}", "{}-{}"))
    return not is_open or all(r.range.key_owner is not key.owner for c in workspace.concepts for r in c.key_relations)


def keys_in_use(workspace: Workspace) -> dict[Key, set[str]]:
    """With the sources that have each."""
    found = defaultdict(set)
    for document in workspace.documents:
        for wrapper, row in product(readers(workspace, document), document.rows):
            for instance in wrapper.instances:
                for values in occurrences(instance, document, row):
                    if key := key_of(instance, dict(values), document, row):
                        found[key].add(wrapper.source.name)
    return found


def choose_links(rng: random.Random, workspace: Workspace) -> list[tuple[Key | str, Key | str]]:
    keys = [key for key in keys_in_use(workspace) if can_be_linked(workspace, key)]
    held = [inner for key in keys for inner in key.held if inner in keys]
    twins = defaultdict(list)  # that would be one without local ids
    for key in keys:
        twins[key.owner, tuple(text for _, text in key.parts)].append(key)
    links = [pair for group in twins.values() for pair in pairwise(group) if rng.random() < 0.6]
    for _ in range(rng.randint(1, 6) if keys else 0):
        ends = [end for link in links for end in link if isinstance(end, Key)]
        left, roll = rng.choice(rng.choice([keys, held or keys, ends or keys])), rng.random()
        alike = [key for key in keys if key.owner is left.owner]
        links.append((left, rng.choice(FOREIGN if roll < 0.08 else keys if roll < 0.2 else alike)))
    return [link if rng.random() < 0.5 else link[::-1] for link in links]


def effects(workspace: Workspace, latest: list) -> list[str]:
    """Those of LINK_EFFECTS that show in its graph, which is `latest`."""
    sources, linking, groups = keys_in_use(workspace), workspace.linking, defaultdict(list)
    for key in sources:
        groups[linking.name(key)].append(key)
    pairs = [(a, b) for group in groups.values() for a, b in combinations(group, 2) if a.iri != b.iri]
    shown = [
        any(a.parts[0][0] != b.parts[0][0] for a, b in pairs),
        any(len(cluster) > 2 for cluster in linking.clusters.values()),
        any(sources[a] & sources[b] for a, b in pairs),
        any(a.owner is not b.owner for a, b in pairs),
        any(linking.followed(a) == linking.followed(b) for a, b in pairs),
        bool(workspace.preferences) and latest != virtual_graph(replace(workspace, preferences={}), "latest"),
    ]
    return list(compress(LINK_EFFECTS, shown))
