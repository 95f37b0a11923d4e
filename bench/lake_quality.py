"""How well union search ranks, and how near correlations are estimated."""

import csv
import hashlib
import io
import math
import random
import re
import shutil
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

import report
from gtfs import SHARED
from lakes import write_columns
from measure import Bench, forget_cache, output

DATA = SHARED / "data"
WORDNET = "/usr/share/wordnet"
TOP, LEAST_PRECISION = 10, 0.70
ORIGINS = [
    *("abt-buy/Abt.csv", "dblp-acm/ACM.csv", "febrl4/dataset4a.csv", "fodors-zagats/fodors.csv"),
    *("gtfs-madrid/csv/STOPS.csv", "gtfs-madrid/csv/STOP_TIMES.csv", "gtfs-madrid/csv/SHAPES.csv"),
    *("jhu-covid/daily/01-01-2021.csv", "repair/beers/clean.csv", "repair/hospital/clean.csv"),
    *("valentine/musicians_viewunion/source.csv", "openml15/13_breast-cancer.arff", "openml15/15_breast-w.arff"),
    *("openml15/21_car.arff", "openml15/223_stock.arff", "openml15/37_diabetes.arff", "openml15/455_cars.arff"),
    *("openml15/50_tic-tac-toe.arff", "openml15/549_strikes.arff", "openml15/1092_Crash.arff"),
]
PIECE_ROWS = 20
FEWEST_KEYS, NEAR, LEAST_NEAR = 100, 0.1, 0.90
SHAPES: dict[str, Callable[[float], float]] = {
    "normal": lambda z: z,
    "uniform": statistics.NormalDist().cdf,
    "skewed": lambda z: math.exp(z / 2),
}


def rows_of(bench: Bench, *arguments: str | Path) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(output([str(bench.lavish), *map(str, arguments)]).decode(), newline="")))


def index(bench: Bench, lake: Path) -> None:
    forget_cache(lake)
    rows_of(bench, "index", lake)


# Union. A folder has lake/, query/ and truth.csv, and no name says anything.


def hidden(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:12] + ".csv"


def make_ugen(folder: Path) -> None:
    for theirs, ours in ("datalake", "lake"), ("query", "query"):
        (folder / ours).mkdir()
        for path in (DATA / "ugen_v1" / theirs).iterdir():
            shutil.copyfile(path, folder / ours / hidden(path.name))
    with (DATA / "ugen_v1/groundtruth.csv").open(newline="") as file:
        pairs = [row for row in csv.DictReader(file) if row["unionable"] == "1"]
    sides = [[hidden(pair[side]) for pair in pairs] for side in ("query_table", "data_lake_table")]
    write_columns(folder / "truth.csv", ["query", "table"], sides)


