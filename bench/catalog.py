"""Workspaces of 2,000 wrappers."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import report
from measure import Answer, Bench, Command, execute, forget_cache, output, require_same, side_by_side, timed
from report import duration, verdict
from turtle_files import write_ontology, write_wrapper

FEATURES = ("id", "name", "size", "price", "day", "kind", "note")
RANGES = {"id": "integer", "size": "integer", "price": "decimal", "day": "date"}
ROWS = 20  # of a wrapper, which shares half of them with the next of its concept
TARGET_SECONDS = 0.1


@dataclass(frozen=True)
class Shape:
    """The sources are dealt out among a ring of concepts."""

    sources: int
    releases: int
    concepts: int

    def __str__(self) -> str:
        return f"{self.sources:,} × {self.releases:,} on {self.concepts}"

    def of_first_concept(self) -> range:
        return range(0, self.sources, self.concepts)


SHAPES = (Shape(200, 10, 100), Shape(1000, 2, 100), Shape(2000, 1, 1), Shape(1, 2000, 1))
ONE_CONCEPT = "C0(name0, size0)"
EVERYTHING = "SELECT (COUNT(*) AS ?n) { ?s a ?class }"


def concept_turtle(n: int, concepts: int) -> str:
    features = ", ".join(f"ex:{feature}{n}" for feature in FEATURES)
    relation = f" ; ex:next{n} ex:C{(n + 1) % concepts}" if concepts > 1 else ""
    ranges = "".join(f"ex:{feature}{n} rdfs:range xsd:{name} .\n" for feature, name in RANGES.items())
    return (
        f"ex:C{n} a G:Concept ; G:hasFeature {features}{relation} .\nex:id{n} rdfs:subClassOf sc:identifier .\n{ranges}"
    )


def write_release(folder: Path, shape: Shape, source: int, version: int) -> None:
    n = source % shape.concepts
    features = {f"{feature}_v{version}": f"{feature}{n}" for feature in FEATURES}
    following = {"next": f"id{(n + 1) % shape.concepts}"} if shape.concepts > 1 else {}
    first = (source // shape.concepts * shape.releases + version) * ROWS // 2
    rows = [
        f"{key},name {key},{key % 97},{key}.25,2024-01-{key % 28 + 1:02},kind {key % 5},note,{key}\n"
        for key in range(first, first + ROWS)
    ]
    document = folder / f"wrappers/s{source}/s{source}_v{version}.csv"
    document.parent.mkdir(exist_ok=True)
    document.write_text(",".join([*features, "next"]) + "\n" + "".join(rows))
    write_wrapper(document, f"s{source}", features | following, version)


def write_workspace(shape: Shape, sources: range, folder: Path) -> None:
    write_ontology(folder, "".join(concept_turtle(n, shape.concepts) for n in range(shape.concepts)))
    for source in sources:
        for version in range(1, shape.releases + 1):
            write_release(folder, shape, source, version)


def workspace(bench: Bench, shape: Shape, sources: range) -> Path:
    name = f"catalog-{shape.sources}-{shape.releases}-{len(sources)}"
    return bench.kept(name, lambda folder: write_workspace(shape, sources, folder))


def without_kept_model(command: Command, folder: Path) -> float:
    """The catalog's statements are still in the cache."""
    (folder / ".lavish/cache/model").unlink()
    return timed(partial(execute, command))


def measure(bench: Bench, shape: Shape) -> list[str]:
    whole, part = (workspace(bench, shape, sources) for sources in (range(shape.sources), shape.of_first_concept()))
    everything, one, alone = bench.query(whole, EVERYTHING), *(bench.query(w, ONE_CONCEPT) for w in (whole, part))
    forget_cache(whole)
    cold = timed(partial(execute, everything))
    require_same(str(shape), Answer.of(output(one)), Answer.of(output(alone)))
    unkept = min(without_kept_model(one, whole) for _ in range(3))
    times = side_by_side(everything, one, alone)
    needed = len(shape.of_first_concept()) * shape.releases
    figures = map(duration, (times[1], times[2], unkept, times[0], cold))
    return [str(shape), f"{needed:,}", *figures, verdict(max(times[:2]) < TARGET_SECONDS)]


def run(bench: Bench) -> None:
    rows = [measure(bench, shape) for shape in SHAPES]
    report.heading(
        "Large catalogs",
        f"""Each workspace has 2,000 wrappers in a file each, with 7 or 8 attributes and {ROWS} rows. One query lists the
        instances of one concept, and its peer is a workspace with only that concept's sources. The other counts all
        instances. Both must take under {duration(TARGET_SECONDS)} when warm, with every snapshot in the cache.""",
    )
    header = ["Sources × releases on concepts", "Wrappers of one", "One concept", "Its peer", "Model not kept"]
    report.table([*header, "All concepts", "All, cold", "Result"], rows)
