"""DuckDB and auto: the copies that are kept, files that are read in place, and what is done when something is amiss."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode, urlsplit

ROOT = Path(__file__).resolve().parents[2]
LAVISH = os.path.abspath(os.environ.get("LAVISH", ROOT / "build/lavish"))
PATIENCE = 300  # seconds; only so that a hang ends
ROWS = 3000  # enough for a copy to be kept

# A shell has its background jobs ignore Ctrl-C, which the command would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

needs_duckdb = unittest.skipUnless(
    os.environ.get("LAVISH_DUCKDB"), "set LAVISH_DUCKDB to what scripts/tools duckdb prints"
)

PREFIX = "@prefix : <http://example.org/> .\n"
ONTOLOGY = """
:Item a G:Concept ; G:hasFeature :id, :name, :price, :tag ; :in :Shop .
:Shop a G:Concept ; G:hasFeature :shop, :town .
:Visit a G:Concept ; G:hasFeature :minutes ; :to :Shop .
:id rdfs:subClassOf sc:identifier ; rdfs:range xsd:integer . :shop rdfs:subClassOf sc:identifier .
:price rdfs:range xsd:decimal . :minutes rdfs:range xsd:integer .
"""
TOTALS = "SELECT ?t (SUM(?p) AS ?sum) (COUNT(*) AS ?n) { ?i :price ?p ; :in ?s . ?s :town ?t } GROUP BY ?t"
NAMES = "SELECT ?n ?p { ?i :name ?n ; :price ?p } ORDER BY DESC(?p) ?n LIMIT 5"
ENDLESS = "SELECT (COUNT(*) AS ?n) { [] :id ?a . [] :id ?b . [] :id ?c . [] :id ?d FILTER (?a + ?b != ?c + ?d) }"


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError("it never came true")
        time.sleep(0.01)


class Case(unittest.TestCase):
    """Items in two releases, and their shops. `home` is the folder round the workspace."""

    in_place = False

    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.root = self.home / 'it\'s a "workspace"'
        self.store = self.root / ".lavish/cache/duckdb"
        kept = ("PATH", "LAVISH_DUCKDB", "LD_LIBRARY_PATH")
        self.env = {name: value for name, value in os.environ.items() if name in kept or name.endswith("SAN_OPTIONS")}
        self.env |= {"HOME": str(self.home), "LC_ALL": "C"} | ({"LAVISH_IN_PLACE_BYTES": "0"} if self.in_place else {})
        self.write("ontologies/shops.ttl", PREFIX + ONTOLOGY)
        self.items(1, [(i, f"the item numbered {i}", f"{i % 90}.25", f"s{i % 7}") for i in range(ROWS)])
        self.items(2, [(i, "", "1.5", f"s{i % 5}") for i in range(ROWS - 50, ROWS + 50)])
        self.wrapper("shops", "shops", 1, ["shop", "town"], [(f"s{i}", f"town {i % 3}") for i in range(7)])

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def wrapper(self, name, source, version, columns, rows):
        attributes = ", ".join(f'[ lav:name "{column}" ; owl:sameAs :{column} ]' for column in columns)
        self.write(
            f"wrappers/{name}.trig",
            f'{PREFIX}:{name} a S:Wrapper ; lav:source "{source}" ; lav:version "{version}" ;'
            f' lav:location "{name}*.csv" ; S:hasAttribute {attributes} .',
        )
        self.write(f"wrappers/{name}.csv", "".join(",".join(map(str, row)) + "\n" for row in [columns, *rows]))

    def items(self, version, rows):
        self.wrapper(f"items{version}", "items", version, ["id", "name", "price", "shop"], rows)

    def start(self, *arguments):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen([LAVISH, *arguments], cwd=self.root, env=self.env, text=True, **pipes)
        self.addCleanup(process.kill)
        return process

    def lavish(self, *arguments, status=0):
        """The command's output and its messages."""
        process = self.start(*arguments)
        out, messages = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, status, messages)
        return out, messages

    def answer(self, query, *options, engine="duckdb", status=0):
        out, messages = self.lavish("query", "--engine", engine, *options, "-e", query, status=status)
        return sorted(out.splitlines()), messages

    def agree(self, query, *options, status=0):
        """DuckDB goes first, so that it finds nothing that SQLite has loaded for it."""
        answer = self.answer(query, *options, status=status)
        self.assertEqual(answer, self.answer(query, *options, engine="sqlite", status=status))
        self.assertTrue(status or len(answer[0]) > 1)
        return answer

    def plan(self, query, engine):
        return self.lavish("rewrite", "--as", "plan", "--engine", engine, "-e", query)[0]

    def copies(self):
        """Those of the items. A file's name tells when it was written."""
        return sorted(self.store.glob("copies/*Item*"))

    def work_folders(self):
        return list(self.store.glob("work/*"))

    def start_endless(self):
        """Returns once DuckDB has its table."""
        process = self.start("query", "--engine", "duckdb", "-e", ENDLESS)
        until(lambda: self.copies() or process.poll() is not None)
        return process


