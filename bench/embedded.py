"""SQLite, DuckDB and `auto`, at the usual number of players and at ten times as many."""

import os
from functools import partial
from pathlib import Path

import contest
import football
import report
import sql_peer
import sqlite_peer
from contest import RELEASES, SCALES, growth_cells
from football import AGGREGATE, JOIN
from lines import find_duckdb
from measure import Bench, Command, execute, forget_cache, output, peak_megabytes, timed
from report import duration, ratio, verdict

RAW_TARGET, COLD_TARGET = 2, 2
MEMORY_MEGABYTES = 512


def install_library() -> None:
    """Without it, `auto` would quietly measure SQLite."""
    tools = Path(__file__).resolve().parents[1] / "scripts/tools"
    os.environ["LAVISH_DUCKDB"] = output([str(tools), "duckdb"]).decode().strip()


def duckdb_shell(bench: Bench, database: Path | None, sql: str, before: str = "") -> Command:
    opened = ["-readonly", str(database)] if database else []
    copy = f"COPY ({sql}) TO '/dev/stdout' (FORMAT csv, HEADER, USE_TMP_FILE false)"
    return [find_duckdb(bench), "-no-init", "-bail", *opened, "-c", f"SET preserve_insertion_order = false; {before}{copy}"]


def views_of_files(workspace: Path) -> str:
    """With the format and the types given, DuckDB spends nothing on detecting them."""
    views = []
    for document in sql_peer.documents(workspace):
        types = ", ".join(f"{name}: '{sql_peer.TYPES[name]}'" for name in sqlite_peer.columns_of(document))
        read = f"read_csv('{document}', header = true, auto_detect = false, columns = {{{types}}})"
        views.append(f"CREATE TEMP VIEW {document.stem} AS FROM {read}; ")
    return "".join(views)


def merged_duckdb(bench: Bench, workspace: Path) -> Path:
    def make(folder: Path) -> None:
        merged = sql_peer.Releases.of(workspace, "duckdb").grouped([*sql_peer.SHOWN, "team"])
        tables = {"players": f"{merged} ORDER BY id", "teams": "temp.teams", "leagues": "temp.leagues"}
        steps = "".join(f"CREATE TABLE peer.{name} AS FROM {rows}; " for name, rows in tables.items())
        indexes = "CREATE INDEX ids ON peer.players (id); CREATE INDEX names ON peer.players (name)"
        execute([find_duckdb(bench), "-no-init", "-bail", str(folder / "peer.db"), views_of_files(workspace) + steps + indexes])

    return bench.kept(f"{workspace.name}/duckdb-peer", make) / "peer.db"


def merged_ways(bench: Bench, engine: str, scale: int, query: str) -> dict[str, Command]:
    if engine == "sqlite":
        return sqlite_peer.warm_commands(sqlite_peer.merged_databases(bench, scale), query)
    database = merged_duckdb(bench, football.workspace(bench, RELEASES, scale))
    return {way: duckdb_shell(bench, database, sql) for way, sql in sql_peer.ways_over_merged(query).items()}


def run(bench: Bench) -> None:
    install_library()
    rows = []
    for engine in ("sqlite", "duckdb"):
        for scale in SCALES:
            workspace = football.workspace(bench, RELEASES, scale)
            for query, text in football.QUERIES.items():
                ours = bench.query(workspace, text, "--engine", engine)
                held = contest.hold(f"{query} on {engine}", ours, merged_ways(bench, engine, scale, query))
                rows.append([engine, f"{bench.players * scale:,}", query, *held.cells(), held.way])
    report.heading(
        "SQLite and DuckDB, warm, against hand-written SQL",
        f"""Players in {RELEASES} releases. The peer is each engine's own shell, over one table that is merged and
        indexed already. {contest.METHOD} Nothing is left out for starting.""",
    )
    report.table(["Engine", "Players", "Query", "Lavish", "By hand", "Ratio", "Target", "Result", "Its way"], rows)


def cold_seconds(command: Command, workspace: Path) -> float:
    forget_cache(workspace)
    return timed(partial(execute, command))


def run_auto(bench: Bench) -> None:
    install_library()
    rows = []
    for scale in SCALES:
        workspace = football.workspace(bench, RELEASES, scale)
        releases, views = sql_peer.Releases.of(workspace, "duckdb"), views_of_files(workspace)
        for query, text in football.QUERIES.items():
            ours = bench.query(workspace, text, "--engine", "auto")
            cold = min(cold_seconds(ours, workspace) for _ in range(contest.FEWEST_ROUNDS))
            ways = {way: duckdb_shell(bench, None, sql, views) for way, sql in releases.ways(query).items()}
            held = contest.hold(f"{query} over the files", ours, ways)
            faster, slower = held.theirs / held.ours, cold / held.theirs
            warm_cells = [duration(held.ours), ratio(faster), verdict(faster >= RAW_TARGET)]
            cold_cells = [duration(cold), ratio(slower), verdict(slower <= COLD_TARGET)]
            rows.append([f"{bench.players * scale:,}", query, duration(held.theirs), *warm_cells, *cold_cells, held.way])
    report.heading(
        "`auto` against DuckDB over the raw files",
        f"""Players in {RELEASES} releases. DuckDB is told the files' types. {contest.METHOD} A cold run has no cache,
        and the better of two counts.""",
    )
    warm, cold_titles = ["Warm", f"Faster by (≥ {RAW_TARGET}×)", "Result"], ["Cold", f"Ratio (≤ {COLD_TARGET}×)", "Result"]
    report.table(["Players", "Query", "DuckDB", *warm, *cold_titles, "DuckDB's way"], rows)


def run_growth(bench: Bench) -> None:
    install_library()
    rows = []
    workspaces = [football.workspace(bench, RELEASES, scale) for scale in SCALES]
    for engine in ("sqlite", "duckdb"):
        for query in (JOIN, AGGREGATE):
            options = ["--engine", engine, "--memory", f"{MEMORY_MEGABYTES}M"]
            commands = [bench.query(workspace, football.QUERIES[query], *options) for workspace in workspaces]
            forget_cache(workspaces[-1])
            peak = peak_megabytes(commands[-1]) * 1e6 / 2**20
            memory = [f"{peak:.0f} MiB", verdict(peak <= MEMORY_MEGABYTES)]
            cold = list(map(cold_seconds, commands, workspaces))
            for state, times in (("cold", cold), ("warm", contest.in_turns(*commands))):
                rows.append([engine, query, state, *map(duration, times), *growth_cells(*times), *memory])
                memory = ["", ""]
    report.heading(
        "Ten times the rows, within a memory limit",
        f"""Players in {RELEASES} releases, with `--memory {MEMORY_MEGABYTES}M`. A cold time is of one run. The peak is
        the resident size of the whole process in a cold run over the larger files.""",
    )
    sizes = [f"{bench.players * scale:,}" for scale in SCALES]
    report.table(["Engine", "Query", "Cache", *sizes, "Growth", "Target", "Result", "Peak", "Within the limit"], rows)
