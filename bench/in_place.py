"""PostgreSQL and Trino, reading the workload's releases where they lie. The servers are the tests', on loopback."""

import math
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import contest
import football
import report
import rewriting
import sql_peer
from contest import RELEASES, SCALES, growth_cells
from measure import Answer, Bench, BenchError, Command, execute, output, require_same, seconds_within
from report import duration, ratio, verdict
from sqlite_peer import columns_of

HERE = Path(__file__).resolve().parent
CHAIN_WRAPPERS, CHAIN_STRIDE, UCQ_TARGET = (1, 5, 25), 1000, 100
SECTION_TITLES = {"postgresql": "PostgreSQL", "trino": "Trino"}
SETTINGS = {
    "postgresql": "Each has a primary key and an index on the name. The peer is `psql`.",
    "trino": "A coordinator and a worker hold them in memory. The peer fetches the answer's pages without reading them.",
}


@cache
def psql_program() -> str:
    """Debian's is behind a script, whose start would count against the peer."""
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/psql"))
    return str(installed[-1]) if installed else "psql"


@dataclass(frozen=True)
class Servers:
    bench: Bench
    engine: str
    postgres: str
    trino: str

    def psql(self, schema: str, *steps: str) -> Command:
        url = f"{self.postgres}?options=-csearch_path%3D{schema}"
        return [psql_program(), "-Xq", "-v", "ON_ERROR_STOP=1", url, *(word for step in steps for word in ("-c", step))]

    def by_hand(self, schema: str, sql: str) -> Command:
        if self.engine == "trino":
            return [sys.executable, "-IS", str(HERE / "trino_peer.py"), self.trino, schema, sql]
        return self.psql(schema, f"COPY ({sql}) TO STDOUT (FORMAT csv, HEADER)")

    def load(self, schema: str, document: Path) -> None:
        """With its key, and an index for a look-up by name. Trino gets a copy in its memory connector."""
        table, columns = document.stem, columns_of(document)
        definition = ", ".join(f"{name} {sql_peer.TYPES[name]}" for name in columns)
        steps = [f"CREATE UNLOGGED TABLE {table} ({definition})", f"\\copy {table} FROM '{document}' CSV HEADER"]
        if self.engine == "postgresql":
            steps += [f"ALTER TABLE {table} ADD PRIMARY KEY (id)", *[f"CREATE INDEX ON {table} (name)"] * ("name" in columns)]
        execute(self.psql(schema, *steps, f"VACUUM ANALYZE {table}"))
        if self.engine == "trino":
            execute(self.by_hand(schema, f"CREATE TABLE {table} AS SELECT * FROM postgresql.{schema}.{table}"))

    def location(self, schema: str, table: str) -> str:
        if self.engine == "trino":
            return f'lav:location "{self.trino}/memory/{schema}/{table}" ; lav:maxAge "1h"'
        return f'lav:location "{self.postgres}" ; lav:records "{schema}.{table}"'

    def workspace(self, files: Path) -> tuple[Path, str]:
        """The same wrappers over tables, and the schema that has those."""
        schema, folder = re.sub(r"\W", "_", files.name), self.bench.data / "in-place" / files.name
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(files / "ontologies", folder / "ontologies")
        (folder / "wrappers").mkdir()
        execute(self.psql(schema, f"CREATE SCHEMA {schema}"))
        if self.engine == "trino":
            execute(self.by_hand(schema, f"CREATE SCHEMA {schema}"))
        for document in sql_peer.documents(files):
            self.load(schema, document)
            wrapper = document.with_suffix(".trig")
            text = wrapper.read_text().replace(f'lav:location "{document.name}"', self.location(schema, document.stem))
            (folder / "wrappers" / wrapper.name).write_text(text)
        return folder, schema

    def command(self, workspace: Path, verb: str, text: str, *options: str) -> Command:
        return self.bench.command(workspace, verb, "--allow", "--engine", self.engine, *options, "-e", text)


@contextmanager
def started(bench: Bench, engine: str) -> Iterator[Servers]:
    if engine == "trino":
        execute([str(HERE.parent / "scripts/tools"), "trino"])
    command = [sys.executable, str(HERE.parent / "tests/engines/servers.py"), engine]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        if not (line := process.stdout.readline()):
            raise BenchError(f"cannot start {engine}")
        os.environ["PGPASSWORD"], *urls = line.split()
        yield Servers(bench, engine, urls[0], urls[-1])


def against_hand(servers: Servers) -> None:
    bench, rows = servers.bench, []
    smaller: dict[str, float] = {}
    for scale in SCALES:
        files = football.workspace(bench, RELEASES, scale)
        (workspace, schema), releases = servers.workspace(files), sql_peer.Releases.of(files, servers.engine)
        for query, text in football.QUERIES.items():
            ways = {way: servers.by_hand(schema, sql) for way, sql in releases.ways(query).items()}
            held = contest.hold(f"{query} on {servers.engine}", servers.command(workspace, "query", text), ways)
            growth = growth_cells(smaller[query], held.ours) if query in smaller else ["", "", ""]
            smaller[query] = held.ours
            rows.append([f"{bench.players * scale:,}", query, *held.cells(), *growth, held.way])
    report.heading(
        f"{SECTION_TITLES[servers.engine]}, in place, against hand-written SQL",
        f"Players in {RELEASES} releases, each a table. {SETTINGS[servers.engine]} {contest.METHOD}",
    )
    titles = ["Players", "Query", "Lavish", "By hand", "Ratio", "Target", "Result", "Growth", "Target", "Result"]
    report.table([*titles, "Its way"], rows)


def against_union(servers: Servers) -> None:
    rows = []
    for wrappers in CHAIN_WRAPPERS:
        files = rewriting.chain(servers.bench, wrappers, CHAIN_STRIDE)
        workspace, _ = servers.workspace(files)
        ours = servers.command(workspace, "query", rewriting.WALK)
        expected = Answer.of(output(servers.bench.query(files, rewriting.WALK)))
        require_same(f"the chain on {servers.engine}", Answer.of(output(ours)), expected)
        size = len(output(servers.command(workspace, "rewrite", rewriting.WALK, "--as", "sql")))
        (factored,), product = contest.in_turns(ours), wrappers * rewriting.CONCEPTS
        row = [str(wrappers), f"{size:,}", f"{size / product:.0f}", duration(factored)]
        rows.append(row + (union_cells(ours, factored) if wrappers == rewriting.CONCEPTS else ["", "", ""]))
    report.heading(
        f"{SECTION_TITLES[servers.engine]}, in place, against the literal union",
        f"""A chain of {rewriting.CONCEPTS} concepts. Each wrapper is a source of its own, with {2 * CHAIN_STRIDE:,} rows,
        of which it shares half with the next. `--plan ucq` has one run.""",
    )
    titles = ["Wrappers on each", "Bytes of SQL", "For each wrapper", "Factored", "`--plan ucq`"]
    report.table([*titles, f"Ratio (≥ {UCQ_TARGET}×)", "Result"], rows)


def union_cells(ours: Command, factored: float) -> list[str]:
    patience = 2 * UCQ_TARGET * factored
    try:
        union = seconds_within([*ours, "--plan", "ucq"], patience)
    except BenchError as error:
        return [f"fails: {str(error).splitlines()[-2][:120]}", "", "no figure"]
    bound, union = ("more than ", patience) if math.isinf(union) else ("", union)
    return [bound + duration(union), bound + ratio(union / factored), verdict(union >= UCQ_TARGET * factored)]


def run(engine: str, bench: Bench) -> None:
    with started(bench, engine) as servers:
        against_hand(servers)
        against_union(servers)
