"""Measures Lavish beside its peers, on data of its own making and on GTFS-Madrid-Bench, and prints Markdown."""

import argparse
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import aligning
import catalog
import changing
import children
import cold
import drafting
import embedded
import gtfs
import in_place
import lake_joins
import lake_quality
import lines
import linked
import memory
import minhash
import oxigraph
import relating
import repairing
import report
import rewriting
import sampling
import serving
import stream_joins
import stream_profiling
import streaming
import tailoring
import warm
import wrangling
from measure import Bench, BenchError

BUILD = Path(__file__).resolve().parents[1] / "build"
SECTIONS: dict[str, Callable[[Bench], None]] = {
    "rewrite": rewriting.run,
    "catalog": catalog.run,
    "warm": warm.run,
    "ucq": warm.run_ucq,
    "oxigraph": oxigraph.run,
    "serve": serving.run,
    "cold": cold.run,
    "embedded": embedded.run,
    "auto": embedded.run_auto,
    "growth": embedded.run_growth,
    "postgresql": partial(in_place.run, "postgresql"),
    "trino": partial(in_place.run, "trino"),
    "lines": lines.run,
    "children": children.run,
    "memory": memory.run,
    "streaming": streaming.run,
    "stream-profile": stream_profiling.run,
    "gtfs": gtfs.run,
    "minhash": minhash.run,
    "align": aligning.run,
    "relate": relating.run,
    "linked": linked.run,
    "lake": lake_joins.run,
    "large-lake": lake_joins.run_large,
    "semantic": lake_joins.run_semantic,
    "union": lake_quality.run_union,
    "correlation": lake_quality.run_correlation,
    "sample": sampling.run,
    "tailor": tailoring.run,
    "wrangle": wrangling.run,
    "repair": repairing.run,
    "set-join": stream_joins.run_sets,
    "vector-join": stream_joins.run_vectors,
    "drafts": drafting.run,
    "changes": changing.run,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="bench/run",
        description=__doc__,
        epilog="LAVISH names the binary (default: build/lavish). The data is kept in build/bench/data. "
        "The exit status is 1 if a command fails or answers differ; a missed target is only reported.",
    )
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--players", type=int, default=1_000_000, metavar="N", help="default: %(default)s")
    parser.add_argument(
        "--megabytes", type=int, default=100, metavar="N", help="drafts: the size to time, or 0 (default: %(default)s)"
    )
    parser.add_argument(
        "--seed", type=int, metavar="N", help="changes: run only this seed, and keep its folder; tailor: other markets"
    )
    parser.add_argument(
        "--references", action="store_true", help="drafts, changes: judge the reference wrappers, to test the judge"
    )
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]}; the sections are {', '.join(SECTIONS)}")
    if arguments.players < 1000:
        parser.error("--players must be at least 1000")
    if arguments.megabytes < 0:
        parser.error("--megabytes can't be negative")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    lavish = Path(os.environ.get("LAVISH") or BUILD / "lavish").absolute()
    bench = Bench(
        lavish, BUILD / "bench/data", arguments.players, arguments.megabytes, arguments.seed, arguments.references
    )
    try:
        report.machine(bench)
        for name in arguments.sections or SECTIONS:
            SECTIONS[name](bench)
    except (BenchError, OSError) as error:
        sys.exit(f"bench/run: {error}")


if __name__ == "__main__":
    main()
