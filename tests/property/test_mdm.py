"""MDM's own scenarios: validation finds the slips in them, and the mended ones have the unions that SOURCE lists."""

import os
import re
import subprocess
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path

from mdm import queries, read_scenario, write_workspace

ROOT = Path(__file__).resolve().parents[2]
LAVISH = os.path.abspath(os.environ.get("LAVISH") or ROOT / "build/lavish")
SCENARIOS = Path(os.environ.get("LAVISH_SHARED") or ROOT.parent / "shared") / "data/mdm-scenarios"


@dataclass
class Slip:
    scenario: str
    file: str
    wrong: str
    right: str
    culprits: tuple[str, ...]  # one error names them all


def linked_twice(wrapper):
    wrong, right = f"s:{wrapper}_a owl:sameAs s:b", f"s:{wrapper}_b owl:sameAs s:b"
    return Slip("Acyclic_AB-BC", "source_graph", wrong, right, (f"{wrapper}_a", "s:b"))


SLIPS = [
    linked_twice("w1"),
    linked_twice("w4"),
    Slip(
        "InfSyst_SUPERSEDE",
        "global_graph",
        "duv:UserFeedback rdf:type G:Feature",
        "duv:UserFeedback rdf:type G:Concept",
        ("duv:UserFeedback", "feature"),
    ),
    Slip(
        "SUPERSEDE_Specializations",
        "source_graph",
        "sup:Wrapper_3 rdf:type S:Wrapper",
        "sup:Wrapper_3 rdf:type S:Wrapper\nsup:Wrapper_3 S:hasAttribute sup:W3/name\nsup:W3/name owl:sameAs sc:name",
        ("Wrapper_3", "sc:name"),
    ),
]


def listed_unions():
    """From lines such as "  Name  Q1 {2,3}; Q2, Q3 {1,3} {2,3}": {name: {query's number: sets of wrappers' numbers}}."""
    unions = {}
    source = (SCENARIOS / "SOURCE").read_text(encoding="utf-8")
    for name, listing in re.findall(r"^  (\S+) +(.*\})$", source, flags=re.MULTILINE):
        for part in listing.split(";"):
            sets = sorted(members.split(",") for members in re.findall(r"\{(.*?)\}", part))
            for number in re.findall(r"Q(\d+)", part) or ["1"]:
                unions.setdefault(name, {})[int(number)] = sets
    return unions


def lavish(scenario, *arguments):
    with tempfile.TemporaryDirectory(prefix="lavish-mdm-") as root:
        write_workspace(scenario, Path(root))
        command = [LAVISH, "-C", root, *arguments]
        return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, check=False)


@unittest.skipUnless(SCENARIOS.is_dir(), f"there is no {SCENARIOS}")
class Scenarios(unittest.TestCase):
    def mended(self, name):
        scenario = read_scenario(SCENARIOS / name)
        for slip in SLIPS:
            if slip.scenario == name:
                self.assertEqual(scenario[slip.file].count(slip.wrong), 1)
                scenario[slip.file] = scenario[slip.file].replace(slip.wrong, slip.right)
        return scenario

    def test_validation_reports_each_slip(self):
        for slip in SLIPS:
            with self.subTest(slip.wrong):
                done = lavish(read_scenario(SCENARIOS / slip.scenario), "check")
                self.assertEqual(done.returncode, 1, done.stderr)
                errors = re.findall(r"\.(?:ttl|trig):\d+: error: (.*)", done.stderr)
                self.assertTrue(any(all(name in error for name in slip.culprits) for error in errors), done.stderr)

    def test_the_mended_scenarios_are_valid(self):
        for name in listed_unions():
            with self.subTest(name):
                done = lavish(self.mended(name), "check")
                self.assertEqual(done.returncode, 0, done.stderr)

    def test_every_query_has_the_listed_union(self):
        unions = listed_unions()
        self.assertCountEqual(unions, [folder.name for folder in SCENARIOS.iterdir() if folder.is_dir()])
        for name, expected in unions.items():
            scenario = self.mended(name)
            for number in range(1, len(queries(scenario)) + 1):
                with self.subTest(name, query=number):
                    done = lavish(scenario, "rewrite", "--as", "wrappers", f"q{number}")
                    self.assertEqual(done.returncode, 0, done.stderr)
                    sets = sorted(re.findall(r"\d+", line) for line in done.stdout.splitlines())
                    self.assertEqual(sets, expected[number])
