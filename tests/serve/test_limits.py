"""The limits on a request, and how requests and the server end."""

import http.client
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from harness import PATIENCE, Case, until

DIGITS = "VALUES ?{} {{ 0 1 2 3 4 5 6 7 8 9 }}"
DIRECT = {"Content-Type": "application/sparql-query"}


def product(power):
    """A pattern with 10 ** power solutions."""
    return " ".join(DIGITS.format(f"d{i}") for i in range(power))


def rows(power):
    return f"SELECT * {{ {product(power)} }}"


def endless(pattern=""):
    return f"SELECT (MAX(RAND()) AS ?most) {{ {pattern} {product(14)} }}"


def send(server, query, version="1.1"):
    client = socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE)
    client.sendall(
        f"GET /sparql?query={quote(query)} HTTP/{version}\r\nHost: localhost\r\nAccept: text/csv\r\n\r\n".encode()
    )
    return client


def response_on(client):
    response = http.client.HTTPResponse(client)
    response.begin()
    return response


def answers(server):
    try:
        return server.sparql("ASK {}").status == 200
    except ConnectionError:
        return False


class Sizes(Case):
    def test_the_limits_are_stated(self):
        usual = {"body_bytes": 1 << 20, "result_bytes": 256 << 20, "seconds": 60, "connections": 256}
        self.assertEqual(self.serve().get("/api/status")["limits"], usual)
        server = self.serve("--max-body=3k", "--max-result=2G", "--timeout=2.5", "--max-connections=7")
        self.assertEqual(list(server.get("/api/status")["limits"].values()), [3072, 2 << 30, 2.5, 7])

    def test_body(self):
        server = self.serve("--max-body", "1K")
        fitting = b"ASK {}".ljust(1024)
        self.assertEqual(server.request("POST", "/sparql", fitting, DIRECT).status, 200)
        for body in (fitting + b" ", iter([fitting, b" "]), fitting * 8000):
            reply = server.request("POST", "/sparql", body, DIRECT)
            self.assertEqual(reply.status, 413)
            self.assertIn("--max-body", reply.text)
        unsent = DIRECT | {"Content-Length": "9999999999", "Expect": "100-continue"}
        self.assertEqual(server.request("POST", "/sparql", None, unsent).status, 413)

    def test_url(self):
        server = self.serve()
        self.assertEqual(server.sparql("ASK {}".ljust(32000)).status, 200)
        self.assertEqual(server.sparql("ASK {}".ljust(66000)).status, 414)

    def test_requests_that_never_become_whole(self):
        server = self.serve()
        self.assertEqual(server.request("GET", "/sparql", headers={"Padding": "x" * 66000}).status, 431)
        start = b"POST /sparql HTTP/1.1\r\nHost: localhost\r\n"
        for sent in (b"", b"\x16\x03\x01\r\n\r\n", start[:9], start, start + b"Content-Length: 9\r\n\r\nASK"):
            with socket.create_connection(("127.0.0.1", server.port)) as client:
                client.sendall(sent)
                self.assertTrue(answers(server))

    def test_a_long_answer_is_streamed(self):
        server = self.serve("--max-result", "1T")
        reply = server.sparql(rows(5))
        self.assertEqual((reply.headers["Transfer-Encoding"], len(set(reply.text.split()))), ("chunked", 10**5 + 1))
        with send(server, rows(14)) as client, response_on(client) as response:
            self.assertTrue(response.read(200000).startswith(b"d0,d1,"))

    def test_a_result_over_the_limit_never_passes_for_a_whole_one(self):
        small, large = self.serve("--max-result", "1K"), self.serve("--max-result", "200K")
        reply = small.sparql(rows(3))
        self.assertEqual(reply.status, 422)
        self.assertIn("--max-result", reply.text)
        for target in ("/api/query", "/api/rewrite"):
            self.assertIn("--max-result", small.request("POST", target, {"query": rows(30)}).text)
        with self.assertRaises(http.client.IncompleteRead):
            large.sparql(rows(5))
        self.assertIn("over the limit", large.messages())

    def test_an_old_client_gets_a_length_or_an_error(self):
        server = self.serve("--max-result", "200K")
        with send(server, rows(4), "1.0") as client, response_on(client) as response:
            self.assertEqual(response.length, 90013)
            self.assertEqual(len(set(response.read().split())), 10**4 + 1)
        with send(server, rows(5), "1.0") as client, response_on(client) as response:
            self.assertEqual(response.status, 422)

    def test_connections(self):
        server = self.serve("--max-connections", "2")
        held = [server.connect(), server.connect()]
        for connection in held:
            connection.request("GET", "/api/status")
            connection.getresponse().read()
        self.assertFalse(answers(server))
        for connection in held:
            connection.close()
        until(lambda: answers(server))


