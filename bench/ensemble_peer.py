"""datasketch's LSH Ensemble over a lake of CSV files: ensemble_peer.py LAKE QUERIES THRESHOLD...

It prints JSON: for each threshold the seconds to build, and for each query the seconds to its candidates, the seconds
to verify those, the hits, and what a comparison with every column gives; and each query's top 10 by that comparison.
"""

import csv
import gc
import json
import math
import resource
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import xxhash  # type: ignore[import-not-found]
from datasketch import MinHash, MinHashLSHEnsemble  # type: ignore[import-not-found]


def read_sets(path: Path) -> list[set[bytes]]:
    with path.open(newline="") as file:
        return [{cell.encode() for cell in column[1:] if cell} for column in zip(*csv.reader(file), strict=True)]


def true_overlaps(sets: dict[str, set[bytes]], queries: list[set[bytes]]) -> list[Counter[str]]:
    wanted = set().union(*queries)
    holders = defaultdict(list)
    for name, values in sets.items():
        for value in values & wanted:
            holders[value].append(name)
    return [Counter(name for value in query for name in holders[value]) for query in queries]


def ask(index: Any, blank: Any, sets: dict[str, set[bytes]], query: set[bytes], needed: int) -> dict[str, Any]:
    start = time.perf_counter()
    signature = blank.copy()
    signature.update_batch(query)
    candidates = list(index.query(signature, len(query)))
    middle = time.perf_counter()
    hits = [name for name in candidates if len(query & sets[name]) >= needed]
    return {"asking": middle - start, "verifying": time.perf_counter() - middle, "hits": hits}


def main() -> None:
    lake, query_file, *thresholds = sys.argv[1:]
    gc.disable()  # its passes over millions of live objects would be most of the time
    start = time.perf_counter()
    paths = sorted(Path(lake).glob("*/*.csv"))
    sets = {f"{path.relative_to(lake)}:{at}": values for path in paths for at, values in enumerate(read_sets(path))}
    signatures = MinHash.generator(sets.values(), hashfunc=xxhash.xxh32_intdigest)
    entries = [(name, signature, len(sets[name])) for name, signature in zip(sets, signatures, strict=True)]
    signing = time.perf_counter() - start
    queries = read_sets(Path(query_file))
    overlaps = true_overlaps(sets, queries)
    runs = []
    for threshold in map(float, thresholds):
        start = time.perf_counter()
        index = MinHashLSHEnsemble(threshold=threshold)
        index.index(entries)
        building = signing + time.perf_counter() - start
        blank, answers = MinHash(hashfunc=xxhash.xxh32_intdigest), []
        for query, counts in zip(queries, overlaps, strict=True):
            needed = math.ceil(threshold * len(query) - 1e-9)
            truth = [f"{name}:{count}" for name, count in counts.items() if count >= needed]
            answers.append(ask(index, blank, sets, query, needed) | {"truth": truth})
        runs.append({"building": building, "answers": answers})
        del index
    tops = [sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:10] for counts in overlaps]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    json.dump(
        {"runs": runs, "tops": [[f"{name}:{count}" for name, count in top] for top in tops], "megabytes": megabytes},
        sys.stdout,
    )


if __name__ == "__main__":
    main()
