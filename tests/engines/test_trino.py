"""Trino as an engine, on a real coordinator and worker. tests/remote has the protocol's mishaps, against a mock."""

import itertools
import json
import os
import re
import signal
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "remote"))

import servers
import trino
from trino_values import COPIED, IN_PLACE, table_of

from harness import PATIENCE, PERSON, PREFIX, WALK, Case, people, rows_of, table

ENGINE = ("--engine", "trino")
NUMBERS = itertools.count()
PLAYER = PERSON + ', [ lav:name "team" ; owl:sameAs ex:team ]'
TEAM = '[ lav:name "code" ; owl:sameAs ex:team ], [ lav:name "city" ; owl:sameAs ex:city ]'
CLUB = {
    "players": "SELECT i AS id, format('p%d', i) AS name, format('t%d', i % 50) AS team "
    "FROM UNNEST(sequence(0, 9999)) AS t (i)",
    "teams": "SELECT format('t%d', i) AS code, format('c%d', i % 5) AS city FROM UNNEST(sequence(0, 49)) AS t (i)",
}
# Or so small a join would be done where its larger table is.
SPREAD = 'lav:header "X-Trino-Session: join_distribution_type=PARTITIONED"'
# 400 million rows, of which each node has a share
ENDLESS = "SELECT * { ?a ex:playsFor ?t . ?b ex:playsFor ?t . ?c ex:playsFor ?t }"


def stages_of(stage):
    return [stage, *(inner for child in stage["subStages"] for inner in stages_of(child))]


class OnCluster(Case):
    """Each test is another user there, and so knows its own statements."""

    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.cluster = servers.cluster()
        for name, rows in CLUB.items():
            cls.cluster.sql(f"CREATE TABLE IF NOT EXISTS memory.default.{name} AS {rows}")

    def setUp(self):
        super().setUp()
        self.user, self.seen = f"user{os.getpid()}_{next(NUMBERS)}", set()
        self.url = self.cluster.url().replace(trino.USER, self.user)
        self.write("ontologies/cities.ttl", PREFIX + "ex:Team G:hasFeature ex:city .")

    def reads(self, name, settings="", **options):
        self.wrapper(settings, name, at=f"{self.url}/memory/default/{name}", **options)

    def selects(self, sql, settings="", name="people", **options):
        self.wrapper(f"lav:records {json.dumps(sql)} {settings}", name, at=f"{self.url}/memory/default", **options)

    def query(self, text, *flags, **options):
        return self.lavish("query", "--allow", *ENGINE, "-e", text, *flags, **options)

    def copied(self, text):
        """Why each wrapper is, by its name."""
        plan = self.lavish("rewrite", "--allow", *ENGINE, "--as", "plan", "-e", text)[0]
        return dict(re.findall(r"(\w+) is copied: (.*)", plan))

    def statements(self):
        """What the cluster tells of those since the last call, once they are over."""
        deadline = time.monotonic() + PATIENCE
        ids = {query["queryId"] for query in self.cluster.get("/v1/query") if query["session"]["user"] == self.user}
        new, self.seen = sorted(ids - self.seen), ids
        while True:
            infos = [self.cluster.get(f"/v1/query/{name}") for name in new]
            if all(info["finalQueryInfo"] for info in infos):
                return infos
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.1)

    def start_endless(self):
        """Once its rows have begun to come."""
        self.reads("players", SPREAD, attributes=PLAYER)
        process = self.enterContext(self.start("query", "--allow", *ENGINE, "-e", ENDLESS))
        self.addCleanup(process.kill)
        self.assertTrue(process.stdout.readline())
        return process


