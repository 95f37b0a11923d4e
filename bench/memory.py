"""Peak memory of a cold run, as the input grows and for each format."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import football
import report
from measure import Answer, Bench, forget_cache, output, peak_megabytes, require_same
from turtle_files import write_ontology, write_wrapper

TARGET_MEGABYTES = 200
CSV_SCALES, DOCUMENT_SCALE = (1, 3), 2
TOTALS = """SELECT (COUNT(*) AS ?players) (SUM(?rating) AS ?total)
    WHERE { ?player ex:playerName ?name ; ex:rating ?rating ; ex:playsFor ?team }"""
NOTE = "A remark that no wrapper reads, of the length that real feeds have"


def rating(key: int) -> int:
    return 40 + key % 60


def json_player(key: int, *, with_team: bool = True) -> str:
    team = f', "team": {key % 1000}' if with_team else ""
    return f'{{"id": {key}, "name": "Player {key}", "rating": {rating(key)}{team}, "note": "{NOTE}"}}\n'


def json_array(keys: range, *, with_team: bool) -> Iterator[str]:
    yield from (("[" if key == keys[0] else ",") + json_player(key, with_team=with_team) for key in keys)
    yield "]"


def json_lines(keys: range) -> Iterator[str]:
    return map(json_player, keys)


def json_envelope(keys: range) -> Iterator[str]:
    yield '{"players": '
    yield from json_array(keys, with_team=True)
    yield "}"


def json_by_team(keys: range) -> Iterator[str]:
    """The hard case for `^`: each enclosing object is huge, and the field comes after its records."""
    for team in range(2):
        yield ("," if team else "[") + '{"players": '
        yield from json_array(keys[team::2], with_team=False)
        yield f', "team": {team}}}'
    yield "]"


def xml(keys: range) -> Iterator[str]:
    yield "<players>\n"
    for key in keys:
        yield (
            f"<player><id>{key}</id><name>Player {key}</name><rating>{rating(key)}</rating>"
            f"<team>{key % 1000}</team><note>{NOTE}</note></player>\n"
        )
    yield "</players>\n"


class Format(NamedTuple):
    title: str
    extension: str
    text: Callable[[range], Iterator[str]]
    records: str | None = None
    team_path: str = "team"


FORMATS = [
    Format("JSON", "json", json_envelope, "$.players[*]"),
    Format("JSON with a `^` path", "json", json_by_team, "$[*].players[*]", "^.team"),
    Format("JSON Lines", "jsonl", json_lines),
    Format("XML", "xml", xml, "/players/player"),
]


def document_workspace(bench: Bench, form: Format, players: int) -> Path:
    def make(folder: Path) -> None:
        write_ontology(folder, football.ONTOLOGY)
        document = folder / f"wrappers/players.{form.extension}"
        with document.open("w") as out:
            out.writelines(form.text(range(players)))
        features = {"id": "playerId", "name": "playerName", "rating": "rating", form.team_path: "teamId"}
        write_wrapper(document, "players", features, records=form.records)

    return bench.kept(f"{form.text.__name__}-{players}", make)


def measure(bench: Bench, title: str, workspace: Path, players: int, text: str) -> list[str]:
    forget_cache(workspace)
    peak = peak_megabytes(bench.query(workspace, text))
    size = sum(file.stat().st_size for file in workspace.glob("wrappers/*")) / 1e6
    target = [f"< {TARGET_MEGABYTES} MB", report.verdict(peak < TARGET_MEGABYTES)]
    return [title, f"{players:,}", f"{size:,.0f} MB", f"{peak:.0f} MB", *target]


def run(bench: Bench) -> None:
    rows = []
    for scale in CSV_SCALES:
        workspace = football.workspace(bench, releases=5, scale=scale)
        for query in (football.JOIN, football.AGGREGATE):
            title = f"CSV in 5 releases, {query}"
            rows.append(measure(bench, title, workspace, bench.players * scale, football.QUERIES[query]))
    players = bench.players * DOCUMENT_SCALE
    expected = Answer.of(f"players,total\n{players},{sum(map(rating, range(players)))}\n".encode())
    for form in FORMATS:
        workspace = document_workspace(bench, form, players)
        rows.append(measure(bench, form.title, workspace, players, TOTALS))
        require_same(form.title, Answer.of(output(bench.query(workspace, TOTALS))), expected)
    report.heading("Memory", "The peak resident size of a run with no cache, from the files to the answer.")
    report.table(["Input", "Players", "Size", "Peak", "Target", "Result"], rows)
