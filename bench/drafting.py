"""Drafts of real sources' releases, each from the reference releases before it, against its own reference."""

import os
import re
import shutil
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

import drafting_speed
import report
from evolving.judge import (
    SCORE_HEADER,
    Finding,
    Outcome,
    Reading,
    Refusal,
    Score,
    Workspace,
    feature_name,
    feature_on,
    judge,
)
from gtfs import SHARED
from measure import Bench, BenchError

TARGET_SHARE = 0.8
LOCATIONS = re.compile(r'lav:location\s+"[^"]*"(\s*,\s*"[^"]*")*')
KEYS = re.compile(r'rdfs:subClassOf sc:identifier|owl:hasKey \([^)]*\)|lav:iri "[^"]*"')


@dataclass(frozen=True)
class History:
    workspace: Path
    source: str
    files: list[str]  # of its releases, oldest first
    is_daily: bool = False  # the releases share a folder of files, and each is named after its first day
    located: dict[str, bool] = field(default_factory=dict)  # features made from the location, and whether they are keys
    tolerances: dict[str, Decimal] = field(default_factory=dict)


COVID_DAYS = ["2020-01-22", "2020-03-01", "2020-03-22", "2020-05-29", "2020-11-09"]
HISTORIES = [
    History(SHARED / "cases/covid", "daily", COVID_DAYS, is_daily=True, located={"day": False}),
    History(SHARED / "cases/football", "players", ["v1", "v2"], tolerances={"height": Decimal("0.5")}),
    History(SHARED / "cases/bikes", "gbfs", ["1", "2", "3"], located={"system": True}),
    History(Path(__file__).resolve().parent / "countries", "countries", ["1.0", "1.4", "1.8.0", "2.1.0", "3.0.0"]),
]


@dataclass
class Result:
    name: str
    is_released: bool = True
    findings: list[Finding] = field(default_factory=list)
    baseline: list[Finding] = field(default_factory=list)
    flags: list[list[str]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def located_at(wrapper: str, locations: list[str]) -> str:
    listed = ", ".join(f'"{location}"' for location in locations)
    return LOCATIONS.sub(lambda _: f"lav:location {listed}", wrapper)


def wrappers_in(text: str) -> list[str]:
    """Each wrapper of a reference file, with the prefixes before it and its named graph after."""
    prefixes, *wrappers = re.split(r"^(?=\S+ a S:Wrapper)", text, flags=re.MULTILINE)
    return [prefixes + wrapper for wrapper in wrappers]


def day_of(file: Path) -> str:
    month, day, year = file.stem.split("-")
    return f"{year}-{month}-{day}"


def is_flagged(draft: str, feature: str, is_key: bool) -> bool:
    """Whether the comments above its attribute say where the value comes from, and for a key ask for a check."""
    comments = ""
    for line in draft.splitlines():
        if "[ lav:name" in line and feature_on(line) == feature:
            return bool(re.search(r"location|file's name", comments)) and (not is_key or "CHECK" in comments + line)
        comments = comments + line if line.lstrip().startswith("#") and "[ lav:name" not in line else ""
    return False


class Step:
    """A workspace as it was just before one release."""

    def __init__(self, bench: Bench, history: History, place: int) -> None:
        self.bench, self.history, self.name = bench, history, history.files[place]
        self.version = self.name.removeprefix("v")
        self.root = bench.data / "drafts" / f"{history.source}-{self.version}"
        self.workspace = Workspace(bench.lavish, self.root / "workspace")
        self.releases = self.workspace.folder / "wrappers" / history.source
        self.result = Result(f"{history.source} {self.version}")
        self.copy_workspace()
        self.references, self.previous = (wrappers_in(self.file(n).read_text()) for n in (place, place - 1))
        for later in range(place, len(history.files)):
            self.file(later).unlink()
        if history.is_daily:
            past = [str(file) for file in self.daily_files() if day_of(file) < self.version]
            for earlier in map(self.file, range(place)):
                earlier.write_text(located_at(earlier.read_text(), past))
        self.earlier = {feature_name(row["feature"], row["via"]) for row in self.workspace.mappings(history.source)}

    def copy_workspace(self) -> None:
        shutil.rmtree(self.root, ignore_errors=True)
        for part in ("ontologies", "wrappers"):
            for file in filter(Path.is_file, (self.history.workspace / part).rglob("*")):
                copy = self.workspace.folder / file.relative_to(self.history.workspace)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)

    def file(self, place: int) -> Path:
        return self.releases / f"{self.history.files[place]}.trig"

    def locations(self, wrapper: str) -> list[str]:
        listed = re.findall(r'"([^"]*)"', next(LOCATIONS.finditer(wrapper))[0])
        return [str(self.releases / os.path.expandvars(location)) for location in listed]

    def daily_files(self) -> list[Path]:
        pattern = Path(self.locations(self.references[0])[0])
        return sorted(pattern.parent.glob(pattern.name), key=day_of)

    def read_alone(self, file: Path, version: str) -> list[Reading]:
        """In a workspace of its own, without keys, so that a wrapper which lacks its key can be judged too."""
        folder = file.with_suffix("")
        (folder / "ontologies").mkdir(parents=True)
        (folder / "wrappers").mkdir()
        for ontology in (self.workspace.folder / "ontologies").iterdir():
            (folder / "ontologies" / ontology.name).write_text(KEYS.sub('rdfs:label "keyless"', ontology.read_text()))
        alone = Workspace(self.bench.lavish, folder)
        alone.run("load", str(file))
        return alone.read(self.history.source, version)

    def unchanged_paths(self, number: int, locations: list[str]) -> list[Reading]:
        """The peer: the wrapper before, on the new documents, less the attributes that find nothing there."""
        text = located_at(self.previous[number], locations).replace("; lav:optional true", "")
        text = re.sub(r'lav:version "[^"]*"', 'lav:version "0"', text).replace("[ lav:", "[ lav:optional true ; lav:")
        file = self.root / f"baseline-{number + 1}.trig"
        file.write_text(text)
        try:
            (read,) = self.read_alone(file, "0")
        except Refusal as refusal:
            if "`cat`" not in str(refusal):
                raise
            return []  # the path to the records has changed
        return [Reading({name: cells for name, cells in read.features.items() if any(cells)}, read.relations)]

    def draft(self, file: Path, reference: Path, locations: list[str]) -> list[Reading]:
        drafted: list[Reading] = []
        try:
            if self.bench.references:
                shutil.copyfile(reference, file)
            else:
                options = ["--source", self.history.source, "--version", self.version, "-o", str(file)]
                self.workspace.run("wrap", *locations, *options)
            drafted = self.read_alone(file, self.version)
            self.workspace.run("release", str(file))
        except Refusal as refusal:
            self.result.is_released = False
            self.result.remarks.append(str(refusal))
        return drafted

    def take_wrapper(self, number: int) -> None:
        locations = self.locations(self.references[number])
        if self.history.is_daily:
            locations = [str(file) for file in self.daily_files() if day_of(file) == self.version]
        reference, draft = (self.root / f"{name}-{number + 1}.trig" for name in ("reference", "draft"))
        reference.write_text(located_at(self.references[number], locations))
        (truth,) = self.read_alone(reference, self.version)
        drafted = self.draft(draft, reference, locations)
        text = draft.read_text() if draft.exists() else ""
        findings = judge(drafted, text, truth, self.earlier, self.history.tolerances)
        which = f"in wrapper {number + 1}, " if len(self.references) > 1 else ""
        self.result.findings += findings
        self.result.remarks += [f"{which}{finding}" for finding in findings if finding.outcome is not Outcome.RIGHT]
        peer = self.unchanged_paths(number, locations)
        self.result.baseline += judge(peer, "", truth, self.earlier, self.history.tolerances)
        for feature, is_key in self.history.located.items():
            flagged = report.verdict(is_flagged(text, feature, is_key))
            self.result.flags.append([self.result.name, which + feature, "yes" if is_key else "no", flagged])

    def take(self) -> Result:
        for number in range(len(self.references)):
            self.take_wrapper(number)
        return self.result


