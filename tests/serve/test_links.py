"""Links, and the map of related tables."""

import json
import os
from concurrent.futures import ThreadPoolExecutor

from harness import Case

SHOPS = "id,name,phone\n1,Copper Kettle,555-0112\n2,Salty Anchor,555-0172\n3,Juniper Terrace,555-0160\n"


class Shops(Case):
    """Three sources with local ids, in which a:N, b:N and c:N are one shop. The phone of b fills no feature."""

    workspace = None

    def setUp(self):
        super().setUp()
        self.write(
            "ontologies/shops.ttl",
            """@prefix ex: <http://example.org/> .
            ex:Shop a G:Concept ; G:hasFeature ex:id, ex:name, ex:phone ; lav:iri "http://example.org/{id}" .
            ex:id rdfs:subClassOf sc:identifier . ex:Town a G:Concept .""",
        )
        for source in "abc":
            self.wrapper(source, source, f"{source}.csv")
            self.write(f"wrappers/{source}.csv", SHOPS)

    def wrapper(self, name, source, location, version="1"):
        phone = "" if source == "b" else "; owl:sameAs ex:phone"
        self.write(
            f"wrappers/{name}.trig",
            f"""@prefix ex: <http://example.org/> .
            ex:{name} a S:Wrapper ; lav:source "{source}" ; lav:version "{version}" ; lav:location "{location}" ;
                S:hasAttribute [ lav:name "id" ; owl:sameAs ex:id ; lav:localId true ],
                    [ lav:name "name" ; owl:sameAs ex:name ], [ lav:name "phone" {phone} ] .""",
        )

    def propose(self, *proposals):
        """Each is two ends, a score and perhaps evidence."""
        lines = ["# Ours.\n"]
        for left, right, score, *evidence in proposals:
            ends = f"lav:left <http://example.org/{left}> ; lav:right <http://example.org/{right}>"
            more = "".join(f" ; lav:evidence {json.dumps(text)}" for text in evidence)
            lines.append(f"[] a lav:Link ; {ends} ; lav:score {score}{more} . # about {left}\n")
        self.write("links/proposed.ttl", "".join(lines))


def pairs(reply):
    return [" ".join(link[end]["name"].rpartition("/")[2] for end in ("left", "right")) for link in reply["links"]]


def ids(server, query=""):
    return [link["id"] for link in server.get(f"/api/links?{query}")["links"]]


def decide(server, link, was, verdict, status=200):
    return server.post("/api/links/decisions", {"ids": [link], "was": was, "verdict": verdict}, status)


