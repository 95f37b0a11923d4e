"""A slow query or a refresh blocks no other query. A source that waits for the test makes them as slow as it likes."""

import fcntl
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlencode

import harness

PREFIX = "@prefix ex: <http://example.org/> .\n"
PRICES = "Book(price) order by ?price"


class Concurrency(harness.Case):
    workspace = None

    def setUp(self):
        super().setUp()
        self.write(
            "ontologies/shop.ttl",
            PREFIX + "ex:Book a G:Concept ; G:hasFeature ex:isbn, ex:price, ex:title .\n"
            "ex:isbn rdfs:subClassOf sc:identifier . ex:price rdfs:range xsd:integer .\n",
        )
        self.write("wrappers/titles.csv", "isbn,title\na,Emma\n")
        self.wrap("titles", "title", "titles.csv")
        self.others = self.enterContext(ThreadPoolExecutor(8))

    def wrap(self, name, feature, location):
        self.write(
            f"wrappers/{name}.trig",
            PREFIX + f"ex:{name} a S:Wrapper ; lav:location '{location}' ; S:hasAttribute\n"
            f"  [ lav:name 'isbn' ; owl:sameAs ex:isbn ], [ lav:name '{feature}' ; owl:sameAs ex:{feature} ] .\n",
        )

    def remote_prices(self):
        self.prices = self.source()
        self.prices.routes["/prices.csv"] = "isbn,price\na,5\n"
        self.wrap("prices", "price", f"{self.prices.url}/prices.csv")

    def hold_prices(self):
        """From now on the source has a new price, but tells it only once the second event is set."""
        asked, released = threading.Event(), threading.Event()
        self.addCleanup(released.set)

        def reply(_):
            asked.set()
            released.wait()
            return "isbn,price\na,6\n"

        self.prices.routes["/prices.csv"] = reply
        return asked, released

    def assert_earlier(self, server, price):
        page = server.post("/api/query", {"query": PRICES})
        self.assertEqual([[term["value"] for term in row] for row in page["rows"]], [[price]])
        self.assertEqual(len(page["warnings"]), 1)
        self.assertIn("before a refresh that is under way", page["warnings"][0]["message"])

    def beside_a_fetch(self, server, fetch):
        self.assertEqual(server.rows(PRICES), [["5"]])
        asked, released = self.hold_prices()
        fetching = self.others.submit(fetch)
        self.assertTrue(asked.wait(harness.PATIENCE))
        self.assertEqual(server.rows("Book(title)"), [["Emma"]])
        self.assert_earlier(server, "5")
        self.assertFalse(fetching.done())
        released.set()
        fetching.result()
        self.assertEqual(server.rows(PRICES), [["6"]])

    def test_a_query_that_waits_for_its_source_blocks_no_other(self):
        self.remote_prices()
        server = self.serve()
        self.beside_a_fetch(server, lambda: self.assertEqual(server.rows(PRICES), [["6"]]))

    def test_a_refresh_by_the_server_blocks_no_query(self):
        self.remote_prices()
        server = self.serve("--edit")
        self.beside_a_fetch(server, lambda: server.post("/api/refresh", {}))

    def test_a_refresh_by_another_process_blocks_no_query(self):
        self.remote_prices()
        self.beside_a_fetch(self.serve(), lambda: self.lavish("refresh"))

    def test_a_writer_of_the_cache_blocks_no_query(self):
        self.write("wrappers/prices.csv", "isbn,price\na,5\n")
        self.wrap("prices", "price", "prices.csv")
        server = self.serve()
        self.assertEqual(server.rows(PRICES), [["5"]])
        with open(self.root / ".lavish/cache/writer.lock") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.write("wrappers/prices.csv", "isbn,price\na,6\n")
            self.assert_earlier(server, "5")
        self.assertEqual(server.rows(PRICES), [["6"]])

    def test_an_answer_that_nobody_reads_blocks_no_query_and_no_change(self):
        server = self.serve()
        digits = " ".join(f"VALUES ?d{i} {{ 0 1 2 3 4 5 6 7 8 9 }}" for i in range(12))
        with closing(server.connect()) as slow:
            slow.request("GET", "/sparql?" + urlencode({"query": f"SELECT * {{ ?b ex:title ?t {digits} }}"}))
            response = slow.getresponse()
            self.write("wrappers/titles.csv", "isbn,title\na,Persuasion\n")
            self.assertEqual(server.rows("Book(title)"), [["Persuasion"]])
            self.assertNotIn(b"Persuasion", response.read(1 << 20))

    def test_a_crowd_of_first_queries_each_get_their_own_row(self):
        self.write("wrappers/prices.csv", "isbn,price\n" + "".join(f"b{i},{i}\n" for i in range(1000)))
        self.wrap("prices", "price", "prices.csv")
        server = self.serve()
        answers = self.others.map(lambda i: server.sparql(f"SELECT ?i {{ [] ex:price {i} ; ex:isbn ?i }}"), range(64))
        self.assertEqual([reply.text for reply in answers], [f"i\r\nb{i}\r\n" for i in range(64)])
