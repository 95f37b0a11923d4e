"""A source's rows outlive it: last good rows, freeze and --as-of."""

import itertools
import json
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from harness import PATIENCE, PERSON, Case, people, rows_of, table
from server import Reply

OLD = people(4, "old")
NEW = [{"id": 0, "label": "new0"}, {"id": 9, "label": "new9"}]
LATEST = [{"id": record["id"], "name": record["label"]} for record in NEW]
BOTH = [LATEST[0], *OLD[1:], LATEST[1]]
RENAMED = PERSON.replace('lav:name "name"', 'lav:name "name" ; lav:path "label"')
TEAM = '[ lav:name "team" ; owl:sameAs ex:team ]'


class History(Case):
    def release(self, version, settings="", **options):
        attributes = PERSON if version == 1 else RENAMED
        settings = f'lav:source "s" ; lav:version "{version}" {settings}'
        self.wrapper(settings, f"v{version}", attributes=attributes, **options)

    def clone(self):
        """Without the state, the user's leave or secrets."""
        shutil.rmtree(self.root / ".lavish")
        shutil.rmtree(self.home / ".config", ignore_errors=True)
        self.env.pop("TOKEN", None)
        self.server.requests.clear()

    def test_an_api_changes_in_place(self):
        readings = [("refresh",), ("cat", "v1")]
        for reading, freezes_first in itertools.product(readings, (True, False)):
            with self.subTest(reading=reading, freezes_first=freezes_first):
                shutil.rmtree(self.root / "wrappers", ignore_errors=True)
                self.routes["/people"] = OLD
                self.release(1)
                self.lavish(*reading)
                self.routes["/people"] = NEW
                self.assert_refused("drifted")
                if freezes_first:
                    self.lavish("freeze", "v1")
                self.release(2)
                self.assert_answer(OLD, "--as-of", "s=1", warning=None if freezes_first else "last good rows")
                self.lavish("refresh")
                self.lavish("freeze", "v1")
                self.clone()
                self.assert_answer(BOTH)
                self.assert_answer(LATEST, "--current")
                self.assert_answer(OLD, "--as-of", "s=1")

    def test_an_api_is_shut_down(self):
        self.routes["/people"] = lambda request: OLD[request.number("from") :][:3]
        self.env["TOKEN"] = "0123456789"
        self.release(1, '; lav:auth [ lav:bearer "${TOKEN}" ] ; lav:paging [ lav:offset "from" ]')
        self.lavish("allow", "--all")
        self.lavish("cat", "v1")
        self.routes["/people"] = Reply(status=410)
        self.assert_refused("410")
        del self.env["TOKEN"]
        self.lavish("freeze", "v1")
        self.clone()
        self.assert_answer(OLD)
        self.assertEqual((self.server.requests, table(self.lavish("allow")[0])), ([], []))

    def test_a_source_that_was_never_read_is_fetched(self):
        self.release(1)
        self.routes["/people"] = Reply(status=410)
        self.assert_has(self.lavish("freeze", "v1", status=1)[1], "410", "v1 has no rows to freeze")
        self.routes["/people"] = OLD
        self.assert_has(self.lavish("freeze", "v1", "--offline", status=1)[1], "without --offline")
        self.lavish("freeze", "v1")
        self.clone()
        self.assert_answer(OLD, "--offline")

    def test_a_command_changes_its_output(self):
        self.write("people.json", json.dumps(OLD))
        self.release(1, '; lav:command "cat people.json"', at=None)
        self.assert_has(self.lavish("freeze", "v1", status=1)[1], "lavish allow")
        self.lavish("cat", "v1", "--allow")
        self.write("people.json", json.dumps(NEW))
        self.release(2, '; lav:command "cat people.json"', at=None)
        self.assert_answer(LATEST, "--allow")
        self.lavish("freeze", "v1")
        self.assert_answer(BOTH, "--allow")

    def test_wrappers_that_share_a_request_are_frozen_one_by_one(self):
        self.routes["/people"] = {"people": OLD, "teams": [{"team": "a"}]}
        self.release(1, '; lav:records "$.people[*]" ; lav:paging false')
        self.wrapper('lav:source "s" ; lav:records "$.teams[*]"', "teams", attributes=TEAM)
        self.lavish("cat", "v1")
        self.lavish("cat", "teams")
        self.routes["/people"] = Reply(status=410)
        self.lavish("freeze", "v1")
        self.lavish("freeze", "teams")
        self.assert_answer(OLD)
        self.assertEqual(table(self.lavish("query", "-e", "team")[0]), [["a"]])

    def test_the_children_of_a_frozen_parent_follow_its_next_release(self):
        self.routes |= {"/teams": [{"team": "a"}], "/teams/a": OLD[:2], "/teams/b": OLD[2:]}
        self.wrapper('lav:source "teams"', "teams1", "/teams", TEAM)
        self.wrapper("lav:forEach ex:teams1", at="/teams/{team}")
        self.assert_answer(OLD[:2], "--allow")
        self.routes["/teams"] = [{"code": "a"}, {"code": "b"}]
        self.lavish("freeze", "teams1")
        self.assert_answer(OLD[:2], "--offline")
        self.assert_answer(OLD[:2], "--allow")
        self.wrapper(
            'lav:source "teams" ; lav:version "2"', "teams2", "/teams", TEAM.replace(";", '; lav:path "code" ;')
        )
        self.assert_answer(OLD, "--allow")
        self.lavish("freeze", "people")
        self.clone()
        self.assert_answer(OLD)
        self.assertEqual(self.server.requests, [])

    def test_a_parent_is_not_frozen_without_what_its_children_need(self):
        teams = self.write("wrappers/teams.csv", "team,slug\nA,a\n")
        self.wrapper("", "teams", "teams.csv", TEAM + ', [ lav:name "slug" ]')
        self.wrapper("lav:forEach ex:teams", at="/teams/{slug}")
        self.routes["/teams/a"] = OLD
        self.lavish("refresh", "--allow")
        teams.unlink()
        self.assert_has(self.lavish("freeze", "teams", status=1)[1], "lack slug", "lav:forEach")
        self.lavish("freeze", "people")
        self.lavish("freeze", "teams")
        self.assert_answer(OLD)