class Keeping:
    """What holds of copies, whether they are made from the cache or from files."""

    def test_a_copy_serves_until_the_rows_change(self):
        before, copies = self.agree(TOTALS), self.copies()
        self.assertEqual(len(copies), 1)
        self.assertEqual((self.answer(TOTALS), self.copies()), (before, copies))
        self.items(2, [(0, "", "1000", "s0")])
        self.assertNotEqual(self.agree(TOTALS), before)
        self.assertEqual(len(self.copies()), 1)
        self.assertFalse(copies[0].exists())
        self.assertEqual(self.work_folders(), [])
        self.assertEqual(list(self.home.iterdir()), [self.root])

    def test_a_wider_copy_replaces_a_narrower_and_serves_for_it(self):
        narrow = "SELECT (MAX(?p) AS ?most) { ?i :price ?p }"
        first = self.agree(narrow)
        self.agree(NAMES)
        copies = self.copies()
        self.assertEqual((self.answer(narrow), self.copies(), len(copies)), (first, copies, 1))

    def test_conflicts_have_copies_of_their_own(self):
        latest = self.agree(TOTALS)
        self.assertNotEqual(self.agree(TOTALS, "--conflicts", "keep"), latest)
        self.assertEqual(self.answer(TOTALS), latest)

    def test_refresh_sweeps_only_what_is_out_of_date(self):
        self.lavish("refresh")
        self.answer(TOTALS)
        self.lavish("refresh")
        self.assertEqual(len(self.copies()), 1)
        self.items(2, [])
        self.lavish("refresh")
        self.assertEqual(self.copies(), [])

    def test_a_damaged_copy_is_made_again(self):
        expected = self.answer(TOTALS)
        for file in [*self.copies(), *self.store.glob("accounts/*")]:
            os.truncate(file, file.stat().st_size // 2)
        self.assertEqual((self.answer(TOTALS), len(self.copies())), (expected, 1))

    def test_a_folder_that_duckdb_takes_for_a_url_is_no_obstacle(self):
        self.root = self.root.rename(self.home / "why?")
        self.agree(TOTALS)

    def test_many_processes_make_one_copy(self):
        with ThreadPoolExecutor(4) as pool:
            answers = list(pool.map(self.answer, [TOTALS] * 4))
        self.assertEqual(answers, [self.answer(TOTALS, engine="sqlite")] * 4)
        self.assertEqual(len(self.copies()), 1)


@needs_duckdb
class FromTheCache(Keeping, Case):
    def rot(self, start):
        """As a failing disk would, without a trace in its size or time."""
        (copy,) = self.copies()
        info = copy.stat()
        with copy.open("r+b") as file:
            file.seek(start)
            file.write(b"\xa5" * (info.st_size - start))
        os.utime(copy, ns=(info.st_atime_ns, info.st_mtime_ns))

    def test_unseen_damage_is_never_an_answer(self):
        expected = self.answer(NAMES)
        self.rot(0)
        self.assertEqual(self.answer(NAMES), expected)
        self.rot(self.copies()[0].stat().st_size - 1000)
        out, messages = self.start("query", "--engine", "duckdb", "-e", NAMES).communicate(timeout=PATIENCE)
        if messages:
            self.assertIn("try again", messages)
        else:
            self.assertEqual(sorted(out.splitlines()), expected[0])
        self.assertEqual(self.answer(NAMES), expected)

    def test_a_workspace_that_cannot_hold_a_cache_keeps_copies_elsewhere(self):
        self.write(".lavish", "")
        self.agree(TOTALS)
        self.assertEqual(len(list(self.home.glob(".cache/lavish/*/duckdb/copies/*"))), 1)

    def test_a_dataset_keeps_nothing(self):
        self.write("data.nt", "".join(f'<urn:s{i}> <urn:p> "{i % 9}" .\n' for i in range(ROWS)))
        self.agree("SELECT ?o (COUNT(*) AS ?n) { ?s ?p ?o } GROUP BY ?o", "--data", "data.nt")
        self.assertEqual(list(self.home.glob("**/duckdb/*/*")), [])

    def test_ctrl_c_and_a_timeout_stop_it(self):
        process = self.start_endless()
        process.send_signal(signal.SIGINT)
        self.assertEqual((process.communicate(timeout=PATIENCE)[1], process.returncode), ("", -signal.SIGINT))
        self.assertIn("time", self.answer(ENDLESS, "--timeout", "0.3", status=1)[1])

    def test_what_a_killed_process_leaves_is_swept(self):
        process = self.start_endless()
        self.lavish("refresh")
        self.assertEqual(len(self.work_folders()), 1)
        process.kill()
        process.communicate()
        self.lavish("refresh")
        self.assertEqual(self.work_folders(), [])

    def test_it_works_on_disk_past_its_memory(self):
        pairs = "{ SELECT DISTINCT ?n ?b { [] :name ?n . [] :id ?b FILTER (?b < 700) } }"
        query = f"SELECT (COUNT(*) AS ?pairs) {pairs}"
        self.assertEqual(self.answer(query, "--memory", "64M")[0], [str(ROWS * 700), "pairs"])
        self.assertIn("Raise --memory", self.answer(query, "--memory", "1M", status=1)[1])
        self.assertIn("Raise --memory", self.answer("SELECT ?t { [] :town ?t }", "--memory", "1K", status=1)[1])
        self.assertEqual(self.work_folders(), [])

    def test_a_server_starts_it_once_and_follows_changes(self):
        time.sleep(0.2)  # a catalog that was only just written is read a second time, and starts DuckDB again
        server = self.start("serve", "--port", "0", "--engine", "duckdb")
        address = urlsplit(server.stdout.readline().strip())
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def ask(query):
            url = f"http://{address.netloc}/sparql?{urlencode({'query': query})}&{address.query}"
            with direct.open(urllib.request.Request(url, headers={"Accept": "text/csv"}), timeout=PATIENCE) as reply:
                return sorted(reply.read().decode().splitlines())

        def expected(query):
            return self.answer(query, engine="sqlite")[0]

        self.assertEqual(ask(TOTALS), expected(TOTALS))
        folders = self.work_folders()
        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(ask, [TOTALS, NAMES] * 6)), [expected(TOTALS), expected(NAMES)] * 6)
        self.write("wrappers/items2.csv", "id,name,price,shop\n0,,1000,s0\n")
        self.assertEqual(ask(TOTALS), expected(TOTALS))
        self.assertEqual((self.work_folders(), len(folders)), (folders, 1))
        shutil.rmtree(self.root / ".lavish")
        self.assertEqual(ask(TOTALS), expected(TOTALS))
        server.terminate()
        messages = server.communicate(timeout=PATIENCE)[1]
        self.assertIn(server.returncode, (0, -signal.SIGINT), messages)
        self.assertEqual(self.work_folders(), [])


