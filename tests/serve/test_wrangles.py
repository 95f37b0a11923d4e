"""The routes of wrangles."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

from harness import ROOT, Case

TARGET = "price, street, city, postcode, type, bedrooms, crimerank"
AREAS = "homefinder:H1145", "homefinder:H1007"  # their bedrooms are the areas of rooms
PRIORITY = "completeness of crimerank is very strongly more important than accuracy of type"


class WrangleCase(Case):
    workspace = None

    def ask(self, route, status=200, **parameters):
        return self.server.get(f"/api/wrangles/homes/{route}?{urlencode(parameters)}", status, token=False)

    def tell(self, route, status=200, **body):
        return self.server.post(f"/api/wrangles/homes/{route}", body, status)

    def result(self):
        page = self.ask("result", limit=10000)
        return {row[0]: dict(zip(page["columns"][1:], row[1:], strict=True)) for row in page["rows"]}

    def hints(self, kind):
        return [hint for hint in self.ask("hints")["hints"] if hint["kind"] == kind]


class Homes(WrangleCase):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "examples/real-estate/data", self.root / "data")
        sources = "data/homefinder.csv", "data/movewell.json", "data/deprivation.csv"
        context = "--reference", "data/addresses.csv", "--examples", "data/surveyed.csv"
        self.lavish("wrangle", "--name", "homes", "--target", TARGET, "--from", *sources, *context)
        self.server = self.serve("--edit")

    def selected(self):
        return [row["mapping"] for row in self.ask("workings")["mappings"] if row["selected"] == "yes"]

    def assert_difference(self, before, difference):
        """It is what a client would find by comparing the whole results."""
        after = self.result()
        changes = [
            {"row": row, "column": column, "before": before[row][column], "after": value}
            for row, values in after.items()
            for column, value in values.items()
            if row in before and before[row][column] != value
        ]
        new_rows = [row for row in after if row not in before]
        counts = {"changed": len(changes), "added": len(new_rows), "removed": len(before.keys() - after.keys())}
        self.assertEqual(difference, {"changes": changes, "new_rows": new_rows} | counts)

    def test_the_result_is_paged_and_filtered(self):
        self.assertEqual(self.server.get("/api/wrangles")["wrangles"], [{"name": "homes", "target": TARGET}])
        whole = self.ask("result", limit=10000)
        self.assertEqual(whole["columns"], ["row", *TARGET.split(", ")])
        self.assertEqual(self.ask("result")["rows"], whole["rows"][:100])
        self.assertEqual(self.ask("result", offset=7, limit=2), whole | {"rows": whole["rows"][7:9]})
        self.assertEqual(self.ask("result", offset=whole["total"])["rows"], [])
        cedars = [row for row in whole["rows"] if "Cedar" in (row[2] or "")]
        page = self.ask("result", contains="cEDAR", offset=1, limit=2)
        self.assertEqual((page["rows"], page["total"]), (cedars[1:3], len(cedars)))
        self.ask("result", 400, limit=10001)

    def test_the_workings_are_shown_without_a_cache_too(self):
        before = self.files()
        shutil.rmtree(self.root / ".lavish/cache/wrangles")
        workings = self.ask("workings")
        for part in "metrics", "matches", "mappings", "transducers":
            self.assertTrue(workings[part], part)
        self.assertEqual(len(self.ask("repairs", limit=3)["rows"]), 3)
        self.assertIn("schema-matching", [step["transducer"] for step in self.ask("trace")["trace"]])
        self.assertEqual(len(self.hints("source")), 3)
        steps = self.ask("origin", row=AREAS[0], column="price")["steps"]
        self.assertEqual((steps[0]["step"], steps[0]["why"]), ("read", "price in data/homefinder.csv"))
        self.assertGreater(len(self.ask("origin", row=AREAS[0])["steps"]), len(steps))
        self.assertEqual(self.files(), before)

    def test_feedback_changes_other_rows_until_it_is_forgotten(self):
        before = self.result()
        changed = 0
        for row in AREAS:
            now = self.result()
            reply = self.tell("feedback", verdict="wrong", row=row, column="bedrooms", was=now[row]["bedrooms"] or "")
            self.assert_difference(now, reply["difference"])
            changed += reply["difference"]["changed"]
        self.assertGreater(changed, 10)
        for hint in self.hints("feedback"):
            self.tell("forget", id=hint["id"])
        self.assertEqual(self.result(), before)

    def test_a_row_is_split_and_dropped(self):
        row = next(row for row in self.result() if "movewell:" in str(self.ask("origin", row=row)))
        self.assertGreater(self.tell("feedback", verdict="split", row=row)["difference"]["added"], 0)
        self.tell("feedback", verdict="wrong", row=row)
        self.assertNotIn(row, self.result())

    def test_a_priority_selects_another_mapping(self):
        before, mapping = self.result(), self.selected()
        self.assert_difference(before, self.tell("priorities", statement=PRIORITY)["difference"])
        self.assertNotEqual(self.selected(), mapping)
        weight = max(self.ask("workings")["weights"], key=lambda row: row["weight"])
        self.assertEqual((weight["criterion"], weight["column"]), ("completeness", "crimerank"))

    def test_priorities_that_contradict_each_other_are_warned_of(self):
        for more, less in ("accuracy", "completeness"), ("completeness", "relevance"), ("relevance", "accuracy"):
            reply = self.tell("priorities", statement=f"{more} is extremely more important than {less}")
        self.assertIn("contradict", " ".join(warning["message"] for warning in reply["warnings"]))

    def test_what_is_refused_changes_nothing(self):
        before = self.files()
        cell = {"row": AREAS[0], "column": "price", "was": self.result()[AREAS[0]]["price"]}
        for status, body in (
            (409, cell | {"verdict": "wrong", "was": "1"}),
            (409, cell | {"verdict": "wrong", "was": ""}),
            (404, cell | {"verdict": "wrong", "row": "none"}),
            (404, cell | {"verdict": "wrong", "column": "none"}),
            (400, cell | {"verdict": "wrong", "was": None}),
            (400, cell | {"verdict": "wrong", "value": "1"}),
            (400, cell | {"verdict": "corrected"}),
            (400, cell | {"verdict": "split"}),
            (400, {"row": AREAS[0], "verdict": "corrected", "value": "1"}),
        ):
            with self.subTest(body):
                self.tell("feedback", status, **body)
        for statement in "", "cheap is best", "accuracy of none is as important as relevance":
            with self.subTest(statement):
                self.tell("priorities", 400, statement=statement)
        self.tell("forget", 404, id="none")
        self.tell("forget", 400, id=self.hints("target")[0]["id"])
        self.assertEqual(self.files(), before)

    def test_unknown_names(self):
        for name in "none", "..%2Fwrangles%2Fhomes":
            for route in "result", "repairs", "workings", "hints", "trace", "origin?row=1":
                self.server.get(f"/api/wrangles/{name}/{route}", 404)
            self.server.post(f"/api/wrangles/{name}/run", {}, 404)
        self.ask("origin", 404, row="none")
        self.ask("origin", 404, row=AREAS[0], column="none")
        self.ask("origin", 400)

    def test_feedback_that_is_given_at_once_is_all_kept(self):
        rows = list(self.result())[:6]
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(lambda row: self.tell("feedback", verdict="right", row=row), rows))
        kept = " ".join(hint["hint"] for hint in self.hints("feedback"))
        self.assertEqual([row for row in rows if row not in kept], [])


class Towns(WrangleCase):
    ROW = 'list:a/b "c" & d'

    def setUp(self):
        super().setUp()
        self.list = self.write("list.csv", 'id,town,price\n"a/b ""c"" & d",Ulm,7\nb,Bonn,8\nc,Gera,9\n')
        self.lavish("wrangle", "--name", "homes", "--target", "town, price", "--from", "list.csv")
        self.server = self.serve("--edit")

    def test_an_id_is_any_text(self):
        cell = {"row": self.ROW, "column": "price"}
        self.assertEqual(self.ask("origin", **cell)["steps"][0]["value"], "7")
        reply = self.tell("feedback", verdict="corrected", was="7", value="", **cell)
        self.assertEqual(reply["difference"]["changes"], [cell | {"before": "7", "after": None}])
        self.tell("feedback", verdict="corrected", was="", value="6", **cell)
        self.assertEqual(self.result()[self.ROW]["price"], "6")

    def test_a_run_takes_in_new_data_and_another_target(self):
        self.assertEqual(self.tell("run", afresh=True)["difference"]["changed"], 0)
        self.list.write_text(self.list.read_text().replace("c,Gera", "d,Jena"))
        hints = self.root / "wrangles/homes/hints.dl"
        hints.write_text(hints.read_text().replace("town, price", "price, town"))
        difference = self.tell("run")["difference"]
        self.assertEqual(difference, {"changes": [], "new_rows": ["list:d"], "changed": 0, "added": 1, "removed": 1})

    def test_a_large_difference_is_counted_but_not_all_listed(self):
        self.list.write_text("id,town,price\n" + "".join(f"n{i},Town {i},{i}\n" for i in range(1200)))
        difference = self.tell("run")["difference"]
        self.assertEqual((difference["added"], len(difference["new_rows"]), difference["removed"]), (1200, 1000, 3))

    def test_a_failed_run_leaves_the_last_good_result(self):
        before = self.result()
        self.list.unlink()
        self.assertIn("list.csv", str(self.tell("run", 422)["errors"]))
        self.assertEqual(self.result(), before)
