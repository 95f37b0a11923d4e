"""`lavish sample` on a join of a billion rows, against ORDER BY random()."""

import random
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import report
from measure import Bench, BenchError, output, peak_megabytes, side_by_side, timed

ROWS, SAMPLE = 1_000_000, 10_000
WALK = "Sale(saleId, amount) -of-> Product(productName, brand) <-about- Review(reviewId, stars)"
PEER = f"""SELECT s.saleId, s.amount, p.productName, p.brand, r.reviewId, r.stars
FROM sales AS s JOIN products AS p ON p.productId = s.productId JOIN reviews AS r ON r.productId = p.productId
ORDER BY random() LIMIT {SAMPLE}"""
TABLES = {
    "sales": ("saleId", "amount", "productId"),
    "reviews": ("reviewId", "stars", "productId"),
    "products": ("productId", "productName", "brand"),
}
ONTOLOGY = """@prefix ex: <http://example.org/shop#> .
ex:Sale a G:Concept ; G:hasFeature ex:saleId, ex:amount ; ex:of ex:Product .
ex:Review a G:Concept ; G:hasFeature ex:reviewId, ex:stars ; ex:about ex:Product .
ex:Product a G:Concept ; G:hasFeature ex:productId, ex:productName, ex:brand .
ex:amount rdfs:range xsd:integer . ex:stars rdfs:range xsd:integer .
""" + "".join(
    f"ex:{columns[0]} rdfs:subClassOf sc:identifier ; rdfs:range xsd:integer .\n" for columns in TABLES.values()
)
Row = tuple[int | str, ...]


def make_rows() -> dict[str, list[Row]]:
    """Popularity follows Zipf's law, with an offset that makes the join a billion rows."""
    rng = random.Random(1)
    ids = rng.sample(range(ROWS), ROWS)
    popularity = [1 / (rank + 7.5) for rank in range(ROWS)]
    sold, reviewed = (rng.choices(ids, popularity, k=ROWS) for _ in range(2))
    return {
        "sales": [(n, rng.randint(1, 500), product) for n, product in enumerate(sold)],
        "reviews": [(n, rng.randint(1, 5), product) for n, product in enumerate(reviewed)],
        "products": [(n, f"Product {rng.getrandbits(40):x}", f"Brand {rng.randrange(50)}") for n in range(ROWS)],
    }


def make_shop(folder: Path) -> None:
    tables = make_rows()
    for part in ("ontologies", "wrappers"):
        (folder / part).mkdir()
    (folder / "ontologies/shop.ttl").write_text(ONTOLOGY)
    with closing(sqlite3.connect(folder / "peer.db")) as db, db:
        for name, columns in TABLES.items():
            lines = (",".join(map(str, row)) + "\n" for row in [columns, *tables[name]])
            (folder / f"wrappers/{name}.csv").write_text("".join(lines))
            attributes = ", ".join(f'[ lav:name "{column}" ; owl:sameAs ex:{column} ]' for column in columns)
            (folder / f"wrappers/{name}.trig").write_text(
                f"""@prefix ex: <http://example.org/shop#> .
                ex:{name} a S:Wrapper ; lav:source "{name}" ; lav:location "{name}.csv" ; S:hasAttribute {attributes} ."""
            )
            kind = "TEXT" if name == "products" else "INTEGER"
            db.execute(
                f"CREATE TABLE {name} ({columns[0]} INTEGER PRIMARY KEY, {columns[1]} {kind}, {columns[2]} {kind})"
            )
            db.executemany(f"INSERT INTO {name} VALUES (?, ?, ?)", tables[name])
        db.executescript("CREATE INDEX by_product ON reviews (productId, stars); ANALYZE")
    sales, reviews = (Counter(row[2] for row in tables[name]) for name in ("sales", "reviews"))
    (folder / "size").write_text(str(sum(count * reviews[product] for product, count in sales.items())))


def require_rows(what: str, csv: bytes, header: int) -> None:
    if len(csv.splitlines()) != SAMPLE + header:
        raise BenchError(f"{what} did not give {SAMPLE} rows")


def run(bench: Bench) -> None:
    shop = bench.kept("shop", make_shop)
    size = int((shop / "size").read_text())
    report.heading(
        "Sampling",
        f"""{SAMPLE:,} rows of `{WALK}`, warm. Each wrapper has {ROWS:,} rows, products are sold and reviewed by Zipf's
        law, and the answer has {size:,} rows. The peer is `sqlite3` on indexed tables of the same rows, run once.""",
    )

    def sample(walk: str, *options: str) -> list[str]:
        return bench.command(shop, "sample", "-e", walk, "--seed", "1", "--format", "csv", *options)

    if (counted := output(sample(WALK, "--count")).split()[1].decode()) != f"{size},{size},{size},true":
        raise BenchError(f"--count gives {counted}, and the join has {size} rows")
    commands = {
        "uniform": sample(WALK, "-n", str(SAMPLE)),
        "`--distinct`": sample(WALK, "-n", str(SAMPLE), "--distinct"),
        "`--by brand`": sample(WALK, "-n", str(SAMPLE), "--by", "brand"),
        "`where ?amount < ?stars * 10`": sample(f"{WALK}; where ?amount < ?stars * 10", "-n", str(SAMPLE)),
    }
    for name, command in commands.items():
        require_rows(name, output(command), 1)
    times = side_by_side(*commands.values())
    rows = [
        [name, report.duration(time), f"{peak_megabytes(command):.0f} MB"]
        for (name, command), time in zip(commands.items(), times, strict=True)
    ]
    peer = timed(lambda: require_rows("sqlite3", output(["sqlite3", "-csv", str(shop / "peer.db"), PEER]), 0))
    report.table(["Sample", "Time", "Peak memory"], [*rows, ["`ORDER BY random()`", report.duration(peer), ""]])
    targets = [
        ["time", report.duration(times[0]), "< 2 s", report.verdict(times[0] < 2)],
        [
            "against `ORDER BY random()`",
            report.ratio(peer / times[0]),
            "≥ 100×",
            report.verdict(peer / times[0] >= 100),
        ],
    ]
    report.table(["Uniform", "Measured", "Target", "Result"], targets)
