"""Editing the global graph over HTTP. What edits do to the text is in tests/unit/edit and test_edit_property.py."""

import unittest
from concurrent.futures import ThreadPoolExecutor

from harness import Case, until

EX = "http://example.org/football#"


def edit(action, kind, term, **members):
    return {"action": action, "kind": kind, "term": term} | members


class Editing(Case):
    def setUp(self):
        super().setUp()
        self.server = self.serve("--edit")

    def graph(self):
        self.server.get("/api/status")
        return self.server.get("/api/graph")["graph"]

    def edit(self, *edits, status=200, **more):
        body = {"revision": more.pop("revision", None) or self.graph()["revision"], "edits": edits} | more
        return self.server.post("/api/graph/edits", body, status)

    def refusal(self, *edits, status=422, **more):
        before = self.files()
        errors = self.edit(*edits, status=status, **more)["errors"]
        self.assertEqual(self.files(), before)
        return errors[0]


class Football(Editing):
    def test_an_edit_is_a_small_diff_that_shows_at_once(self):
        before, revision = self.files(), self.graph()["revision"]
        age = edit("add", "feature", "age", concept="Player", datatype="integer")
        tried = self.edit(age, dry_run=True)
        self.assertEqual((self.files(), tried["revision"]), (before, revision))
        done = self.edit(age)
        self.assertEqual(done["diff"], tried["diff"])
        features = "    G:hasFeature ex:playerId, ex:playerName, ex:height, ex:weight, ex:rating, ex:foot"
        self.assertEqual(
            [line for line in done["diff"].splitlines() if line[0] in "+-"],
            [
                "--- a/ontologies/football.ttl",
                "+++ b/ontologies/football.ttl",
                f"-{features} ;",
                f"+{features}, ex:age ;",
                "+ex:age         a G:Feature ; rdfs:range xsd:integer .",
            ],
        )
        graph = self.server.get("/api/graph")["graph"]
        self.assertEqual(graph["revision"], done["revision"])
        self.assertIn(EX + "age", [feature["iri"] for concept in graph["concepts"] for feature in concept["features"]])
        self.edit(edit("remove", "feature", "age"))
        self.assertEqual(self.files(), before)

    def test_renamed_terms_keep_their_answers_and_instances(self):
        def answers():
            walks = ("SportsTeam -- League; order by ?SportsTeam", "Player(playerId, height); order by ?playerId")
            return [self.lavish("query", "abroad")[0], *(self.lavish("query", "-e", walk)[0] for walk in walks)]

        before = answers()
        self.edit(
            edit("change", "concept", "SportsTeam", rename="Club"),
            edit("change", "concept", "Club", rename="Side"),
            edit("change", "feature", "playerId", rename="licence"),
            edit("change", "relation", "playsFor", rename="signedBy"),
        )
        self.assertIn(EX + "Side", [concept["iri"] for concept in self.graph()["concepts"]])
        self.assertEqual(answers(), before)
        self.edit(edit("change", "concept", "Side", rename="sc:SportsTeam"))
        self.assertEqual(answers(), before)

    def test_what_would_break_a_wrapper_or_a_query_is_refused(self):
        error = self.refusal(edit("add", "concept", "Coach"), edit("remove", "feature", "height"))
        self.assertEqual(error["file"], "wrappers/players/v1.trig")
        self.assertIn("would break the wrapper players_v1", error["message"])
        self.write("queries/leagues.walk", "Player(playerName) -- SportsTeam(teamName)\n")
        error = self.refusal(edit("add", "relation", "supports", concept="Player", target="SportsTeam"))
        self.assertRegex(error["message"], "would break the saved query .*: there is more than one shortest path")
        self.edit(edit("add", "concept", "Person"), edit("change", "concept", "Player", parent="Person"))
        self.write("queries/people.rq", "SELECT * { ?person a ex:Person }\n")
        for change in (edit("remove", "concept", "Person"), edit("change", "concept", "Player", parents=[])):
            self.assertEqual(self.refusal(change)["file"], "queries/people.rq")

    def test_a_query_that_was_broken_holds_up_nothing(self):
        self.write("queries/broken.walk", "Player(nothing)\n")
        self.assertIn("+ex:Coach", self.edit(edit("add", "concept", "Coach"))["diff"])

    def test_an_edit_by_hand_is_not_overwritten(self):
        revision = self.graph()["revision"]
        with (self.root / "ontologies/football.ttl").open("a") as file:
            file.write("# By hand.\n")
        error = self.refusal(edit("add", "concept", "Coach"), revision=revision, status=409)
        self.assertEqual(error["kind"], "conflict")

    def test_broken_files_are_the_reason_given_for_refusing_a_change(self):
        revision = self.graph()["revision"]
        self.write("ontologies/broken.ttl", "<a> <b>")
        for reply in (
            self.edit(edit("add", "concept", "Coach"), revision=revision, status=422),
            self.server.call("PUT", "/api/queries/new", {"text": "Player(height)"}, 422),
        ):
            self.assertIn("while the workspace's files have faults", reply["errors"][0]["message"])
            self.assertEqual(reply["errors"][1]["file"], "ontologies/broken.ttl")

    def test_an_edit_that_changes_who_is_who_says_so(self):
        def told(*edits, dry_run=True):
            return [warning["message"] for warning in self.edit(*edits, dry_run=dry_run)["warnings"]]

        for change in (
            edit("change", "concept", "League", iri_template="urn:league:{leagueId}"),
            edit("change", "feature", "leagueId", datatype="integer"),
        ):
            self.assertEqual(told(change), ["the instances of League may get other IRIs"])
        self.assertEqual(
            told(
                edit("change", "concept", "League", iri_template=""),
                edit("change", "feature", "leagueId", is_key=False),
            ),
            ["League has no key any more, so wrappers no longer join on it"],
        )
        for kind, old, new in (("concept", "League", "Division"), ("feature", "leagueId", "a")):
            self.assertEqual(told(edit("change", kind, old, rename=new), dry_run=False), [])
            self.assertEqual(told(edit("change", kind, new, rename=old)), [])

    def test_one_of_several_at_once_wins(self):
        revision, names = self.graph()["revision"], ["Coach", "Referee", "Stadium", "Fan"]
        servers = [self.server, self.serve("--edit")] * 2

        def add(server, name):
            body = {"revision": revision, "edits": [edit("add", "concept", name)]}
            return server.request("POST", "/api/graph/edits", body).status

        with ThreadPoolExecutor(len(names)) as pool:
            statuses = list(pool.map(add, servers, names))
        self.assertEqual(sorted(statuses), [200, 409, 409, 409])
        text = (self.root / "ontologies/football.ttl").read_text()
        self.assertEqual([name for name in names if f"ex:{name} " in text], [names[statuses.index(200)]])

    def test_a_malformed_edit_is_refused(self):
        for bad in (edit("move", "concept", "A"), edit("add", "concept", "A", lable="a"), {"action": "add"}):
            self.assertEqual(self.refusal(bad, status=400)["kind"], "usage")


