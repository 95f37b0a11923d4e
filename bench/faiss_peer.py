"""Makes streams of vectors, and joins them by exact brute force in faiss. It runs in the Python of `scripts/tools faiss`.

Usage: faiss_peer.py make FOLDER | join FILE.npy DISTANCE WINDOW
"""

import json
import sys
import time
from pathlib import Path

import faiss  # type: ignore[import-not-found]
import numpy as np  # type: ignore[import-not-found]
from numpy.typing import NDArray  # type: ignore[import-not-found]

RECORDS, DIMENSIONS, CLUSTERS, SPREAD, ERAS, BATCH = 200_000, 128, 1000, 0.05, 4, 1024
START = 1_767_225_600_000


def clustered(rng: np.random.Generator) -> NDArray[np.float64]:
    """Clusters of Zipf's sizes. In each era half of them are new, and others are the large ones."""
    weights = 1 / np.arange(1, CLUSTERS + 1)
    centres, eras = rng.random((CLUSTERS, DIMENSIONS)), []
    for _ in range(ERAS):
        centres[: CLUSTERS // 2] = rng.random((CLUSTERS // 2, DIMENSIONS))
        rng.shuffle(centres)
        chosen = rng.choice(CLUSTERS, RECORDS // ERAS, p=weights / weights.sum())
        eras.append(centres[chosen] + rng.normal(0, SPREAD, (len(chosen), DIMENSIONS)))
    return np.concatenate(eras)


def make(folder: Path) -> None:
    rng = np.random.default_rng(1)
    for name, vectors in [("clustered", clustered(rng)), ("uniform", rng.random((RECORDS, DIMENSIONS)))]:
        rounded = vectors.round(5)
        np.save(folder / f"{name}.npy", rounded)
        with (folder / f"{name}.jsonl").open("w") as file:
            for i, vector in enumerate(rounded):
                file.write(json.dumps({"id": i, "ts": START + i, "v": vector.tolist()}, separators=(",", ":")) + "\n")


def near(vectors: NDArray[np.float32], first: int, start: int, end: int, distance: float) -> NDArray[np.int64]:
    """The pairs of a record from `start` to `end` with one from `first` to `end`, as two columns."""
    result = faiss.RangeSearchResult(end - start)
    batch, window = faiss.swig_ptr(vectors[start:end]), faiss.swig_ptr(vectors[first:end])
    faiss.range_search_L2sqr(batch, window, DIMENSIONS, end - start, end - first, distance**2, result)
    limits = faiss.rev_swig_ptr(result.lims, end - start + 1).astype(np.int64)
    earlier = faiss.rev_swig_ptr(result.labels, int(limits[-1])) + first
    return np.column_stack([earlier, np.repeat(np.arange(start, end), np.diff(limits))])


def join(path: str, distance: float, window: int) -> None:
    """Only faiss's search is timed. Its floats look a little further, and doubles then decide."""
    exact = np.load(path)
    vectors = exact.astype(np.float32)
    began = time.perf_counter()
    found = [
        near(vectors, max(0, start - window), start, min(start + BATCH, len(vectors)), distance * 1.001)
        for start in range(0, len(vectors), BATCH)
    ]
    seconds = time.perf_counter() - began
    pairs = np.concatenate(found)
    pairs = pairs[(pairs[:, 0] < pairs[:, 1]) & (pairs[:, 1] - pairs[:, 0] <= window)]
    pairs = pairs[np.linalg.norm(exact[pairs[:, 0]] - exact[pairs[:, 1]], axis=1) <= distance]
    json.dump({"seconds": seconds, "pairs": pairs.tolist(), "version": faiss.__version__}, sys.stdout)


if __name__ == "__main__":
    if sys.argv[1] == "make":
        make(Path(sys.argv[2]))
    else:
        join(sys.argv[2], float(sys.argv[3]), int(sys.argv[4]))