@needs_duckdb
class FromFiles(Keeping, Case):
    in_place = True

    def assert_in_place(self, query, expected=True):
        plan = self.plan(query, "duckdb")
        self.assertEqual("merges the files itself" in plan, expected, plan)
        self.assertEqual("is copied to DuckDB" in plan, not expected, plan)

    def test_lost_values_are_told_of_on_every_run(self):
        self.items(2, [(1, "", "n/a", "s1"), (2, "", "n/a", "s1")])
        self.write("wrappers/items2-more.csv", "id,name,price,shop\n3,,free,s1\n")
        first = self.agree(TOTALS)
        self.assertIn("3 values of items2.price", first[1])
        self.assertEqual(self.answer(TOTALS), first)
        self.assert_in_place(TOTALS)
        self.agree(TOTALS, "--strict", status=1)

    def test_faults_are_told_of_as_ever(self):
        self.answer(TOTALS)
        self.write("wrappers/items2.csv", "id,name,cost,shop\n1,a,2,s1\n")
        self.assertIn("drifted", self.agree(TOTALS, status=1)[1])
        self.write("wrappers/items2.csv", 'id,name,price,shop\n1,"a,2,s1\n')
        self.agree(TOTALS, status=1)
        self.write("wrappers/items2.csv", "")
        self.assertIn("warning", self.agree(TOTALS)[1])
        self.assert_in_place(TOTALS, False)

    def test_a_long_number_goes_by_way_of_the_cache_if_it_is_read(self):
        self.items(2, [(1, "", "12345678901234567.891", "s1")])
        self.assertIn("the item numbered 1,12345678901234567.891", self.agree(NAMES)[0])
        self.assert_in_place(NAMES, False)
        self.assert_in_place("SELECT ?n { ?i :name ?n }")

    def test_a_key_in_two_rows_gives_both_values(self):
        for far in (9, 2**62):
            self.items(2, [(1, "", "100", "s1"), (far, "", "", "s1"), (1, "", "200", "s1")])
            self.assertLessEqual({"the item numbered 1,100", "the item numbered 1,200"}, set(self.agree(NAMES)[0]))
        self.assert_in_place(NAMES)

    def test_under_a_limit_releases_are_merged_by_ranges_of_keys(self):
        count = 450000
        for version in (1, 2):
            rows = [(f"s{i * 11 % (count + 9)}", f"town {i % 3 * version}") for i in range(version, count)]
            self.wrapper(f"stores{version}", "shops", version + 1, ["shop", "town"], [*rows, ("", "nowhere")])
            self.items(version, [(i * version - count, "", i % 9, "s1") for i in range(count)])
        for query in (
            "SELECT ?t (COUNT(*) AS ?n) (MAX(?k) AS ?last) { ?s :town ?t OPTIONAL { ?s :shop ?k } } GROUP BY ?t",
            "SELECT (SUM(?p) AS ?sum) (SUM(?k) AS ?keys) (COUNT(*) AS ?n) { ?i :price ?p ; :id ?k }",
        ):
            with self.subTest(query):
                self.agree(query, "--memory", "64M")

    def test_long_texts_are_merged_within_the_limit(self):
        for version in range(1, 6):
            self.items(version, ((i, f"{i:06}" * 100, "", "") for i in range(version * 80000, version * 80000 + 120000)))
        out, _ = self.answer("SELECT (SUM(STRLEN(?n)) AS ?sum) { ?i :name ?n }", "--memory", "256M")
        self.assertEqual(out, [str(440000 * 600), "sum"])

    def test_freezing_says_that_the_cache_may_be_behind(self):
        self.lavish("refresh")
        self.items(2, [(1, "", "100", "s1")])
        self.answer(NAMES)
        (self.root / "wrappers/items2.csv").unlink()
        self.assertIn("may have seen later rows", self.lavish("freeze", "items2")[1])

    def test_a_subquery_tells_zero_from_minus_zero(self):
        self.write("ontologies/more.ttl", PREFIX + ":Item G:hasFeature :tilt . :tilt rdfs:range xsd:double .")
        self.wrapper("tilts", "tilts", 1, ["id", "tilt"], [(1, "-0"), (2, "0"), (3, "0"), (4, "-0")])
        for pattern, kept in (("FILTER EXISTS", ["2", "3"]), ("MINUS", ["1", "4"])):
            query = f"SELECT ?id {{ ?i :id ?id ; :tilt ?t {pattern} {{ ?j :tilt ?t ; :id 2 }} }}"
            self.assertEqual(self.agree(query)[0], [*kept, "id"])

    def test_blank_nodes_are_the_same_at_each_reading(self):
        self.wrapper("visits", "visits", 1, ["minutes", "shop"], [(5, "s1"), (5, "s1"), (9, "s2")])
        self.write("wrappers/visits-more.csv", "minutes,shop\n5,s1\n")
        times, places = (self.answer(f"SELECT ?v {{ ?v {part} }}")[0] for part in (":minutes []", ":to []"))
        self.assertEqual((times, len(set(times))), (places, 5))
        self.agree("SELECT ?t (SUM(?m) AS ?sum) { ?v :minutes ?m ; :to/:town ?t } GROUP BY ?t")


