"""Listing, saving and deleting queries."""

import unittest
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from harness import Case

WALK = "Player(playerName)\n"
SPARQL = "SELECT ?name { ?player ex:playerName ?name }\n"


def url(name):
    return "/api/queries/" + quote(name, safe="")


class Saved(Case):
    def setUp(self):
        super().setUp()
        self.server = self.serve("--edit")

    def save(self, name, text, status=200, **more):
        reply = self.server.call("PUT", url(name), {"text": text} | more, status)
        return reply["query"] if status == 200 else reply["errors"][0]

    def test_a_query_is_saved_changed_and_deleted(self):
        before = self.files()
        first = self.save("reports/año 1", WALK.strip())
        self.assertEqual(
            (first["file"], first["language"], first["text"]), ("queries/reports/año 1.walk", "walk", WALK)
        )
        self.assertIn(first, self.server.get("/api/queries")["queries"])
        for name in ("reports/año 1", "reports/año 1.walk", "año 1"):
            self.assertEqual(self.server.get(url(name))["query"], first)
        second = self.save("reports/año 1", SPARQL, revision=first["revision"])
        self.assertEqual(self.files(), before | {"queries/reports/año 1.rq": SPARQL.encode()})
        self.server.call("DELETE", url("año 1") + "?revision=0", status=404)
        self.server.call("DELETE", url(second["name"]), status=400)
        self.server.call("DELETE", f"{url(second['name'])}?revision={second['revision']}")
        self.assertEqual(self.files(), before)

    def test_no_update_is_lost(self):
        revision = self.save("top", WALK)["revision"]
        self.save("top", SPARQL, 409)
        self.save("top.rq", SPARQL, 409)
        self.write("queries/top.walk", "# By hand.\n" + WALK)
        before = self.files()
        self.save("top", SPARQL, 409, revision=revision)
        self.save("gone", WALK, 409, revision=revision)
        self.server.call("DELETE", f"{url('top')}?revision={revision}", status=409)
        self.assertEqual(self.files(), before)

    def test_one_of_several_at_once_wins(self):
        revision = self.save("top", WALK)["revision"]
        bodies = [{"text": f"{WALK}limit {limit}\n", "revision": revision} for limit in range(4)]
        with ThreadPoolExecutor(len(bodies)) as pool:
            statuses = list(pool.map(lambda body: self.server.request("PUT", url("top"), body).status, bodies))
        self.assertEqual(sorted(statuses), [200, 409, 409, 409])
        self.assertEqual((self.root / "queries/top.walk").read_text(), bodies[statuses.index(200)]["text"])

    def test_what_check_would_fail_is_not_saved(self):
        self.write("ontologies/more.ttl", "<http://example.org/football#Player> G:hasFeature <urn:x:age> .")
        before = self.files()
        error = self.save("bad", "Player(\n  playerNam)", 400)
        self.assertEqual((error["file"], error["line"], error["hint"]), ("<query>", 2, "Did you mean playerName?"))
        for text in ("Player(age)", "Player(playerName, age?)", "SELECT * { ?player <urn:x:age> ?age }"):
            self.assertIn("no wrapper", self.save("bad", text, 400)["message"])
        for text in ("", "SELECT * {"):
            self.assertEqual(self.save("bad", text, 400)["kind"], "syntax")
        self.assertEqual(self.files(), before)

    def test_a_name_stays_in_the_folder_and_in_sight(self):
        outside = self.home / "outside"
        outside.mkdir()
        (outside / "secret.walk").write_text(WALK)
        (self.root / "queries/link").symlink_to(outside)
        before = self.files()
        for name in ("../up", "a/../../up", str(outside / "new"), ".hidden", "a/.b", "a//b", "a/", "a\nb", "x" * 300):
            self.assertIn("can't be called", self.save(name, WALK, 400)["message"])
        self.save("link/new", WALK, 403)
        for name in ("../../outside/secret", str(outside / "secret.walk"), "link/secret", "secret"):
            self.server.get(url(name), 404)
            self.server.call("DELETE", url(name) + "?revision=0", status=404)
        self.assertNotIn("link/secret", [query["name"] for query in self.server.get("/api/queries")["queries"]])
        self.assertEqual((self.files(), [path.name for path in outside.iterdir()]), (before, ["secret.walk"]))

    def test_namesakes_go_by_their_extensions(self):
        self.write("queries/twin.walk", WALK)
        self.write("queries/twin.rq", SPARQL)
        names = [query["name"] for query in self.server.get("/api/queries")["queries"]]
        self.assertEqual([name for name in names if "twin" in name], ["twin.rq", "twin.walk"])
        self.assertEqual(self.server.get(url("twin"), 404)["errors"][0]["hint"], "Name one of: twin.walk, twin.rq.")
        self.assertEqual(self.server.get(url("abrod"), 404)["errors"][0]["hint"], "Did you mean abroad?")
        revision = self.server.get(url("twin.walk"))["query"]["revision"]
        self.save("twin.walk", SPARQL + "LIMIT 1", 409, revision=revision)
        self.assertEqual((self.root / "queries/twin.rq").read_text(), SPARQL)


if __name__ == "__main__":
    unittest.main()
