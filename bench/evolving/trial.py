"""Drafts and releases one seed's second release, with no edits, and judges the result."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .judge import Finding, Reading, Refusal, Workspace, judge
from .layout import SOURCE
from .scenario import Scenario

TARGET_SHARE = 0.95
Drafter = Callable[[Workspace, Scenario, Path], None]


@dataclass(frozen=True)
class Trial:
    seed: int
    format: str
    changes: dict[str, list[str]]
    findings: list[Finding]
    refusal: str  # if a command failed, and so nothing was carried over

    def describe(self, finding: Finding) -> str:
        return f"seed {self.seed} ({'; '.join([self.format, *self.changes.get(finding.feature, [])])}): {finding}"


def wrap(workspace: Workspace, scenario: Scenario, draft: Path) -> None:
    location = workspace.folder / scenario.new.file
    workspace.run("wrap", str(location), "--source", SOURCE, "--version", "2", "-o", str(draft))


def copy_reference(_: Workspace, scenario: Scenario, draft: Path) -> None:
    draft.write_text(scenario.new.wrapper(), encoding="utf-8")


def run_trial(lavish: Path, seed: int, folder: Path, drafter: Drafter = wrap) -> Trial:
    scenario, workspace, draft = Scenario(seed), Workspace(lavish, folder), folder / "draft.trig"
    scenario.write(folder)
    drafted: list[Reading] = []
    text = refusal = ""
    try:
        drafter(workspace, scenario, draft)
        text = draft.read_text(encoding="utf-8")
        workspace.run("release", str(draft))
        drafted = workspace.read(SOURCE, "2")
    except Refusal as error:
        refusal = str(error)
    copy_reference(workspace, scenario, folder / "reference.trig")  # only now, so that no drafter can have seen it
    tolerances = {field.feature.name: field.tolerance for field in scenario.new.fields}
    findings = judge(drafted, text, scenario.truth(), (feature.name for feature in scenario.mapped), tolerances)
    return Trial(seed, scenario.new.format, scenario.changes(), findings, refusal)
