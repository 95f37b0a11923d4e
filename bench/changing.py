"""Drafts of random sources after random changes, against the generator's own truth."""

import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import report
from evolving.facts import LEAST_SHARED
from evolving.judge import SCORE_HEADER, Finding, Outcome, Score
from evolving.trial import TARGET_SHARE, Trial, copy_reference, run_trial, wrap
from measure import Bench

SEEDS = 200


def trial_in(bench: Bench, root: Path, seed: int) -> Trial:
    folder = root / f"seed-{seed}"
    shutil.rmtree(folder, ignore_errors=True)
    return run_trial(bench.lavish, seed, folder, copy_reference if bench.references else wrap)


def rows_by_kind(trials: list[Trial]) -> list[list[str]]:
    """A feature counts under each of its changes."""
    kinds: dict[str, list[Finding]] = {}
    for trial in trials:
        for kind in {kind for changes in trial.changes.values() for kind in changes}:
            kinds.setdefault(kind, [])
        for finding in trial.findings:
            changes = trial.changes.get(finding.feature, [])
            several = ["three or more at once"] if len(changes) >= 3 else []
            for kind in [*changes, *several, f"~any, in {trial.format.upper()}"]:
                kinds.setdefault(kind, []).append(finding)
    rows = []
    for kind, findings in sorted(kinds.items()):
        dropped = sum(changes == [kind] for trial in trials for changes in trial.changes.values())
        label = kind.lstrip("~") + (f" ({dropped} times)" if "dropped" in kind else "")
        rows.append([label, *Score.of(findings).cells()])
    return rows


def shortfalls(trial: Trial) -> list[str]:
    if trial.refusal:
        return [f"seed {trial.seed} ({trial.format}): {trial.refusal}"]
    return [trial.describe(finding) for finding in trial.findings if finding.outcome is not Outcome.RIGHT]


def run(bench: Bench) -> None:
    if bench.seed is None:
        with tempfile.TemporaryDirectory() as root, ProcessPoolExecutor() as pool:
            trials = list(pool.map(partial(trial_in, bench, Path(root)), range(1, SEEDS + 1)))
    else:
        trials = [trial_in(bench, bench.data / "changes", bench.seed)]
    report.heading(
        "Drafts after random changes" + " (the references in their place)" * bench.references,
        f"""Each seed ({len(trials)} here) makes a source in two releases that share {LEAST_SHARED} to 200 instances,
        with others added and removed, the rows reordered, up to 4% of a feature's values updated and up to 20% missing.
        `wrap` and then `release` run with no edits. A feature is right if every record has the generator's own values,
        up to the rounding of a new unit. If either command fails, nothing of that seed is carried over. A feature
        counts under each of its changes.""",
    )
    total = Score.of(finding for trial in trials for finding in trial.findings)
    report.table(["Change", *SCORE_HEADER], [*rows_by_kind(trials), ["**all**", *total.cells()]])
    report.draft_targets(total.share, TARGET_SHARE, total.wrong)
    report.bullets([line for trial in trials for line in shortfalls(trial)])
    if bench.seed is None:
        print("`bench/run changes --seed N` replays one seed, and keeps its folder.\n")
    else:
        print(f"The workspace, with draft.trig and reference.trig, is {bench.data}/changes/seed-{bench.seed}\n")
