"""Drafting a release, mapping it, and registering it over HTTP."""

import json
from concurrent.futures import ThreadPoolExecutor

from harness import Case

EX = "http://example.org/football#"
TEAM = "http://schema.org/SportsTeam"
PLAYS_FOR = {"from": EX + "Player", "relation": EX + "playsFor", "to": TEAM}

PEOPLE = """
@prefix ex: <http://example.org/football#> .
ex:Person a G:Concept ; G:hasFeature ex:id, ex:name, ex:born, ex:height, ex:side ; ex:boss ex:Person .
ex:id rdfs:subClassOf sc:identifier ; rdfs:range xsd:integer .
ex:born rdfs:range xsd:date .
ex:height rdfs:range xsd:decimal .
"""
PEOPLE_V1 = """
@prefix ex: <http://example.org/football#> .
ex:people_v1 a S:Wrapper ; lav:source "people" ; lav:location "../../one.csv" ; %s
    S:hasAttribute [ lav:name "id" ; owl:sameAs ex:id ], [ lav:name "name" ; owl:sameAs ex:name ],
        [ lav:name "height" ; owl:sameAs ex:height ], [ lav:name "side" ; owl:sameAs ex:side ] .
"""


def table(header, row):
    return "\n".join([header, *(row(i) for i in range(1, 25))]) + "\n"


def by_path(draft):
    return {attribute["path"]: attribute for attribute in draft["wrappers"][0]["attributes"]}


def messages(notices):
    return "\n".join(notice["message"] for notice in notices)


class Releases(Case):
    def draft(self, location, source, links=None, concepts=(), relations=(), status=200, **more):
        """`links` gives a feature's local name, None, or a whole choice, by the field's path."""
        request = {"locations": [location], "source": source} | more
        if links is not None:
            offer = self.server.post("/api/drafts", request)["draft"]
            attributes = [
                {"name": by_path(offer)[path]["name"]} | (to if isinstance(to, dict) else {"feature": to and EX + to})
                for path, to in links.items()
            ]
            mapping = {"attributes": attributes, "concepts": list(concepts), "relations": list(relations)}
            request["mappings"] = [{"wrapper": offer["wrappers"][0]["name"]} | mapping]
        reply = self.server.post("/api/drafts", request, status)
        self.notices = messages(reply["warnings"] + reply.get("errors", []))
        return reply.get("draft")

    def release(self, text, status=200, **more):
        return self.server.post("/api/releases", {"text": text} | more, status)


