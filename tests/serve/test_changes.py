"""Changes to the workspace's files while it is served."""

import shutil
import socket

from harness import Case, until

LEAGUES = "League(leagueName); order by ?leagueName"
ALL = [["Bundesliga"], ["La Liga"], ["Major League Soccer"], ["Premier League"]]


class Changes(Case):
    def replace(self, name, old, new):
        text = (self.root / name).read_text()
        self.assertIn(old, text)
        self.write(name, text.replace(old, new))

    def errors(self, server):
        return server.get("/api/status")["errors"]

    def test_data_shows_in_the_next_answer(self):
        server = self.serve()
        self.assertEqual(server.rows(LEAGUES), ALL)
        self.replace("wrappers/leagues/v1.json", "Bundesliga", "Allsvenskan")
        self.assertEqual(server.rows(LEAGUES)[0], ["Allsvenskan"])

    def test_the_catalog_is_read_again(self):
        server = self.serve()
        stamp = server.get("/api/status")["stamp"]
        self.write("wrappers/leagues/names.csv", "from,to\nBundesliga,A\n")
        self.replace(
            "wrappers/leagues/v1.trig", "owl:sameAs ex:leagueName", 'owl:sameAs ex:leagueName ; lav:recode "names.csv"'
        )
        until(lambda: server.rows(LEAGUES)[0] == ["A"])
        self.assertNotEqual(server.get("/api/status")["stamp"], stamp)
        self.write("wrappers/leagues/names.csv", "from,to\nBundesliga,B\n")
        until(lambda: server.rows(LEAGUES)[0] == ["B"])
        shutil.rmtree(self.root / "wrappers/leagues")
        until(lambda: server.request("POST", "/api/query", {"query": LEAGUES}).status == 400)

    def test_a_file_that_a_frozen_wrapper_held_is_read_once_it_changes(self):
        self.replace("wrappers/leagues/v1.trig", '"v1.json"', '"v*.json"')
        shutil.copy(self.root / "wrappers/leagues/v1.json", self.root / "wrappers/leagues/v2.json")
        text = (self.root / "wrappers/leagues/v1.trig").read_text()
        for old, new in (("leagues_v1", "leagues_v2"), ('version "1"', 'version "2"'), ("^.title", "^.name")):
            text = text.replace(old, new)
        self.write("wrappers/leagues/v2.trig", text)
        self.replace("wrappers/leagues/v2.json", '"title"', '"name"')
        self.lavish("freeze", "leagues_v1")
        self.assertIn("lav:holds", (self.root / "wrappers/leagues/v1.trig").read_text())
        server = self.serve()
        self.assertEqual(server.rows(LEAGUES), ALL)
        (self.root / "wrappers/leagues/v2.json").rename(self.root / "wrappers/leagues/v1.json")
        self.replace("wrappers/leagues/v1.json", "Bundesliga", "Allsvenskan")
        until(lambda: server.rows(LEAGUES)[0] == ["Allsvenskan"])

    def test_a_broken_edit_leaves_the_last_good_catalog(self):
        server = self.serve()
        self.replace("wrappers/leagues/v1.trig", "owl:sameAs ex:leagueName", "owl:sameAs ex:leagueNam")
        error = until(lambda: [error for error in self.errors(server) if "leagueNam" in error["message"]])[0]
        self.assertEqual((error["kind"], error["file"]), ("mapping", "wrappers/leagues/v1.trig"))
        self.assertIn("ex:leagueName", error["hint"])
        self.assertEqual(server.rows(LEAGUES), ALL)
        self.assertIn("last good catalog", server.sparql("ASK {}").headers["Lavish-Warning"])
        self.assertIn("last good catalog", server.get("/api/check")["warnings"][0]["message"])
        self.assertEqual(server.get("/api/status")["warnings"], [])
        self.assertFalse(server.get("/api/check")["passed"])
        self.assertRegex(server.messages(), r"wrappers/leagues/v1.trig:\d+.*: error: ")
        self.replace("wrappers/leagues/v1.trig", "ex:leagueNam ", "ex:leagueName ")
        until(lambda: not self.errors(server))
        self.assertIn("valid again", server.messages())
        self.assertIsNone(server.sparql("ASK {}").headers["Lavish-Warning"])

    def test_a_broken_file_is_no_fault_of_the_request(self):
        server = self.serve("--edit")
        self.write("queries/broken.rq", "SELECT {")
        self.assertEqual(server.request("GET", "/queries/broken.csv").status, 422)
        server.call("PUT", "/api/queries/new", {"text": "SELECT {"}, 400)
        self.write("ontologies/broken.ttl", "<a> <b>")
        server.call("PUT", "/api/queries/new", {"text": "ASK {}"}, 422)

    def test_it_never_moves_on_to_the_workspace_round_it(self):
        (self.home / "ontologies").mkdir()
        server = self.serve("--edit")
        shutil.move(self.root / "ontologies", self.home / "aside")
        until(lambda: [error for error in self.errors(server) if "is gone" in error["message"]])
        self.assertEqual(server.rows(LEAGUES), ALL)
        server.call("PUT", "/api/queries/stray", {"text": "ASK {}"}, 422)
        self.assertFalse((self.home / "queries").exists())

    def test_a_source_that_drifts_is_an_error_for_its_queries_alone(self):
        server = self.serve()
        self.replace("wrappers/leagues/v1.json", '"title"', '"name"')
        (error,) = server.post("/api/query", {"query": LEAGUES}, 502)["errors"]
        self.assertEqual((error["kind"], error["file"]), ("drift", "wrappers/leagues/v1.json"))
        self.assertNotIn(str(self.root), str(error))
        self.assertTrue(server.rows("Player(playerName)"))

    def test_it_does_not_start_without_a_catalog_or_a_port(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            out, err = self.lavish("serve", "--port", str(taken.getsockname()[1]), status=1)
        self.assertEqual(out, "")
        self.assertIn("--port 0", err)
        self.write("ontologies/broken.ttl", "<a> <b>")
        self.assertIn("ontologies/broken.ttl:1", self.lavish("serve", "--port", "0", status=1)[1])