class InPlace(OnCluster):
    def assert_as_copied(self, text):
        """Gives the rows."""
        out, err = self.query(text, "--format", "tsv")
        expected, warnings = self.lavish("query", "--allow", "--engine", "sqlite", "-e", text, "--format", "tsv")
        rows = [sorted(re.sub(r"_:\w+", "_:", answer).split("\n")[1:-1]) for answer in (out, expected)]
        self.assertEqual(([row.split("\t") for row in rows[0]], err), ([row.split("\t") for row in rows[1]], warnings))
        return rows[0]

    def test_a_filter_and_a_join_run_on_both_nodes(self):
        self.reads("players", SPREAD, attributes=PLAYER)
        self.reads("teams", SPREAD, attributes=TEAM)
        out, _ = self.query("Person(id) -playsFor-> Team(city); where ?id < 100; order by ?id")
        self.assertEqual(table(out), [[str(i), f"c{i % 5}"] for i in range(100)])
        _columns, _census, answer = self.statements()
        self.assertEqual(answer["queryStats"]["outputPositions"], 100)
        operators = answer["queryStats"]["operatorSummaries"]
        filters = [o for o in operators if o["operatorType"] == "ScanFilterAndProjectOperator"]
        self.assertIn((10000, 100), [(o["inputPositions"], o["outputPositions"]) for o in filters])
        (join,) = [o for o in operators if o["operatorType"] == "LookupJoinOperator"]
        self.assertEqual((join["inputPositions"] > 0, join["outputPositions"]), (True, 100))
        (stage,) = [s for s in stages_of(answer["outputStage"]) if s["stageId"].endswith(f".{join['stageId']}")]
        busy = {task["taskStatus"]["nodeId"] for task in stage["tasks"] if task["stats"]["outputPositions"]}
        self.assertEqual(busy, {"coordinator", "worker"})
        self.assertFalse(list((self.root / ".lavish").glob("state/*.lavcopy")))

    def test_a_local_wrapper_is_shipped_once(self):
        city = 'it\'s "😀\\"\t); --'
        self.reads("players", attributes=PLAYER)
        self.write("wrappers/teams.json", json.dumps([{"code": f"t{i}", "city": f"{city}{i % 2}"} for i in range(4)]))
        self.wrapper(name="teams", at="teams.json", attributes=TEAM)
        out, _ = self.query(
            "SELECT ?city (COUNT(*) AS ?n) { ?p ex:playsFor ?t . ?t ex:city ?city . ?other ex:city ?city } "
            "GROUP BY ?city ORDER BY ?city",
            "--server",
            self.url,
        )
        self.assertEqual(table(out), [[f"{city}0", "800"], [f"{city}1", "800"]])
        answer = self.statements()[-1]
        self.assertEqual((answer["queryStats"]["outputPositions"], answer["query"].count("😀")), (2, 4))

    def test_a_table_too_large_for_the_statement_stays_here(self):
        self.write("wrappers/people.json", json.dumps(people(300, "a rather long name ")))
        self.wrapper(at="people.json")
        for limit, statements in (("", 1), ("?maxQueryLength=6000", 0)):
            self.assertEqual(
                table(self.query(WALK, "--server", self.url + limit)[0]), rows_of(people(300, "a rather long name "))
            )
            self.assertEqual(len(self.statements()), statements)

    def test_it_needs_a_cluster(self):
        self.write("wrappers/people.json", "[]")
        self.wrapper(at="people.json")
        self.assert_refused("no wrapper is on a Trino server", "--server trino://", flags=ENGINE)

    def test_a_key_that_repeats_or_is_missing(self):
        self.selects("SELECT * FROM (VALUES (1, 'a'), (1, 'a'), (1, 'b'), (NULL, 'c'), (NULL, 'c')) AS t (id, name)")
        self.assertEqual(len(self.assert_as_copied("SELECT * { ?p ex:name ?name }")), 4)

    def test_what_is_measured_is_remembered_for_its_max_age(self):
        self.reads("teams", 'lav:maxAge "1h"', attributes=TEAM)
        for flags, statements in ((), 4), ((), 2), (("--refresh",), 4):
            self.assertEqual(len(table(self.query("Team(team, city)", *flags)[0])), 50)
            self.assertEqual(len(self.statements()), statements)

    def test_a_table_that_has_grown_is_measured_again(self):
        self.cluster.sql(f"CREATE TABLE memory.default.{self.user} AS SELECT 1 AS id, varchar 'a' AS name")
        self.reads(self.user, 'lav:maxAge "1h"')
        names = "SELECT ?name { ?p ex:name ?name } ORDER BY ?name"
        self.assertEqual(table(self.query(names)[0]), [["a"]])
        self.cluster.sql(f"INSERT INTO memory.default.{self.user} VALUES (1, 'a'), (NULL, 'b')")
        self.assertEqual(table(self.query(names)[0]), [["a"], ["b"]])

    def test_a_select_whose_rows_may_differ_is_copied(self):
        self.selects("SELECT id, name FROM players ORDER BY id LIMIT 3;")
        self.assertIn("LIMIT", self.copied(WALK)["people"])
        self.assert_answer(people(3), "--allow", *ENGINE)
        self.selects("SELECT id, /* it's */ lag(name) OVER (ORDER BY 1) AS name FROM players")
        self.assertIn("OVER", self.copied(WALK)["people"])
        self.selects("""SELECT id, name, 1 AS "offset" FROM players WHERE name <> 'limit'""")
        self.assertEqual(self.copied(WALK), {})

    def test_drift(self):
        self.reads("teams")
        self.assert_refused("drifted", "city", flags=("--allow", *ENGINE))
        (self.root / "wrappers/teams.trig").unlink()
        self.reads("gone")
        self.assert_refused("memory.default.gone", "players", flags=("--allow", *ENGINE))

    def describe(self, columns, concept):
        """Gives a wrapper's attributes, and the pattern of its features."""
        ontology = [
            f"ex:{concept} a G:Concept ; G:hasFeature ex:k{concept} .",
            f"ex:k{concept} rdfs:subClassOf sc:identifier .",
        ]
        attributes, pattern = [f'[ lav:name "k" ; owl:sameAs ex:k{concept} ]'], f"?s ex:k{concept} ?k ."
        for name, column in columns.items():
            ontology.append(f"ex:{concept} G:hasFeature ex:{name} . ex:{name} rdfs:range xsd:{column.range} .")
            attributes.append(f'[ lav:name "{name}" ; owl:sameAs ex:{name} ]')
            pattern += f" OPTIONAL {{ ?s ex:{name} ?{name} }}"
        self.write(f"ontologies/{concept}.ttl", PREFIX + "\n".join(ontology))
        return ", ".join(attributes), pattern

    def test_types_are_read_as_a_copy_has_them(self):
        columns = {f"v{i}": column for i, column in enumerate(IN_PLACE)}
        self.cluster.sql(f"CREATE TABLE IF NOT EXISTS memory.default.plain AS {table_of(columns)}")
        attributes, pattern = self.describe(columns, "Thing")
        self.reads("plain", 'lav:maxAge "1h"', attributes=attributes)
        text = f"SELECT * {{ {pattern} }}"
        self.assertEqual(self.copied(text), {})
        self.assert_has(
            "".join(self.assert_as_copied(text)), "12345678901234567890.123456789012345678", "03.123456789012"
        )

    def test_values_that_only_loading_can_read_are_copied(self):
        columns = {f"v{i}": column for i, column in enumerate(COPIED)}
        self.cluster.sql(f"CREATE TABLE IF NOT EXISTS memory.default.odd AS {table_of(columns)}")
        patterns = []
        for name, column in columns.items():
            attributes, pattern = self.describe({name: column}, name.upper())
            self.wrapper(name=name, at=f"{self.url}/memory/default/odd", attributes=attributes)
            patterns.append(f"{{ {pattern} }}")
        self.assertEqual(set(self.copied(f"SELECT * {{ {' UNION '.join(patterns)} }}")), set(columns))

    def test_every_form_of_value_is_fetched(self):
        forms = {
            "X'00ff'": "00FF",
            "CAST('a' AS CHAR(3))": "a",
            "ARRAY[ARRAY['a,\"\\', 'NULL'], ARRAY[NULL, '']]": ['a,"\\', "NULL", None, None],
            "ARRAY[TIMESTAMP '2020-07-01 10:00:00 Europe/Paris']": ["2020-07-01T10:00:00+02:00"],
            "TIMESTAMP '1800-01-01 01:02:03.45 Europe/Paris'": "1800-01-01T00:52:42.45Z",
            "TIME '01:02:03.5+05:45'": "01:02:03.5+05:45",
            "INTERVAL '3' DAY": "3 00:00:00.000",
            "-infinity()": "-INF",
            "MAP(ARRAY['a'], ARRAY[CAST(ROW(1, true) AS ROW(p int, q boolean))])": '{"a": {"p": 1,"q": true}}',
            "ROW(1, NULL)": "[1,null]",
        }
        out, _ = self.lavish("cat", self.url, "--records", f"SELECT {', '.join(forms)}", "--format", "jsonl")
        self.assertEqual(list(json.loads(out).values()), list(forms.values()))

    def test_ctrl_c_cancels_it_there(self):
        process = self.start_endless()
        process.send_signal(signal.SIGINT)
        self.assertEqual((process.communicate(timeout=PATIENCE)[1], process.returncode), ("", -signal.SIGINT))
        self.assertEqual(self.statements()[-1]["errorCode"]["name"], "USER_CANCELED")

    def test_a_closed_pipe_cancels_it_there(self):
        process = self.start_endless()
        process.stdout.close()
        self.assertEqual((process.stderr.read(), process.wait(PATIENCE)), ("", -signal.SIGPIPE))
        self.assertEqual(self.statements()[-1]["errorCode"]["name"], "USER_CANCELED")


class Last(OnCluster):
    """It leaves no cluster, so its name is the last."""

    def assert_fails(self, process, words):
        while process.stdout.read(1 << 20):
            continue
        self.assertRegex(process.stderr.read(), f"(?s)error: cannot fetch {self.url}: .*{words}")
        self.assertEqual(process.wait(PATIENCE), 1)

    def test_a_node_that_dies_mid_result_is_an_error(self):
        first, second = self.start_endless(), self.start_endless()
        self.cluster.kill("worker")
        self.assert_fails(first, "nodes are up")
        self.cluster.kill("coordinator")
        self.assert_fails(second, "(server is|nodes are) up")
