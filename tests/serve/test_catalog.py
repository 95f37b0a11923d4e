"""The routes that read the global graph and the sources."""

import json
import unittest
from urllib.parse import quote, urlencode

from harness import Case, sources

EX = "http://example.org/football#"
XSD = "http://www.w3.org/2001/XMLSchema#"


def named(items, name):
    return next(item for item in items if item["name"] == name)


class Graph(Case):
    def test_it_has_terms_with_their_keys_and_wrappers(self):
        graph = self.serve().get("/api/graph")["graph"]
        self.assertEqual((graph["namespace"], graph["prefixes"]["ex"]), (EX, EX))
        player = named(graph["concepts"], "Player")
        self.assertEqual(player["key"], [EX + "playerId"])
        self.assertEqual(player["iri_template"], "http://example.org/player/{playerId}")
        self.assertEqual((player["file"], player["line"]), ("ontologies/football.ttl", 8))
        self.assertEqual([feature["name"] for feature in player["features"] if feature["is_key"]], ["playerId"])
        height = named(player["features"], "height")
        self.assertEqual((height["datatype"], height["comment"]), (XSD + "decimal", "In centimetres."))
        self.assertEqual(height["wrappers"], ["players_v1", "players_v2"])
        plays = named(graph["relations"], "playsFor")
        self.assertEqual((plays["from"], plays["to"]), (EX + "Player", "http://schema.org/SportsTeam"))


class Names(Case):
    workspace = None

    def test_a_walk_takes_each_name_for_its_term(self):
        prefixes = "@prefix a: <http://a.example/> . @prefix b: <http://b.example/> .\n"
        self.write(
            "ontologies/g.ttl",
            prefixes
            + """a:Thing a G:Concept ; G:hasFeature a:id, a:name, a:where, a:as, <http://c.example/2nd> ; a:to b:Thing .
            b:Thing a G:Concept ; rdfs:subClassOf a:Thing ; G:hasFeature b:name ; b:to a:Where .
            a:Where a G:Concept ; G:hasFeature a:code ; owl:hasKey ( a:code ) .
            a:Where a:near a:As . a:As a G:Concept ; G:hasFeature a:tag ; owl:hasKey ( a:tag ) ; a:in a:Where .
            a:id rdfs:subClassOf sc:identifier .""",
        )
        self.write("wrappers/any.trig", prefixes + 'a:w a S:Wrapper ; lav:source "s" ; lav:location "none.nt" .')
        graph = self.serve().get("/api/graph")["graph"]
        concepts = {concept["iri"]: concept for concept in graph["concepts"]}
        heir = concepts["http://b.example/Thing"]
        self.assertEqual((heir["parents"], heir["key"]), (["http://a.example/Thing"], ["http://a.example/id"]))
        features = concepts["http://a.example/Thing"]["features"] + heir["features"]
        names = ["id", "a:name", "where", "as", "<http://c.example/2nd>", "b:name"]
        self.assertEqual([feature["name"] for feature in features], names)
        lines = [f"{heir['name']}({', '.join(names)})"]
        lines += [
            f"{concepts[r['from']]['name']} -{r['name']}-> {concepts[r['to']]['name']}" for r in graph["relations"]
        ]
        sparql = self.lavish("rewrite", "--as", "sparql", "-e", "\n".join(lines))[0]
        for term in ("a:name", "b:name", "a:where", "a:Where", "a:to", "b:to"):
            self.assertIn(term, sparql)