class Reading(Shops):
    def test_links_are_paged_by_falling_score_and_filtered(self):
        self.propose(("a:1", "b:1", 0.7), ("a:2", "b:2", 0.9), ("b:3", "c:3", 0.8))
        self.write("links/mine.ttl", "<http://example.org/a:1> owl:sameAs <http://example.org/c:1> .")
        server = self.serve()
        page = server.get("/api/links?offset=1&limit=1")
        self.assertEqual((pairs(page), page["total"]), (["b:3 c:3"], 3))
        self.assertEqual(page["counts"], {"proposed": 3, "accepted": 1, "rejected": 0})
        self.assertEqual(
            page["links"][0]["left"], {"name": "http://example.org/b:3", "label": "Juniper Terrace", "source": "b"}
        )
        for query, expected in {
            "": ["a:2 b:2", "b:3 c:3", "a:1 b:1"],
            "offset=9": [],
            "state=accepted": ["a:1 c:1"],
            "state=any&source=c": ["a:1 c:1", "b:3 c:3"],
            "kind=attribute": [],
            "concept=Town": [],
            "concept=Shop&limit=1": ["a:2 b:2"],
        }.items():
            self.assertEqual(pairs(server.get(f"/api/links?{query}")), expected, query)
        for query in ("state=open", "limit=10001", "offset=-1", "kind=x", "concept=Shpo", "source=Shop"):
            self.assertTrue(server.get(f"/api/links?{query}", 400)["errors"], query)

    def test_a_link_has_its_values_side_by_side_and_its_evidence_as_data(self):
        evidence = r'same name ("<b>\"; (x)\n"); other ^owns/phone ("1", "2")'
        self.propose(("a:1", "c:2", 0.9, evidence), ("a:2", "c:3", 0.8, "same name (but who knows)"))
        self.write("wrappers/c.csv", SHOPS.replace("Salty Anchor", "Copper Kettle"))
        server = self.serve()
        first, second = (server.get(f"/api/links/{link}")["comparison"] for link in ids(server))
        self.assertEqual(
            [(row["name"], row["left"], row["right"], row["same"]) for row in first["values"]],
            [("name", ["Copper Kettle"], ["Copper Kettle"], True), ("phone", ["555-0112"], ["555-0172"], False)],
        )
        same, other = first["findings"]
        self.assertEqual((same["likeness"], same["right"]["value"]), ("same", '<b>"; (x)\n'))
        self.assertEqual(other["left"], {"name": "owns", "inverse": True, "value": "1"})
        self.assertEqual(other["right"], {"name": "phone", "inverse": False, "value": "2"})
        self.assertEqual((second["findings"], second["link"]["evidence"]), ([], "same name (but who knows)"))
        server.get("/api/links/nothing", 404)
        server.get("/api/links/a.id", 404)
        self.write("links/proposed.ttl", "[] a lav:Link ; lav:left")
        self.assertEqual(server.get("/api/links", 422)["errors"][0]["file"], "links/proposed.ttl")

    def test_flags_name_the_pair_that_clashes(self):
        self.propose(("a:1", "b:1", 0.9), ("a:1", "b:2", 0.8), ("a:9", "b:3", 0.7))
        server = self.serve()
        best, clashing, gone = (link["flag"] for link in server.get("/api/links")["links"])
        self.assertIsNone(best)
        self.assertEqual((clashing["kind"], clashing["after_better"]), ("merges", True))
        self.assertEqual({end["label"] for end in clashing["pair"]}, {"Copper Kettle", "Salty Anchor"})
        self.assertEqual((gone["kind"], gone["text"]), ("fault", "has an instance that no source has"))
        self.assertEqual(server.get(f"/api/links/{ids(server)[1]}")["comparison"]["link"]["flag"], clashing)

    def test_sources_are_read_once_and_again_when_they_change(self):
        remote = self.source()
        remote.routes["/c.csv"] = SHOPS
        self.wrapper("c", "c", f"{remote.url}/c.csv")
        self.propose(("a:1", "c:1", 0.9), ("a:2", "c:2", 0.8), ("a:3", "c:3", 0.7))
        server = self.serve("--edit")
        links = ids(server)
        before = len(remote.requests)
        for link in links:
            server.get(f"/api/links/{link}")
            decide(server, link, "proposed", "accepted")
        self.assertLessEqual(len(remote.requests) - before, 2)  # none, unless a remote source's five minutes end here
        self.write("wrappers/a.csv", SHOPS.replace("Copper Kettle", "Brass Pot"))
        self.assertEqual(server.get(f"/api/links/{links[0]}")["comparison"]["link"]["left"]["label"], "Brass Pot")

    def test_new_proposals_are_shown_with_the_rows_that_they_were_made_from(self):
        remote = self.source()
        remote.routes["/c.csv"] = SHOPS.replace("Copper Kettle", "Brass Pot")
        self.wrapper("c", "c", f"{remote.url}/c.csv")
        self.propose(("a:2", "c:2", 0.9))
        server = self.serve("--edit")
        ids(server)
        remote.routes["/c.csv"] = SHOPS
        server.post("/api/links/proposals", {"sources": ["a", "c"], "kind": "instance"})
        labels = [link["right"]["label"] for link in server.get("/api/links")["links"]]
        self.assertEqual(sorted(labels), ["Copper Kettle", "Juniper Terrace", "Salty Anchor"])


