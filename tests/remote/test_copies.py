"""When a source is asked again, and what is kept of it."""

import shutil
import time

from harness import PERSON, WALK, Case, people, rows_of, table
from server import Reply

OLD, NEW = people(4, "old"), people(4, "new")
LONG_AGO = "Mon, 01 Jan 2024 00:00:00 GMT"
RENAMED = PERSON.replace('lav:name "name"', 'lav:name "label"')


class Validators(Case):
    def serve_tagged(self, pages):
        self.statuses = []

        def route(request):
            records = pages[request.number("page", 1) - 1]
            tag = f'"{hash(str(records))}"'
            self.statuses.append(304 if request.headers["If-None-Match"] == tag else 200)
            return Reply(records if self.statuses[-1] == 200 else b"", self.statuses[-1], {"ETag": tag})

        self.routes["/people"] = route

    def documents_read(self):
        return table(self.lavish("refresh")[0])[0][2]

    def test_an_etag_spares_the_body_and_the_reading(self):
        self.wrapper()
        self.serve_tagged([OLD])
        self.assertEqual([self.documents_read(), self.documents_read()], ["1", "0"])
        self.assert_answer(OLD)
        self.assert_answer(OLD, "--refresh")
        self.assertEqual(self.statuses, [200, 304, 304, 200])
        self.serve_tagged([NEW])
        self.assert_answer(NEW)

    def test_an_unchanged_first_page_hides_no_change_in_the_second(self):
        self.wrapper('lav:paging [ lav:page "page" ]')
        self.serve_tagged([OLD[:2], OLD[2:], []])
        self.assert_answer(OLD)
        self.serve_tagged([OLD[:2], NEW[2:], []])
        self.assert_answer(OLD[:2] + NEW[2:])
        self.assertEqual(self.statuses[:2], [304, 200])
        self.assert_answer(OLD[:2] + NEW[2:], "--offline")

    def test_last_modified(self):
        self.wrapper()
        fresh = Reply(OLD, headers={"Last-Modified": LONG_AGO})
        self.routes["/people"] = lambda r: Reply(status=304) if r.headers["If-Modified-Since"] == LONG_AGO else fresh
        self.assert_answer(OLD)
        self.assert_answer(OLD)
        self.assertEqual([r.headers["If-Modified-Since"] for r in self.server.requests], [None, LONG_AGO])


class LastGood(Case):
    def test_what_looks_like_a_failure_does_not_replace_it(self):
        self.wrapper()
        failures = [
            Reply(),
            Reply(status=202),
            Reply("Service unavailable"),
            Reply('<?xml version="1.0"?><error/>'),
            Reply("id,name\n0,new0\n1,n", has_length=False),
        ]
        self.routes["/people"] = OLD
        self.assert_answer(OLD)
        for self.routes["/people"] in failures:
            with self.subTest(self.routes["/people"]):
                self.assert_refused("people", flags=["--strict"])
                self.assert_answer(OLD, "--stale", warning="answers from a copy")
                self.assert_answer(OLD, "--offline")

    def test_a_source_may_become_empty(self):
        self.wrapper()
        for empty in ([], "id,name\n"):
            for records, self.routes["/people"] in ((OLD, OLD), ([], empty)):
                self.assert_answer(records)
                self.assert_answer(records, "--offline")


