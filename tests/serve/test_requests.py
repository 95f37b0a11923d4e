"""Nothing that a request says is ignored silently."""

from harness import Case

JSON = {"Content-Type": "application/json"}


class Requests(Case):
    def setUp(self):
        super().setUp()
        self.server = self.serve("--edit")

    def refusal(self, method, target, body=None, **options):
        return self.server.call(method, target, body, 400, **options)["errors"][0]

    def test_a_dry_run_that_is_not_understood_is_no_real_run(self):
        before = self.files()
        tall = "/api/queries/tall?revision=" + self.server.get("/api/queries/tall")["query"]["revision"]
        for method, target, body in (
            ("POST", "/api/wrappers/leagues_v1/freeze", {"dry_run": True}),
            ("POST", "/api/wrappers/leagues_v1/freeze?dry_run=true", None),
            ("PUT", "/api/queries/new?dry_run=true", {"text": "ASK {}"}),
            ("DELETE", tall + "&dry_run=true", None),
            ("DELETE", tall, {"dry_run": True}),
        ):
            self.assertIn('"dry_run"', self.refusal(method, target, body)["message"])
        self.assertEqual(self.files(), before)

    def test_a_parameter_that_would_change_the_answer(self):
        self.assertEqual(self.refusal("GET", "/api/sources/players/diff?form=1")["hint"], "It takes from, to.")
        self.refusal("POST", "/api/query?as_of=players=1", {"query": "Player"})
        self.assertEqual(self.server.request("GET", "/queries/tall.csv?limit=1").status, 400)
        self.assertEqual(self.server.request("GET", "/queries/tall.csv?_=1700000000").status, 200)

    def test_each_parameter_that_is_described_is_taken(self):
        for path, methods in self.server.get("/api/openapi.json")["paths"].items():
            name = "players" if "sources" in path else "players_v1"
            for parameter in methods.get("get", {}).get("parameters", []) if path.startswith("/api/") else []:
                if parameter.get("in") == "query":
                    reply = self.server.request("GET", f"{path.format(name=name)}?{parameter['name']}=1")
                    self.assertNotIn("takes no", reply.text)

    def test_a_body_that_is_unclear(self):
        twice = '{"query": "Player", "limit": 1, "limit": 2}'
        self.assertIn('"limit" twice', self.refusal("POST", "/api/query", twice, headers=JSON)["message"])
        error = self.refusal("POST", "/api/query", '{"query": ', headers=JSON)
        self.assertEqual((error["kind"], error["file"]), ("syntax", "<body>"))
