"""Random walks, each with its text and its translation to SPARQL."""

from __future__ import annotations

from dataclasses import dataclass, field

from answers import Query
from expressions import ANY, NODE, Variable, condition, ordering
from model import Concept, Feature, Relation

MOST_COLUMNS = 5  # several values in each multiply the rows


@dataclass(eq=False)
class Node:
    concept: Concept
    alias: str | None
    optional: bool  # it is beyond an optional step
    features: dict[Feature, str] = field(default_factory=dict)  # each with its mark: "", "?" or "*"

    @property
    def name(self):
        return self.alias or self.concept.name

    def column(self, feature):
        return f"{self.alias}_{feature.name}" if self.alias else feature.name


@dataclass
class Step:
    start: Node
    relation: Relation
    end: Node
    forward: bool
    optional: bool = False
    unnamed: bool = False  # written as --

    @property
    def ends(self):
        """The subject and the object."""
        return (self.start, self.end) if self.forward else (self.end, self.start)

    def arrow(self):
        label = self.relation.name + ("?" if self.optional else "")
        return "--" if self.unnamed else f"-{label}->" if self.forward else f"<-{label}-"

    def triple(self):
        return f"?{self.ends[0].name} ex:{self.relation.name} ?{self.ends[1].name} ."


@dataclass
class Walk:
    nodes: list[Node]  # in the order of their first mention
    paths: list[list[Step]]

    @property
    def steps(self):
        return [step for path in self.paths for step in path]

    @property
    def columns(self):
        return [(node, feature, mark) for node in self.nodes for feature, mark in node.features.items()]


class WalkMaker:
    """`marks` are those that features may have. Without "?" among them, no step is optional either."""

    def __init__(self, rng, workspace, marks):
        self.rng, self.workspace, self.marks = rng, workspace, marks
        self.walk = Walk([], [])

    def make(self):
        rng, walk = self.rng, self.walk
        self.add_node(rng.choice(self.workspace.concepts), optional=False)
        for _ in range(rng.choice([0, 1, 1, 2, 2, 3, 4])):
            required = [node for node in walk.nodes if not node.optional]
            goes_on = walk.paths and rng.random() < 0.6
            step = self.step_from(walk.paths[-1][-1].end if goes_on else rng.choice(required))
            if step and goes_on:
                walk.paths[-1].append(step)
            elif step:
                walk.paths.append([step])
        if all(mark == "*" for _, _, mark in walk.columns):
            walk.nodes[0].features[rng.choice(walk.nodes[0].concept.features)] = ""
        return walk

    def add_node(self, concept, optional):
        rng, nodes = self.rng, self.walk.nodes
        is_second = any(node.concept.family is concept.family for node in nodes)
        node = Node(concept, f"n{len(nodes)}" if is_second or rng.random() < 0.1 else None, optional)
        room = min(len(concept.features), MOST_COLUMNS - len(self.walk.columns))
        for feature in rng.sample(concept.features, min(room, rng.choice([0, 1, 1, 2, 3]))):
            node.features[feature] = rng.choice(["", *self.marks])
        nodes.append(node)
        return node

    def step_from(self, start):
        rng, relations = self.rng, self.workspace.relations
        choices = [(relation, True) for relation in relations if start.concept.is_a(relation.domain)]
        choices += [(relation, False) for relation in relations if start.concept.is_a(relation.range)]
        if not choices:
            return None
        relation, forward = rng.choice(choices)
        far = relation.range if forward else relation.domain
        optional = "?" in self.marks and rng.random() < 0.2
        closing = [node for node in self.walk.nodes if node.concept.is_a(far) and not node.optional]
        if closing and not optional and not start.optional and rng.random() < 0.35:
            end = rng.choice(closing)
        else:
            kinds = [concept for concept in self.workspace.concepts if concept.is_a(far)]
            end = self.add_node(rng.choice([far, *kinds]), optional or start.optional)
        families = {start.concept.family, end.concept.family}
        is_only_way = len(families) == 2 and sum({r.domain.family, r.range.family} == families for r in relations) == 1
        return Step(start, relation, end, forward, optional, is_only_way and not optional and rng.random() < 0.4)


def paths_text(walk):
    mentioned = set()

    def mention(node):
        text = node.concept.name + (f" as {node.alias}" if node.alias else "")
        if node not in mentioned and node.features:
            text += f"({', '.join(feature.name + mark for feature, mark in node.features.items())})"
        mentioned.add(node)
        return text

    lines = [mention(path[0].start) + "".join(f" {s.arrow()} {mention(s.end)}" for s in path) for path in walk.paths]
    return "\n".join(lines) or mention(walk.nodes[0])


def required_triples(node):
    features = [f"?{node.name} ex:{f.name} ?{node.column(f)} ." for f, mark in node.features.items() if not mark]
    return [f"?{node.name} a ex:{node.concept.name} .", *features]


def optional_features(node):
    for feature, mark in node.features.items():
        column, start = node.column(feature), f"OPTIONAL {{ ?{node.name} ex:{feature.name}"
        if mark:
            yield (
                f"{start} ?{column} }}" if mark == "?" else f"{start} ?_{column} BIND (STR(?_{column}) AS ?{column}) }}"
            )


def group(nodes, paths):
    """The nodes, the paths as far as their first optional step, and then an OPTIONAL for the rest of each."""
    lines, tails = [], []
    for path in paths:
        cut = next((i for i, step in enumerate(path) if step.optional and step.end not in nodes), len(path))
        nodes = nodes + [step.end for step in path[:cut] if step.end not in nodes]
        lines += [step.triple() for step in path[:cut]]
        if path[cut:]:
            tails.append(f"OPTIONAL {{ {group([path[cut].end], [path[cut:]])} }}")
    lines += [line for node in nodes for line in required_triples(node)]
    lines += [line for node in nodes for line in optional_features(node)]
    return "\n".join(lines + tails)


def walk_query(walk, rng=None):
    """With `rng`, the walk may get `where`, `order by` and `limit`."""
    columns = [node.column(feature) for node, feature, _ in walk.columns]
    plain = [(node, feature, mark) for node, feature, mark in walk.columns if mark != "*"]
    scope = {
        node.column(f): Variable(ANY if f.has_languages else f.datatype, not mark and not node.optional)
        for node, f, mark in plain
    }
    where, order_by = group(walk.nodes[:1], walk.paths), ""
    query = Query(paths_text(walk), "", f"{{ {where} }}", gathered=[name for name in columns if name not in scope])
    if query.gathered:
        carriers = list(dict.fromkeys(node.name for node, _, _ in plain))
        columns, query.carriers = columns + carriers, len(carriers)
    if rng and rng.random() < 0.3:
        test = condition(rng, scope | {node.name: Variable(NODE, not node.optional) for node in walk.nodes})
        query.text += f"\nwhere {test}"
        where += f"\nFILTER ({test})"
    if rng and any(variable.kind != ANY for variable in scope.values()) and rng.random() < 0.3:
        query.order, keys = ordering(rng, scope)
        query.text += f"\norder by {keys}"
        order_by = f" ORDER BY {keys}"
    if rng and rng.random() < (0.4 if query.order else 0.05):
        query.limit = rng.randint(1, 6)
        query.text += f"\nlimit {query.limit}"
    query.sparql = f"SELECT {' '.join(f'?{column}' for column in columns)} WHERE {{\n{where}\n}}{order_by}"
    return query
