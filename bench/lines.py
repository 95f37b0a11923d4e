"""Loading JSON Lines into a table on disk, against DuckDB's read_json."""

import json
import os
import random
import resource
import shutil
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

import report
from measure import Answer, Bench, BenchError, Command, execute, forget_cache, output, require_same
from report import duration, ratio, verdict
from turtle_files import write_ontology, write_wrapper

DUCKDB_PACKAGE = "duckdb-cli=1.5"
ROUNDS = 7
SQL_TYPES = {"integer": "BIGINT", "double": "DOUBLE", "boolean": "BOOLEAN", "string": "VARCHAR", "dateTime": "TIMESTAMP"}
# Each path of an order, and its type.
EVERY_FIELD = {
    "id": "integer",
    "placed": "dateTime",
    "status": "string",
    "customer.id": "integer",
    "customer.name": "string",
    "customer.email": "string",
    "city": "string",
    "product": "string",
    "quantity": "integer",
    "price": "double",
    "gift": "boolean",
    "coupon": "string",
    "comment": "string",
}
SOME_FIELDS = {path: EVERY_FIELD[path] for path in ("id", "placed", "customer.id", "quantity", "price")}
WORKLOADS = {"every field": EVERY_FIELD, "five fields": SOME_FIELDS}

STATUSES = ["placed", "paid", "shipped", "delivered", "returned"]
CITIES = ["Barcelona", "Zürich", "São Paulo", "Kraków", "Leeds", "Toronto", "Osaka", "Nairobi", "Lyon", "Austin"]
SYLLABLES = ["ba", "ren", "to", "mi", "kal", "so", "de", "vin", "lu", "pra", "no", "ches", "ti", "gor", "a", "fe"]


def order(key: int, chance: random.Random, words: list[str]) -> dict[str, object]:
    """Some values are null or absent, and some texts have accents or escapes."""
    first, last = chance.choices(words, k=2)
    comment = " ".join(chance.choices(words, k=chance.randrange(2, 16)))
    placed = datetime(2024, 1, 1, tzinfo=UTC) + timedelta(seconds=key * 30 + chance.randrange(30))
    return {
        "id": key,
        "placed": f"{placed:%Y-%m-%dT%H:%M:%S}",
        "status": chance.choice(STATUSES),
        "customer": {
            "id": chance.randrange(10**7),
            "name": f"{first} {last}".title(),
            "email": f"{first}.{last}@example.org",
        },
        "city": chance.choice(CITIES),
        "product": f"SKU-{chance.randrange(50_000):05}",
        "quantity": chance.randrange(1, 10),
        "price": chance.randrange(100, 100_000) / 100,
        "gift": chance.random() < 0.1,
        **({"coupon": chance.choice(words).upper()} if chance.random() < 0.2 else {}),
        "comment": chance.choices([comment, f'"{comment}"\nThanks!', None], [75, 5, 20])[0],
    }


def orders(bench: Bench) -> Path:
    def make(folder: Path) -> None:
        chance = random.Random(1)
        words = ["".join(chance.choices(SYLLABLES, k=chance.randrange(1, 5))) for _ in range(20_000)]
        with (folder / "orders.jsonl").open("w", encoding="utf-8") as out:
            for key in range(bench.players):
                print(json.dumps(order(key, chance, words), ensure_ascii=False, separators=(",", ":")), file=out)

    return bench.kept(f"orders-{bench.players}", make) / "orders.jsonl"


def column(path: str) -> str:
    return path.replace(".", "_")


def workspace(bench: Bench, document: Path, fields: dict[str, str]) -> Path:
    def make(folder: Path) -> None:
        features = "".join(
            f"ex:Order G:hasFeature ex:{column(path)} . ex:{column(path)} rdfs:range xsd:{kind} .\n"
            for path, kind in fields.items()
        )
        write_ontology(folder, f"ex:Order a G:Concept . ex:id rdfs:subClassOf sc:identifier .\n{features}")
        link = folder / "wrappers" / document.name
        link.symlink_to(document)
        write_wrapper(link, "orders", {path: column(path) for path in fields})

    return bench.kept(f"orders-{bench.players}-{len(fields)}", make)


def find_duckdb(bench: Bench) -> str:
    """The program that DUCKDB names, or else conda-forge's."""
    if named := os.environ.get("DUCKDB"):
        return named
    folder = bench.data.parent / "duckdb"
    if not (folder / "bin/duckdb").exists():
        manager = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
        if not manager:
            raise BenchError("cannot install DuckDB: install micromamba, or set DUCKDB to the program")
        execute([manager, "create", "-yq", "-p", str(folder), "--override-channels", "-c", "conda-forge", DUCKDB_PACKAGE])
    return str(folder / "bin/duckdb")


