"""What each strategy of `lavish tailor` costs, against the optimum and against picking sources at random."""

import itertools
import random
import statistics
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import report
from measure import Bench, output

ROWS, MARKETS = 50_000, 20
STRATEGIES = ("auto", "coupon", "ucb", "epsilon", "random")
Means = dict[str, float]


@dataclass(frozen=True)
class Market:
    costs: list[float]
    counts: list[list[int]]  # by source and group
    wants: list[int]


@dataclass(frozen=True)
class Workload:
    groups: tuple[int, ...]
    rows: int  # wanted in all
    runs: int
    has_optimum: bool


WORKLOADS = {
    "20 rows of 2 to 4 groups": Workload((2, 3, 4), 20, 2000, True),
    "1,000 rows of 2 groups": Workload((2,), 1000, 100, True),
    "1,000 rows of 3 to 8 groups": Workload((3, 4, 5, 6, 8), 1000, 100, False),
}


def make_market(rng: random.Random, workload: Workload) -> Market:
    """Some groups are rare everywhere, and each source departs from that in its own way."""
    groups, sources = rng.choice(workload.groups), rng.randint(2, 10)
    usual = [rng.uniform(0.05, 1) for _ in range(groups)]
    weights = [[share * (0.02 + rng.expovariate(1)) for share in usual] for _ in range(sources)]
    counts = [[round(ROWS * weight / sum(own)) for weight in own] for own in weights]
    parts = [1.0 if rng.random() < 0.5 else rng.uniform(0.3, 1) for _ in range(groups)]
    wants = [round(workload.rows * part / sum(parts)) for part in parts[1:]]
    return Market([round(rng.uniform(1, 5), 2) for _ in range(sources)], counts, [workload.rows - sum(wants), *wants])


def optimum(market: Market) -> float:
    """By dynamic programming, as if no row were ever a duplicate. So no strategy can be expected to cost less."""
    prices = [cost * sum(counts) for cost, counts in zip(market.costs, market.counts, strict=True)]
    least: dict[tuple[int, ...], float] = {}
    for needs in itertools.product(*(range(want + 1) for want in market.wants)):
        after = [(g, least[(*needs[:g], need - 1, *needs[g + 1 :])]) for g, need in enumerate(needs) if need]
        least[needs] = min(
            (
                (price + sum(counts[g] * rest for g, rest in after)) / useful
                for price, counts in zip(prices, market.counts, strict=True)
                if (useful := sum(counts[g] for g, _ in after))
            ),
            default=0,
        )
    return least[tuple(market.wants)]


def mean_costs(bench: Bench, workload: Workload, market: Market) -> Means:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(bench.lavish.parent / "bench/tailor"), str(workload.runs), ",".join(map(str, market.wants))]
        for source, (cost, counts) in enumerate(zip(market.costs, market.counts, strict=True)):
            rows = (f"{source}-{group}-{n},{group}\n" for group, count in enumerate(counts) for n in range(count))
            file = Path(folder) / f"{source}.csv"
            file.write_text("id,group\n" + "".join(rows))
            command += [str(file), str(cost)]
        means = {name: float(cost) for name, cost in map(str.split, output(command).decode().splitlines())}
    return means | {"optimum": optimum(market)} if workload.has_optimum else means


def ratios(results: list[Means], strategy: str, base: str) -> list[float]:
    return [means[strategy] / means[base] for means in results if base in means]


def cell(values: list[float]) -> str:
    return f"{statistics.mean(values):.3f} ({max(values):.2f})" if values else ""


def target_rows(results: dict[str, list[Means]]) -> list[list[str]]:
    every = [means for each in results.values() for means in each]
    large = [means for name, each in results.items() if WORKLOADS[name].rows == 1000 for means in each]
    to_optimum, to_known = (
        statistics.mean(ratios(every, "auto", "optimum")),
        statistics.mean(ratios(large, "ucb", "auto")),
    )
    to_random = max(
        statistics.mean(ratios(each, name, "random")) for each in results.values() for name in STRATEGIES[:-1]
    )
    return [
        ["the default, to the optimum", f"{to_optimum:.3f}", "≤ 1.12", report.verdict(to_optimum <= 1.12)],
        ["UCB, to the default at 1,000 rows", f"{to_known:.3f}", "≤ 1.25", report.verdict(to_known <= 1.25)],
        ["the worst strategy and workload, to random", f"{to_random:.3f}", "< 1", report.verdict(to_random < 1)],
    ]


def run(bench: Bench) -> None:
    report.heading(
        "Tailoring",
        f"""Each workload has {MARKETS} generated markets of 2 to 10 sources, with {ROWS:,} rows each at a cost from 1
        to 5. A strategy's cost in a market is the mean of 2,000 real drawings, or 100 for 1,000 rows. A cell is the
        mean of the markets' ratios, with the worst in brackets. The optimum is from a dynamic program in Python. It
        knows no duplicates, while the strategies pay for them.""",
    )
    results = {}
    for name, workload in WORKLOADS.items():
        rng = random.Random(f"{name} {bench.seed or 0}")
        markets = [make_market(rng, workload) for _ in range(MARKETS)]
        with ThreadPoolExecutor(2) as pool:
            results[name] = list(pool.map(partial(mean_costs, bench, workload), markets))
    rows = [
        [name if strategy == STRATEGIES[0] else "", strategy]
        + [cell(ratios(each, strategy, base)) if base != strategy else "" for base in ("optimum", "auto", "random")]
        for name, each in results.items()
        for strategy in STRATEGIES
    ]
    report.table(["Wanted", "Strategy", "To the optimum", "To the default", "To random"], rows)
    report.table(["Mean cost", "Measured", "Target", "Result"], target_rows(results))
