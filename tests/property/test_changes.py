"""After a random mix of changes, `wrap` then `release` carries the features over, and none wrongly.

The generator and the judge are the benchmark's. `bench/run changes --seed N` keeps a seed's folder.
"""

import re
import sys
import tempfile
import unittest
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from harness import LAVISH, seeds

sys.path.append(str(Path(__file__).resolve().parents[2] / "bench"))

from evolving.judge import Outcome, Score
from evolving.scenario import Scenario
from evolving.trial import TARGET_SHARE, copy_reference, run_trial, wrap

SEEDS = 16


def trial(drafter, seed):
    with tempfile.TemporaryDirectory() as folder:
        return run_trial(Path(LAVISH), seed, Path(folder), drafter)


def trials(drafter, numbers):
    with ProcessPoolExecutor() as pool:
        return list(pool.map(partial(trial, drafter), numbers))


def shortfalls(done, *outcomes):
    return [each.describe(finding) for each in done for finding in each.findings if finding.outcome in outcomes]


class Drafts(unittest.TestCase):
    maxDiff = None

    def test_features_carry_over_and_none_wrongly(self):
        done = trials(wrap, seeds(SEEDS))
        self.assertEqual(shortfalls(done, Outcome.WRONG), [])
        lost = [f"seed {each.seed}: {each.refusal}" for each in done if each.refusal]
        lost += shortfalls(done, Outcome.SUGGESTED, Outcome.MISSED)
        share = Score.of(finding for each in done for finding in each.findings).share
        self.assertGreaterEqual(share, TARGET_SHARE, "\n".join(["", *lost]))


def fall_for_traps(_, scenario, draft):
    fields = {field.feature.name: field for field in scenario.new.fields}
    if scenario.swapped:
        first, second = (fields[feature.name] for feature in scenario.swapped)
        first.columns, second.columns = second.columns, first.columns
    for feature in scenario.rescaled:
        fields[feature.name].settings = next(old.settings for old in scenario.old.fields if old.feature == feature)
    for feature, decoy in zip(scenario.copied, scenario.decoys[len(scenario.dropped) :], strict=True):
        fields[feature.name].columns = fields[decoy.name].columns
    text = scenario.new.wrapper()
    for feature, decoy in zip(scenario.dropped, scenario.decoys, strict=False):
        path = scenario.new.path(fields[decoy.name].columns[0])
        attribute = f'[ lav:name "decoy" ; owl:sameAs ex:{feature.name} ; lav:path "{path}" ],'
        text = text.replace("S:hasAttribute", f"S:hasAttribute {attribute}")
    draft.write_text(text, encoding="utf-8")


def suggest_one_and_omit_one(_, scenario, draft):
    suggested, omitted = (feature.name for feature in ordinary(scenario)[:2])
    scenario.new.fields.sort(key=lambda field: field.feature.role == "key")  # so that neither is the last attribute
    text = re.sub(rf'(?=\[ lav:name "{suggested}")', "# ", scenario.new.wrapper())
    draft.write_text(re.sub(rf'\[ lav:name "{omitted}".*', "", text), encoding="utf-8")


def ordinary(scenario):
    return [feature for feature in scenario.mapped if not feature.role]


def features_with(outcome, done):
    return {finding.feature for finding in done.findings if finding.outcome is outcome}


class Judge(unittest.TestCase):
    def test_the_references_are_right(self):
        done = trials(copy_reference, seeds(SEEDS // 2))
        self.assertEqual(shortfalls(done, Outcome.WRONG, Outcome.SUGGESTED, Outcome.MISSED), [])

    def test_each_trap_that_is_fallen_for_is_wrong(self):
        for done in trials(fall_for_traps, seeds(SEEDS // 2)):
            scenario = Scenario(done.seed)
            traps = scenario.swapped + scenario.rescaled + scenario.copied + scenario.dropped
            self.assertEqual(features_with(Outcome.WRONG, done), {each.name for each in traps}, f"seed {done.seed}")

    def test_a_comment_is_a_suggestion_and_silence_a_miss(self):
        done = trial(suggest_one_and_omit_one, 1)
        suggested, omitted = ordinary(Scenario(1))[:2]
        self.assertEqual(features_with(Outcome.SUGGESTED, done), {suggested.name})
        self.assertEqual(features_with(Outcome.MISSED, done), {omitted.name})
