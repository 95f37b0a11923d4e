"""RDF datasets: the graphs of a generated workspace, generated RDF files, or both together."""

import io
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, product

from expressions import kind_of
from oracle import ox
from terms import EX, MORE_VALUES, NUMERIC, TYPE, VALUES, Term, named, some_literal
from virtual import readers, row_facts, virtual_graph

SYNTAXES = {
    "nt": ox.RdfFormat.N_TRIPLES,
    "ttl": ox.RdfFormat.TURTLE,
    "rdf": ox.RdfFormat.RDF_XML,
    "nq": ox.RdfFormat.N_QUADS,
    "trig": ox.RdfFormat.TRIG,
}
KINDS = [*VALUES, *MORE_VALUES]


@dataclass
class Dataset:
    default: set = field(default_factory=set)
    named: dict = field(default_factory=lambda: defaultdict(set))
    releases: list = field(default_factory=list)  # each wrapper, with its source and version

    @cached_property
    def kinds(self):
        """Those of each predicate's objects, in any graph."""
        kinds = defaultdict(set)
        for triples in (self.default, *self.named.values()):
            for _, predicate, target in triples:
                kinds[predicate].add(kind_of(target))
        return kinds

    def chosen(self, graphs, named_graphs):
        """What FROM and FROM NAMED make of it."""
        default = {triple for name in graphs for triple in self.named[name]}
        return Dataset(default, {name: self.named[name] for name in named_graphs})


@dataclass
class RdfFile:
    name: str
    extension: str
    graphs: dict  # the triples under each name, and under None those of the default graph

    def write(self, folder, respell=str):
        """Every file uses the same labels for its own blank nodes."""
        lines = "".join(
            " ".join(str(term).replace(f"_:{self.name}", "_:") for term in (*triple, graph) if term) + " .\n"
            for graph, triples in self.graphs.items()
            for triple in triples
        )
        path = folder / f"{self.name}.{self.extension}"
        quads = ox.parse(io.StringIO(respell(lines)), ox.RdfFormat.N_QUADS)
        folder.mkdir(exist_ok=True)
        path.write_bytes(ox.serialize(quads, format=SYNTAXES[self.extension], prefixes={"ex": EX}))
        return path


class RdfMaker:
    """Its triples have cycles and mixed objects, and reuse the nodes, predicates and triples in `others`."""

    def __init__(self, rng, others):
        self.rng, self.others = rng, [t for t in others if "blank" not in (t[0].kind, t[2].kind)]
        shared = sorted({subject for subject, _, _ in self.others})
        self.iris = [named(f"n{number}") for number in range(5)] + rng.sample(shared, min(4, len(shared)))
        self.kinds = ["lang", "string", rng.choice(NUMERIC), *rng.sample(KINDS, 2)]

    def file(self, name):
        rng = self.rng
        nodes = self.iris + [Term("blank", f"{name}x{number}") for number in range(rng.randint(0, 3))]
        extension = rng.choice(list(SYNTAXES))
        names = rng.sample([named("g0"), named("g1"), self.iris[0]], 2) if extension in ("nq", "trig") else []
        graphs = {graph: [self.triple(nodes) for _ in range(rng.randint(6, 20))] for graph in [None, *names]}
        graphs[None] += [(rng.choice(nodes), named("mixed"), some_literal(rng, k)) for k in rng.sample(KINDS, 3)]
        self.others += [t for t in graphs[None] if "blank" not in (t[0].kind, t[2].kind)][:3]
        return RdfFile(name, extension, graphs)

    def triple(self, nodes):
        rng = self.rng
        subject, roll = rng.choice(nodes), rng.random()
        if roll < 0.2 and self.others:
            other, predicate, target = rng.choice(self.others)
            # Oxigraph writes broken RDF/XML for a class whose IRI ends in a number.
            is_kept = predicate == TYPE or rng.random() < 0.85
            return rng.choice([other, subject]), predicate, target if is_kept else self.anything(nodes)
        if roll < 0.55:
            return subject, named(rng.choice(["next", "next", "knows"])), rng.choice(nodes)
        if roll < 0.62:
            return subject, TYPE, named(rng.choice(["Ant", "Yak"]))
        if roll < 0.75:
            return subject, named("mixed"), self.anything(nodes)
        kind = rng.choice(self.kinds)
        return subject, named(f"has{kind.title()}"), some_literal(rng, kind)

    def anything(self, nodes):
        return self.rng.choice(nodes) if self.rng.random() < 0.2 else some_literal(self.rng, self.rng.choice(KINDS))


def workspace_dataset(workspace, conflicts):
    """Each wrapper is a named graph of its own triples, which no other overrides."""
    dataset = Dataset(set(virtual_graph(workspace, conflicts)))
    dataset.named.update({named(wrapper.name): set() for wrapper in workspace.wrappers})
    blanks = (Term("blank", f"b{number}") for number in count())  # as virtual_graph() numbers them
    for document in workspace.documents:
        for wrapper, row in product(readers(workspace, document), document.rows):
            facts = row_facts(workspace, wrapper, document, row, blanks)
            dataset.named[named(wrapper.name)] |= {(fact.subject, fact.predicate, fact.value) for fact in facts}
    dataset.releases = [(named(each.name), each.source.name, each.version) for each in workspace.wrappers]
    return dataset


def add_as_source(dataset, file, root, respell):
    """All its triples join the virtual graph, and the wrapper names its default graph."""
    path = file.write(root / "data", respell)
    (root / "wrappers" / f"{file.name}.trig").write_text(
        f'<{EX}{file.name}> a S:Wrapper ; lav:source "{file.name}" ; lav:format "rdf" ;'
        f' lav:location "../data/{path.name}" .\n'
    )
    for graph, triples in file.graphs.items():
        dataset.default.update(triples)
        dataset.named[graph or named(file.name)].update(triples)
    dataset.releases.append((named(file.name), file.name, "1"))


def add_as_option(dataset, file, root, is_named):
    """Gives the option of the command that reads it."""
    path = file.write(root / "data")
    for graph, triples in file.graphs.items():
        name = graph or (named(file.name) if is_named else None)
        (dataset.named[name] if name else dataset.default).update(triples)
    return f"--named={EX}{file.name}={path}" if is_named else f"--data={path}"
