"""What `release` asks of servers, and what it does when one has changed or gone."""

import json
import os
import pty
import shutil
import subprocess
import sys

from harness import LAVISH, PATIENCE, PERSON, ROOT, WALK, Case, people

sys.path.append(str(ROOT / "tests/cli"))
from screen import pieces

OLD = people(4)
NEW = [{"id": 2, "label": "p2"}, {"id": 3, "label": "renamed"}, {"id": 4, "label": "p4"}]
NEW_ROWS = [{"id": record["id"], "name": record["label"]} for record in NEW]
RENAMED = PERSON.replace('lav:name "name"', 'lav:name "label"')
TEAM = '[ lav:name "team" ; owl:sameAs ex:team ]'


class Release(Case):
    """The first release is only ever released: no query has read it."""

    def setUp(self):
        super().setUp()
        self.write("queries/names.walk", WALK)
        self.routes["/people"] = OLD
        self.lavish("release", self.draft("1", PERSON))
        self.server.requests.clear()

    def draft(self, version, attributes=RENAMED, at="/people"):
        return self.wrapper(f'lav:source "s" ; lav:version "{version}"', f"v{version}", at, attributes, "new")

    def report(self, draft, *flags):
        return json.loads(self.lavish("release", draft, "--format", "json", *flags)[0])

    def assert_rows(self, query, before, after, added, removed, changed):
        counts = [query["before"]["rows"], query["after"]["rows"], query["added"], query["removed"], query["changed"]]
        self.assertEqual(counts, [before, after, added, removed, changed])

    def test_a_change_in_place_is_compared_with_the_last_good_rows(self):
        self.routes["/people"] = NEW
        report = self.report(self.draft("2"))
        self.assertEqual(len(self.server.requests), 1)
        self.assert_rows(report["queries"][0], 4, 3, 1, 2, 1)
        (stake,) = report["at_stake"]
        self.assertEqual((stake["rows"], stake["command"]), (4, "lavish freeze v1"))
        self.assert_answer(NEW_ROWS)
        self.lavish(*stake["command"].split()[1:])
        self.assert_answer(OLD[:2] + NEW_ROWS)

    def test_it_freezes_in_the_same_command(self):
        self.routes["/people"] = NEW
        self.assert_rows(self.report(self.draft("2"), "--freeze")["queries"][0], 4, 5, 1, 0, 1)
        shutil.rmtree(self.root / ".lavish")
        self.assert_answer(OLD[:2] + NEW_ROWS)

    def test_it_asks_on_a_terminal(self):
        self.routes["/people"] = NEW
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        os.write(ours, b"y\n")
        command = [LAVISH, "release", self.draft("2")]
        streams = {"stdin": theirs, "stderr": theirs, "stdout": subprocess.DEVNULL}
        subprocess.run(command, cwd=self.root, env=self.env, timeout=PATIENCE, check=True, **streams)
        os.close(theirs)
        self.assert_has(b"".join(pieces(ours)).decode(), "3 of its last good rows", "Freeze it?")
        self.assert_answer(OLD[:2] + NEW_ROWS)

    def test_after_a_second_change_only_the_rows_that_were_in_the_answers_are_at_stake(self):
        self.routes["/people"] = NEW
        self.lavish("release", self.draft("2"))
        self.routes["/people"] = [{"id": 4, "called": "p4"}]
        report = self.report(self.draft("3", PERSON.replace('"name"', '"called"')))
        self.assertEqual([stake["wrapper"] for stake in report["at_stake"]], ["v2"])
        self.assert_rows(report["queries"][0], 3, 1, 0, 2, 0)

    def test_an_endpoint_that_was_shut_down_does_not_block_its_successor(self):
        del self.routes["/people"]
        self.routes["/v2"] = NEW
        draft = self.draft("2", at="/v2")
        self.assert_has(self.lavish("release", draft, "--dry-run")[0], "v1 can no longer be read", "lavish freeze v1")
        self.assert_rows(self.report(draft, "--freeze")["queries"][0], 4, 5, 1, 0, 1)
        self.assert_answer(OLD[:2] + NEW_ROWS)

    def test_only_what_an_affected_query_needs_is_fetched_and_that_once(self):
        self.routes["/teams"] = [{"team": "a"}]
        self.routes["/others"] = [{"id": 9, "name": "other"}]
        self.routes["/v2"] = NEW
        self.wrapper(name="teams", at="/teams", attributes=TEAM)
        self.wrapper(name="unreadable", at="absent.csv", attributes=TEAM)
        self.wrapper(name="others", at="/others")
        self.write("queries/teams.walk", "Team(team)")
        names, teams = self.report(self.draft("2", at="/v2"))["queries"]
        self.assertEqual(sorted(request.path for request in self.server.requests), ["/others", "/people", "/v2"])
        self.assert_rows(names, 5, 6, 1, 0, 1)
        self.assertEqual((teams["affected"], teams["after"]["error"]), (False, None))