class Age(Case):
    def setUp(self):
        super().setUp()
        self.wrapper('lav:maxAge "1h"')
        self.routes["/people"] = OLD
        self.assert_answer(OLD)
        self.routes["/people"] = NEW

    def test_a_young_copy_answers_until_a_refresh(self):
        self.assert_answer(OLD)
        self.assertEqual(len(self.server.requests), 1)
        self.assert_answer(NEW, "--refresh")
        self.routes["/people"] = OLD
        self.lavish("refresh")
        self.assert_answer(OLD)
        self.assertEqual(len(self.server.requests), 3)

    def test_an_old_copy_is_replaced(self):
        self.wrapper('lav:maxAge "100ms"')
        time.sleep(0.11)
        self.assert_answer(NEW)

    def test_another_request_has_another_copy(self):
        self.wrapper('lav:maxAge "1h" ; lav:query "year=${YEAR}"')
        for self.env["YEAR"], records in (("2020", NEW), ("2021", OLD)):
            self.routes["/people"] = records
            self.assert_answer(records, "--allow")

    def test_other_records_may_be_on_other_pages(self):
        self.routes["/people"] = lambda r: {"a": OLD[:1][r.number("at") :], "b": NEW[r.number("at") :][:1]}
        for key, records in (("a", OLD[:1]), ("b", NEW)):
            self.wrapper(f'lav:maxAge "1h" ; lav:records "$.{key}[*]" ; lav:paging [ lav:offset "at" ]')
            self.assert_answer(records)

    def test_other_credentials_may_see_other_rows(self):
        self.wrapper('lav:maxAge "1h" ; lav:auth [ lav:bearer "${TOKEN}" ]')
        for self.env["TOKEN"], records in (("one-users-token", NEW), ("another-users-token", OLD)):
            self.routes["/people"] = records
            self.assert_answer(records, "--allow")
        del self.env["TOKEN"]
        self.assert_answer(OLD, "--offline")

    def test_a_damaged_copy_is_fetched_again(self):
        (copy,) = (self.root / ".lavish/state").iterdir()
        copy.write_bytes(copy.read_bytes()[:-5])
        self.assert_refused("has no copy", flags=["--offline"])
        self.assert_answer(NEW)

    def test_a_later_versions_copy_is_left_alone(self):
        (copy,) = (self.root / ".lavish/state").iterdir()
        later = b"LAVISHCP\x63" + copy.read_bytes()[9:]
        copy.write_bytes(later)
        self.assert_refused("a later version")
        self.assertEqual(copy.read_bytes(), later)

    def test_offline_and_refresh_exclude_each_other(self):
        self.assertIn("--refresh", self.lavish("query", "-e", WALK, "--offline", "--refresh", status=2)[1])


class Releases(Case):
    def test_wrappers_of_one_url_share_one_request(self):
        self.routes["/people"] = OLD
        self.wrapper('lav:source "s" ; lav:version "1"', "v1")
        self.wrapper('lav:source "s" ; lav:version "2"', "v2", attributes=RENAMED)
        self.assert_answer(OLD)
        self.assertEqual(len(self.server.requests), 1)

    def test_versions_told_apart_by_a_header_are_both_read(self):
        self.routes["/people"] = lambda r: OLD if r.headers["Version"] == "1" else NEW[:2]
        for version in "12":
            self.wrapper(f'lav:source "s" ; lav:version "{version}" ; lav:header "Version: {version}"', f"v{version}")
        self.assert_answer(NEW[:2] + OLD[2:])

    def test_the_old_releases_rows_can_be_kept_when_the_shape_changes(self):
        self.routes["/people"] = OLD
        self.wrapper('lav:source "s" ; lav:version "1"', "v1")
        self.assert_answer(OLD)
        before = self.state()
        self.routes["/people"] = [{"id": 0, "label": "new0"}]
        draft = self.wrapper('lav:source "s" ; lav:version "2"', "v2", attributes=RENAMED, folder="new")
        self.lavish("release", draft)
        self.assertLessEqual(before.items(), self.state().items())
        self.assert_answer(NEW[:1])
        (kept,) = (self.root / ".lavish/state").glob("*.v1.lavcopy")
        shutil.copy(kept, self.root / "wrappers/v1.lavcopy")
        self.wrapper('lav:source "s" ; lav:version "1"', "v1", "v1.lavcopy")
        self.assert_answer(NEW[:1] + OLD[1:])
        self.assertEqual(table(self.lavish("cat", "wrappers/v1.lavcopy")[0]), rows_of(OLD))

    def test_a_query_fetches_only_what_it_needs(self):
        self.routes["/people"] = OLD
        self.wrapper()
        self.wrapper("", "teams", "/teams", '[ lav:name "team" ; owl:sameAs ex:team ]')
        self.assert_answer(OLD)
        self.lavish("rewrite", "-e", "team")
        self.assertEqual(self.server.asked("/teams"), [])
