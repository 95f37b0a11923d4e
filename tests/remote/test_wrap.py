"""`wrap` against servers: paging, secrets, and an API that changes in place."""

import unittest

from harness import PREFIX, WALK, Case, people, rows_of, table
from server import Reply

ALL = people(25, "person number ")
SIZE = 10


def renamed(records):
    return [{"personId": str(record["id"]), "about": {"label": record["name"]}} for record in records]


class Wrapping(Case):
    def wrap(self, *arguments, source="people"):
        _, err = self.lavish("wrap", *arguments, "--source", source, "-o", "draft.trig")
        return (self.root / "draft.trig").read_text(), err


class Paging(Wrapping):
    def assert_found(self, route, paging):
        self.routes["/people"] = route
        text, _ = self.wrap(self.server.url + "/people")
        self.assertIn(f"\n    lav:paging [ {paging} ] ;", text)
        self.lavish("release", "draft.trig")
        self.assert_answer(ALL)

    def test_cursor(self):
        def route(request):
            at = request.number("pageToken")
            return {"items": ALL[at : at + SIZE], "nextPageToken": str(at + SIZE) if at + SIZE < len(ALL) else None}

        self.assert_found(route, 'lav:cursor "pageToken" ; lav:next "$.nextPageToken"')

    def test_link_header(self):
        def route(request):
            at = request.number("at")
            link = {"Link": f'</people?at={at + SIZE}>; rel="next"'} if at + SIZE < len(ALL) else {}
            return Reply(ALL[at : at + SIZE], headers=link)

        self.assert_found(route, 'lav:next "header:Link"')

    def test_offset(self):
        self.assert_found(
            lambda request: {"total_count": len(ALL), "rows": ALL[request.number("skip") :][:SIZE]},
            'lav:offset "skip" ; lav:total "$.total_count"',
        )

    def test_pages_from_zero(self):
        def route(request):
            page = request.number("page")
            return {"has_more": page < 2, "rows": ALL[page * SIZE :][:SIZE]}

        self.assert_found(route, 'lav:page "page" ; lav:first 0 ; lav:hasMore "$.has_more"')

    def test_the_last_id_as_cursor(self):
        def route(request):
            after = request.number("starting_after", -1)
            rest = [person for person in ALL if person["id"] > after]
            return {"data": rest[:SIZE], "has_more": len(rest) > SIZE}

        self.assert_found(route, 'lav:cursor "starting_after" ; lav:next "$.data[-1].id" ; lav:hasMore "$.has_more"')

    def test_an_unusual_parameter_is_left_to_the_user(self):
        self.routes["/people"] = lambda request: {"has_more": True, "rows": ALL[request.number("leaf") :][:SIZE]}
        text, err = self.wrap(self.server.url + "/people")
        self.assertIn('# lav:paging [ lav:page "PARAMETER"', text)
        self.assertIn("no usual parameter gets it", err)

    def test_pages_without_end_are_sampled(self):
        self.routes["/people"] = lambda r: {"rows": [ALL[0] | {"id": r.number("n")}], "next": f"?n={r.number('n') + 1}"}
        _, err = self.wrap(self.server.url + "/people")
        self.assertIn("Only the first 50 pages were read", err)
        self.assertLess(len(self.server.requests), 60)


class Secrets(Wrapping):
    def setUp(self):
        super().setUp()
        self.env["TOKEN"] = "a-long-token"
        self.routes["/people"] = ALL
        self.wrapper('lav:source "people" ; lav:auth [ lav:bearer "${TOKEN}" ]')
        self.lavish("allow", "--all")
        self.assert_answer(ALL)

    def test_the_same_server_gets_them(self):
        self.routes["/v2"] = lambda r: renamed(ALL) if r.headers["Authorization"] else Reply(status=401)
        text, err = self.wrap(self.server.url + "/v2")
        self.assert_has(text, 'lav:auth [ lav:bearer "${TOKEN}" ]', 'lav:path "about.label"')
        self.assertNotIn("a-long-token", text + err)

    def test_another_does_not(self):
        other = self.serve()
        other.routes["/v2"] = renamed(ALL)
        text, _ = self.wrap(other.url + "/v2")
        self.assertNotIn("lav:auth", text)
        self.assertEqual({request.headers["Authorization"] for request in other.requests}, {None})

    def test_they_need_leave(self):
        self.lavish("allow", "--all", "--revoke")
        asked = len(self.server.requests)
        self.lavish("wrap", "--source", "people", status=1)
        self.assertEqual(len(self.server.requests), asked)


