"""Answers and rewritings through the API, and saved queries at their URLs."""

from harness import Case

PLAYERS = "Player(playerName, weight?)"


class Queries(Case):
    def setUp(self):
        super().setUp()
        self.server = self.serve()

    def page(self, query=PLAYERS, **options):
        return self.server.post("/api/query", {"query": query} | options)

    def test_pages_make_up_the_answer(self):
        whole = self.page()
        count = len(whole["rows"])
        self.assertEqual((whole["columns"], whole["more"], whole["total"]), (["playerName", "weight"], False, count))
        self.assertEqual(
            [row for at in range(0, count, 3) for row in self.page(offset=at, limit=3)["rows"]], whole["rows"]
        )
        for options, more, total in (
            ({"limit": count - 1}, True, None),
            ({"limit": 0, "count": True}, True, count),
            ({"limit": count}, False, count),
            ({"offset": 2**63}, False, count),
        ):
            page = self.page(**options)
            self.assertEqual((page["more"], page["total"]), (more, total), options)

    def test_the_whole_answer_is_sorted(self):
        weights = sorted((int(row[1]) for row in self.server.rows(PLAYERS) if row[1]), reverse=True)
        self.assertEqual(
            [int(row[1]) for row in self.server.rows(PLAYERS, sort_by="weight", descending=True, limit=2)], weights[:2]
        )

    def test_terms(self):
        page = self.page(
            r'SELECT * { VALUES (?a ?b ?c ?d ?e) { (ex:a "\"\\\u0001é" "un"@fr 9007199254740993 UNDEF) } }'
        )
        self.assertEqual(
            page["rows"][0],
            [
                {"type": "uri", "value": "http://example.org/football#a"},
                {"type": "literal", "value": '"\\\x01é'},
                {"type": "literal", "value": "un", "xml:lang": "fr"},
                {
                    "type": "literal",
                    "value": "9007199254740993",
                    "datatype": "http://www.w3.org/2001/XMLSchema#integer",
                },
                None,
            ],
        )
        self.assertEqual(self.page("ASK {}")["form"], "boolean")
        self.assertEqual(self.page("DESCRIBE <http://example.org/player/6176>")["form"], "graph")
        self.assertEqual(self.page(provenance=True)["columns"][-1], "provenance")

    def test_a_malformed_request_is_told_what_is_wrong(self):
        for body, words in (
            ("", 'lacks "query"'),
            ('{"query": "League",}', "trailing comma"),
            ('{"query": "League"} 1', "more follows"),
            (" ", "no JSON value"),
            ("[]", "object"),
            ("[" * 999, "nested"),
            (b'{"query": "\xff"}', "UTF-8"),
            (r'{"query": "League\u0000x"}', "zero byte"),
            ({"query": 1}, "must be a string"),
            ({"query": "League", "limt": 1}, "limit"),
            ({"query": "League", "limit": -1}, "whole number"),
            ({"query": "League", "limit": 10001}, "/api/download"),
            ({"query": "League", "offset": 10**30}, "whole number"),
            ({"query": "League", "as_of": [1]}, "array of strings"),
            ({"query": "League", "sort_by": "height"}, "height"),
            ({"query": "Leage"}, "League"),
        ):
            with self.subTest(body):
                failure = self.server.post("/api/query", body, 400, headers={"Content-Type": "application/json"})
                self.assertIn(words, "{message} {hint}".format(**failure["errors"][0]))

    def test_rewritings_are_the_commands(self):
        walk = "Player(playerName) -playsFor-> SportsTeam(teamName)"
        rewriting = self.server.post("/api/rewrite", {"query": walk})
        self.assertEqual(rewriting["wrappers"], [["players_v1", "teams_v1"], ["players_v2", "teams_v1"]])
        self.assertEqual((rewriting["count"], len(rewriting["walk"]["nodes"])), ("2", 2))
        self.assertNotIn("sql", rewriting)
        self.assertIn("'.lavish/cache/", self.server.post("/api/rewrite", {"query": walk, "as": ["sql"]})["sql"])
        for form in ("sparql", "algebra", "plan"):
            text = self.server.post("/api/rewrite", {"query": walk, "as": [form]})[form]
            self.assertEqual(text, self.lavish("rewrite", "-e", walk, "--as", form)[0])
        self.assertIsNone(self.server.post("/api/rewrite", {"query": "ASK {}", "as": []})["walk"])
        self.server.post("/api/rewrite", {"query": walk, "as": ["ucq"]}, 400)

    def test_only_the_start_of_a_large_union_is_listed(self):
        concepts = [f"ex:C{i} a G:Concept ; G:hasFeature ex:k{i} ; ex:to{i} ex:C{(i + 1) % 4} ." for i in range(4)]
        keys = [f"ex:k{i} rdfs:subClassOf sc:identifier ." for i in range(4)]
        wrappers = [
            f'ex:w{i}_{j} a S:Wrapper ; S:hasAttribute [ lav:name "a" ; owl:sameAs ex:k{i} ], [ lav:name "b" ; owl:sameAs ex:k{i + 1} ] .'
            for i in range(3)
            for j in range(20)
        ]
        self.write("ontologies/chain.ttl", "\n".join(["@prefix ex: <http://e/> .", *concepts, *keys]))
        self.write("wrappers/chain.trig", "\n".join(["@prefix ex: <http://e/> .", *wrappers]))
        rewriting = self.serve().post("/api/rewrite", {"query": "C0 -to0-> C1 -to1-> C2 -to2-> C3"})
        self.assertEqual((len(rewriting["wrappers"]), rewriting["count"]), (200, "8000"))
        self.assertEqual({len(wrappers) for wrappers in rewriting["wrappers"]}, {3})

    def test_downloads(self):
        query = 'SELECT * { VALUES ?x { "=1+1" "b" } }'
        for options, text in (
            ({"format": "csv", "sort_by": "x", "descending": True}, "x\r\nb\r\n=1+1\r\n"),
            ({"format": "jsonl"}, '{"x":"=1+1"}\n{"x":"b"}\n'),
            ({"format": "excel"}, '\ufeff"x"\r\n"=""=1+1"""\r\n"b"\r\n'),
        ):
            self.assertEqual(self.server.request("POST", "/api/download", {"query": query} | options).text, text)
        self.server.post("/api/download", {"query": query, "format": "turtle"}, 406)

    def test_each_saved_query_is_a_url(self):
        for form in ("csv", "json", "jsonl"):
            reply = self.server.request("GET", f"/queries/tall.{form}")
            self.assertEqual(reply.text.replace("\r", ""), self.lavish("query", "tall", "--format", form)[0])
        self.write("queries/by year/v1.2+é.rq", 'SELECT ("007" AS ?x) {}')
        for target in ("by%20year/v1.2+%C3%A9.csv", "by%20year%2Fv1.2%2B%C3%A9"):
            self.assertEqual(
                self.server.request("GET", f"/queries/{target}", headers={"Accept": "text/csv"}).text, "x\r\n007\r\n"
            )
        self.assertIn('=""007""', self.server.request("GET", "/queries/v1.2+%C3%A9.csv?excel=true").text)
        reply = self.server.request("GET", "/queries/tal.csv")
        self.assertEqual(reply.status, 404)
        self.assertIn("tall", reply.text)