class Mapping(Releases):
    workspace = None

    def setUp(self):
        super().setUp()
        self.write("ontologies/people.ttl", PEOPLE)
        self.server = self.serve("--edit")

    def first_release(self, settings=""):
        row = lambda i: f"{i},Name{i * 7919},{150 + i * 2},{'left' if i % 3 else 'right'}"
        self.write("one.csv", table("id,name,height,side", row))
        self.write("wrappers/people/1.trig", PEOPLE_V1 % settings)

    def test_the_first_wrapper_of_a_workspace(self):
        self.write("data/staff.csv", table("nr,who,when,chief,note", lambda i: f"{i},P{i},{i}.03.1990,1,x"))
        offer = self.draft("data/staff.csv", "staff")
        self.assertEqual((offer["version"], offer["previous"]), ("1", None))
        self.assertEqual(list(by_path(offer)), ["nr", "who", "when", "chief", "note"])
        self.assertEqual(by_path(offer)["who"]["examples"], ["P1", "P2", "P3"])
        self.assertIn("can't be released as it is", self.notices)

        boss = {"from": EX + "Person", "relation": EX + "boss", "to": EX + "Person"}
        links = {"nr": "id", "who": "name", "when": "born", "chief": {"feature": EX + "id", "via": [EX + "boss"]}}
        draft = self.draft("data/staff.csv", "staff", links, [EX + "Person"], [boss])
        self.assertNotIn("released", self.notices)
        self.assertEqual(by_path(draft)["when"]["steps"], ["read as %d.%m.%Y"])
        self.assertEqual(self.release(draft["text"])["report"]["file"], "wrappers/staff/1.trig")
        rows, _ = self.lavish("query", "-e", "Person(name, born) -boss-> Person as b(name) ; where ?name = 'P2'")
        self.assertEqual(rows.split(), ["name,born,b_name", "P2,1990-03-02,P1"])

    def test_a_linked_field_gets_the_steps_of_its_pair(self):
        self.first_release()
        row = lambda i: f"{i},Name{i * 7919},{150 + i * 2},{(150 + i * 2) / 100},{'LR'[i % 3 == 0]},{i}/3/1990"
        self.write("two.csv", table("id,name,height,zz,yy,xx", row))
        offer = by_path(self.draft("two.csv", "people"))
        self.assertEqual((offer["height"]["confidence"], offer["zz"]["feature"]), (0.99, None))

        draft = self.draft("two.csv", "people", {"height": None, "zz": "height", "yy": "side", "xx": "born"})
        found = by_path(draft)
        self.assertEqual(found["zz"]["expression"], "?value * 100")
        self.assertIn('"R" as "right"', found["yy"]["steps"][0])
        self.assertEqual(found["xx"]["steps"], ["read as %d/%m/%Y"])
        self.assertEqual((found["height"]["feature"], found["height"]["proposal"]), (None, EX + "height"))
        self.assertIn('lav:ignores "height" .', draft["text"])
        self.release(draft["text"])
        rows, _ = self.lavish("query", "--current", "-e", "Person(id, height, side, born) ; where ?id = 3")
        self.assertEqual(rows.split()[1].replace(".0", ""), "3,156,right,1990-03-03")

    def test_a_doubtful_field_is_offered_and_a_filter_follows_its_feature(self):
        self.first_release('lav:filter "?height > 190" ;')
        self.write("two.csv", table("id,name,q,side", lambda i: f"{i},Name{i * 7919},{i}.5,{'ab'[i % 2]}{i}"))
        offer = self.draft("two.csv", "people")
        self.assertEqual((by_path(offer)["side"]["feature"], by_path(offer)["side"]["proposal"]), (None, EX + "side"))
        self.assertEqual(offer["wrappers"][0]["gone"], [EX + "height", EX + "side"])
        self.assertIn("lav:filter needs height", self.notices)

        draft = self.draft("two.csv", "people", {"q": "height", "side": "side"})
        self.assertEqual((draft["wrappers"][0]["gone"], by_path(draft)["q"]["name"]), ([], by_path(offer)["q"]["name"]))
        self.assertNotIn("released", self.notices)
        self.assertNotIn("# [", draft["text"])
        self.assertIn('lav:name "height" ; owl:sameAs ex:height ; lav:path "q"', draft["text"])

    def test_an_expression_is_text_and_keeps_its_inputs(self):
        self.first_release()
        self.write("two.csv", table("id,name,nick,other", lambda i: f"{i},Name{i * 7919},n{i},o"))
        expression = "CONCAT(?value, ' \"', ?nick, '\" ] .')"
        draft = self.draft("two.csv", "people", {"name": {"feature": EX + "name", "expression": expression}})
        self.assertIn('lav:ignores "other" .', draft["text"])
        self.release(draft["text"])
        rows, _ = self.lavish("query", "--format", "jsonl", "-e", "Person(id, name) ; where ?id = 1")
        self.assertEqual(json.loads(rows)["name"], 'Name7919 "n1" ] .')

    def test_choices_that_name_nothing(self):
        self.first_release()
        self.draft("one.csv", "people", {"name": "nmae"}, status=400)
        self.assertIn("no feature", self.notices)
        self.draft("one.csv", "people", {}, ["x> } <y"], status=400)
        self.assertIn("no concept", self.notices)
        nothing = {"attributes": [], "concepts": [], "relations": []}
        self.draft("one.csv", "people", mappings=[nothing | {"wrapper": "other"}], status=400)
        unknown = {"wrapper": "people_v2", "attributes": [{"name": "other", "feature": None}]}
        self.draft("one.csv", "people", mappings=[nothing | unknown], status=400)
        self.assertIn('no attribute "other"', self.notices)


