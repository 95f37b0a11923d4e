"""The sets of wrappers that cover a walk, by exhaustive search."""

from functools import partial
from itertools import combinations, product


def identity_in(workspace, instance):
    """Two parts of a walk can meet at a node if their instances have one identity: a whole key, or else themselves."""
    template = instance.concept.iri_template
    return workspace.linking.spaces.get(template, frozenset([template])) if instance.has_whole_key else instance


def demands(workspace, walk, with_optional):
    """For each concept, feature and relation of the walk: its nodes, and the (wrapper, identities) that supply it."""
    identity = partial(identity_in, workspace)
    instances = [(wrapper, instance) for wrapper in workspace.wrappers for instance in wrapper.instances]
    links = [(wrapper, link) for wrapper in workspace.wrappers for link in wrapper.links]
    for node in walk.nodes:
        if with_optional or not node.optional:
            yield (node,), [(w, (identity(i),)) for w, i in instances if i.concept.is_a(node.concept)]
    for node, feature, mark in walk.columns:
        if with_optional or not (node.optional or mark):
            yield (node,), [(w, (identity(i),)) for w, i in instances if feature in i.features]
    for step in walk.steps:
        if with_optional or not step.end.optional:
            matching = [(w, link) for w, link in links if link.relation.name == step.relation.name]
            yield step.ends, [(w, (identity(link.subject), identity(link.target))) for w, link in matching]


def ways(workspace, walk, with_optional):
    """For each choice of the nodes' identities that meets every demand: the wrappers that could meet each."""
    parts = list(demands(workspace, walk, with_optional))
    choices = {}
    for nodes, offers in parts:
        for place, node in enumerate(nodes):
            offered = {identities[place] for _, identities in offers}
            choices[node] = choices.get(node, offered) & offered
    for identities in product(*choices.values()):
        chosen = dict(zip(choices, identities, strict=True))
        way = [{w.name for w, offer in offers if offer == tuple(map(chosen.get, nodes))} for nodes, offers in parts]
        if all(way):
            yield way


def is_covered(workspace, walk, with_optional):
    return any(ways(workspace, walk, with_optional))


def minimal_covers(workspace, walk):
    """Tries every set of wrappers, smallest first. Each cover of the required part is a line of sorted names."""
    possible = list(ways(workspace, walk, with_optional=False))
    names = sorted({name for way in possible for suppliers in way for name in suppliers})
    covers = []
    for size in range(1, max(map(len, possible), default=0) + 1):
        for subset in map(set, combinations(names, size)):
            is_new = not any(cover <= subset for cover in covers)
            if is_new and any(all(suppliers & subset for suppliers in way) for way in possible):
                covers.append(subset)
    return sorted(" ".join(sorted(cover)) for cover in covers)
