"""The time and memory of `wrap` on a large second release, against `cat` of the same file."""

import random
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

import report
from evolving.judge import Refusal, Score, Workspace, judge
from football import NAMES
from measure import Bench, BenchError, execute, forget_cache, peak_megabytes, timed
from report import duration, ratio, verdict
from turtle_files import write_ontology, write_wrapper

TARGET_SECONDS, ROUNDS, RECORDS_JUDGED = 5, 3, 2000
ONTOLOGY = """
ex:Player a G:Concept ; G:hasFeature ex:playerId, ex:playerName, ex:height, ex:weight, ex:born, ex:foot, ex:town .
ex:playerId rdfs:range xsd:integer ; rdfs:subClassOf sc:identifier .
ex:height rdfs:range xsd:decimal . ex:weight rdfs:range xsd:integer . ex:born rdfs:range xsd:date .
"""
FEATURES = ["playerId", "playerName", "height", "weight", "born", "foot", "town"]
OLD = ["id", "name", "height", "weight", "born", "foot", "town"]
NEW = ["player_no", "label", "stature", "weight", "birth_date", "foot", "origin"]
IS_TEXT = [False, True, False, False, True, True, True]

Player = tuple[int, str, int, int, str, str, str]


def line_template(extension: str, names: list[str]) -> str:
    if extension == "csv":
        return ",".join(["%s"] * len(names))
    members = [f'"{name}":' + ('"%s"' if is_text else "%s") for name, is_text in zip(names, IS_TEXT, strict=True)]
    return "{" + ",".join(members) + "}"


def write_document(file: Path, names: list[str], lines: list[str]) -> None:
    frames = {
        ".csv": (",".join(names) + "\n", "\n", "\n"),
        ".json": ("[\n", ",\n", "\n]\n"),
        ".jsonl": ("", "\n", "\n"),
    }
    start, between, end = frames[file.suffix]
    file.write_text(start + between.join(lines) + end)


def player(rng: random.Random, key: int) -> Player:
    bits = rng.getrandbits(96)
    first, last, town = (NAMES[(bits >> shift) % len(NAMES)] for shift in (0, 12, 24))
    born = f"{1970 + (bits >> 36) % 35}-{1 + (bits >> 44) % 12:02}-{1 + (bits >> 52) % 28:02}"
    foot = "right" if (bits >> 60) % 4 else "left"
    return key, f"{first} {last}", 1600 + (bits >> 64) % 450, 120 + (bits >> 80) % 110, born, foot, town


def write(folder: Path, extension: str, size: int) -> None:
    """Heights go from centimetres to metres."""
    write_ontology(folder, ONTOLOGY)
    rng, old_line, new_line = random.Random(1), line_template(extension, OLD), line_template(extension, NEW)
    old: list[str] = []
    new: list[str] = []
    while size > 0:
        key, name, millimetres, *rest = player(rng, len(old) + 1)
        old.append(old_line % (key, name, millimetres / 10, *rest))
        new.append(new_line % (key, name, millimetres / 1000, *rest))
        size -= len(new[-1]) + 1
    rng.shuffle(new)
    for version, names, lines, place in ((1, OLD, old, folder / "wrappers"), (2, NEW, new, folder)):
        document = place / f"players_{version}.{extension}"
        write_document(document, names, lines)
        write_wrapper(document, "players", dict(zip(names, FEATURES, strict=True)), version)
    reference = folder / "players_2.trig"
    reference.write_text(reference.read_text().replace("ex:height", 'ex:height ; lav:expr "?value * 100"'))


def score(bench: Bench, folder: Path, draft: Path) -> Score:
    """A fast draft counts for nothing unless it is right."""
    readings = []
    for file in (draft, folder / "players_2.trig"):
        alone = Workspace(bench.lavish, folder / "alone")
        shutil.rmtree(alone.folder, ignore_errors=True)
        alone.folder.mkdir()
        write_ontology(alone.folder, ONTOLOGY)
        try:
            alone.run("load", str(file))
            readings.append(alone.read("players", "2", "--limit", str(RECORDS_JUDGED)))
        except Refusal as refusal:
            raise BenchError(f"{file}: {refusal}") from None
        shutil.rmtree(alone.folder)
    return Score.of(judge(readings[0], draft.read_text(), readings[1][0], FEATURES, {}))


def measure(bench: Bench, extension: str) -> list[str]:
    size = bench.megabytes * 10**6
    folder = bench.kept(f"wrap-{bench.megabytes}-{extension}", lambda folder: write(folder, extension, size))
    document, draft = str(folder / f"players_2.{extension}"), folder / "draft.trig"
    wrap = bench.command(folder, "wrap", document, "--source", "players", "--version", "2", "-o", str(draft))
    if bench.references:
        wrap = ["cp", str(folder / "players_2.trig"), str(draft)]

    def afresh(take: Callable[[], float]) -> float:
        forget_cache(folder)
        draft.unlink(missing_ok=True)
        return take()

    cat = bench.command(folder, "cat", document, "--format", "csv")
    turns = [[afresh(partial(timed, partial(execute, each))) for each in (wrap, cat)] for _ in range(ROUNDS)]
    ours, theirs = map(min, zip(*turns, strict=True))
    peak = afresh(partial(peak_megabytes, wrap))
    judged = score(bench, folder, draft)
    figures = [duration(ours), f"{peak:.0f} MB", duration(theirs), ratio(ours / theirs)]
    quality = f"{judged.right} of {judged.carried}" + (f", **{judged.wrong} wrong**" if judged.wrong else "")
    return [extension.upper(), *figures, quality, f"< {TARGET_SECONDS} s", verdict(ours < TARGET_SECONDS)]


def run(bench: Bench) -> None:
    rows = [measure(bench, extension) for extension in ("csv", "json", "jsonl")]
    report.heading(
        f"Drafting from {bench.megabytes} MB" + " (a copy of the reference in its place)" * bench.references,
        f"""The second release has the first's players in another order, with five of seven fields renamed and one of
        those in another unit. The workspace has no cache. A time is the best of {ROUNDS} runs, taking turns with
        `lavish cat` of the same file. The draft is judged on its first {RECORDS_JUDGED:,} records.""",
    )
    report.table(["Format", "`wrap`", "Peak memory", "`cat`", "Ratio", "Right", "Target", "Result"], rows)