class Registering(Releases):
    def setUp(self):
        super().setUp()
        self.server = self.serve("--edit")
        self.write("data/v3.json", (self.root / "wrappers/players/v2.json").read_text().replace("overall", "stars"))

    def text(self):
        return self.draft("data/v3.json", "players", {"stars": "rating"}, [], [PLAYS_FOR])["text"]

    def test_the_proposed_contour_and_mappings_that_are_not_yet_right(self):
        wrapper = self.draft("data/v3.json", "players")["wrappers"][0]
        self.assertEqual((wrapper["concepts"], wrapper["relations"]), ([EX + "Player", TEAM], [PLAYS_FOR]))
        draft = self.draft("data/v3.json", "players", {"playerId": None}, [], [PLAYS_FOR])
        self.assertIn("without its identifier ex:playerId", self.notices)
        draft = self.draft("data/v3.json", "players", {}, [], [PLAYS_FOR | {"to": EX + "League"}])
        self.assertIn("can't be released as it is: ex:playsFor does not lead from", self.notices)
        self.assertEqual(self.release(draft["text"], 422)["errors"][0]["file"], "<draft>")

    def test_a_dry_run_and_then_the_real_one(self):
        text, before = self.text(), self.files()
        tried = self.release(text, dry_run=True)
        self.assertEqual((tried["report"]["status"], tried["refusals"]), ("would be written", []))
        self.assertIn("stars", [change["new"] for change in tried["report"]["releases"][0]["changes"]])
        self.assertEqual(self.files(), before)
        self.assertEqual(self.release(text, revision=tried["revision"])["report"]["status"], "written")
        self.assertIn(b'"../../data/v3.json"', self.files()["wrappers/players/3.trig"])
        self.assertEqual(self.release(text)["report"]["status"], "unchanged")

    def test_a_catalog_that_has_changed_since_the_dry_run(self):
        text = self.text()
        revision = self.release(text, dry_run=True)["revision"]
        with (self.root / "ontologies/football.ttl").open("a") as file:
            file.write("# Later.\n")
        before = self.files()
        self.release(text, 409, revision=revision)
        self.assertEqual(self.files(), before)

    def test_of_two_editions_at_once_one_wins(self):
        texts = [self.text() + f"# {who}\n" for who in ("Ann", "Bob")]
        with ThreadPoolExecutor() as pool:
            replies = list(pool.map(lambda text: self.server.request("POST", "/api/releases", {"text": text}), texts))
        statuses = [reply.status for reply in replies]
        self.assertEqual(sorted(statuses), [200, 409])
        self.assertIn(texts[statuses.index(200)][-6:].encode(), self.files()["wrappers/players/3.trig"])

    def test_another_edition_is_overwritten_only_after_a_report_that_says_so(self):
        text = self.text()
        self.release(text + "# Ann\n")
        ours, before = text + "# Bob\n", self.files()
        harmless = self.release(text + "# Ann\n", dry_run=True)["revision"]
        tried = self.release(ours, dry_run=True)
        self.assertEqual((tried["report"]["overwrites"], tried["refusals"][0]["kind"]), (True, "conflict"))
        self.release(ours, 409, revision=tried["revision"])
        self.release(ours, 409, force=True)
        self.release(ours, 409, force=True, revision=harmless)
        self.assertEqual(self.files(), before)
        self.release(ours, force=True, revision=tried["revision"])
        self.assertIn(b"# Bob", self.files()["wrappers/players/3.trig"])

    def test_a_release_that_breaks_a_saved_query_and_one_that_freezes(self):
        self.lavish("check")
        self.write("queries/leagues.walk", "League(leagueName)")
        path = self.root / "wrappers/leagues/v1.json"
        path.write_text(path.read_text().replace('"title"', '"label"'))
        text, before = self.draft("wrappers/leagues/v1.json", "leagues", {"label": None})["text"], self.files()
        tried = self.release(text, dry_run=True)
        self.assertEqual(tried["report"]["status"], "refused")
        self.assertIn("queries/leagues.walk", [refusal["file"] for refusal in tried["refusals"]])
        self.release(text, 422)
        self.assertEqual(self.files(), before)
        self.assertTrue(self.release(text, freeze=True, revision=tried["revision"])["report"]["at_stake"][0]["freezes"])
        self.assertIn(b"lav:frozen", self.files()["wrappers/leagues/v1.trig"])

    def test_errors_are_located_in_the_draft(self):
        error = self.release("\n\n<urn:x:w> a S:Wrapper ; lav:locaton 'x' .", 422)["errors"][0]
        self.assertEqual((error["file"], error["line"], error["hint"]), ("<draft>", 3, "Did you mean lav:location?"))
        for text in ("", "{ oops", "<?xml version='1.0'?><a/>"):
            reply = self.server.request("POST", "/api/releases", {"text": text})
            self.assertEqual((reply.status // 100, reply.json["errors"][0]["file"]), (4, "<draft>"))

    def test_freezing_and_the_list_of_files(self):
        self.assertEqual(self.server.post("/api/wrappers/players_v1/freeze", {})["frozen"][0]["status"], "written")
        self.server.post("/api/wrappers/nobody/freeze", {}, 404)
        self.assertEqual(self.server.get("/api/files?prefix=wrappers/te")["files"], ["wrappers/teams/v1.xml"])
        for i in range(201):
            self.write(f"many/{i}.csv", "")
        reply = self.server.get("/api/files?prefix=many")
        self.assertEqual((len(reply["files"]), reply["more"]), (200, True))
        self.server.get("/api/files", 401, token=False)