class Choosing(Case):
    in_place = True  # so the files count as large

    def choice(self, query):
        return next(line for line in self.plan(query, "auto").splitlines() if "auto chose" in line)

    @needs_duckdb
    def test_auto_goes_by_the_shape(self):
        shapes = {
            "SQLite: the query looks rows up": [
                "Item(id, name) -- Shop(town) ; where ?id = 7 ; order by ?name",
                "SELECT (COUNT(*) AS ?n) { VALUES ?k { 1 2 } ?i :id ?k ; :in ?s . ?s :town ?t }",
                "SELECT * { ?i :name 'a' ; :in ?s . ?s :town ?t }",
            ],
            "SQLite: the query stops": ["ASK { ?i :in/:town ?t }", "SELECT * { ?i :in/:town ?t } LIMIT 3"],
            "SQLite: the query only lists": ["Item(name, price)"],
            "DuckDB: the query joins": ["Item(name) -- Shop(town)"],
            "DuckDB: the query sorts": [NAMES],
            "DuckDB: the query groups": [TOTALS, "SELECT (SUM(?p) AS ?sum) { ?i :price ?p ; :name 'a' }"],
        }
        for expected, queries in shapes.items():
            for query in queries:
                self.assertIn(expected, self.choice(query), query)

    @needs_duckdb
    def test_auto_goes_by_the_size(self):
        del self.env["LAVISH_IN_PLACE_BYTES"]
        self.assertIn(f"SQLite: the wrappers have only {ROWS + 107} rows", self.choice(TOTALS))
        self.wrapper("visits", "visits", 1, ["minutes"], [(i % 9,) for i in range(200000)])
        query = "SELECT (MAX(?m) AS ?most) { ?v :minutes ?m }"
        self.assertIn("DuckDB: the query groups, and the wrappers have 200000 rows", self.choice(query))
        self.assertEqual(self.answer(query, engine="auto")[0], ["8", "most"])

    def test_auto_leaves_little_memory_to_sqlite(self):
        plan = self.lavish("rewrite", "--as", "plan", "--engine", "auto", "--memory", "16MB", "-e", TOTALS)[0]
        self.assertIn("auto chose SQLite: DuckDB needs a --memory of 64M", plan)

    @needs_duckdb
    def test_only_its_use_loads_it(self):
        self.env["LD_DEBUG"] = "files"
        self.assertIn("libduckdb", self.answer(TOTALS, engine="auto")[1])
        self.assertNotIn("libduckdb", self.answer(TOTALS, engine="sqlite")[1])
        self.assertNotIn("libduckdb", self.answer("Item(id, name) ; where ?id = 7", engine="auto")[1])
        self.assertNotIn("libduckdb", self.lavish("refresh")[1])

    def test_without_it_duckdb_fails_and_auto_does_not(self):
        self.env["LAVISH_DUCKDB"] = str(self.home)
        out, messages = self.answer(TOTALS, status=1)
        self.assertEqual(out, [])
        self.assertRegex(messages, "(?s)where there is no libduckdb.*Install DuckDB")
        self.assertIn("Install DuckDB", self.lavish("serve", "--port", "0", "--engine", "duckdb", status=1)[1])
        self.assertIn("for want of DuckDB", self.choice(TOTALS))
        self.assertEqual(self.answer(TOTALS, engine="auto"), self.answer(TOTALS, engine="sqlite"))

    def test_an_old_or_broken_library_is_named(self):
        library = self.home / "libduckdb.so"
        self.env["LAVISH_DUCKDB"] = str(library)
        library.write_text("no library")
        self.assertIn(f"cannot load {library}", self.answer(TOTALS, status=1)[1])
        source = 'const char *duckdb_library_version(void) { return "v1.0.0"; }'
        subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-o", library, "-"], input=source, text=True, check=True)
        self.assertIn("is DuckDB v1.0.0, which is too old", self.answer(TOTALS, status=1)[1])