class Story(Wrapping):
    def setUp(self):
        super().setUp()
        self.routes["/people"] = lambda request: {"people": ALL[request.number("page", 1) * SIZE - SIZE :][:SIZE]}
        settings = 'lav:source "people" ; lav:records "$.people[*]" ; lav:paging [ lav:page "page" ]'
        self.lavish("release", str(self.wrapper(settings, folder="new")))
        self.write("queries/all.walk", WALK)
        self.lavish("check")

    def change_in_place(self):
        later = people(30, "person number ")

        def route(request):
            at = request.number("after")
            return {"data": renamed(later[5:][at : at + SIZE]), "next_cursor": at + SIZE if at + SIZE < 25 else None}

        self.routes["/people"] = route
        return later

    def test_an_api_changes_in_place(self):
        later = self.change_in_place()
        _, err = self.lavish("check", status=1)
        self.assert_has(err, "gone: $.people[*], id, name", "personId, about.label", "lavish wrap --source people")
        self.lavish("query", "all", status=1)
        text, _ = self.wrap()
        self.assert_has(text, 'lav:cursor "after"', "20 of 20 shared instances agree")
        self.lavish("release", "draft.trig", "--freeze")
        self.assertEqual(table(self.lavish("query", "all")[0]), rows_of(later))
        self.assertEqual(table(self.lavish("query", "all", "--as-of", "people=1")[0]), rows_of(ALL))
        self.lavish("check")

    def test_check_names_the_fields_and_the_freeze_may_come_later(self):
        later = people(30, "person number ")
        self.routes["/people"] = lambda r: {"people": renamed(later[5:])[r.number("page", 1) * SIZE - SIZE :][:SIZE]}
        _, err = self.lavish("check", status=1)
        self.assert_has(err, "gone: id, name", "new: personId, about.label")
        self.wrap(self.server.url + "/people")
        out, err = self.lavish("release", "draft.trig")
        self.assertIn("lavish freeze people", out + err)
        self.assertEqual(table(self.lavish("query", "all")[0]), rows_of(later[5:]))
        self.lavish("freeze", "people")
        self.assertEqual(table(self.lavish("query", "all")[0]), rows_of(later))

    def test_a_unit_changes_in_place(self):
        self.write("ontologies/more.ttl", PREFIX + "ex:Person G:hasFeature ex:size . ex:size rdfs:range xsd:decimal .")
        rows = [{"id": i, "size": 1.5 + i / 128} for i in range(60)]
        self.routes["/sizes"] = rows
        attributes = '[ lav:name "id" ; owl:sameAs ex:id ], [ lav:name "size" ; owl:sameAs ex:size ]'
        self.lavish("release", str(self.wrapper('lav:source "sizes"', "sizes", "/sizes", attributes, "new")))
        before = self.lavish("query", "-e", "Person(id, size); order by ?id")
        self.routes["/sizes"] = [row | {"size": row["size"] * 100} for row in rows]
        self.assertIn("size", self.lavish("check", status=1)[1])
        self.assertIn('lav:expr "?value / 100"', self.wrap(source="sizes")[0])
        self.lavish("release", "draft.trig")
        self.assertEqual(self.lavish("query", "-e", "Person(id, size); order by ?id"), before)


if __name__ == "__main__":
    unittest.main()
