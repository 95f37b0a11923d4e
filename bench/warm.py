"""Queries on a warm cache: against SQLite over a merged table, over more releases, and against the literal union."""

import math

import football
import report
import sqlite_peer
from measure import Answer, Bench, Command, forget_cache, output, require_same, seconds, seconds_within, side_by_side
from report import duration, ratio, verdict

RELEASES = (2, 5, 25)
PEER_TARGET, RELEASES_TARGET, UCQ_TARGET = 1.2, 1.3, 15


def fastest(commands: dict[str, Command]) -> tuple[str, Command]:
    """Tries each way three times."""
    return min(commands.items(), key=lambda way: min(seconds_within(way[1], 600) for _ in range(3)))


def run(bench: Bench) -> None:
    workspaces = [football.workspace(bench, count) for count in RELEASES]
    for folder in workspaces:
        forget_cache(folder)  # of the indexes that other sections made
    databases = sqlite_peer.merged_databases(bench)
    trivial = [sqlite_peer.shell(databases[0], "SELECT 1"), *(bench.query(folder, "ASK {}") for folder in workspaces)]
    against_peer, against_few = [], []
    for query, text in football.QUERIES.items():
        way, peer_command = fastest(sqlite_peer.warm_commands(databases, query))
        expected = Answer.of(output(peer_command))
        commands = [bench.query(folder, text) for folder in workspaces]
        for count, command in zip(RELEASES, commands, strict=True):
            require_same(f"{query} over {count} releases", Answer.of(output(command)), expected)
        times = side_by_side(peer_command, *commands, *trivial)
        (peer, *ours), (shell_start, *starts) = times[: len(trivial)], times[len(trivial) :]
        for count, taken, start in zip(RELEASES, ours, starts, strict=True):
            figures = compared(taken, peer, start - shell_start, PEER_TARGET)
            against_peer.append([query, f"{expected.rows:,}", str(count), *figures, way])
        few, many = ours[0], ours[-1]
        figures = [duration(many), duration(few), ratio(many / few), f"≤ {RELEASES_TARGET}×"]
        against_few.append([query, *figures, verdict(many / few <= RELEASES_TARGET)])

    report.heading(
        "Warm, against hand-written SQL",
        f"""{bench.players:,} players. {football.DESCRIPTION} The peer is the `sqlite3` shell over one merged table, in
        the fastest of several ways. A trivial query takes it {duration(shell_start)}, and Lavish
        {", ".join(f"{duration(start)} with {count} releases" for count, start in zip(RELEASES, starts, strict=True))}.
        The net ratio leaves out that difference in starting.""",
    )
    titles = ["Query", "Rows", "Releases", "Lavish", "SQLite", "Ratio", "Net ratio", "Target", "Result"]
    report.table([*titles, "SQLite's fastest way"], against_peer)
    report.heading("25 releases against 2", "The same runs, with nothing left out.")
    report.table(["Query", "25 releases", "2 releases", "Ratio", "Target", "Result"], against_few)


def compared(ours: float, theirs: float, longer_start: float, target: float) -> list[str]:
    net = (ours - max(longer_start, 0)) / theirs
    return [duration(ours), duration(theirs), ratio(ours / theirs), ratio(net), f"≤ {target}×", verdict(net <= target)]


def run_ucq(bench: Bench) -> None:
    workspace = football.workspace(bench, max(RELEASES))
    rows = []
    for query, text in football.QUERIES.items():
        factored = seconds(bench.query(workspace, text))
        members = output(bench.command(workspace, "rewrite", "--count", "-e", text)).decode().strip()
        timeout = max(20 * factored, 20)
        union = min(seconds_within(bench.query(workspace, text, "--plan", "ucq"), timeout) for _ in range(2))
        bound, union = ("more than ", timeout) if math.isinf(union) else ("", union)
        figures = [duration(factored), bound + duration(union), bound + ratio(union / factored)]
        rows.append([query, members, *figures, f"≥ {UCQ_TARGET}×", verdict(union / factored >= UCQ_TARGET)])
    report.heading(
        "The factored plan against the literal union",
        f"""{bench.players:,} players in {max(RELEASES)} releases, warm. `--plan ucq` has the better of two runs. It
        keeps conflicts and may miss rows, so the answers are not compared.""",
    )
    report.table(["Query", "Conjunctive queries", "Factored", "`--plan ucq`", "Ratio", "Target", "Result"], rows)