class Empty(Editing):
    workspace = None

    def test_a_graph_is_defined_from_nothing(self):
        done = self.edit(
            edit("add", "concept", "Book", iri_template="http://example.org/book/{isbn}"),
            edit("add", "feature", "isbn", concept="Book", is_key=True),
            edit("add", "concept", "Shop"),
            edit("add", "feature", "shopId", concept="Shop", is_key=True),
            edit("add", "relation", "soldBy", concept="Book", target="Shop"),
        )
        self.assertTrue(done["diff"].startswith("--- /dev/null\n+++ b/ontologies/global.ttl\n"))
        graph = self.graph()
        self.assertEqual(graph["revision"], done["revision"])
        self.assertEqual(
            [concept["key"] for concept in graph["concepts"]],
            [[graph["namespace"] + key] for key in ("isbn", "shopId")],
        )

    def test_only_an_axiom_that_stays_is_warned_of(self):
        self.write(
            "ontologies/g.ttl",
            """<urn:A> a owl:Class ; rdfs:subClassOf [ a owl:Restriction ; owl:onProperty <urn:a> ] .
            <urn:a> a owl:DatatypeProperty ; rdfs:domain <urn:A> .""",
        )
        until(lambda: self.graph()["concepts"])
        (warning,) = self.edit(edit("remove", "feature", "a"), dry_run=True)["warnings"]
        self.assertEqual(warning["message"], "an axiom still names <urn:a>")
        self.assertEqual(self.edit(edit("remove", "concept", "A"))["warnings"], [])

    def write_chain(self):
        """A -r-> B -s-> C, and a wrapper of all three without a named graph."""
        self.write(
            "ontologies/g.ttl",
            """<urn:A> a G:Concept ; G:hasFeature <urn:a> ; <urn:r> <urn:B> . <urn:C> a G:Concept ; G:hasFeature <urn:c> .
            <urn:B> a G:Concept ; G:hasFeature <urn:b> ; <urn:s> <urn:C> .""",
        )
        attributes = ", ".join(f'[ lav:name "{name}" ; owl:sameAs <urn:{name}> ]' for name in "abc")
        self.write("wrappers/w.trig", f'<urn:w> a S:Wrapper ; lav:source "s" ; S:hasAttribute {attributes} .')

    def test_a_saved_walk_keeps_its_path(self):
        self.write_chain()
        self.write("queries/ends.walk", "A(a) -- C(c)\n")
        error = self.refusal(edit("add", "relation", "t", concept="A", target="C"))
        self.assertIn("ends.walk: it would take another path", error["message"])
        self.edit(edit("change", "relation", "r", rename="q"))
        self.edit(edit("change", "relation", "q", rename="r"))

    def test_a_wrapper_without_a_named_graph_is_said_to_gain_a_relation(self):
        self.write_chain()
        warnings = self.edit(edit("add", "relation", "t", concept="A", target="C"))["warnings"]
        self.assertEqual(
            [warning["message"] for warning in warnings], ["the wrapper w now fills more relations than before"]
        )


if __name__ == "__main__":
    unittest.main()