def write_piece(rng: random.Random, path: Path, rows: list[dict[str, str]]) -> None:
    names = rng.sample(list(rows[0]), rng.randint((len(rows[0]) + 1) // 2, len(rows[0])))
    shortened = [name[0] + re.sub("[aeiou_ ]", "", name[1:]) for name in names]
    headers = rng.choice([names, shortened, [f"col{at}" for at in range(len(names))]])
    write_columns(path, headers, [[row[name] for row in rows] for name in names])


def make_pieces(bench: Bench, folder: Path) -> None:
    rng, queries, tables = random.Random(1), [], []
    for part in "lake", "query":
        (folder / part).mkdir()
    for origin in ORIGINS:
        rows = rows_of(bench, "cat", DATA / origin)
        starts = rng.sample(range(0, len(rows) - PIECE_ROWS + 1, PIECE_ROWS), TOP + 1)
        names = [hidden(f"{origin} {start}") for start in starts]
        for start, name in zip(starts, names, strict=True):
            write_piece(
                rng, folder / ("query" if name == names[0] else "lake") / name, rows[start : start + PIECE_ROWS]
            )
        queries += [names[0]] * TOP
        tables += names[1:]
    write_columns(folder / "truth.csv", ["query", "table"], [queries, tables])


def tfidf_ranker(lake: Path) -> Callable[[Path], list[str]]:
    def words_in(path: Path) -> Counter[str]:
        return Counter(re.findall(r"[^\W_]+", path.read_text(errors="replace").lower()))

    def vector(words: Counter[str]) -> dict[str, float]:
        weights = {
            word: (1 + math.log(count)) * math.log(1 + len(bags) / (1 + tables[word])) for word, count in words.items()
        }
        length = math.hypot(*weights.values())
        return {word: weight / length for word, weight in weights.items()}

    def rank(query: Path) -> list[str]:
        ours = vector(words_in(query))
        return sorted(
            vectors, key=lambda name: -sum(weight * vectors[name].get(word, 0) for word, weight in ours.items())
        )[:TOP]

    bags = {path.name: words_in(path) for path in sorted(lake.glob("*.csv"))}
    tables = Counter(word for bag in bags.values() for word in bag)
    vectors = {name: vector(bag) for name, bag in bags.items()}
    return rank


def precisions(bench: Bench, folder: Path) -> list[float]:
    def ours(*options: str) -> Callable[[Path], list[str]]:
        return lambda query: [
            row["table"] for row in rows_of(bench, "find", "union", query, "--lake", folder / "lake", *options)
        ]

    index(bench, folder / "lake")
    truth = {(row["query"], row["table"]) for row in rows_of(bench, "cat", folder / "truth.csv")}
    queries = sorted((folder / "query").iterdir())
    return [
        sum((query.name, table) in truth for query in queries for table in rank(query)) / (TOP * len(queries))
        for rank in (ours("--wordnet", WORDNET), ours("--no-wordnet"), tfidf_ranker(folder / "lake"))
    ]


def run_union(bench: Bench) -> None:
    if not (DATA / "ugen_v1").is_dir():
        report.heading("Union search", f"Skipped, since there is no {DATA / 'ugen_v1'}.")
        return
    output([str(Path(__file__).parents[1] / "scripts/need"), f"wordnet-base={WORDNET}/data.noun"])
    report.heading(
        "Union search",
        f"""Precision at {TOP}, with every file renamed to a hash. UGEN-V1 has 50 queries and 1,000 tables, and for each
        query ten that are unionable and ten that only share its topic. The second lake is {len(ORIGINS)} public tables,
        each cut into a query and {TOP} pieces of {PIECE_ROWS} other rows, with half or more of the columns in any order.
        Of their headers a third are kept, a third lose their vowels, and a third are `col0`, `col1` and so on. The peer
        is the cosine of all of a file's words, under TF-IDF.""",
    )
    ugen = precisions(bench, bench.kept("ugen", make_ugen))
    pieces = precisions(bench, bench.kept("pieces", lambda folder: make_pieces(bench, folder)))
    rows = [
        [
            "UGEN-V1",
            *(f"{share:.3f}" for share in ugen),
            f"≥ {LEAST_PRECISION:.2f}",
            report.verdict(min(ugen[:2]) >= LEAST_PRECISION),
        ],
        ["pieces of public tables", *(f"{share:.3f}" for share in pieces), "", ""],
    ]
    report.table(["Lake", "Lavish", "Without WordNet", "TF-IDF", "Target", "Result"], rows)


# Correlation


def make_correlated(folder: Path) -> None:
    rng = random.Random(1)
    causes = {f"key{number}": rng.gauss(0, 1) for number in range(50_000)}
    keys = list(causes)
    write_columns(
        folder / "query.csv",
        ["key", *SHAPES],
        [keys, *([f"{shape(z):.5f}" for z in causes.values()] for shape in SHAPES.values())],
    )
    (folder / "lake").mkdir()
    for table in range(200):
        size = int(200 * 250 ** rng.random())
        shared = rng.sample(keys, int(size * 20 ** -rng.random()))
        rows = (shared + [f"other{number}" for number in range(size - len(shared))]) * rng.choice([1, 1, 2])
        columns = []
        for shape in SHAPES.values():
            strength = rng.uniform(-1, 1)
            noise = (1 - strength**2) ** 0.5
            columns.append([f"{shape(rng.gauss(strength * causes.get(key, 0), noise)):.5f}" for key in rows])
        write_columns(folder / f"lake/{table}.csv", ["id", *SHAPES], [rows, *columns])


def means_by(rows: list[dict[str, str]], key: str, column: str) -> dict[str, float]:
    numbers = defaultdict(list)
    for row in rows:
        if row[key] and re.fullmatch(r"-?[\d.]+([eE]-?\d+)?", row[column]):
            numbers[row[key]].append(float(row[column]))
    return {name: statistics.fmean(values) for name, values in numbers.items()}


def correlation_row(
    bench: Bench, title: str, lake: Path, home: Path, query: Path, key: str, *targets: str
) -> list[str]:
    rows_of(bench, "index", lake, "--lake", home, "--force")
    found = defaultdict(list)
    for target in targets:
        ours = means_by(rows_of(bench, "cat", query), key, target)
        for hit in rows_of(
            bench, "find", "correlated", query, "--key", key, "--target", target, "--lake", home, "-k", "9999"
        ):
            if FEWEST_KEYS <= int(hit["sampled"]) < 0.95 * int(hit["overlap"]):
                found[hit["table"]].append((hit, ours))
    errors, covered = [], 0
    for table, hits in found.items():
        rows = rows_of(bench, "cat", lake / table)
        for hit, ours in hits:
            theirs = means_by(rows, hit["key"], hit["column"])
            true = statistics.correlation(
                *zip(*((ours[name], theirs[name]) for name in ours.keys() & theirs.keys()), strict=True)
            )
            errors.append(abs(float(hit["correlation"]) - true))
            covered += float(hit["low"]) - 0.0005 <= true <= float(hit["high"]) + 0.0005
    near = sum(error <= NEAR for error in errors) / len(errors)
    return [
        title,
        f"{len(errors):,}",
        f"{statistics.median(errors):.3f}",
        f"{covered / len(errors):.1%}",
        f"{near:.1%}",
        report.verdict(near >= LEAST_NEAR),
    ]


def run_correlation(bench: Bench) -> None:
    folder, covid = bench.kept("correlated", make_correlated), DATA / "jhu-covid/daily"
    report.heading(
        "Correlation",
        f"""Estimates from {FEWEST_KEYS} or more sketched keys, against Pearson's over the whole join. Joins that are sketched whole, and so exact, are left out. The generated lake
        has 200 tables of 200 to 50,000 keys, of which from 5% to all join, with normal, uniform and log-normal columns of
        any correlation. The other is the daily COVID-19 reports of Johns Hopkins University, whose counts have long
        tails. The target is {LEAST_NEAR:.0%} within {NEAR}.""",
    )
    rows = [correlation_row(bench, "generated", folder / "lake", folder / "lake", folder / "query.csv", "key", *SHAPES)]
    if covid.is_dir():
        targets = ("Confirmed", "Deaths", "Incident_Rate", "Lat")
        rows.append(
            correlation_row(
                bench, "COVID-19", covid, folder / "covid", covid / "01-01-2021.csv", "Combined_Key", *targets
            )
        )
    else:
        rows.append(["COVID-19", f"skipped, since there is no {covid}", "", "", "", ""])
    report.table(["Lake", "Estimates", "Median error", "In the interval", f"Within {NEAR}", "Result"], rows)
