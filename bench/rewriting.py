"""Rewriting a chain of concepts with many wrappers on each."""

import subprocess
from functools import partial
from pathlib import Path

import report
from measure import Answer, Bench, BenchError, Command, output, peak_megabytes, require_same, seconds
from report import duration, verdict
from turtle_files import write_ontology, write_wrapper

CONCEPTS, WRAPPERS, FEWER_WRAPPERS = 5, 25, 10
STRIDE = 20  # a wrapper has twice this many rows, and shares half of them with the next
PLAN_TARGET_SECONDS, LISTING_TARGET, GROWTH_TARGET = 0.002, 1_000_000, 1.5
WALK = " ".join(f"C{n}(value{n})" + (f" -next{n}->" if n + 1 < CONCEPTS else "") for n in range(CONCEPTS))


def write_chain(folder: Path, wrappers: int, stride: int) -> None:
    """Each wrapper is a source of its own, and gives a concept's key, its feature and the key of the next concept."""
    concepts = [
        f"ex:C{n} a G:Concept ; G:hasFeature ex:id{n}, ex:value{n} .\n"
        f"ex:id{n} rdfs:range xsd:integer ; rdfs:subClassOf sc:identifier .\n"
        for n in range(CONCEPTS)
    ]
    write_ontology(folder, "".join(concepts + [f"ex:C{n} ex:next{n} ex:C{n + 1} .\n" for n in range(CONCEPTS - 1)]))
    (folder / "chain.walk").write_text(WALK + "\n")
    for n in range(CONCEPTS):
        features = {"id": f"id{n}", "value": f"value{n}"} | ({"next": f"id{n + 1}"} if n + 1 < CONCEPTS else {})
        for number in range(wrappers):
            document = folder / f"wrappers/w{n}_{number}.csv"
            rows = [f"{key},v{n}-{key},{key}\n" for key in range(number * stride, (number + 2) * stride)]
            document.write_text("id,value,next\n" + "".join(rows))
            write_wrapper(document, document.stem, features)


def chain(bench: Bench, wrappers: int, stride: int = STRIDE) -> Path:
    return bench.kept(f"chain-{wrappers}-by-{stride}", lambda folder: write_chain(folder, wrappers, stride))


def check_answer(bench: Bench, workspace: Path) -> None:
    rows = [",".join(f"v{n}-{key}" for n in range(CONCEPTS)) for key in range((WRAPPERS + 1) * STRIDE)]
    expected = Answer.of("\n".join(["header", *rows]).encode())
    require_same("the chain", Answer.of(output(bench.query(workspace, WALK))), expected)


def count_lines(command: Command) -> int:
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        return sum(block.count(b"\n") for block in iter(partial(process.stdout.read, 1 << 20), b""))


def planning_rows(bench: Bench, workspace: Path) -> list[list[str]]:
    """The program built from rewrite.c prints lines of a name and milliseconds."""
    printed = output([str(bench.lavish.parent / "bench/rewrite"), str(workspace), str(workspace / "chain.walk")])
    rows = []
    for line in printed.decode().splitlines():
        name, milliseconds = line.rsplit(maxsplit=1)
        taken = float(milliseconds) / 1000
        target = [f"< {PLAN_TARGET_SECONDS * 1000:g} ms", verdict(taken < PLAN_TARGET_SECONDS)]
        rows.append([f"Query text to factored plan and SQL ({name})", duration(taken), *target])
    return rows


def listing_rows(bench: Bench) -> list[list[str]]:
    workspaces = [chain(bench, wrappers) for wrappers in (WRAPPERS, FEWER_WRAPPERS)]
    for workspace in workspaces:
        output(bench.command(workspace, "check"))  # so that both have a cache, and neither loads Redland
    large, small = (bench.command(workspace, "rewrite", "--as", "wrappers", "-e", WALK) for workspace in workspaces)
    members, fewer = WRAPPERS**CONCEPTS, FEWER_WRAPPERS**CONCEPTS
    for command, expected in ((large, members), (small, fewer)):
        if (listed := count_lines(command)) != expected:
            raise BenchError(f"the chain has {expected} conjunctive queries, but {listed} are listed")
    rate = members / seconds(large)
    peak, smaller_peak = peak_megabytes(large), peak_megabytes(small)
    return [
        [
            f"Listing {members:,} conjunctive queries",
            f"{rate:,.0f} a second",
            f"≥ {LISTING_TARGET:,}",
            verdict(rate >= LISTING_TARGET),
        ],
        [
            f"Its peak memory, against listing {fewer:,} from {FEWER_WRAPPERS} wrappers each",
            f"{peak:.1f} MB against {smaller_peak:.1f} MB",
            f"constant (≤ {GROWTH_TARGET}×, for the larger catalog)",
            verdict(peak <= GROWTH_TARGET * smaller_peak),
        ],
    ]


def run(bench: Bench) -> None:
    workspace = chain(bench, WRAPPERS)
    check_answer(bench, workspace)
    running = ["Running the query, warm", duration(seconds(bench.query(workspace, WALK))), "the right answer", "pass"]
    rows = [*planning_rows(bench, workspace), running, *listing_rows(bench)]
    report.heading(
        "Rewriting",
        f"A chain of {CONCEPTS} concepts with {WRAPPERS} wrappers each. Planning is a median within one process.",
    )
    report.table(["Measure", "Figure", "Target", "Result"], rows)
