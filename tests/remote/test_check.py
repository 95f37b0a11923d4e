"""Checking an API that changes in place."""

import json
import shutil

from harness import WALK, Case, people
from server import Reply

GOOD = [{"id": n, "name": "left" if n % 2 else "right"} for n in range(1, 9)]
RECODED = [{**record, "name": record["name"][0].upper()} for record in GOOD]


class Checking(Case):
    def findings(self):
        out, _ = self.lavish("check", "--format", "json", status=1)
        return {finding["kind"]: finding for finding in json.loads(out)}

    def test_a_source_that_is_down_hides_no_other(self):
        self.wrapper()
        self.wrapper(name="absent", at="/absent")
        self.routes["/absent"] = Reply(status=404)
        self.routes["/people"] = [{"id": record["id"], "label": record["name"]} for record in people(3)]
        found = self.findings()
        self.assertEqual(found["source"]["wrapper"], "absent")
        self.assertEqual(found["drift"]["fields"], ["name", "label"])
        self.assert_has(found["drift"]["hint"], "`lavish wrap --source people -o people-next.trig`")

    def test_a_failing_check_keeps_the_rows_that_a_fresh_clone_had_fetched(self):
        self.wrapper()
        self.routes["/people"] = GOOD
        self.lavish("check")
        self.assertEqual(len(self.server.requests), 1)
        shutil.rmtree(self.root / ".lavish")
        self.assert_answer(GOOD)
        self.routes["/people"] = RECODED
        for _ in range(2):
            self.assertEqual(self.findings()["jump"]["fields"], ["name"])
        self.lavish("query", "-e", WALK)
        self.lavish("freeze", "people")
        self.assert_answer(GOOD)