def row(name: str, results: list[Result]) -> list[str]:
    ours = Score.of(finding for result in results for finding in result.findings)
    peer = Score.of(finding for result in results for finding in result.baseline)
    released = "yes" if all(result.is_released for result in results) else "**no**"
    return [name, *ours.cells(), released, str(peer.right), str(peer.wrong)]


def run_real(bench: Bench) -> None:
    if not (SHARED / "cases").is_dir():
        raise BenchError(f"there is no {SHARED}/cases; LAVISH_SHARED names the folder of shared cases and data")
    os.environ["LAVISH_DATA"] = str(SHARED / "data")
    try:
        results = [Step(bench, each, place).take() for each in HISTORIES for place in range(1, len(each.files))]
    except Refusal as refusal:
        raise BenchError(f"a reference wrapper can't be read: {refusal}") from None
    report.heading(
        "Drafts of real releases" + " (the references in their place)" * bench.references,
        """`wrap` drafts each release in a workspace that has the reference wrappers of those before it. A feature
        carries over if an earlier release has it and the new documents have a value for it. It is right if the draft
        gives every record the values that the reference does, and wrong if it is active and gives others, or is gone
        from the source. The peer keeps the attributes of the release before whose paths still find a value. The
        references for countries are model-written. The drafts are kept in build/bench/data/drafts.""",
    )
    header = ["Release", *SCORE_HEADER, "Released unedited", "Unchanged paths: right", "Unchanged paths: wrong"]
    report.table(header, [*(row(result.name, [result]) for result in results), row("**all**", results)])
    total = Score.of(finding for result in results for finding in result.findings)
    report.draft_targets(total.share, TARGET_SHARE, total.wrong)
    report.bullets([f"{result.name}: {remark}" for result in results for remark in result.remarks])
    flags = [flag for result in results for flag in result.flags]
    report.table(["Release", "Made from the file's location", "In a key", "Flagged"], flags)


def run(bench: Bench) -> None:
    run_real(bench)
    if bench.megabytes:
        drafting_speed.run(bench)