class Endings(Case):
    def hold_leagues(self):
        """Makes them come from a source that answers once `released` is set."""
        self.asked, self.released = threading.Event(), threading.Event()
        self.addCleanup(self.released.set)
        source, leagues = self.source(), (self.root / "wrappers/leagues/v1.json").read_text()

        def answer(_):
            self.asked.set()
            self.released.wait(PATIENCE)
            return leagues

        source.routes["/v1.json"] = answer
        wrapper = self.root / "wrappers/leagues/v1.trig"
        wrapper.write_text(wrapper.read_text().replace('"v1.json"', f'"{source.url}/v1.json"'))
        return "?league ex:leagueName ?name"

    def test_time(self):
        pattern = self.hold_leagues()
        server = self.serve("--timeout", "0.2")
        for query in (endless(), f"SELECT * {{ {pattern} }}"):
            reply = server.sparql(query)
            self.assertEqual(reply.status, 503)
            self.assertIn("longer than the limit of 0.2 s", reply.text)
        self.assertEqual(server.post("/api/query", {"query": endless()}, 503)["errors"][0]["kind"], "timeout")

    def test_a_client_that_leaves_cancels_its_query(self):
        pattern = self.hold_leagues()
        server = self.serve("--timeout", "9999", "--max-connections", "1")
        for moment in ("fetching", "running"):
            with self.subTest(moment):
                self.asked.clear()
                with until(lambda: self.started(server, endless(pattern))):
                    self.assertFalse(answers(server))
                until(lambda: answers(server))
                self.released.set()

    def started(self, server, query):
        """A client whose query has reached the source; None if the last connection was still counted."""
        client = send(server, query)
        client.settimeout(0.01)
        while not self.asked.is_set():
            try:
                client.recv(1)
            except TimeoutError:
                continue
            except ConnectionError:
                pass
            return client.close()
        return client

    def interrupt(self, *signals):
        """The reply to a query that was under way, with the server as it ends."""
        pattern = self.hold_leagues()
        server = self.serve("--timeout", "9999")
        idle = self.enterContext(send(server, "ASK {}"))
        response_on(idle).read()
        pool = self.enterContext(ThreadPoolExecutor())
        reply = pool.submit(server.sparql, f"SELECT ?name {{ {pattern} }}")
        self.assertTrue(self.asked.wait(PATIENCE))
        for number in signals:
            server.process.send_signal(number)
            self.assertEqual(idle.recv(1), b"")
        self.assertFalse(answers(server))
        return reply, server.process

    def test_sigterm_drains(self):
        reply, process = self.interrupt(signal.SIGTERM)
        self.assertIsNone(process.poll())
        self.released.set()
        self.assertEqual(len(reply.result().text.splitlines()), 5)
        self.assertEqual((reply.result().headers["Connection"], process.wait(PATIENCE)), ("close", 0))

    def test_a_second_signal_cancels(self):
        reply, process = self.interrupt(signal.SIGTERM, signal.SIGTERM)
        self.assertEqual((reply.result().status, process.wait(PATIENCE)), (503, 0))
        self.assertIn("stopping", reply.result().text)

    def test_ctrl_c_cancels_and_ends_by_its_signal(self):
        reply, process = self.interrupt(signal.SIGINT)
        self.assertEqual((reply.result().status, process.wait(PATIENCE)), (503, -signal.SIGINT))
