"""MinHash beside datasketch, and the speed of a whole profile."""

import datetime
import random
import subprocess
from contextlib import ExitStack
from pathlib import Path

import report
from measure import Bench, BenchError, Command, output, peak_megabytes, side_by_side

BENCH = Path(__file__).resolve().parent
STRINGS, ROWS = 1_000_000, 1_000_000
ROUNDS, TARGET = 5, 40
PEER_BATCHES = (64, 256, 1024)


def make_data(folder: Path) -> None:
    rng = random.Random(1)
    (folder / "strings.txt").write_text("".join(f"item-{rng.getrandbits(48)}\n" for _ in range(STRINGS)))
    words = ["".join(rng.choices("abcdefghiklmnoprstu", k=rng.randint(3, 9))).title() for _ in range(5000)]
    with (folder / "orders.csv").open("w") as out:
        out.write("id,customer,city,status,quantity,price,ordered,paid\n")
        for number in range(ROWS):
            day = datetime.date(2020, 1, 1) + datetime.timedelta(rng.randrange(1500))
            out.write(
                f"{number},{rng.choice(words)} {rng.choice(words)},{words[int(rng.paretovariate(0.7)) % 500]},"
                f"{rng.choice(['new', 'sent', 'returned', ''])},{rng.randint(1, 20)},{rng.lognormvariate(4, 1):.2f},"
                f"{day},{rng.choice(['yes', 'no'])}\n"
            )


def best_times(commands: list[Command]) -> list[float]:
    """Each command times one signature whenever it is given a line. They take turns."""
    with ExitStack() as stack:
        signers = [
            stack.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0))
            for command in commands
        ]
        rounds = [[time_one(signer) for signer in signers] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def time_one(signer: subprocess.Popen[bytes]) -> float:
    assert signer.stdin and signer.stdout
    signer.stdin.write(b"\n")
    if not (line := signer.stdout.readline()):
        raise BenchError(f"no time from {signer.args!r}")
    return float(line) / 1000


def run_signatures(bench: Bench, strings: str) -> None:
    python = output([str(BENCH.parent / "scripts/tools"), "datasketch"]).decode().strip() + "/python"
    version = output([python, "-c", "import datasketch; print(datasketch.__version__)"]).decode().strip()
    ours = [str(bench.lavish.parent / "bench/signature"), strings]
    peer = [python, str(BENCH / "datasketch_peer.py"), strings]
    tunings = [[*peer, "xxhash", str(batch)] for batch in PEER_BATCHES]
    fast, portable, plain, *tuned = best_times([ours, [*ours, "portable"], [*peer, "sha1", "0"], *tunings])
    report.heading(
        "MinHash",
        f"""One signature of 128 permutations over {STRINGS:,} strings that are in memory, hashing included, on one core:
        the best of {ROUNDS} rounds. datasketch {version} uses `update_batch`: as it comes, and tuned with xxHash and
        the best of batches of {", ".join(map(str, PEER_BATCHES))}.""",
    )
    rows = [["Lavish", report.duration(fast), "", "", ""]]
    rows.append(["Lavish, portable path", report.duration(portable), report.ratio(portable / fast), "", ""])
    for title, seconds in ("datasketch", plain), ("datasketch, tuned", min(tuned)):
        target = [f"≥ {TARGET}×", report.verdict(seconds / fast >= TARGET)]
        rows.append([title, report.duration(seconds), report.ratio(seconds / fast), *target])
    report.table(["Signer", "Time", "To Lavish", "Target", "Result"], rows)


def run_profile(bench: Bench, table: Path) -> None:
    commands = {name: [str(bench.lavish), name, str(table)] for name in ("profile", "cat")}
    times = side_by_side(*commands.values())
    report.heading(
        "Profiling",
        f"""{ROWS:,} rows of CSV ({table.stat().st_size / 1e6:.0f} MB) with 8 attributes: a key, names that seldom repeat,
        prices, dates and four with few values. `cat` only reads and writes them.""",
    )
    rows = [
        [f"`lavish {name}`", report.duration(seconds), f"{ROWS / seconds:,.0f}", f"{peak_megabytes(command):.0f} MB"]
        for (name, command), seconds in zip(commands.items(), times, strict=True)
    ]
    report.table(["Command", "Time", "Rows a second", "Peak memory"], rows)


def run(bench: Bench) -> None:
    folder = bench.kept("minhash", make_data)
    run_signatures(bench, str(folder / "strings.txt"))
    run_profile(bench, folder / "orders.csv")