def read_json(document: Path, fields: dict[str, str]) -> str:
    """With the format and the types given, DuckDB spends nothing on detecting them."""
    members: dict[str, list[str]] = {}
    for path, kind in fields.items():
        outer, _, inner = path.partition(".")
        members.setdefault(outer, []).append(f"{inner} {SQL_TYPES[kind]}".strip())
    types = ", ".join(
        f"{name}: '{parts[0]}'" if name in fields else f"{name}: 'STRUCT({', '.join(parts)})'"
        for name, parts in members.items()
    )
    columns = ", ".join(f"{path} AS {column(path)}" for path in fields)
    source = f"read_json('{document}', format = 'newline_delimited', columns = {{{types}}})"
    return f"CREATE TABLE orders AS SELECT {columns} FROM {source}"


def summary(path: str, kind: str, *, sparql: bool) -> str:
    """An aggregate that depends on each of a column's values, and that both languages write out alike."""
    value = "?" * sparql + column(path)
    if kind == "string":
        return f"SUM({'STRLEN' if sparql else 'LENGTH'}({value}))"
    if kind == "dateTime":
        return f"SUM({'MINUTES' if sparql else 'MINUTE'}({value}))"
    return f"SUM(IF({value}, 1, 0))" if kind == "boolean" else f"SUM({value})"


def require_same_tables(bench: Bench, folder: Path, duckdb: Command, fields: dict[str, str]) -> None:
    for path, kind in fields.items():
        ours = f"SELECT ({summary(path, kind, sparql=True)} AS ?sum) {{ ?order ex:{column(path)} ?{column(path)} }}"
        theirs = f"SELECT {summary(path, kind, sparql=False)} FROM orders"
        sums = [float(output(command).split()[-1]) for command in (bench.query(folder, ours), [*duckdb, theirs])]
        require_same(f"JSON Lines, {path}", *(Answer.of(f"sum\n{total:.2f}".encode()) for total in sums))


class Run(NamedTuple):
    seconds: float
    processor_seconds: float


def cold_run(command: Command, forget: Callable[[], None]) -> Run:
    def clocks() -> tuple[float, float]:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), usage.ru_utime + usage.ru_stime

    forget()
    before = clocks()
    execute(command)
    return Run(*(end - start for start, end in zip(before, clocks(), strict=True)))


def measure(bench: Bench, program: str, title: str, fields: dict[str, str]) -> list[str]:
    document, database = orders(bench), bench.data / "orders.duckdb"
    folder, duckdb = workspace(bench, document, fields), [program, "-no-init", "-csv", str(database)]
    load, forget = read_json(document, fields), partial(database.unlink, missing_ok=True)
    rivals = [
        partial(cold_run, bench.command(folder, "refresh"), partial(forget_cache, folder)),
        partial(cold_run, [*duckdb, load], forget),
        partial(cold_run, [*duckdb, f"SET preserve_insertion_order = false; {load}"], forget),
    ]
    rounds = [[rival() for rival in rivals] for _ in range(ROUNDS)]
    ours, *peers = (min(runs) for runs in zip(*rounds, strict=True))
    theirs = min(peers)
    require_same_tables(bench, folder, duckdb, fields)
    forget()
    forget_cache(folder)
    times = [f"{duration(run.seconds)} ({duration(run.processor_seconds)})" for run in (ours, theirs)]
    return [title, *times, ratio(ours.seconds / theirs.seconds), "≤ 1×", verdict(ours.seconds <= theirs.seconds)]


def run(bench: Bench) -> None:
    program = find_duckdb(bench)
    rows = [measure(bench, program, title, fields) for title, fields in WORKLOADS.items()]
    report.heading(
        "Loading JSON Lines",
        f"""{bench.players:,} orders of {len(EVERY_FIELD)} fields in {orders(bench).stat().st_size / 1e6:.0f} MB, into
        typed columns of a table on disk: `lavish refresh` against `read_json` in DuckDB
        {output([program, "--version"]).decode().split()[0]}, with all cores. DuckDB is told the types, and has the faster
        of keeping the rows' order or not. Each time is the best of {ROUNDS}, with its processor time in brackets.""",
    )
    report.table(["Columns", "Lavish", "DuckDB", "Ratio", "Target", "Result"], rows)