class Deciding(Shops):
    def setUp(self):
        super().setUp()
        self.propose(("a:1", "b:1", 0.9), ("a:2", "b:2", 0.8))
        self.server = self.serve("--edit")
        self.first, self.second = ids(self.server)

    def test_a_decision_moves_one_line_with_its_comment_and_can_be_taken_back(self):
        proposed = self.root / "links/proposed.ttl"
        before = proposed.read_text()
        decide(self.server, self.first, "proposed", "accepted")
        self.assertEqual(proposed.read_text(), "".join(before.splitlines(True)[::2]))
        self.assertRegex((self.root / "links/accepted.ttl").read_text(), r"a:1> owl:sameAs .* # about a:1\n$")
        self.assertEqual(len(self.server.rows("SELECT ?s { ?s a ex:Shop }")), 8)
        decide(self.server, self.first, "accepted", "rejected")
        self.assertEqual(ids(self.server, "state=rejected"), [self.first])
        decide(self.server, self.first, "rejected", "proposed")
        self.assertEqual(ids(self.server), [self.first, self.second])
        self.assertEqual(sorted(proposed.read_text().splitlines()), sorted(before.splitlines()))
        self.assertEqual(len(self.server.rows("SELECT ?s { ?s a ex:Shop }")), 9)

    def test_a_link_that_has_changed_or_gone_is_a_conflict_and_nothing_is_written(self):
        self.lavish("links", "reject", self.second)
        before = self.files()
        both = {"ids": [self.first, self.second], "was": "proposed", "verdict": "accepted"}
        error = self.server.post("/api/links/decisions", both, 409)["errors"][0]
        self.assertEqual(error["message"], f"link {self.second} is rejected now, not proposed")
        decide(self.server, "00000000", "proposed", "accepted", 409)
        for body in ({}, both | {"ids": []}, both | {"was": "any"}, both | {"ids": [1]}):
            self.server.post("/api/links/decisions", body, 400)
        self.serve().post("/api/links/decisions", both | {"ids": [self.first]}, 403)
        self.assertEqual(self.files(), before)

    def test_of_opposite_decisions_at_once_one_wins(self):
        def send(server, verdict):
            body = {"ids": [self.first], "was": "proposed", "verdict": verdict}
            return server.request("POST", "/api/links/decisions", body).status

        verdicts = ["accepted", "rejected"] * 2
        with ThreadPoolExecutor(4) as pool:
            statuses = list(pool.map(send, [self.server] * 2 + [self.serve("--edit")] * 2, verdicts))
        self.assertEqual(sorted(statuses), [200, 409, 409, 409])
        self.assertEqual(ids(self.server, f"state={verdicts[statuses.index(200)]}"), [self.first])

    def test_what_was_decided_by_hand_is_not_taken_back(self):
        self.write("links/mine.ttl", "<http://example.org/a:1> owl:sameAs <http://example.org/b:1> .")
        error = decide(self.server, self.first, "accepted", "proposed", 422)["errors"][0]
        self.assertEqual((error["file"], error["line"]), ("links/mine.ttl", 1))
        self.assertIn("is accepted by a statement that was written by hand", error["message"])

    def test_broken_files_are_no_fault_of_the_request(self):
        self.write("ontologies/broken.ttl", "<a> <b>")
        decide(self.server, self.first, "proposed", "accepted", 422)
        self.server.post("/api/links/proposals", {}, 422)

    def test_links_follow_a_feature_that_is_renamed(self):
        def rename(old, new):
            edits = [{"action": "change", "kind": "feature", "term": old, "rename": new}]
            revision = self.server.get("/api/graph")["graph"]["revision"]
            self.server.post("/api/graph/edits", {"revision": revision, "edits": edits})

        self.server.post("/api/links/proposals", {"kind": "attribute"})
        rename("phone", "tel")
        (link,) = self.server.get("/api/links?kind=attribute&concept=Shop")["links"]
        self.assertEqual((link["right"]["name"], link["flag"]), ("http://example.org/tel", None))
        decide(self.server, link["id"], "proposed", "accepted")
        self.assertEqual(len(self.server.rows("Shop(id, tel)")), 9)
        decide(self.server, link["id"], "accepted", "rejected")
        self.server.post("/api/links/proposals", {"kind": "attribute"})
        self.assertEqual(ids(self.server, "kind=attribute"), [])

    def test_an_attribute_is_proposed_compared_and_accepted(self):
        counts = self.server.post("/api/links/proposals", {"kind": "attribute"})["proposed"]
        self.assertEqual([(count["left"], count["of"], count["new"]) for count in counts], [("b", "phone", 1)])
        (link,) = ids(self.server, "kind=attribute")
        (samples,) = self.server.get(f"/api/links/{link}")["comparison"]["values"]
        self.assertEqual(samples["left"], ["555-0112", "555-0160", "555-0172"])
        decide(self.server, link, "proposed", "accepted")
        values = self.server.get(f"/api/links/{self.first}")["comparison"]["values"]
        self.assertEqual(values[1]["right"], ["555-0112"])
        self.server.post("/api/links/proposals", {"concepts": ["Shpo"]}, 400)


class Related(Shops):
    def test_the_map_is_of_the_newest_releases_and_survives_an_unreadable_wrapper(self):
        self.wrapper("a_new", "a", "new.csv", version="2")
        self.write("wrappers/new.csv", SHOPS)
        os.remove(self.root / "wrappers/c.csv")
        self.write("b", "x,y\n1,2\n")  # a file with a wrapper's name, where the server runs
        server = self.serve()
        reply = server.get("/api/related")
        self.assertEqual(
            [(table["name"], table["source"]) for table in reply["map"]["tables"]], [("a_new", "a"), ("b", "b")]
        )
        (tie,) = reply["map"]["ties"]
        self.assertTrue(tie["duplicate"])
        self.assertIn({"left": "name", "right": "name", "score": 1}, tie["attributes"])
        (warning,) = (warning for warning in reply["warnings"] if warning["kind"] != "note")
        self.assertIn("c is left out of the map: ", warning["message"])
        self.assertEqual(len(server.get("/api/related?releases=all")["map"]["tables"]), 3)

    def test_a_workspace_without_wrappers_has_an_empty_map_and_no_links(self):
        for path in (self.root / "wrappers").iterdir():
            path.unlink()
        server = self.serve()
        self.assertEqual(server.get("/api/related")["map"], {"tables": [], "ties": []})
        self.assertEqual(server.get("/api/links")["total"], 0)