class Sources(Case):
    def test_releases_come_in_order_with_their_mappings(self):
        server = self.serve()
        players = named(server.get("/api/sources")["sources"], "players")
        self.assertEqual([release["version"] for release in players["releases"]], ["1", "2"])
        self.assertEqual(server.get("/api/sources/players/releases")["releases"], players["releases"])
        wrapper = server.get("/api/wrappers/players_v2")["wrapper"]
        self.assertEqual(players["releases"][1]["wrappers"], [wrapper])
        self.assertIn(wrapper, server.get("/api/wrappers")["wrappers"])
        self.assertEqual(server.get("/api/wrappers/" + quote(wrapper["iri"], safe=""))["wrapper"], wrapper)
        self.assertEqual(named(wrapper["attributes"], "id")["feature"], EX + "playerId")
        self.assertIn(EX + "playsFor", [edge["relation"] for edge in wrapper["relations"]])
        self.assertIn(EX + "Player", wrapper["concepts"])

    def test_reports_are_those_of_the_command(self):
        server = self.serve()
        for target, member, arguments in (
            ("/api/sources/players/diff?from=1&to=2", "changes", ["diff", "players"]),
            ("/api/mappings?name=height", "mappings", ["show", "height"]),
            ("/api/wrappers/players_v1/profile", "attributes", ["profile", "wrapper:players_v1"]),
        ):
            expected = json.loads(self.lavish(*arguments, "--format", "json")[0])
            self.assertTrue(expected)
            self.assertEqual(server.get(target)[member], expected)

    def test_a_sample_is_of_the_wrapper_even_if_a_file_has_its_name(self):
        self.write("players_v1", "secret\n1\n")
        server = self.serve()
        sample = server.get("/api/wrappers/players_v1/rows?limit=2")
        lines = self.lavish("cat", "wrapper:players_v1")[0].splitlines()
        self.assertEqual([",".join(row) for row in [sample["columns"], *sample["rows"]]], lines[:3])
        self.assertEqual(server.get("/api/wrappers/players_v1/rows?limit=0")["rows"], [])
        server.get("/api/wrappers/players_v1/rows?limit=many", 400)

    def test_an_unknown_name_is_not_found_and_gets_a_suggestion(self):
        outside = self.home / "outside.csv"
        outside.write_text("secret\n1\n")
        server = self.serve()
        for target, meant in (
            ("/api/sources/playrs/releases", "players"),
            ("/api/sources/playrs/diff", "players"),
            ("/api/wrappers/playersv1", "players_v1"),
            ("/api/wrappers/playersv1/rows", "players_v1"),
            ("/api/wrappers/playersv1/profile", "players_v1"),
            ("/api/mappings?name=heigth", "height"),
        ):
            self.assertEqual(server.get(target, 404)["errors"][0]["hint"], f"Did you mean {meant}?")
        for name in (str(outside), "../outside.csv", "*.csv", "query:players", "-"):
            server.get(f"/api/wrappers/{quote(name, safe='')}/rows", 404)

    def test_locations_show_no_secret(self):
        locations = {
            "http://127.0.0.1:1/a?api_key=hunter1&page=2": "http://127.0.0.1:1/a?api_key=…&page=2",
            "http://hunter2@127.0.0.1:1/a?token=${TOKEN}": "http://…@127.0.0.1:1/a?token=${TOKEN}",
            "http://127.0.0.1:1/${API_KEY:-hunter3}/${PLAIN}": "http://127.0.0.1:1/${API_KEY:-…}/${PLAIN}",
            "${URL:-http://127.0.0.1:1/a?key=hunter4}": "${URL:-http://127.0.0.1:1/a?key=…}",
            "postgresql://ann:${WORD:-hunter5}@127.0.0.1:1/db": "postgresql://ann:…@127.0.0.1:1/db",
        }
        settings = [f'lav:location "{location}"' for location in locations] + ['lav:command "echo hunter6"']
        for version, setting in enumerate(settings, 1):
            self.write(
                f"wrappers/api/{version}.trig",
                f"""<urn:w{version}> a S:Wrapper ; lav:source "api" ; lav:version "{version}" ; {setting} ;
                S:hasAttribute [ lav:name "id" ; owl:sameAs <{EX}playerId> ] .""",
            )
        self.env |= {"TOKEN": "hunter7", "PLAIN": "hunter8"}
        server = self.serve()
        releases = server.get("/api/sources/api/releases")["releases"]
        shown = [release["wrappers"][0]["locations"][0] for release in releases]
        self.assertEqual(shown, [*locations.values(), "`echo …`"])
        for version in range(2, len(settings) + 1):
            changes = server.get("/api/sources/api/diff?" + urlencode({"to": version}))["changes"]
            self.assertIn("location", [change["change"] for change in changes])
            self.assertNotIn("hunter", json.dumps(changes))

    def test_a_fault_shows_no_secret(self):
        source = self.source()
        source.routes["*"] = sources.Reply(status=404)
        settings = [f'lav:location "{source.url}/a?page=2&key=hunter1"', 'lav:command "false --with hunter2"']
        for number, setting in enumerate(settings):
            self.write(
                f"wrappers/api/{number}.trig",
                f"""<urn:w{number}> a S:Wrapper ; lav:source "api{number}" ; {setting} ;
                S:hasAttribute [ lav:name "id" ; owl:sameAs <{EX}playerId> ] .""",
            )
        self.lavish("allow", "--all")
        server = self.serve()
        for text in (server.request("GET", "/api/check").text, server.sparql("ASK { ?p a ex:Player }").text):
            self.assertIn("/a?page=2&key=…", text)
            self.assertIn("false …", text)
            self.assertNotIn("hunter", text)

    def test_a_change_of_only_a_secret_is_told_without_it(self):
        url = "http://127.0.0.1:1/a"
        settings = {
            f'"{url}?key=SECRET", "{url}2"': f"{url}?key=…, {url}2",
            f'"{url}" ; lav:query "api_key=SECRET"': f"{url}?api_key=…",
            f'"{url}/${{KEY:-SECRET}}"': f"{url}/…",
            f'"${{URL:-{url}?key=SECRET}}"': f"{url}?key=…",
        }
        for source, setting in enumerate(settings):
            for version, secret in enumerate(("hunter1", "hunter2", "hunter2"), 1):
                self.write(
                    f"wrappers/s{source}/{version}.trig",
                    f"""<urn:w{source}_{version}> a S:Wrapper ; lav:source "s{source}" ; lav:version "{version}" ;
                    lav:location {setting.replace("SECRET", secret)} ;
                    S:hasAttribute [ lav:name "id" ; owl:sameAs <{EX}playerId> ] .""",
                )
        server = self.serve()
        for source, shown in enumerate(settings.values()):
            (change,) = server.get(f"/api/sources/s{source}/diff?to=2")["changes"]
            self.assertEqual((change["old"], change["new"]), (shown, f"{shown} (hidden part differs)"))
            self.assertEqual(json.loads(self.lavish("diff", f"s{source}", "1", "2", "--format", "jsonl")[0]), change)
            self.assertEqual(server.get(f"/api/sources/s{source}/diff?to=3")["changes"], [])

    def test_a_check_reports_drift_and_writes_nothing(self):
        for baseline in self.root.rglob("*.baseline"):
            baseline.unlink()
        server = self.serve()
        before = self.files()
        self.assertTrue(server.get("/api/check")["passed"])
        self.assertEqual(self.files(), before)
        wrapper = server.get("/api/wrappers/players_v2")["wrapper"]
        ((self.root / wrapper["file"]).parent / wrapper["locations"][0]).write_text('[{"other": 1}]')
        check = server.get("/api/check")
        self.assertFalse(check["passed"])
        self.assertIn(("drift", "players"), [(finding["kind"], finding["source"]) for finding in check["findings"]])

    def test_a_refresh_needs_leave_to_edit(self):
        self.serve().post("/api/refresh", {}, 403)
        server = self.serve("--edit")
        for body, read in (({}, 1), ({}, 0), ({"force": True}, 1)):
            rows = server.post("/api/refresh", body)["wrappers"]
            self.assertEqual([row["read"] for row in rows if row["wrapper"] == "players_v1"], [read])


if __name__ == "__main__":
    unittest.main()
