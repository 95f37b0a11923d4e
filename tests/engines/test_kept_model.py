"""The model that is kept in the cache, as whole commands meet it."""

import shutil
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "remote"))

from harness import PATIENCE, WALK, Case, people, rows_of, table


class KeptModel(Case):
    def setUp(self):
        super().setUp()
        self.write("wrappers/0.csv", "id,name\n0,p0\n")
        self.wrapper('lav:source "people"', at="*.csv")
        self.model = self.root / ".lavish/cache/model"

    def assert_kept(self, records, warning=None):
        """The first command may start the cache, the second keeps the model, and the third must use it."""
        for _ in range(2):
            self.assert_answer(records, warning=warning)
        kept = self.model.stat()
        self.assert_answer(records, warning=warning)
        self.assertEqual((self.model.stat().st_ino, self.model.stat().st_ctime_ns), (kept.st_ino, kept.st_ctime_ns))

    def test_its_warnings_are_repeated(self):
        self.write("ontologies/empty.ttl", "")
        self.assert_kept(people(1), warning="this file is empty")

    def test_a_copy_of_the_workspace_makes_its_own(self):
        self.assert_kept(people(1))
        original = self.model.read_bytes()
        moved = self.root.rename(self.home / "moved")
        shutil.copytree(moved, self.root)
        self.assert_kept(people(1))
        self.assertNotEqual(self.model.read_bytes()[:8], original[:8])

    def test_it_follows_the_files_that_a_frozen_wrapper_holds(self):
        self.lavish("freeze", "people")
        self.write("wrappers/1.csv", "id,name\n1,p1\n")
        self.wrapper('lav:source "people" ; lav:version "2"', name="later", at="*.csv")
        self.assert_kept(people(2))
        self.write("wrappers/0.csv", "id,name\n0,p0\n2,p2\n")
        self.assert_kept(people(3))

    def test_processes_may_make_it_at_once(self):
        self.assert_kept(people(1))
        self.model.unlink()
        for process in [self.enterContext(self.start("query", "-e", WALK)) for _ in range(6)]:
            out, err = process.communicate(timeout=PATIENCE)
            self.assertEqual((table(out), err), (rows_of(people(1)), ""))
        self.assert_kept(people(1))
        self.assertEqual(list(self.model.parent.glob(".*")), [])


if __name__ == "__main__":
    unittest.main()
