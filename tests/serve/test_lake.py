"""The routes of a lake."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

from harness import Case


class Lake(Case):
    def setUp(self):
        super().setUp()
        self.write("lake/a b.json", '[{"town": "Ulm", "tags": ["x", "y"], "at": {"lat": 48.4}}, {"town": "Bonn"}]')
        self.write("lake/b.csv", "town,lat\nUlm,48.4\nBonnn,50.7\nGera,50.9\n")
        self.write("secret.csv", "town\nUlm\n")
        self.lavish("index", "lake")

    def ask(self, server, route, status=200, **parameters):
        return server.get(f"/api/lake/{route}?{urlencode(parameters)}", status, token=False)

    def test_a_lake_is_browsed_and_searched(self):
        server = self.serve("--lake", "lake")
        self.assertTrue(server.get("/api/status")["lake"])
        topic = self.ask(server, "topic", limit=1)["topic"]
        self.assertEqual(topic["way"], [{"id": 0, "label": "", "count": 2}])
        self.assertEqual(
            topic["tables"], [{"table": "a b.json", "rows": 2, "width": 3, "headers": ["town", "tags", "at.lat"]}]
        )
        self.assertEqual(self.ask(server, "topic", words="gera")["topic"]["tables"][0]["table"], "b.csv")
        preview = self.ask(server, "table", table="a b.json")["preview"]
        self.assertEqual(preview["sample"], [["Ulm", "x, y", "48.4"], ["Bonn", None, None]])
        self.assertEqual(preview["command"], "lavish wrap 'lake/a b.json' --source a_b -o a_b.trig")
        for limit in 0, 1:
            self.assertEqual(len(self.ask(server, "table", table="b.csv", limit=limit)["preview"]["sample"]), limit)
        self.assertEqual(
            [row["matches"] for row in self.ask(server, "search", words="gera")["results"]], ["gera in town"]
        )
        for values, overlap in ("equal", 1), ("similar", 1.8):
            (join,) = self.ask(server, "joins", table="b.csv", column="town", values=values)["results"]
            self.assertEqual((join["table"], join["overlap"]), ("a b.json", overlap))
        pairs = self.ask(server, "unions", table="b.csv")["results"]
        self.assertEqual([(pair["column"], pair["match"]) for pair in pairs], [("town", "town"), ("lat", "at.lat")])

    def test_only_the_tables_of_the_lake_can_be_named(self):
        server = self.serve("--lake", "lake")
        for table in "../secret.csv", "secret.csv", str(self.root / "secret.csv"), "lake/b.csv", "players_v1", "-":
            self.ask(server, "table", 404, table=table)
            self.ask(server, "joins", 404, table=table, column="town")
            self.ask(server, "unions", 404, table=table)
        self.ask(server, "topic", 404, id=7)
        self.ask(server, "joins", 404, table="b.csv", column="none")
        self.ask(server, "joins", 400, table="b.csv")
        self.ask(server, "search", 400, words="?")

    def test_requests_see_the_files_as_they_are(self):
        server = self.serve("--lake", "lake")
        for count in range(1, 4):
            self.write(f"lake/{count}.csv", "town\nOslo\n")
            with ThreadPoolExecutor(6) as pool:
                replies = pool.map(lambda _: self.ask(server, "search", words="oslo"), range(6))
            self.assertEqual([len(reply["results"]) for reply in replies], [count] * 6)

    def test_no_lake_is_served_unless_it_is_named(self):
        self.lavish("index", ".")
        server = self.serve()
        self.assertFalse(server.get("/api/status")["lake"])
        self.assertEqual(self.ask(server, "topic", 404)["errors"][0]["message"], "the server has no lake")
        self.assertIn("has no index", self.lavish("serve", "--lake", "queries", status=1)[1])

    def test_a_large_change_is_left_to_the_index_command(self):
        server = self.serve("--lake", "lake")
        self.write("lake/large.csv", "town\n" + ("Oslo" + " " * 1000 + "\n") * 34_000)
        reply = self.ask(server, "search", words="oslo gera")
        self.assertEqual([row["table"] for row in reply["results"]], ["b.csv"])
        self.assertEqual(reply["warnings"][0]["message"], "the index is behind its files: 1 new, 2 unchanged")
        self.lavish("index", "lake")
        self.assertEqual(len(self.ask(server, "search", words="oslo gera")["results"]), 2)
