"""As bench/signature, by datasketch: datasketch_peer.py FILE sha1|xxhash BATCH. A batch of 0 is all at once."""

import sys
import time
from pathlib import Path

import xxhash  # type: ignore[import-not-found]
from datasketch import MinHash  # type: ignore[import-not-found]


def main() -> None:
    file, function, batch = sys.argv[1:]
    lines = Path(file).read_bytes().splitlines()
    size = int(batch) or len(lines)
    batches = [lines[start : start + size] for start in range(0, len(lines), size)]
    options = {"hashfunc": xxhash.xxh32_intdigest} if function == "xxhash" else {}
    for _ in sys.stdin:
        signature = MinHash(num_perm=128, **options)
        start = time.perf_counter()
        for part in batches:
            signature.update_batch(part)
        print((time.perf_counter() - start) * 1000, flush=True)


if __name__ == "__main__":
    main()