class Mishaps(Case):
    """A freeze of rows that only the snapshot has is killed, or finds the disk full, at each of its steps in turn."""

    @classmethod
    def setUpClass(cls):
        cls.mishap = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "mishap.so"
        source = Path(__file__).with_name("mishap.c")
        subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", cls.mishap, source, "-ldl"], check=True)

    def freeze_with(self, variable, step):
        usual = self.env
        sanitizer = usual.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
        self.env = usual | {"LD_PRELOAD": str(self.mishap), variable: str(step), "ASAN_OPTIONS": sanitizer}
        with self.start("freeze", "people") as process:
            process.communicate(timeout=PATIENCE)
        self.env = usual
        return process.returncode

    def try_every_step(self, variable, status):
        data = self.write("wrappers/people.csv", "id,name\n" + "".join(f"{id},{name}\n" for id, name in rows_of(OLD)))
        wrapper = self.wrapper(at="people.csv")
        thawed = wrapper.read_text()
        self.assert_answer(OLD)
        data.write_text("id,label\n")
        before = shutil.copytree(self.root, self.home / "before")
        for step in itertools.count(1):
            shutil.rmtree(self.root)
            shutil.copytree(before, self.root)
            ended = self.freeze_with(variable, step)
            with self.subTest(step=step):
                self.assertIn(ended, (0, status))
                if wrapper.read_text() == thawed:
                    self.assertNotEqual(ended, 0)
                    if status > 0:
                        self.assertEqual({path.name for path in wrapper.parent.iterdir()}, {data.name, wrapper.name})
                    self.lavish("freeze", "people")
                self.assert_answer(OLD)
            if not ended:
                break
        self.assertGreater(step, 10)

    def test_killed(self):
        self.try_every_step("KILL_AT", -signal.SIGKILL)

    def test_on_a_disk_that_fills(self):
        self.try_every_step("FULL_AT", 1)
